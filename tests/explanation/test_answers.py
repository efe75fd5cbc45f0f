"""Small positions whose answers can be worked out on paper."""

from dataclasses import replace
from fractions import Fraction

import pytest

from abbina.errors import InputError
from abbina.explanation import explain_against, explain_player, explain_round, vet
from abbina.model import Forbidden, Game, Result, Round, VirtualPoints
from abbina.pairing import SYSTEMS, pair
from tests.pairing.events import written

NAMES = ["Rossi", "Bianchi", "Neri", "Verdi", "Gialli", "Blu", "Viola", "Grigi", "Rosa"]
SWISS = [name for name, system in SYSTEMS.items() if system.swiss]


def event(size, *rounds, **settings):
    made = written(size, *rounds, **settings)
    players = (replace(p, name=f"{NAMES[p.id - 1]}, Andrea") for p in made.players)
    return replace(made, players=tuple(players))


def boards(text):
    """Such as "1-2 3-4 5": White first, and a lone number for the bye."""
    items = [[*map(int, item.split("-"))] for item in text.split()]
    games = tuple(Game(*item) for item in items if len(item) == 2)
    return Round(games, {item[0]: Result.PAIRING_BYE for item in items if len(item) == 1})


def rules(verdict):
    return [reason.rule for reason in verdict.reasons]


# On one point: 1 and 3 are due Black, 2 and 4 White. The rules give 4-1 and 2-3.
EIGHT = event(8, "1>5 6<2 3>7 8<4")


def test_a_clash_of_colours_names_everyone_affected():
    reason = explain_against(EIGHT, None, 1, 3).decisive
    assert reason[:2] == ("C12", "C.04.3, 2.4.7")
    assert set(reason.players) == {1, 2, 3, 4}
    assert reason.message.text("en") == (
        "If Rossi plays Neri, both are due Black, so one of them misses it; even with the others"
        " paired as well as possible, the same goes for Bianchi against Verdi. The rules give as"
        " many players as possible the colour that they are due: in the correct pairing of the"
        " group on 1 point nobody misses it (C.04.3, 2.4.7, criterion C12)."
    )
    assert "colore atteso" in reason.message.text("it")


def test_an_equally_good_pair_comes_later_and_the_answer_says_how():
    reason = explain_against(EIGHT, None, 1, 2).decisive
    assert reason[:2] == ("order", "C.04.3, 4.3")
    assert "Bianchi and Neri would have to change halves" in str(reason.message)


def test_a_pair_from_two_groups_costs_the_upper_one_a_pair():
    scores, reason = explain_against(EIGHT, None, 6, 1).reasons
    assert "Blu has 0 points and Rossi has 1 point" in str(scores.message)
    assert reason.rule == "C6" and 1 in reason.players


def test_a_player_hears_why_not_the_natural_opponent_and_why_the_colour():
    answer = explain_player(EIGHT, None, 1)
    assert str(answer.messages[0]) == "In round 2, Rossi has Black against Verdi."
    assert " ".join(r.rule for r in answer.reasons) == "paired score order order order C12 colour"
    assert answer.reasons[-1].article == "C.04.3, 5.2.1"


def test_a_groups_size_says_who_was_counted():
    before = event(7, "1>4 2>5 3=6 7U")
    said = " ".join(map(str, explain_player(before, None, 3).messages))
    assert "The group on ½ point has 3 players to pair, counting Bianchi" in said


def test_the_look_ahead_of_2017_stops_at_the_next_group():
    """The groups are 1-5, then 6 alone, then 7 and 8. Neither 5-6 nor 7-8 may be played.

    The rules send 4 down, who suits 6, although 6 is then needed for the last group. So 1-2 can
    go with 3-5, just as well. Looking to the end of the round would send 5 down, and blame C.7.
    """
    scores = ({1, 2, 3, 4, 5}, 2), ({6}, 1)
    before = event(
        8,
        system="dutch-2017",
        virtual_points=tuple(VirtualPoints(frozenset(who), Fraction(n), 1, 1) for who, n in scores),
        forbidden=(Forbidden(frozenset({5, 6})), Forbidden(frozenset({7, 8}))),
    )
    assert [pair(before).round.entry(player).opponent for player in (1, 2)] == [3, 5]
    assert explain_against(before, None, 1, 2).decisive.rule == "order"


def test_dubov_says_where_the_other_player_on_a_score_went():
    """Viola has 2 points; Rossi and Neri have 1½, and Rossi moves up to meet Viola."""
    before = event(7, "1>4 2=5 3>6 7U", "3=1 7>2 5>4 6U", system="dubov")
    said = [str(message) for message in explain_player(before, None, 3).messages]
    assert any("Rossi belongs to the group on 1½ points too" in s and "Viola" in s for s in said)


def test_a_player_alone_on_a_score_hears_that_the_other_has_the_bye():
    before = event(5, "1>3 4<2 5U", system="lim")
    said = " ".join(map(str, explain_player(before, None, 3).messages))
    assert "Verdi would be in the group on 0 points too, but has the bye" in said
    assert "Neri is the only one to pair" in said


@pytest.mark.parametrize("system", [name for name in SWISS if name != "italo-swiss"])
def test_a_floater_hears_who_on_the_same_score_is_not_playing(system):
    away = {2: {2: Result.HALF_BYE, 8: Result.ZERO_BYE}}
    before = replace(EIGHT, system=system, planned_rounds=3, booked=away)
    said = " ".join(str(r.message) for g in explain_round(before).groups for r in g.reasons)
    assert "Bianchi would be in the group on 1 point too, but was not down to play" in said


def test_the_bye_passes_over_whoever_had_one():
    before = event(5, "1>3 4>2 5U", "5<1 2=3 4Z", system="dubov")
    holder = pair(before).round.pairing_bye
    assert holder == 3
    text = " ".join(map(str, explain_player(before, None, holder).messages))
    assert "Neri is number 3, and Bianchi number 2" in text
    assert explain_against(before, None, 5, None).decisive.rule == "C2"
    assert explain_against(before, None, 1, None).decisive[:2] == ("bye", "C.04.4.1, 3.1")


def test_a_recorded_round_that_differs_is_mentioned_first():
    answer = explain_player(EIGHT, boards("1-3 2-4 5-6 7-8"), 1)
    assert "is not the pairing that the rules give" in str(answer.messages[0])
    assert answer.departures[0].rule == "C12"
    assert answer.round == pair(EIGHT).round


def test_namesakes_are_told_apart():
    names = {1: "Rossi, Anna", 3: "Rossi, Ugo", 2: "Verdi, Ada", 4: "Verdi, Ada"}
    players = tuple(replace(p, name=names.get(p.id, p.name)) for p in EIGHT.players)
    text = str(explain_against(replace(EIGHT, players=players), None, 1, 3).decisive.message)
    assert "Anna Rossi plays Ugo Rossi" in text and "Ada Verdi [2] against Ada Verdi [4]" in text


@pytest.mark.parametrize("other", [1, 99])
def test_a_question_needs_two_real_players(other):
    with pytest.raises(InputError):
        explain_against(EIGHT, None, 1, other)


@pytest.mark.parametrize("system", SWISS)
def test_every_absolute_rule_that_is_broken_is_named(system):
    before = event(7, "1>4 5<2 3>6 7U", system=system, forbidden=(Forbidden(frozenset({2, 3})),))
    verdict = vet(before, boards("4-1 2-3 6-5 7"))
    assert not verdict.legal
    assert [reason.players for reason in verdict.reasons] == [(4, 1), (2, 3), (7,)]
    assert [rule.replace(".", "") for rule in rules(verdict)] == ["C1", "forbidden", "C2"]


def test_the_limits_on_colours_are_absolute():
    before = event(6, "1=4 2=5 3=6", "1=5 2=6 4=3")
    assert rules(vet(before, boards("1-2 3-5 6-4"))) == ["C3", "colour-limit"]
    assert vet(before, boards("1-2 3-5 6-4"), "italo-swiss").legal


def test_reversed_colours_alone_are_legal_but_named():
    verdict = vet(EIGHT, boards("1-4 2-3 5-8 7-6"))
    assert verdict.legal and rules(verdict) == ["colour"]
    assert (verdict.missing, verdict.extra) == (((4, 1),), ((1, 4),))


def test_who_is_in_the_round_is_checked_too():
    assert rules(vet(EIGHT, boards("4-1 2-3 5-8"))) == ["unpaired"]
    assert rules(vet(EIGHT, boards("4-1 2-3 5-8 6 7"))) == ["byes"]
    late = replace(EIGHT, booked={2: {6: Result.ABSENT, 7: Result.ABSENT}})
    verdict = vet(late, boards("4-1 2-3 5-8 7-6"))
    assert verdict.legal and rules(verdict) == ["absent"]


def test_a_bye_given_by_hand_stands_unless_it_is_a_second_one():
    before = event(5, "1>3 4<2 5U")
    for player, found in ((1, []), (5, ["C2"])):
        booked = replace(before, booked={2: {player: Result.PAIRING_BYE}})
        assert rules(vet(booked, pair(booked).round)) == found
        assert "The arbiter gave" in str(explain_player(booked, None, player).messages[0])


def test_a_round_that_had_no_legal_pairing_is_judged_all_the_same():
    verdict = vet(event(2, "1=2"), boards("2-1"))
    assert verdict.expected is None and rules(verdict) == ["C1", "deadlock"]


def test_a_round_robin_says_when_two_players_meet():
    before = event(4, "1>4 2>3", planned=3, system="round-robin")
    assert "meet in its round 3" in str(explain_against(before, None, 1, 3).decisive.message)
    assert explain_against(before, None, 1, 4).decisive.rule == "rematch"
    assert rules(vet(before, boards("3-1 2-4"))) == ["schedule"]


def test_a_knockout_says_how_far_apart_two_players_are():
    before = event(8, planned=None, system="knockout")
    assert "2 more rounds" in str(explain_against(before, None, 1, 2).decisive.message)
    assert "the next round" in str(explain_against(before, None, 1, 4).decisive.message)


@pytest.mark.parametrize(
    ("system", "figures"),
    [
        ("dutch", {"part", "floats"}),
        ("dubov", {"part", "aro"}),
        ("burstein", {"buchholz", "sonneborn_berger"}),
        ("italo-swiss", {"pointer"}),
    ],
)
def test_a_round_is_shown_in_the_systems_own_terms(system, figures):
    answer = explain_round(replace(EIGHT, planned_rounds=3), None, system)
    assert [sorted(player for player, _ in group.rows) for group in answer.groups] == [
        [1, 2, 3, 4],
        [5, 6, 7, 8],
    ]
    assert figures <= answer.groups[0].rows[0][1].keys()
