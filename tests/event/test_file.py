"""Nothing confirmed is lost: killed writers, a full disk, two programs, damage."""

import os
import random
import select
import signal
import sqlite3
import subprocess
import sys
import time
import traceback
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

import pytest

from abbina.errors import FileAccessError, InputError
from abbina.event import (
    EventFile,
    NeedsConfirmation,
    StaleError,
    attendance,
    manual,
    players,
    results,
    rounds,
    sections,
    settings,
    store,
    tables,
)
from abbina.model import Result
from tests.corpus import ROOT
from tests.event.hall import codes, refusal

posix = pytest.mark.skipif(os.name != "posix", reason="needs fork and file size limits")
ENVIRONMENT = {**os.environ, "PYTHONPATH": str(ROOT / "src"), "LANGUAGE": "en"}


def command(*arguments, **options):
    """With -B, since a process that is short of room would leave half a .pyc file behind."""
    line = [sys.executable, "-B", "-m", "abbina", *map(str, arguments)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "stdin": subprocess.DEVNULL}
    return subprocess.Popen(line, env=ENVIRONMENT, text=True, **pipes, **options)


def sql(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        return database.execute(statement).fetchall()


def result_of(revision):
    return ("1-0", "½-½", "0-1")[revision % 3]


def next_results(event):
    """Every board gets a result that tells which step wrote it."""
    return results.enter(
        event.section(), dict.fromkeys(range(1, 31), result_of(event.revision + 1))
    )


def write_until_killed(file, confirmations):
    try:
        while True:
            file.apply(next_results)
            os.write(confirmations, b".")
    except BaseException:
        os.write(confirmations, traceback.format_exc().encode())
    finally:
        os._exit(1)


def stop_in_a_write(writer, journal, chance):
    """On a busy machine a writer may never get that far between a confirmation and the kill."""
    for _ in range(2000):
        os.kill(writer, signal.SIGSTOP)
        time.sleep(0.0005)  # for the signal to arrive
        if journal.exists():
            return
        os.kill(writer, signal.SIGCONT)
        time.sleep(chance.uniform(0, 0.002))


@posix
@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_a_writer_killed_at_random_moments_loses_nothing_confirmed(make):
    hall, chance, mid_write = make(60), random.Random(8), 0
    journal = hall.path.with_name("open.abbina-journal")
    hall.pair()
    for kill in range(100):
        before = hall.file.read().revision
        heard, told = os.pipe()
        if (writer := os.fork()) == 0:
            write_until_killed(hall.file, told)
        os.close(told)
        with open(heard, "rb", buffering=0) as pipe:  # noqa: PTH123
            started = select.select([pipe], [], [], 120)[0]
            time.sleep(chance.uniform(0, 0.01))
            if started and kill % 10 == 0:
                stop_in_a_write(writer, journal, chance)
            os.kill(writer, signal.SIGKILL)
            ending, said = os.waitstatus_to_exitcode(os.waitpid(writer, 0)[1]), pipe.read().decode()
        assert started, f"kill {kill}: the writer hung before its first step"
        assert ending == -signal.SIGKILL and not said.strip("."), f"the writer failed: {said}"
        mid_write += journal.exists()
        event = hall.file.read()
        saved, confirmed = event.revision - before, len(said)
        assert saved - confirmed in (0, 1), f"kill {kill}: {confirmed} confirmed, {saved} saved"
        written = set(map(results.written, event.section().round(1).games))
        assert written == {result_of(event.revision)}, f"kill {kill}: a step is there in part"
    assert mid_write, "no kill came in the middle of a write, so little was tested"
    assert sql(hall.path, "PRAGMA integrity_check") == [("ok",)]
    assert EventFile(hall.path).read().steps == event.steps


def no_room(size):
    import resource

    return lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))


@posix
@pytest.mark.parametrize("room", [0, 600, 9000, "file"])
def test_a_disk_without_room_refuses_the_action_and_keeps_the_event(make, room):
    hall = make(600)
    hall.pair()
    before = hall.file.read().steps
    limit = no_room(hall.path.stat().st_size if room == "file" else room)
    boards = [f"{board}=1-0" for board in range(1, 301)]
    writer = command("result", hall.path, *boards, preexec_fn=limit)
    out, err = writer.communicate()
    assert (writer.returncode, out) == (2, "") and "free space" in err and "Traceback" not in err
    assert EventFile(hall.path).read().steps == before
    hall.finish()
    assert hall.now.round(1).finished


@posix
def test_a_new_event_without_room_leaves_no_file(tmp_path):
    writer = command("new", tmp_path / "open.abbina", preexec_fn=no_room(1000))
    assert "free space" in writer.communicate()[1] and list(tmp_path.iterdir()) == []


def test_sqlite_finding_the_disk_full(make, monkeypatch):
    hall, connect = make(600), sqlite3.connect

    def cramped(*arguments, **options):
        database = connect(*arguments, **options)
        database.execute("PRAGMA max_page_count = 1")  # no page more than it has
        return database

    monkeypatch.setattr(sqlite3, "connect", cramped)
    with pytest.raises(FileAccessError, match="full"):
        hall.pair()
    assert hall.section.published == 0


def test_programs_at_once_pair_once_and_keep_every_result(make):
    hall = make(12, **{"first-colour": ""})
    pairers = [command("pair", hall.path, "--format", "csv") for _ in range(3)]
    assert len({pairer.communicate()[0] for pairer in pairers}) == 1
    assert [step.kind for step in hall.file.read().steps] == ["section", "publish"]
    writers = [command("result", hall.path, f"{board}=0-1") for board in range(1, 7)]
    for writer in writers:
        writer.communicate()
    assert [game.black_result for game in hall.now.round(1).games] == [Result.WIN] * 6


def test_threads_share_one_file(make):
    hall = make(80)
    hall.pair()
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda board: hall.do(results.enter, {board: "="}), range(1, 41)))
    assert hall.now.round(1).finished and hall.file.read().revision == 42


def test_a_stale_window_may_write_only_what_nobody_has_touched(hall):
    hall.pair()
    seen, other = hall.file.read().revision, EventFile(hall.path)

    def enter(board, result):
        return other.apply(lambda e: results.enter(e.section(), {board: result}, 1), seen=seen)

    hall.do(results.enter, {1: "1-0"})
    assert enter(2, "0-1").facts and not enter(1, "1-0").facts
    with pytest.raises(StaleError, match="board 1"):
        enter(1, "0-1")
    with pytest.raises(StaleError):
        other.undo(seen=seen)
    hall.do(manual.swap, 3, 4)
    with pytest.raises(StaleError):
        enter(3, "1-0")


def test_two_windows_may_each_enter_a_player(hall):
    seen = hall.file.read().revision
    for name in ("Zeta", "Abate"):
        hall.file.apply(lambda e, name=name: players.add(e.section(), {"name": name}), seen=seen)
    assert [player.name for player in hall.now.players[-2:]] == ["Abate", "Zeta"]


def test_a_draft_changed_in_another_window_is_not_published_unseen(hall):
    hall.do(rounds.draft)
    seen = hall.file.read().revision
    hall.do(attendance.withdraw, 1)
    with pytest.raises(StaleError):
        hall.file.apply(lambda event: rounds.publish(event.section(), 1), seen=seen)


def test_an_irregular_action_needs_confirming(hall):
    with pytest.raises(NeedsConfirmation) as caught:
        hall.file.apply(lambda event: attendance.book_bye(event.section(), 1, 1, Result.FULL_BYE))
    assert codes(caught.value.change.warnings) == ["full_bye"] and not hall.now.booked


def test_undo_and_redo_with_a_readable_history(hall):
    hall.pair()
    hall.do(results.enter, {1: "1-0"})
    done = hall.now
    hall.file.undo()
    assert hall.file.undo().summary.it == "Turno 1: abbinamenti pubblicati"
    with pytest.raises(InputError) as caught:
        hall.file.undo()
    assert refusal(caught) == "nothing_to_undo" and hall.now.rounds == ()
    hall.file.redo()
    hall.file.redo()
    assert hall.now == done
    hall.file.undo()
    hall.do(results.enter, {2: "0-1"})
    with pytest.raises(InputError):
        hall.file.redo()
    row = tables.history_table(hall.file.read()).rows[2]
    assert str(row[3]) == "Round 1: board 1 (Amati, Ada 1 – Fabbri, Ada 6) 1-0"
    assert str(row[4]) == "undone"


def test_a_dated_copy_is_kept_at_each_round_and_on_the_stick(make, tmp_path):
    hall = make(rounds="2", copies=str(tmp_path / "stick"))
    assert codes(hall.pair().notices) == ["no_copy"]
    hall.finish()
    (tmp_path / "stick").mkdir()
    hall.play()
    for folder, expected in (("open-copies", {1, 2}), ("stick", {2})):
        copies = [EventFile(path).read().section() for path in (tmp_path / folder).iterdir()]
        assert {copy.published for copy in copies} == expected
        assert hall.now in [copy.tournament for copy in copies]


def test_a_copy_put_in_the_files_place_is_noticed(hall, tmp_path):
    hall.file.copy_to(tmp_path / "copy")
    EventFile(tmp_path / "copy").apply(lambda e: settings.change(e.section(), {"city": "Arco"}))
    hall.do(settings.change, {"city": "Bari"})
    assert hall.now.details.city == "Bari"
    (tmp_path / "copy").replace(hall.path)
    assert hall.now.details.city == "Arco"


@pytest.mark.parametrize(
    ("damage", "said"),
    [
        (lambda path: sql(path, "PRAGMA user_version = 3"), "newer abbina"),
        (lambda path: sql(path, "PRAGMA application_id = 7"), "not a saved event"),
        (lambda path: path.write_text("012 A report file\n" * 9), "not a saved event"),
        (lambda path: path.write_bytes(path.read_bytes()[:5000]), "damaged"),
        (lambda path: sql(path, "UPDATE steps SET facts = '{'"), "damaged"),
        (
            lambda path: sql(path, "UPDATE steps SET facts = replace(facts, 'games', 'x')"),
            "damaged",
        ),
        (lambda path: sql(path, "UPDATE steps SET kind = 'undo' WHERE id = 3"), "damaged"),
        (lambda path: sql(path, "DELETE FROM steps WHERE id = 2"), "damaged"),
    ],
)
def test_a_file_that_cannot_be_used_is_named_and_left_alone(hall, abbina, damage, said):
    hall.play()
    damage(hall.path)
    before = hall.path.read_bytes()
    ran = abbina("result", hall.path, "1=0-1")
    assert ran.code == 2 and said in ran.err and "open.abbina" in ran.err
    with pytest.raises(InputError, match="already exists"):
        EventFile.create(hall.path, sections.add)
    assert hall.path.read_bytes() == before


def test_a_file_held_by_another_program(hall, monkeypatch):
    monkeypatch.setattr(store, "PATIENCE", 0.01)
    with closing(sqlite3.connect(hall.path, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        with pytest.raises(FileAccessError, match="another program"):
            hall.pair()


def test_an_awkward_file_name(tmp_path):
    file, _ = EventFile.create(tmp_path / "città 100% #1.abbina", sections.add)
    assert file.read().section().name == "A" and list(tmp_path.iterdir()) == [file.path]


@pytest.mark.parametrize(
    "mishap",
    [
        lambda path: next(path.parent.glob("*/*round-1.abbina")).replace(path),
        lambda path: path.unlink(),
        lambda path: path.write_bytes(b""),
        lambda path: path.write_bytes(b"x" * 5000),
        lambda path: path.write_bytes(path.read_bytes()[:4200]),
    ],
    ids=["replaced", "deleted", "emptied", "overwritten", "cut short"],
)
def test_what_was_read_is_rescued_when_the_file_loses_it(hall, mishap):
    hall.play()
    hall.do(results.swap_colours, 1, 1)
    hall.file.undo()
    steps = hall.file.read().steps
    mishap(hall.path)
    for _ in range(2):
        with suppress(InputError):
            hall.file.read()
    (rescued,) = hall.file.copies_folder.glob("*rescued.abbina")
    assert EventFile(rescued).read().steps == steps


def test_a_copy_does_not_inherit_damage_to_steps_already_read(hall, tmp_path):
    hall.play()
    steps = hall.file.read().steps
    with closing(sqlite3.connect(hall.path)) as database, database:
        database.execute("UPDATE steps SET facts = '{}' WHERE id = 2")
    hall.file.copy_to(tmp_path / "copy.abbina")
    assert EventFile(tmp_path / "copy.abbina").read().steps == steps


def test_a_read_only_file_is_called_so(hall, monkeypatch):
    connect = sqlite3.connect  # permissions would mean nothing to an administrator
    monkeypatch.setattr(sqlite3, "connect", lambda at, **k: connect(at.replace("=rw", "=ro"), **k))
    with pytest.raises(FileAccessError, match="read-only, so nothing was saved"):
        hall.pair()
