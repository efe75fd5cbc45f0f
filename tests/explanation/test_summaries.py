"""The summary that opens an answer is short, plain and true of the event, in every system."""

import json
import re
from collections import Counter
from dataclasses import replace
from itertools import combinations
from random import Random
from types import SimpleNamespace

import pytest

from abbina.explanation import explain_against
from abbina.explanation.answers import Answers
from abbina.explanation.names import Names
from abbina.messages import Message
from abbina.model import Forbidden, Result
from abbina.pairing import SYSTEMS
from benchmarks.fields import Recipe
from tests.corpus import ROOT
from tests.explanation.oracle import legal_rounds
from tests.explanation.test_every_system import GENDERED, paired, swapped
from tests.pairing.events import written
from tests.pairing.naive.common import ABSOLUTE, MILD, STRONG, Field

SAMPLE = ROOT / "samples" / "open.trf"
# The criteria of the long answer that each cause may stand for.
RULES = {
    "bar.met": {"C1", "C.1"},
    "bar.bye": {"C2", "C.2"},
    "bar.same_colour": {"C3", "C.3"},
    "bar.forbidden": {"forbidden"},
    "stuck.alone": {"C4", "C.4"},
    "stuck.some": {"C4", "C.4"},
    "stuck.forbidden": {"C4", "C.4"},
    "own.colour": {"C12", "C.10", "C7", "C8"},
    "loss.colour": {"C12", "C.10", "C7", "C8"},
    "hit.colour": {"C12", "C.10", "C7", "C8"},
    "left.two": {"C6", "C.5", "C5"},
    "loss.floaters": {"C6", "C.5", "C5"},
    "order.turn": {"order"},
    "order.gives_up": {"order"},
    "order.exchange": {"order"},
    "same_half.top": {"order"},
}


def parts(message):
    yield message
    for key, value in message.fields.items():
        if isinstance(value, Message) and (key != "odd" or str(value) in str(message)):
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


def field_of(before):
    field = Field(before)
    for card in field.players:
        if before.system == "dubov" and not card.due:  # who hasn't played is due Black there
            card.due, card.strength = "B", MILD
    return field


def claims(before, round_):
    """For each sentence, a test of its facts on the naive cards. `a` and `b` are the pair meant."""
    field, names = field_of(before), Names(before)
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

    def all_must(f):
        level = [card for card in field.players if card.score == f.points]
        return f.player in level and {(c.due, c.strength) for c in level} == {(f.colour, ABSOLUTE)}

    tests = {
        "level.colour": all_must,
        "level.no_opponent": all_must,
        "float.same_colour": lambda f: (f.player.due, f.player.strength) == (f.colour, ABSOLUTE),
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
        "hit.colour": lambda f: f.player.due == f.other.due == f.colour,
        "hit.strong": lambda f: f.player.due == f.other.due == f.colour and f.player.balance,
        "hit.up_again": lambda f: f.other.floated("up", ago(f)),
        "hit.down_again": lambda f: f.player.floated("down", ago(f)),
        "hit.down_unplayed": lambda f: not entry(f.player, f.round).played,
        "hit.upfloater_score": lambda f: f.other.score == f.points < f.group,
        "left.two": lambda f: not field.compatible(f.player, f.other),
        "link.up": lambda f: plays(f.player, f.host) and f.player.score < f.host.score,
        "link.down": lambda f: rests(f.player) or faces(f.player).score < f.player.score,
        "odd.own": lambda f: (
            before.system == "burstein-1998"  # whose groups may be joined
            or sum(c.score == f.group for c in field.cards.values()) % 2
        ),
        "odd.many": lambda f: f.size % 2,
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


def clashes(games, least=MILD):
    return sum(a.due == b.due and min(a.strength, b.strength) >= least for a, b in games)


# What each "more players would..." counts in a group's games. More is worse.
COUNTS = {
    "summary.loss.colour": clashes,
    "summary.hit.colour": clashes,
    "summary.loss.strong": lambda games: clashes(games, STRONG),
    "summary.hit.strong": lambda games: clashes(games, STRONG),
    "summary.loss.floaters": lambda games: -len(games),
    "summary.loss.upfloaters": lambda games: sum(a.score != b.score for a, b in games),
}


def rivals(field, round_, pair, group):
    """The group's games in each legal round with this pair, the same groups above, as low a bye."""
    games = [[field.cards[p] for p in game.players] for game in round_.games]
    kept = {frozenset((a.id, b.id)) for a, b in games if min(a.score, b.score) > group}
    resting = field.event.system != "dutch-2017" and field.cards.get(round_.pairing_bye)
    for pairs, bye in legal_rounds(field):
        made = {frozenset((a.id, b.id)) for a, b in pairs}
        if kept | {frozenset(pair)} <= made and (not resting or bye.score <= resting.score):
            yield [(a, b) for a, b in pairs if b.score == group]


@pytest.mark.parametrize("system", ["dutch", "dutch-2017", "dubov", "burstein"])
def test_more_players_means_more_in_the_group_named(system):
    """The group's games are counted as paired, and as the picture draws the alternative."""
    counted = Counter()
    for before, (round_, _) in paired(system, range(30, 44), most=10):
        field, asked = field_of(before), Answers(before, round_)
        cards = field.cards
        home = max if system == "dubov" else min  # the group in which a mixed pair is made
        for pair in combinations(sorted(round_.paired), 2):
            rule, *_, gist = asked.against(*pair).decisive
            if rule == "paired" or not (count := gist.cause and COUNTS.get(gist.cause.code)):
                continue
            group, moved = fact(gist.cause.fields["group"], {}), {*pair}.union(*gist.instead)
            games = [[cards[p] for p in game.players] for game in round_.games]
            ours = [(a, b) for a, b in games if home(a.score, b.score) == group]
            if gist.cause.code == "summary.loss.floaters":  # the picture has only the new pairs
                theirs = max(rivals(field, round_, pair, group), key=len)
            else:
                theirs = [(a, b) for a, b in ours if not {a.id, b.id} & moved]
                theirs += [(cards[a], cards[b]) for a, b in gist.instead]
            assert count(theirs) > count(ours), str(gist.cause)
            if gist.cause.code == "summary.loss.colour":
                said = gist.cause.fields
                assert (said["ours"], said["theirs"]) == (count(ours), count(theirs))
            counted[gist.cause.code] += 1
    assert len(counted) >= 2, counted


def test_a_summary_opens_with_the_clubmates_who_began_a_long_descent():
    before = Recipe(5, (50, 50), lead=100, draws=30, seed=2)(40)
    before = replace(before, players=tuple(replace(p, name=f"P{p.id}") for p in before.players))
    asked, cards = Answers(before, None), Field(before).cards
    leader = max(cards.values(), key=lambda card: (card.score, -card.tpn))
    fullest = asked.player(leader.id).summary.versions[0][0]
    assert fact(fullest.fields["group"], {}) == leader.score
    assert "kept apart from everyone" in str(asked.player(leader.id).summary)

    entry, served = asked.explainer.pairing.round.entry, 0
    for player in range(1, 5):
        for other in range(38, 41):
            cause = asked.against(player, other).decisive.gist.cause
            if cause and cause.code == "summary.order.served":
                host, served = cards[entry(player).opponent], served + 1
                assert cards[player].score > host.score == fact(cause.fields["group"], {})
                assert host.score > cards[other].score
    assert served


def test_more_players_means_more_among_those_left_in_burstein_1998():
    counted = 0
    for before, (round_, _) in paired("burstein-1998", range(30, 50), most=24):
        field, asked = Field(before), Answers(before, round_)
        for group in asked.whole().groups:
            turns = {p: row["turn"] for p, row in group.rows if row.get("turn")}
            games = [[field.cards[p], field.cards[round_.entry(p).opponent]] for p in turns]
            games.sort(key=lambda game: turns[game[0].id])
            for n, (chooser, _) in enumerate(games if 2 * len(games) == len(group.rows) else []):
                left = [card for game in games[n:] for card in game]
                for other in left[2:] if len(left) <= 8 else []:
                    cause = asked.against(chooser.id, other.id).decisive.gist.cause
                    if cause.code == "summary.burstein_1998.colours":
                        field.players = [card for card in left if card not in (chooser, other)]
                        best = min(clashes(pairs) for pairs, _ in legal_rounds(field))
                        assert best > clashes(games[n:])
                        counted += 1
    assert counted


@pytest.mark.parametrize(
    ("system", "asked", "said"),
    [
        ("dubov", [19, "--against", 20], "20 moves up to play 9, whose group is paired first"),
        ("dubov", [19, "--against", 20], "on 2½ points, 9 would meet 2, both due White"),
        ("dubov", [3], "1 has already played 3"),
        ("dutch", [7, "--against", 13], "14 would move down again, as in round 4"),
        ("dutch", [6], "Counting 4, the group on 2½ points is odd"),
        ("dutch", [12], "Counting 6, the group on 2 points is odd"),
        ("dutch", [12], "leave 19 and 21, and they already met in round 4"),
    ],
)
def test_a_summary_gives_the_plain_fact_and_the_names(abbina, tmp_path, system, asked, said):
    path = tmp_path / "a.trf"
    abbina("generate", "--players", 21, "--rounds", 5, "--system", system, "--seed", 7, "-o", path)
    ran = abbina("explain", path, "--round", 5, "--player", *asked, "--format", "json")
    assert said in re.sub(r"Test\d+ Player0*", "", json.loads(ran.out)["summary"])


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


def in_both(answer):
    assert_short_and_plain(answer.summary)
    return answer.summary.text("en"), answer.summary.text("it")


def plainly_named(before):
    return replace(before, players=tuple(replace(p, name=f"P{p.id}") for p in before.players))


SCHOOL = [7, 8, 9, 10]
WON = "1>7 8<2 3>9 10<4 5>11 12<6"


@pytest.mark.parametrize(
    ("groups", "english", "italian"),
    [
        (
            [SCHOOL],
            "the forbidden pairs would leave others",
            "gli abbinamenti vietati lascerebbero",
        ),
        (combinations(SCHOOL, 2), "the remaining players couldn't", "non si riuscirebbe"),
    ],
)
def test_two_whom_the_rest_of_the_round_needs_are_told_that_first(groups, english, italian):
    """11 and 12 are level, but four schoolmates need four opponents. Only a group is blamed."""
    forbidden = tuple(Forbidden(frozenset(group)) for group in groups)
    asked = Answers(plainly_named(written(12, WON, forbidden=forbidden)), None)
    en, it = in_both(asked.against(11, 12))
    assert en.startswith(f"P11 doesn't play P12: {english}")
    assert it.startswith(f"P11 non gioca con P12: {italian}")
    assert "unless a group paired earlier changed. That is ruled out: more players" in en
    assert "a meno di rifare un gruppo precedente. Non si può: più giocatori" in it
    assert en.endswith("group on 1 point.") and it.endswith("gruppo a 1 punto.")


def test_a_player_who_misses_an_opponent_hears_of_the_forbidden_pairs():
    before = Recipe(4, (45,), 100, rated=False, lead=-200)(20)
    en, it = in_both(Answers(plainly_named(before), None).player(10))
    assert "P4, but the forbidden pairs would leave others without an opponent, unless" in en
    assert "P4, ma gli abbinamenti vietati lascerebbero altri senza avversario, a meno" in it


def test_two_on_equal_points_are_not_told_that_players_meet_on_equal_points():
    moral, level = Counter(), Counter()
    for before, (round_, _) in paired("dutch", range(30, 36), most=10):
        cards, asked = Field(before).cards, Answers(before, round_)
        for a, b in combinations(sorted(round_.paired), 2):
            answer, same = asked.against(a, b), cards[a].score == cards[b].score
            aside = not answer.decisive.gist.needed and answer.decisive.gist.aside
            level[same] += bool(aside and aside.code == "summary.aside.scores")
            moral[same] += "Players meet on the same score" in str(answer.summary)
    assert level[True] and moral[False] and not moral[True]


def test_a_group_that_must_all_have_one_colour_is_said_to():
    rounds = "1>5 2>6 3>7 4>8 9=10 11=12", "1>6 2>7 3>8 4>5 10=11 12=9"
    asked = Answers(plainly_named(written(12, *rounds)), None)
    en, it = in_both(asked.player(1))
    assert en.startswith("Everyone left in the group on 2 points must have Black, so P1 moves down")
    assert it.startswith("Chi resta nel gruppo a 2 punti deve avere il Nero, quindi P1 scende")
    en, it = in_both(asked.player(asked.explainer.pairing.round.entry(1).opponent))
    assert en.startswith("All who play on 2 points must have Black, so P1 has no opponent")
    assert it.startswith("Chi gioca a 2 punti deve avere il Nero, quindi lì P1 non ha avversari")
