"""The summary that opens an answer is short, plain and true of the event, in every system."""

import json
import re
from collections import Counter
from dataclasses import replace
from random import Random
from types import SimpleNamespace

import pytest

from abbina.explanation import explain_against
from abbina.explanation.answers import Answers
from abbina.explanation.names import Names
from abbina.messages import Message
from abbina.model import Result
from abbina.pairing import SYSTEMS
from tests.corpus import ROOT
from tests.explanation.test_every_system import GENDERED, paired, swapped
from tests.pairing.events import written
from tests.pairing.naive.common import ABSOLUTE, Field

SAMPLE = ROOT / "samples" / "open.trf"
# The criteria of the long answer that each cause may stand for.
RULES = {
    "bar.met": {"C1", "C.1"},
    "bar.bye": {"C2", "C.2"},
    "bar.same_colour": {"C3", "C.3"},
    "bar.forbidden": {"forbidden"},
    "stuck.alone": {"C4", "C.4"},
    "stuck.some": {"C4", "C.4"},
    "own.colour": {"C12", "C.10", "C7", "C8"},
    "loss.colour": {"C12", "C.10", "C7", "C8"},
    "loss.floaters": {"C6", "C.5", "C5"},
    "order.turn": {"order"},
    "order.gives_up": {"order"},
    "order.exchange": {"order"},
    "same_half.top": {"order"},
}


def parts(message):
    yield message
    for value in message.fields.values():
        if isinstance(value, Message):
            yield from parts(value)


def fact(value, by_name):
    if isinstance(value, Message) and value.code.startswith("explain.group."):
        return fact(value.fields.get("points"), by_name)
    if isinstance(value, Message) and value.code == "explain.points":
        return value.fields["points"]
    if isinstance(value, Message):
        last = value.code.rpartition(".")[2]
        return last[0].upper() if ".colour." in value.code else last
    return by_name.get(value, value) if isinstance(value, str) else value


def claims(before, round_):
    """For each sentence, a test of its facts on the naive cards. `a` and `b` are the pair meant."""
    field, names = Field(before), Names(before)
    by_name = {names.one(card.id): card for card in field.cards.values()}

    def plays(a, b):
        return round_.entry(a.id).opponent == b.id

    def rests(a):
        return round_.pairing_bye == a.id

    def faces(a):
        opponent = round_.entry(a.id).opponent
        return opponent and field.cards[opponent]

    def leaves(f):
        if f.fate == "bye" or rests(f.player):
            return rests(f.player)
        return faces(f.player).score != f.player.score or before.system in ("lim", "burstein-1998")

    def entry(card, number):
        return card.entries[number - 1]

    def ago(f):
        return before.next_round - f.round

    def denied(f):
        """How many miss their colour in the games between two players on the group's score."""
        games = [[field.cards[p] for p in game.players] for game in round_.games]
        inside = [(a, b) for a, b in games if a.score == b.score == f.group]
        return sum((white.due == "B") + (black.due == "W") for white, black in inside)

    tests = {
        "aside.colour_none": lambda f: not denied(f),
        "aside.colour": lambda f: denied(f) <= f.count < f.theirs,
        "not.pair": lambda f: not plays(f.player, f.other),
        "not.scores": lambda f: (f.player.score, f.other.score) == (f.points, f.other_points),
        "not.bye": lambda f: not rests(f.player),
        "left_over": lambda f: f.points == f.player.score != faces(f.player).score,
        "first_free": lambda f: plays(f.player, f.other),
        "passed": lambda f: plays(f.player, f.other) and f.first is not f.other,
        "halves.only_two": lambda f: plays(f.player, f.other),
        "halves.last_two": lambda f: plays(f.player, f.other),
        "bar.met": lambda f: entry(f.player, f.round).opponent == f.other.id in f.player.met,
        "bar.bye": lambda f: entry(f.player, f.round).result is Result.PAIRING_BYE,
        "bar.unplayed_win": lambda f: not entry(f.player, f.round).played,
        "bar.same_colour": lambda f: all(
            (card.due, card.strength) == (f.colour, ABSOLUTE) for card in (f.player, f.other)
        ),
        "own.colour": lambda f: f.player.due == f.other.due == f.colour,
        "own.strong": lambda f: f.player.due == f.other.due == f.colour and f.player.balance,
        "own.up_again": lambda f: f.other.floated("up", ago(f)),
        "own.down_again": lambda f: f.player.floated("down", ago(f)),
        "own.down_unplayed": lambda f: not entry(f.player, f.round).played,
        "lim.colour": lambda f: f.player.due == f.other.due != f.taken.due,
        "order.turn": lambda f: plays(f.player, f.taken),
        "order.gives_up": lambda f: plays(f.player, f.taken) and f.taken is not f.other,
        "order.stays": lambda f: plays(f.player, f.taken),
        "order.upfloater": lambda f: faces(f.player).score > f.player.score >= f.other.score,
        "first_in_line": lambda f: plays(f.player, f.other),
        "bye.moves": lambda f: rests(f.holder) and f.holder.score <= f.player.score,
        "bye.not_theirs": lambda f: rests(f.holder) and f.holder.score <= f.player.score,
        "bye.passed.completion": lambda f: rests(f.player) and f.first.score <= f.player.score,
        "turns.no_bye": lambda f: plays(f.player, f.taken),
        "turns.taken": lambda f: plays(f.player, f.other),
        "turns.elsewhere": lambda f: plays(f.player, f.taken),
        "turns.bye_taken": lambda f: rests(f.player),
        "float.middle": lambda f: f.count % 2,
        "up.plain": lambda f: plays(f.player, f.host) and f.player.score < f.host.score,
        "bye.odd": lambda f: f.players == len(field.players) and f.players % 2,
        "bye.passed.second_bye": lambda f: rests(f.player) and not f.first.may_have_bye,
        "bye.rival": lambda f: rests(f.holder) and f.holder.score == f.player.score == f.points,
        "bye.by.score": lambda f: rests(f.holder) and f.holder.score < f.player.score,
        "bye.by.games": lambda f: len(f.holder.colours) > len(f.player.colours),
        "bye.by.number": lambda f: f.holder.tpn > f.player.tpn,
        "round.bye": lambda f: rests(f.player),
        "round.mixed": lambda f: (
            (f.games, f.count * 2)
            == (
                len(round_.games),
                sum(bool(faces(c)) and faces(c).score != c.score for c in field.players),
            )
        ),
        "berger.pair": lambda f: plays(f.player, f.other) or not faces(f.player),
        "berger.later": lambda f: not plays(f.player, f.other) and f.round != f.now,
        "berger.rest": lambda f: not faces(f.player),
        "knockout.opening": lambda f: plays(f.player, f.other) and (f.seed + f.other_seed) % 2,
        "knockout.neighbours": lambda f: plays(f.player, f.other),
        "knockout.goes_on": lambda f: plays(f.player, f.other),
        "knockout.apart": lambda f: not plays(f.player, f.other),
        "knockout.out": lambda f: not faces(f.player),
        "knockout.bye": lambda f: not faces(f.player),
    }
    floats = "odd", "odd_other", "several", "alone", "met_all", "no_opponent", "instead", "needed"
    tests |= {f"float.{kind}": leaves for kind in floats}
    tests |= {f"up.{kind}": tests["up.plain"] for kind in ("first", "other", "other_in")}
    for kind in ("score", "last", "left_over", "number", "index", "games_number", "games_index"):
        tests[f"bye.rule.{kind}"] = lambda f: rests(f.player) and f.player.score == f.points

    def check(message):
        topic = message.code.partition(".")[2]
        if message.code.startswith("explain.bye.rule"):  # the bare rule, which names nobody
            return False
        facts = SimpleNamespace(**{key: fact(v, by_name) for key, v in message.fields.items()})
        assert topic not in tests or tests[topic](facts), str(message)
        return topic in tests

    return check


def answers(before, round_, random):
    asked, everyone = Answers(before, round_), [*before.by_id]
    yield asked.whole()
    for player in everyone:
        yield asked.player(player)
        yield asked.against(player, random.choice([None, *(p for p in everyone if p != player)]))


def assert_short_and_plain(summary):
    for language in ("en", "it"):
        text = summary.text(language)
        assert len(text.split()) <= 40 and text[0].isupper() and text.endswith("."), text
        assert not re.search(r"None|  |\.\.| [,.:]|\bC\.?\d|\d\.\d\.\d", text), text
    assert not GENDERED.search(text), text


@pytest.mark.parametrize("system", SYSTEMS)
def test_what_a_summary_claims_is_true_and_is_what_decided(system):
    random, checked = Random(0), Counter()
    for before, (round_, _) in paired(system, range(30, 35)):
        check = claims(before, round_)
        for answer in answers(before, round_, random):
            assert_short_and_plain(answer.summary)
            said = [p for version in answer.summary.versions for s in version for p in parts(s)]
            checked.update(part.code for part in said if check(part))
            if cause := answer.decisive.gist.cause:
                assert cause in said
                rules = RULES.get(cause.code.partition(".")[2], {answer.decisive.rule})
                assert answer.decisive.rule in rules | {"paired"}
    assert len(checked) >= (10 if SYSTEMS[system].swiss else 3)


@pytest.mark.parametrize("system", SYSTEMS)
def test_long_names_in_a_round_that_breaks_the_rules_still_fit(system):
    random = Random(0)
    for before, (round_, _) in paired(system, [36]):
        players = (
            replace(p, name=f"De La Cruz Y {'Ramos' if p.id % 2 else p.id}, Maria Del Pilar")
            for p in before.players
        )
        wrong = swapped(round_, *random.sample(sorted(round_.paired), 2))
        for answer in answers(replace(before, players=tuple(players)), wrong, random):
            assert_short_and_plain(answer.summary)


def test_a_clash_of_colours_reads_as_a_player_would_say_it(abbina):
    asked = "explain", SAMPLE, "--player", "valsecchi", "--against", "quagliarini"
    summary = json.loads(abbina(*asked, "--format", "json").out)["summary"]
    assert summary == (
        "Valsecchi doesn't play Quagliarini: both are due Black, and one would miss it. "
        "As paired, all who stay in the group on 2 points get their colour."
    )
    assert abbina(*asked).out.split("\n\n")[1:3] == [summary, "In full:"]


def test_two_of_one_half_are_told_so():
    answer = explain_against(written(8), None, 1, 2)
    assert "both are in the top half of their group" in str(answer.summary)
