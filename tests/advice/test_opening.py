"""The advice in plain words: the rules of thumb, the rounds that fit, and words against figures."""

import re
from dataclasses import replace
from itertools import product

import pytest

from abbina.advice import GOALS, RATINGS, Field, Timetable, advice_data, advise
from abbina.advice.opening import opening
from abbina.advice.request import Request


@pytest.mark.parametrize(
    ("hours", "days", "clock", "rated", "rounds"),
    [
        ("4+9+9", None, "90' + 30\"", True, 5),  # a game takes 4 hours, and the pause half of one
        ("8,5", 2, "90+30", True, 4),
        ("8.4", 2, "90+30", True, 2),
        ("10", None, "40/90+30:30+30", True, 1),  # 5 hours a game
        ("6", None, "15+10", True, 6),
        ("3", None, "3+2", True, 12),
        ("12", None, "3+2", False, 48),
        ("12", None, "3+2", True, 30),
        ("18", None, "90+30", True, 3),
    ],
)
def test_the_rounds_that_fit(hours, days, clock, rated, rounds):
    assert Timetable.read(hours, clock, days).rounds(rated=rated) == rounds


@pytest.mark.parametrize(
    ("players", "headline", "spare"),
    [(6, "Round robin, 10 rounds", 2), (12, "Round robin, 11", 1), (16, "Dutch, 8 rounds", 4)],
)
def test_an_evening_of_blitz(players, headline, spare):
    plain = opening(Request.of(Field(players), None, "ranking", False, Timetable.read("3", "3+2")))
    assert headline in str(plain.answer.heading)
    assert f"time of {spare} round" in str(plain.notes.sentences[1])


def test_rounds_that_do_not_fit_are_kept_and_said_not_to():
    plain = opening(Request.of(Field(40), 7, "ranking", False, Timetable.read("6", "15+10")))
    assert plain.plan.rounds == 7 and "7 rounds don't fit" in str(plain.notes.sentences[1])


@pytest.mark.parametrize(
    ("clock", "warning"), [("3", "too fast"), ("60+30", "rated 2400 or more"), ("90+30", "")]
)
def test_a_rated_event_is_warned_of_a_time_control_that_is_not_rated(clock, warning):
    for rated in (True, False):
        plain = opening(Request.of(Field(40), 5, "ranking", rated, Timetable.read("9", clock, 3)))
        warnings = [str(note) for note in plain.notes.sentences if ".too_" in note.code]
        assert [warning in text for text in warnings] == [True] * bool(rated and warning)


def test_what_is_said_to_change_the_advice_does():
    cases = product((2, 5, 8, 13, 60), (1, 5, 8), RATINGS, GOALS, (False, True))
    for size, rounds, ratings, goal, rated in cases:
        request = Request(Field(size, ratings), rounds, goal, rated)
        plain = opening(request)
        assert len(plain.answer.sentences) == 2 and not request.objections(plain.plan.system)
        assert plain.changes.sentences or rounds == 1
        for change in plain.changes.sentences:
            said, kind = change.fields, change.code.rpartition(".")[2]
            if kind.endswith("players"):
                field = Field(said["players"] + (kind == "more_players"), ratings)
                other = replace(request, field=field)
            elif kind == "rounds":
                other = replace(request, rounds=said["count"])
            elif kind == "goal":
                other = replace(request, goal=said["goal"].code.rpartition(".")[2])
            else:
                other = replace(request, rated=kind == "rated")
            assert other.first_choice().title == said["plan"] != plain.plan.title


def test_the_words_on_a_single_winner_match_their_figure():
    advice = advise(Field(8), 2, effort=0.01)

    def said(ties, events):
        advice.study.samples[advice.plan] = [{"tie_for_first": n < ties} for n in range(events)]
        answer = advice_data(advice)["single_winner"]
        return answer["usually"], str(answer["reasons"][0])

    for ties in range(0, 301, 7):
        usually, sentence = said(ties, 300)
        times, alone = int(re.search(r"(\d) times? in 10", sentence)[1]), 1 - ties / 300
        assert abs(times / 10 - alone) < 0.051 or re.search("more than 9|less than 1", sentence)
        assert bool(re.search("usually|nearly always", sentence)) == bool(usually) == (times >= 8)
        assert ("tie-breaks will probably decide" in sentence) == (usually is False) == (times < 5)
    assert "shared first place is common" in said(100, 300)[1]
    assert said(0, 6)[0] is None and "between 6 and 10 times in 10" in said(0, 6)[1]
