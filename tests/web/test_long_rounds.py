"""A round that takes long is watched and cancelled, and holds up nothing else."""

import re
import threading
import time
from contextlib import contextmanager

import pytest

from abbina.event import EventFile, StaleError, reasons, rounds
from abbina.event.prepared import PreparedAction
from abbina.pairing import engine, pair
from abbina.web import round_work
from tests.web.arbiter import upload, words

SCRIPT = {"Accept": "application/json"}


class Stall:
    """Keeps the engine spinning after its second group, until it is let go."""

    def __init__(self):
        self.on, self.runs, self.stalled = True, [], threading.Semaphore(0)

    def __call__(self, field, steps):
        self.runs.append(threading.current_thread())
        for count, step in enumerate(steps):
            if count == 2:
                self.stalled.release()
                while self.on:
                    time.sleep(0.001)
            yield step

    def reached(self):
        return self.stalled.acquire(timeout=30)


@pytest.fixture
def stall(sample, monkeypatch):
    """Section A is ready for round 4, whose pairing will stall."""
    sample.finish(3)
    monkeypatch.setattr(round_work, "PATIENCE", 0.02)
    monkeypatch.setattr(round_work, "_GLANCE", 0.02)
    monkeypatch.setattr(engine, "onlookers", [stall := Stall()])
    yield stall
    stall.on = False


def news(arbiter, address=None):
    return arbiter.client.get(address or f"{arbiter.base}progress", headers=SCRIPT).json


def let_go(arbiter, stall, address=None):
    stall.on = False
    while news(arbiter, address)["running"]:
        time.sleep(0.01)


@contextmanager
def unstalled():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(engine, "onlookers", [])
        patch.setattr(round_work, "PATIENCE", 30)
        yield


def make_by_hand(arbiter):
    """A draft of round 4, as a desk that has just been started finds it."""
    first, second = (game.white for game in arbiter.section.round(3).games[:2])
    with unstalled():
        arbiter.do("round/4/force", first=first, second=second)
    rounds._vetted.clear()
    reasons._set_aside.clear()


def round_page(arbiter):
    return words(arbiter.client.get(f"{arbiter.base}round/4", follow_redirects=True))


def test_a_cancelled_round_stops_and_leaves_nothing(sample, stall):
    revision = sample.section.event.revision
    assert "taking long" in sample.do("round/4/draft") and stall.reached()
    assert 0 < news(sample)["share"] < 1 and "taking long" in round_page(sample)
    assert "taking long" in sample.do("round/4/draft")  # a second click
    assert "is still being worked out" in words(sample.post("round/4/publish"))
    assert "nothing was saved" in sample.do("progress/cancel")
    assert [run.is_alive() for run in stall.runs] == [False] and engine.onlookers == [stall]
    assert sample.section.event.revision == revision and "Pair round 4" in round_page(sample)


def test_another_section_works_meanwhile_and_costs_the_round_nothing(sample, stall):
    sample.do("round/4/draft")
    assert stall.reached()
    other = sample.base.replace("/1/", "/2/")
    assert sample.post(f"{other}add", name="Late, Ada").status_code == 303
    assert "Aldrovetti" in sample.read("standings") and news(sample)["running"]
    let_go(sample, stall)
    assert "Publish round 4" in round_page(sample) and len(stall.runs) == 1


def test_a_round_is_never_saved_from_data_that_have_changed(sample, stall):
    sample.do("round/4/draft")
    assert stall.reached()
    sample.do(*sample.board(3, 5, result="0-1", confirmed="yes"))
    assert stall.reached() and news(sample)["restarted"] and not stall.runs[0].is_alive()
    let_go(sample, stall)
    section = sample.section
    assert not section.draft.outdated
    assert section.draft.round.games == pair(section.tournament).round.games


def test_a_change_in_the_last_moment_is_noticed_too(sample):
    sample.finish(3)
    prepared = PreparedAction(sample.section.event, lambda event: rounds.draft(event.section(1)), 1)
    sample.do(*sample.board(3, 5, result="0-1", confirmed="yes"))
    with pytest.raises(StaleError):
        EventFile(sample.folder / "sample-open.abbina").apply(prepared)


def test_a_question_waits_for_the_arbiter_and_its_answer_pairs_nothing_again(sample, stall):
    make_by_hand(sample)
    assert "taking long" in sample.do("round/4/publish")
    let_go(sample, stall)
    runs, round_work.PATIENCE = len(stall.runs), 30
    asked = sample.read("progress")
    assert "Nothing is saved yet" in asked and "irregular" in asked and "Cancel the" not in asked
    form = dict(re.findall(r'name="(about|confirmed)" value="(.*?)"', sample.get("progress").text))
    assert "irregular" in sample.do("progress/go-on", form | {"about": "another change"})
    assert sample.section.published == 3
    sample.do("progress/go-on", form)
    assert sample.section.published == 4 and len(stall.runs) == runs


@pytest.mark.parametrize(
    ("path", "form"),
    [
        ("add", {"name": "Late, Ada", "from": "seat"}),
        ("player/1/withdraw", {"posted": "repair"}),
        ("settings", {"rounds": "4"}),
    ],
)
def test_any_action_that_comes_to_an_engine_leaves_the_file_free(sample, stall, path, form):
    with unstalled():
        sample.do("round/4/publish")
    assert "taking long" in sample.do(path, form) and stall.reached()
    assert sample.post(sample.base.replace("/1/", "/2/") + "add", name="Free, Ida").location
    assert "isn't saved yet" in sample.read("players")
    revision = sample.section.event.revision
    let_go(sample, stall)
    assert "haven't seen its outcome" in sample.read("players")
    assert "waits for your confirmation" in words(sample.post("round/4/unpublish"))
    round_work.PATIENCE = 30
    sample.do("progress/go-on", confirmed="yes")
    assert sample.section.event.revision == revision + 1 and "its outcome" not in sample.read("add")


@pytest.mark.parametrize(
    ("page", "shown"),
    [
        ("round/4", "Publish round 4"),
        ("round/3/compare", "Dubov"),
        ("round/3/why?player=1", "Aldrovetti"),
    ],
)
def test_a_page_that_needs_an_engine_can_be_cancelled_or_awaited(sample, stall, page, shown):
    make_by_hand(sample)
    progress = sample.get(page).location
    assert stall.reached() and "taking long" in sample.read(progress)
    after = sample.do("progress/cancel", of=progress.partition("of=")[2])
    assert "was cancelled" in after and not stall.runs[0].is_alive()
    assert ("check of this draft was cancelled" in after) == (page == "round/4")
    assert sample.get(page).location == progress
    let_go(sample, stall, progress)
    runs = len(stall.runs)
    assert shown in words(sample.client.get(progress, follow_redirects=True))
    assert len(stall.runs) == runs


@pytest.mark.parametrize("path", ["/open", "sections/import"])
def test_an_import_is_cancelled_whole_or_awaited(sample, stall, path):
    def held():
        return [len(EventFile(file).read().sections) for file in sample.folder.glob("*.abbina")]

    trf, before = sample.get("export/trf").data, sum(held())
    progress = sample.post(path, name="C", file=upload("a.trf", trf)).location
    assert stall.reached() and "taking long" in sample.read(progress)
    round_ = news(sample, progress)["round"]
    assert round_ in (2, 3) and f"Now at round {round_}" in sample.read(progress)
    assert "Importing a.trf (rounds: 3)" in sample.read(progress)
    assert sample.post(f"{progress}/cancel").location and sum(held()) == before
    assert sample.post(path, name="C", file=upload("a.trf", trf)).location == progress
    let_go(sample, stall, progress)
    assert "Imported" in words(sample.client.get(progress, follow_redirects=True))
    assert sum(held()) == before + 1


def test_a_site_that_took_long_is_offered_when_it_is_ready(sample, stall):
    page = f"{sample.base}export/site?explained=yes"
    progress = sample.client.get(page, headers=SCRIPT).json["go"]
    assert stall.reached() and "taking long" in sample.read(progress)
    let_go(sample, stall, progress)
    runs = len(stall.runs)
    assert f'href="{page}"' in sample.get(progress).text
    assert sample.get(page).data.startswith(b"PK") and len(stall.runs) == runs
