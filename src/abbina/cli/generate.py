"""`abbina generate`: a random event as a report file, for testing programs and for practice."""

import argparse
import re
from dataclasses import fields, replace
from fractions import Fraction
from random import Random

from abbina import limits, random_rules
from abbina.cli import console
from abbina.cli.console import words
from abbina.cli.rules import add_rules, share, whole_number, with_rules
from abbina.cli.source import require_no_event
from abbina.errors import InputError, LimitError, NoLegalPairing
from abbina.formats.trf import write_trf
from abbina.generator import (
    COUNTABLE,
    Rates,
    in_teams,
    play,
    players_rated,
    random_bans,
    random_players,
)
from abbina.messages import Message, located
from abbina.model import Details, Player, Result, Scoring, Tournament
from abbina.model.format import TEAM_SWISS, format_of
from abbina.standings import ranking_order

_USUAL = Rates(forfeits=0.02, half_byes=0.01, withdrawals=0.03)
_EDITIONS = {"trf": 2026, "trf16": 16}
_POINTS = r"[0-9]{1,2}(?:\.[0-9])?"


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    players = whole_number(2, limits.PLAYERS)
    add("--players", type=players, metavar="N", help=words("generate.players"))
    teams = whole_number(2, limits.TRF_TEAMS)
    add("--teams", type=teams, metavar="N", help=words("generate.teams"))
    add("--random", action="store_true", help=words("generate.random"))
    add("--ratings", type=_ratings, metavar="RATINGS", help=words("generate.ratings"))
    add("--tiebreaks", metavar="CODES", help=words("generate.tiebreaks"))
    add_rules(parser)
    add("-o", "--output", required=True, metavar="FILE", help=words("generate.output"))
    add("--seed", type=whole_number(0, 2**64), metavar="K", help=words("generate.seed"))
    add("--format", choices=_EDITIONS, default="trf", help=words("generate.format"))
    add(
        "--scoring", type=_scale, default=Scoring(), metavar="W-D-L", help=words("generate.scoring")
    )
    add("--bye-points", type=_points, metavar="P", help=words("generate.bye_points"))
    add("--baku", action="store_true", default=None, help=words("generate.baku"))
    add("--no-baku", action="store_false", dest="baku", help=words("generate.without_baku"))
    bans = whole_number(0, limits.PLAYERS)
    add("--forbidden-pairs", type=bans, default=0, metavar="N", help=words("generate.forbidden"))
    rates = parser.add_argument_group(words("generate.rates"))
    for rate in fields(Rates):
        flag = "--" + rate.name.replace("_", "-")
        rates.add_argument(
            *(["--byes", flag] if rate.name == "half_byes" else [flag]),
            dest=rate.name,
            type=_share_or_count if rate.name in COUNTABLE else share,
            metavar="P",
            help=words(f"generate.rate.{rate.name}") + f" [{getattr(_USUAL, rate.name)}]",
        )


def run(arguments: argparse.Namespace) -> int:
    require_no_event(arguments.output)
    seed = Random().randrange(10**9) if arguments.seed is None else arguments.seed
    if arguments.teams:
        arguments.system = arguments.system or TEAM_SWISS.system
    random, at_random = Random(seed), arguments.random or not (arguments.players or arguments.teams)
    field = _field(arguments, random, at_random)
    field = replace(field, details=Details(name=f"Random event {seed}"))
    given = {rate.name: getattr(arguments, rate.name) for rate in fields(Rates)}
    counts = {name: value for name, value in given.items() if isinstance(value, int)}
    chances = {name: value for name, value in given.items() if isinstance(value, float)}
    usual = random_rules.rates(random) if at_random else _USUAL
    rates = replace(usual, **chances, **dict.fromkeys(counts, 0.0))
    tournament, dead_end = play(field, rates, random, counts)
    write_trf(tournament, arguments.output, edition=_EDITIONS[arguments.format])
    played = len(tournament.rounds)
    if dead_end:
        message = Message("generate.dead_end", round=played + 1, seed=seed, reason=dead_end)
        raise NoLegalPairing(located(message, arguments.output))
    done = Message("generate.done", players=len(field.players), count=played, seed=seed)
    console.inform(located(done, arguments.output))
    return 0


def _field(arguments: argparse.Namespace, random: Random, at_random: bool) -> Tournament:
    """The players and the rules. With `at_random`, those that aren't given are drawn."""
    of_teams = format_of(arguments.system).teams
    if arguments.players if of_teams else arguments.teams:
        raise InputError(Message("generate.teams_or_players"))
    field = (
        _teams(arguments, random)
        if of_teams
        else Tournament(_players(arguments, random, at_random))
    )
    players, scoring = list(field.competitors.values()), arguments.scoring
    if arguments.bye_points is not None:
        scoring = replace(scoring, special={Result.PAIRING_BYE: arguments.bye_points})
    field = replace(
        field,
        scoring=scoring,
        baku=bool(arguments.baku),
        forbidden=random_bans(players, arguments.forbidden_pairs, random),
        tiebreaks=ranking_order(arguments.tiebreaks) if arguments.tiebreaks else (),
    )
    field = with_rules(field, arguments)
    if field.planned_rounds is None and field.format.swiss:
        if not at_random:
            raise InputError(Message("generate.no_rounds"))
        field = replace(field, planned_rounds=random_rules.round_count(len(players), random))
    if field.baku and not field.format.swiss:
        console.warn([Message("generate.no_baku")])
        field = replace(field, baku=False)
    if at_random and arguments.baku is None:
        field = replace(field, baku=random_rules.with_baku(field, random))
    if at_random and not field.tiebreaks:
        field = replace(field, tiebreaks=random_rules.tiebreaks(field, random))
    return field


def _teams(arguments: argparse.Namespace, random: Random) -> Tournament:
    """Teams with one reserve each."""
    rules = with_rules(Tournament(), arguments)
    size, ratings = rules.format.boards + 1, arguments.ratings
    count = arguments.teams or random_rules.field_size(rules.format, arguments.rounds, random)
    if count * size > limits.PLAYERS:
        raise LimitError(Message("generate.too_many_in_teams", most=limits.PLAYERS))
    if not isinstance(ratings, list):
        players = random_players(count * size, random, *(ratings or ()))
    elif len(players := players_rated(ratings)) != count * size:
        raise InputError(
            Message("generate.other_count", players=count * size, ratings=len(ratings))
        )
    return in_teams(replace(rules, players=players), size)


def _players(arguments: argparse.Namespace, random: Random, at_random: bool) -> tuple[Player, ...]:
    ratings, count = arguments.ratings, arguments.players
    if isinstance(ratings, list):
        if count not in (None, len(ratings)):
            raise InputError(Message("generate.other_count", players=count, ratings=len(ratings)))
        return players_rated(ratings)
    count = count or random_rules.field_size(format_of(arguments.system), arguments.rounds, random)
    between = ratings or (random_rules.rating_range(random) if at_random else ())
    return random_players(count, random, *between)


def _ratings(text: str) -> list[int] | tuple[int, ...]:
    """A list of everyone's ratings, or the two ends of a range."""
    if re.fullmatch("[0-9]{1,4}-[0-9]{1,4}", text):
        return tuple(sorted(map(int, text.split("-"))))
    if not re.fullmatch(f"[0-9]{{1,4}}([, ]+[0-9]{{1,4}}){{1,{limits.PLAYERS - 1}}}", text):
        raise argparse.ArgumentTypeError(words("generate.bad_ratings"))
    return [int(rating) for rating in re.split("[, ]+", text)]


def _share_or_count(text: str) -> float | int:
    """A chance, or with an x a number of times, since a plain 1 has always meant every time."""
    return int(text[:-1]) if re.fullmatch("[0-9]{1,6}x", text) else share(text)


def _points(text: str) -> Fraction:
    if not re.fullmatch(_POINTS, text):
        raise argparse.ArgumentTypeError(words("generate.bad_points"))
    return Fraction(text)


def _scale(text: str) -> Scoring:
    found = re.fullmatch("[-,]".join([f"({_POINTS})"] * 3), text)
    win, draw, loss = map(Fraction, found.groups() if found else "000")
    if not win >= draw >= loss or win == loss:
        raise argparse.ArgumentTypeError(words("generate.bad_scale"))
    return Scoring(win, draw, loss)
