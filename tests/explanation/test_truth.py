"""What an explanation states is confirmed by enumerating every legal round of a small field."""

import re
from dataclasses import replace
from itertools import combinations
from random import Random

import pytest

from abbina.explanation import explain_against, explain_players, vet
from abbina.explanation.answers import Answers
from abbina.model import Game, Result, Round
from benchmarks.fields import Recipe
from tests.explanation.oracle import Oracle
from tests.pairing.events import messy_event, positions

BY_CRITERIA = ["dutch", "dubov", "burstein"]


def oracles(system, seeds):
    for seed in seeds:
        for before in positions(messy_event(seed, system, 5, 9)):
            oracle = Oracle(before)
            if oracle.best and oracle.best[0]:
                yield before, oracle


def as_round(oracle, pairs, bye):
    games = tuple(Game(*(card.id for card in oracle.field.white_first(a, b))) for a, b in pairs)
    return Round(games, {bye.id: Result.PAIRING_BYE} if bye else {})


def check_the_numbers(reason, oracle):
    """The counts that a sentence gives are the two values of its criterion."""
    said = reason.message.fields["text"].fields
    if "contrast" not in said and "outcome" not in said:
        return
    ours, theirs = (values[reason.rule] for values in oracle.values)
    if outcome := said.get("outcome"):
        assert outcome.code.endswith("fewer_pairs") == (ours[0] != theirs[0])
        if ours[0] != theirs[0]:
            stated = outcome.fields["ours"].fields["count"], outcome.fields["count"]
            assert stated == (ours[0], theirs[0])
    elif isinstance(ours, int) and reason.rule != "C9":  # C9 is a size, not a count
        contrast = said["contrast"].fields
        if "round" in contrast:  # those said not to have gone down then
            ago = oracle.field.event.next_round - contrast["round"]
            named = [p for p in oracle.field.event.players if p.name in contrast["players"]]
            assert named and not any(oracle.field.cards[p.id].floated("down", ago) for p in named)
        elif "count" in contrast:
            assert (contrast["count"], contrast.get("theirs", len(reason.players))) == (
                ours,
                theirs,
            )


def check_the_people(reason, oracle):
    """Those named must really be in the case that the criterion is about."""
    cards = [oracle.field.cards[player] for player in reason.players]
    rule = reason.rule, oracle.system
    if rule in (("C12", "dutch"), ("C13", "dutch"), ("C7", "dubov"), ("C8", "burstein")):
        assert cards and all(a.due == b.due for a, b in zip(cards[::2], cards[1::2], strict=True))
    elif rule in (("C14", "dutch"), ("C16", "dutch")):
        assert cards and all(card.floated("down", 1 + (rule[0] == "C16")) for card in cards)
    elif rule in (("C15", "dutch"), ("C17", "dutch"), ("C10", "dubov")):
        assert cards and all(card.floated("up", 1 + (rule[0] == "C17")) for card in cards[1::2])
    elif reason.rule == "C1":
        assert cards[1].id in cards[0].met


@pytest.mark.parametrize("system", BY_CRITERIA)
def test_a_forced_pair_loses_on_the_rule_that_enumeration_finds(system):
    """The oracle also fails if any round with the pair is better than the published one."""
    rules = set()
    for before, oracle in oracles(system, range(10, 19)):
        ids = [card.id for card in oracle.field.players]
        for a, b in combinations(ids + [None] * (len(ids) % 2), 2):
            reason = explain_against(before, None, a, b).decisive
            assert reason.rule == oracle.rule_against_pair(a, b), (before.next_round, a, b)
            if reason.rule != "paired":
                check_the_people(reason, oracle)
                check_the_numbers(reason, oracle)
            rules.add(reason.rule)
    assert rules >= {"C1", "C2", "C4", "C5", "C6", "C7", "order", "paired"}


@pytest.mark.parametrize("system", BY_CRITERIA)
def test_the_short_cuts_of_large_groups_change_no_rule_unless_the_answer_says_so(
    system, monkeypatch
):
    monkeypatch.setattr("abbina.explanation.rivals.CROWD", 0)
    monkeypatch.setattr("abbina.explanation.rivals._FLOATER_SETS_TRIED", 0)
    monkeypatch.setattr("abbina.explanation.systems.dubov.CROWD", 0)
    hedged = 0
    for before, oracle in oracles(system, range(5, 8)):
        for a, b in combinations([card.id for card in oracle.field.players], 2):
            reason = explain_against(before, None, a, b).decisive
            if "of the pairings tried" in str(reason.message):
                hedged += 1
            else:
                assert reason.rule == oracle.rule_against_pair(a, b), (before.next_round, a, b)
    assert bool(hedged) == (system != "dubov")


@pytest.mark.parametrize("system", ["dutch", "burstein"])
def test_what_is_found_once_for_a_crowd_is_true_of_each_pair(system, monkeypatch):
    """One study answers for all the pairs, so that they share its searches."""
    monkeypatch.setattr("abbina.explanation.crowds.CROWD", 0)
    for before, oracle in oracles(system, range(40, 44)):
        answers = Answers(before, None)
        for a, b in combinations([card.id for card in oracle.field.players], 2):
            reason = answers.against(a, b).decisive
            assert reason.rule == oracle.rule_against_pair(a, b), (before.next_round, a, b)
            if reason.rule != "paired":
                check_the_people(reason, oracle)
                check_the_numbers(reason, oracle)


def findings(answer):
    """What doesn't depend on which of several best alternatives is taken as the example."""
    for reason in answer.reasons:
        said = reason.message.fields["text"]
        how = said.fields.get("how")
        if said.code != "explain.exchanged":
            yield reason.rule, reason.article, how and str(how.fields.get("how", how))


@pytest.mark.parametrize(("system", "seed"), [("dutch", 9), ("dutch-2017", 1), ("burstein", 9)])
def test_shared_searches_give_each_player_the_reasons_of_their_own(system, seed, monkeypatch):
    """In a school event many pass over the same few opponents. Who asked before plays no part."""
    schools = Recipe(5, (45, 10, 10), rated=False, draws=10, absences=4, seed=seed, lead=-200)
    before = replace(schools(80), system=system)
    players = [player.id for player in before.players]
    alone = [*explain_players(before, None, players)]
    monkeypatch.setattr("abbina.explanation.crowds.CROWD", 0)
    shared = [*explain_players(before, None, players)]
    assert [[*findings(one)] for one in shared] == [[*findings(one)] for one in alone]
    backward = [*explain_players(before, None, players[::-1])][::-1]
    assert [one.messages for one in backward] == [one.messages for one in shared]


@pytest.mark.parametrize("system", BY_CRITERIA)
def test_any_other_legal_round_loses_on_the_rule_that_enumeration_finds(system):
    random = Random(0)
    for before, oracle in oracles(system, range(30, 40)):
        others = [round_ for round_ in oracle.rounds if round_ is not oracle.best]
        for round_ in random.sample(others, min(12, len(others))):
            verdict = vet(before, as_round(oracle, *round_))
            (reason,) = verdict.reasons
            assert verdict.legal
            assert reason.rule == oracle.rule_against([round_])
            check_the_people(reason, oracle)
            check_the_numbers(reason, oracle)


@pytest.mark.parametrize("system", BY_CRITERIA)
def test_the_colours_stated_are_those_of_the_naive_cards(system):
    words = {"W": "White", "B": "Black"}
    for before, oracle in oracles(system, range(5)):
        players = [card for pair in oracle.best[0] for card in pair]
        answers = explain_players(before, None, [card.id for card in players])
        for card, answer in zip(players, answers, strict=True):
            name = before.by_id[card.id].name
            sentences = str(answer.reasons[-1].message).split(". ")
            own = [
                s for s in sentences if s.startswith(name) and re.search(" is (therefore )?due ", s)
            ]
            if own and card.due:
                assert own[0].endswith(f" due {words[card.due]}")
            else:
                assert not card.colours
