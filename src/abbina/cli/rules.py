"""The options that choose a pairing system and its settings."""

import argparse
from collections.abc import Callable, Iterable
from dataclasses import replace

from abbina import limits
from abbina.cli.console import words
from abbina.errors import InputError
from abbina.messages import Message
from abbina.model import Colour, Tournament
from abbina.pairing import System, system_of
from abbina.pairing.systems import ALL_SYSTEMS


def whole_number(least: int, most: int) -> Callable[[str], int]:
    """An option's type: a whole number within limits."""

    def number(text: str) -> int:
        if not (text.isdecimal() and len(text) < 30 and least <= int(text) <= most):
            raise argparse.ArgumentTypeError(words("rounds.out_of_range", least=least, most=most))
        return int(text)

    return number


def share(text: str) -> float:
    """An option's type: 0.05 or 5%."""
    try:
        value = float(text.removesuffix("%").replace(",", ".")) / (100 if "%" in text else 1)
    except ValueError:
        value = -1
    if not 0 <= value <= 1:
        raise argparse.ArgumentTypeError(words("generate.bad_chance"))
    return value


def add_rules(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    systems = words("rounds.help.system", systems=", ".join(ALL_SYSTEMS))
    add("--system", choices=ALL_SYSTEMS, metavar="NAME", help=systems)
    rounds = whole_number(1, limits.ROUNDS)
    add("--rounds", type=rounds, metavar="N", help=words("rounds.help.rounds"))
    keys = "; ".join(f"{s.name}: {', '.join(s.options)}" for s in ALL_SYSTEMS.values() if s.options)
    option = words("rounds.help.option", keys=keys)
    add("--option", action="append", default=[], metavar="KEY=VALUE", help=option)
    add("--initial-colour", choices=("white", "black"), help=words("rounds.help.colour"))


def with_rules(tournament: Tournament, arguments: argparse.Namespace) -> Tournament:
    """The event under the rules given on the command line, which overrule its own."""
    system = system_of(tournament, arguments.system)
    same_system = tournament.system in (None, system.name) or system.format.teams
    colour = arguments.initial_colour
    return replace(
        tournament,
        system=system.name,
        options={
            **(tournament.options if same_system else {}),
            **system_options(system, arguments.option),
        },
        planned_rounds=arguments.rounds or tournament.planned_rounds,
        initial_colour=Colour[colour.upper()] if colour else tournament.initial_colour,
    )


def system_options(system: System, settings: Iterable[str]) -> dict[str, str]:
    """`KEY=VALUE` texts as the options of that system, which checks the values itself."""
    options = {}
    for setting in settings:
        key, _, value = (part.strip() for part in setting.partition("="))
        if key not in system.options:
            code = "rounds.unknown_option" if system.options else "rounds.no_options"
            raise InputError(Message(code, key=key, system=system.name, known=system.options))
        if not value:
            raise InputError(Message("rounds.no_value", key=key))
        options[key] = value
    return options
