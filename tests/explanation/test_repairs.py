"""After the arbiter has changed a round, "why?" still explains the game that was posted."""

import json
import shutil
from contextlib import suppress
from random import Random

import pytest

from abbina.errors import AbbinaError, NoLegalPairing
from abbina.event import EventFile, attendance, manual, players, results, rounds
from abbina.event.reasons import reasons_of
from abbina.explanation.account import RoundAccount, RoundHistory
from abbina.model import Result
from abbina.pairing import SYSTEMS, pair
from tests.corpus import ROOT
from tests.event.hall import Hall
from tests.explanation.posted import assert_explained
from tests.explanation.test_every_system import read
from tests.pairing.events import messy_event, positions
from tests.web.arbiter import Arbiter

WRONG = "not the pairing that the rules give"


@pytest.fixture(autouse=True)
def no_rating_lists(tmp_path, monkeypatch):
    monkeypatch.setenv("ABBINA_DATA", str(tmp_path / "data"))


@pytest.fixture
def hall(tmp_path):
    """Round 1 is Amati-Este, Fabbri-Berti, Conti-Galli and Iori-Donati."""
    made = Hall(tmp_path / "open.abbina", 8)
    made.pair()
    return made


@pytest.fixture
def explain(abbina, hall):
    def ask(*options):
        ran = abbina("explain", hall.path, *options)
        assert ran.code == 0, ran.err
        return ran.out

    return ask


def test_latecomers_leave_the_other_boards_explained_as_published(hall, explain):
    before = explain("--player", "Amati")
    for name in ("Zeta, Ugo", "Abate, Eva"):
        hall.do(players.add, {"name": name, "rating": "2400"})
    hall.do(manual.seat, [9, 10])
    after = explain("--player", "Amati")
    assert WRONG not in after and "Amati has White against Este" in after
    assert all(paragraph in after for paragraph in before.split("\n\n")[:-1])
    late = explain("--player", "Zeta")
    assert "against Abate" in late and "joined the round after it was published" in late
    assert "Round 1: seated" in late and WRONG not in late
    assert "Zeta was not in it" in explain("--player", "Amati", "--against", "Zeta")
    assert "joined the round" in explain() and WRONG not in explain()
    data = json.loads(explain("--player", "Abate", "--format", "json"))
    assert (data["rule"], data["article"], data["differs"]) == ("repair", "C.04.2, 4.4", False)


def test_a_withdrawals_repair_is_told_to_those_whom_it_touched(hall, explain, abbina):
    hall.do(attendance.withdraw, 5, posted="repair")
    said = explain("--player", "Amati")
    assert "Amati has the bye" in said and "Amati had White against Este" in said
    assert "Este left the round" in said and "is withdrawn from round 1" in said
    assert "Este left the round" in abbina("check", hall.path).out
    hall.do(attendance.withdraw, 2, posted="repair")
    assert "Amati has White against Fabbri" in explain("--player", "Amati")
    assert "Este is not in round 1 any more" in explain("--player", "Este")
    assert "Conti has White against Galli" in explain("--player", "Conti")
    assert WRONG not in explain("--player", "Conti")


def test_reversed_colours_keep_the_rules_reason_for_the_opponent(hall, explain):
    hall.do(manual.swap_colours, 1)
    said = explain("--player", "Amati")
    assert "Amati has Black against Este" in said and "reversed the colours" in said
    assert "top half" in said and WRONG not in said
    assert "ha invertito i colori" in explain("--player", "Amati", "--lang", "it")


def test_a_swap_that_makes_a_rematch_says_so_on_that_board_only(hall, explain):
    hall.finish("1/2-1/2")
    hall.pair()
    hall.do(manual.swap, hall.now.round(2).entry(1).opponent, 5)
    said = explain("--player", "Amati")
    assert "changed some pairs by hand" in said and "already played in round 1" in said
    moved = {p for p in range(1, 9) if "change places" in explain("--player", p)}
    assert len(moved) == 4
    for player in set(range(1, 9)) - moved:
        assert WRONG not in explain("--player", player)


@pytest.mark.parametrize("published", [False, True])
def test_the_boards_around_an_imposed_pair_are_explained_as_they_were_made(
    hall, explain, published
):
    hall.finish()
    hall.do(manual.force, [(1, 2)])
    if published:
        hall.pair()
    assert "chose the opponent of Amati by hand" in explain("--player", "Amati")
    assert "By the rules alone, Amati would have" in explain("--player", "Amati")
    assert "by hand" in explain("--player", "Conti", "--against", "Amati")
    assert WRONG not in explain("--player", "Conti")
    assert_explained(hall.section, 2)


def test_a_name_corrected_since_is_the_one_used(hall, explain):
    hall.do(players.edit, 5, {"name": "Esti, Ada"})
    assert "Amati has White against Esti" in explain("--player", "Amati")


def test_the_desk_and_the_site_give_the_same_account(tmp_path, abbina):
    arbiter = Arbiter(tmp_path)
    arbiter.begin(6)
    arbiter.do("round/1/publish")
    for name in ("Late, Ada", "Later, Ugo"):
        arbiter.do("add", name=name)
    arbiter.insist("round/1/seat", player=["7", "8"])
    assert abbina("site", next(tmp_path.glob("*.abbina")), "-o", tmp_path / "site").code == 0
    for player, expected in ((1, "against Player 04"), (7, "joined the round after")):
        site = (tmp_path / "site" / "en" / f"1-why-{player}.html").read_text(encoding="utf-8")
        for page in (arbiter.read("round/1/why", player=player), site):
            assert expected in page and WRONG not in page
    assert "Late was not in it" in arbiter.read("round/1/why", player=1, **{"not": 7})


def test_a_swiss_round_is_not_judged_as_part_of_the_knockout_that_followed(tmp_path, abbina):
    path = shutil.copy(ROOT / "tests" / "event" / "version-1.abbina", tmp_path)
    said = reasons_of(EventFile(path).read().section("Finale"), 1).shown(1)[0].messages
    assert str(said[0]) == "In round 1, Manni has White against Orsi."
    assert "before the knockout began" in str(said[1])
    ran = abbina("explain", path, "--section", "Finale", "--round", 1, "--system", "dutch")
    assert ran.code == 0 and WRONG not in ran.out


def meddle(hall, random):
    """One thing that an arbiter may do to the draft or the last round, unless it is refused."""
    a, b = random.sample(sorted(hall.now.by_id), 2)
    on_any = [(manual.swap, a, b), (manual.swap_colours, 1)]
    on_a_draft = [(manual.force, [(a, b)]), (manual.force, [(a, None)])]
    once_posted = [
        (manual.add_and_seat, {"name": f"Late{random.randrange(999)}", "rating": "2111"}),
        (manual.unseat, [a]),
        (manual.seat, [a]),
        (attendance.book_bye, a, hall.section.published + 1, Result.HALF_BYE),
        (results.enter, {1: "1F-0F"}, hall.section.published),
    ]
    with suppress(AbbinaError):
        hall.do(*random.choice(on_any + (on_a_draft if hall.section.draft else once_posted)))


def ask_around(section, number, random):
    assert_explained(section, number)
    account = reasons_of(section, number)
    everyone = sorted(section.tournament.by_id)
    for player in everyone:
        read(account.shown(player)[0].messages)
        other = random.choice([p for p in [*everyone, None] if p != player])
        answer = account.against(player, other)
        read(answer.messages)
        if other is not None:
            meet = account.round.entry(player).opponent == other
            assert (answer.decisive.rule == "paired") == meet


@pytest.mark.parametrize("system", SYSTEMS)
def test_whatever_the_arbiter_does_each_board_is_explained_as_it_stands(tmp_path, system):
    random = Random(system)
    hall = Hall(tmp_path / "open.abbina", random.randint(9, 12), system=system)
    for number in range(1, 4):
        hall.do(rounds.draft)
        for _ in range(random.randrange(3)):
            meddle(hall, random)
        ask_around(hall.section, number, random)
        hall.pair()
        for _ in range(random.randrange(4)):
            meddle(hall, random)
        hall.finish()
    for number in range(1, 4):
        ask_around(hall.section, number, random)


@pytest.mark.parametrize("system", [name for name, system in SYSTEMS.items() if system.swiss])
def test_any_question_is_answered_around_any_imposed_pairs(system):
    random = Random(0)
    for seed in range(2):
        for before in positions(messy_event(seed, system, 5, 12)):
            playing = sorted(before.by_id.keys() - before.booked.get(before.next_round, {}).keys())
            if len(playing) < 4:
                continue
            a, b, c = random.sample(playing, 3)
            imposed = ((a, b), (c, None)) if len(playing) % 2 and seed % 2 else ((a, b),)
            try:
                round_ = pair(before, forced=imposed).round
            except NoLegalPairing:
                continue
            account = RoundAccount(RoundHistory(before, round_, imposed))
            for player in playing:
                answer = account.player(player)
                read(answer.messages)
                assert not answer.amended or player in (a, b, c)
                assert answer.round.entry(player).opponent == round_.entry(player).opponent
                for other in {*random.sample(playing, 2), None} - {player}:
                    read(account.against(player, other).messages)
