"""A round that takes long is watched and cancelled, and holds up nothing else."""

import threading
import time

import pytest

from abbina.event import EventFile, StaleError, rounds
from abbina.event.prepared import PreparedAction
from abbina.pairing import engine, pair
from abbina.web import round_work
from tests.web.arbiter import words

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


def news(arbiter):
    return arbiter.client.get(f"{arbiter.base}progress", headers=SCRIPT).json


def let_go(arbiter, stall):
    stall.on = False
    while news(arbiter)["running"]:
        time.sleep(0.01)


def round_page(arbiter):
    return words(arbiter.client.get(f"{arbiter.base}round/4", follow_redirects=True))


def test_a_cancelled_round_stops_and_leaves_nothing(sample, stall):
    revision = sample.section.event.revision
    assert "taking long" in sample.do("round/4/draft") and stall.reached()
    assert 0 < news(sample)["share"] < 1 and "taking long" in round_page(sample)
    assert "taking long" in sample.do("round/4/draft")  # a second click
    assert "still being worked out" in words(sample.post("round/4/publish"))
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
    prepared = PreparedAction(sample.section, rounds.draft)
    sample.do(*sample.board(3, 5, result="0-1", confirmed="yes"))
    with pytest.raises(StaleError):
        EventFile(sample.folder / "sample-open.abbina").apply(prepared)


def test_a_question_waits_for_the_arbiter_and_its_answer_pairs_nothing_again(sample, stall):
    stall.on = False
    first, second = (game.white for game in sample.section.round(3).games[:2])
    sample.post("round/4/force", first=first, second=second)
    let_go(sample, stall)
    stall.on = True
    assert "taking long" in sample.do("round/4/publish")
    let_go(sample, stall)
    runs, round_work.PATIENCE = len(stall.runs), 30
    assert "needs your confirmation" in sample.read("progress")
    sample.insist("round/4/publish")
    assert sample.section.published == 4 and len(stall.runs) == runs
