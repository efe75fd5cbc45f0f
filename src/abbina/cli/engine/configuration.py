"""The generators' `Key=value` files. Both engines have a `ForfeitRate`, with different meanings."""

import re
from fractions import Fraction
from math import sqrt
from random import Random

from abbina import limits
from abbina.cli import console
from abbina.errors import InputError, LimitError
from abbina.formats.text import read_settings
from abbina.formats.trf.scoring import JAVAFO_CODES, javafo_scoring
from abbina.generator import Rates, random_players
from abbina.messages import Message, located
from abbina.model import Result, Scoring, Tournament

_ANY = 10**9
# Each key's lowest and highest value, then the range that its default is drawn from.
_SHARED = {
    "HighestRating": (0, 9999, 2400, 2800),
    "LowestRating": (0, 9999, 1400, 2300),
}
_BBP = _SHARED | {
    "PlayersNumber": (2, limits.PLAYERS, 15, 215),
    "RoundsNumber": (1, limits.ROUNDS, 5, 15),
    "DrawPercentage": (0, 100, 10, 50),
    "ForfeitRate": (1, _ANY, 6, 30),  # one game in so many
    "RetiredRate": (2, _ANY, 15, 3225),  # one player in so many
    "HalfPointByeRate": (1, _ANY, 15, 3225),
}
_JAVAFO = _SHARED | {
    "PlayersNumber": (2, limits.PLAYERS, 15, 415),
    "RoundsNumber": (1, limits.ROUNDS, 5, 17),
    "ForfeitRate": (0, 1000, 10, 100),  # per thousand, like the next four
    "QuickgameRate": (0, 1000, 0, 20),
    "ZPBRate": (0, 1000, 0, 20),
    "HPBRate": (0, 1000, 5, 45),
    "FPBRate": (0, 1000, 0, 2),
    "Groups": (0, _ANY, 0, 0),  # these two shape JaVaFo's ratings, and have no effect here
    "Separator": (0, _ANY, 0, 0),
}
_BBP_POINTS = [f"PointsFor{name}" for name in ("Win", "Draw", "Loss", "ZPB", "ForfeitLoss", "PAB")]
_JAVAFO_POINTS = [f"{code}Points" for code in JAVAFO_CODES]
_MOST_POINTS = 99

_Values = dict[str, Fraction]


def configured(path: str | None, random: Random, *, javafo: bool) -> tuple[Tournament, Rates]:
    """The field and the rates. Whatever the file leaves out is drawn at random."""
    keys = _JAVAFO if javafo else _BBP
    given = _read(path, javafo) if path else {}
    values = {key: Fraction(random.randint(*key_range[2:])) for key, key_range in keys.items()}
    values |= given
    lowest, highest = int(values["LowestRating"]), int(values["HighestRating"])
    if lowest > highest and {"LowestRating", "HighestRating"} <= given.keys():
        raise InputError(located(Message("engine.ratings"), path))
    if lowest > highest:  # the one that was drawn gives way
        lowest = highest = highest if "HighestRating" in given else lowest
    players = random_players(int(values["PlayersNumber"]), random, lowest, highest)
    scoring, rates = (_as_javafo if javafo else _as_bbp)(values)
    return Tournament(players, planned_rounds=int(values["RoundsNumber"]), scoring=scoring), rates


def _read(path: str, javafo: bool) -> _Values:
    ranges = {key: key_range[:2] for key, key_range in (_JAVAFO if javafo else _BBP).items()}
    ranges |= dict.fromkeys(_JAVAFO_POINTS if javafo else _BBP_POINTS, (0, _MOST_POINTS))
    values = {}
    lines = re.split(r"\r\n|\r|\n", read_settings(path))
    for number, line in enumerate(map(str.strip, lines), 1):
        if not line or line[0] in "#!":
            continue
        key, _, text = (part.strip() for part in line.replace(":", "=").partition("="))
        key = key.replace("HalfPointByteRate", "HalfPointByeRate")  # bbpPairings reads both
        if key not in ranges:
            unknown = located(Message("engine.unknown_key", key=key, known=[*ranges]), path, number)
            if not javafo:
                raise InputError(unknown)
            console.warn([unknown])
            continue
        least, most = ranges[key]
        digits = r"[0-9]{1,20}" if key.endswith("Number") else r"[0-9]{0,20}\.?[0-9]{1,4}"
        value = Fraction(text) if re.fullmatch(digits, text) else Fraction(-1)
        if not least <= value <= most:
            message = Message("engine.bad_value", key=key, least=least, most=most)
            too_large = key.endswith("Number") and text.isdecimal() and not 0 <= value <= most
            raise (LimitError if too_large else InputError)(located(message, path, number))
        values[key] = value
    return values


def _as_bbp(values: _Values) -> tuple[Scoring, Rates]:
    usual = Scoring()
    zero = values.get("PointsForZPB", values.get("PointsForForfeitLoss"))
    special = {
        Result.ZERO_BYE: zero,
        Result.ABSENT: zero,
        Result.FORFEIT_LOSS: values.get("PointsForForfeitLoss"),
        Result.PAIRING_BYE: values.get("PointsForPAB"),
    }
    scoring = Scoring(
        values.get("PointsForWin", usual.win),
        values.get("PointsForDraw", usual.draw),
        values.get("PointsForLoss", usual.loss),
        {result: points for result, points in special.items() if points is not None},
    )
    rounds = values["RoundsNumber"]
    return scoring, _with_forfeits(
        1 / values["ForfeitRate"],
        draws=values["DrawPercentage"] / 100,
        zero_byes=1 / values["RetiredRate"] / rounds,
        half_byes=1 / values["HalfPointByeRate"] / rounds,
    )


def _as_javafo(values: _Values) -> tuple[Scoring, Rates]:
    points = {key.removesuffix("Points"): values[key] for key in _JAVAFO_POINTS if key in values}
    return javafo_scoring(points), _with_forfeits(
        values["ForfeitRate"] / 1000,
        unrated_games=values["QuickgameRate"] / 1000,
        zero_byes=values["ZPBRate"] / 1000,
        half_byes=values["HPBRate"] / 1000,
        full_byes=values["FPBRate"] / 1000,
    )


def _with_forfeits(share: Fraction, **chances: Fraction) -> Rates:
    """So many games are forfeited when each player stays away independently."""
    both = (1 - sqrt(1 - share)) ** 2
    others = {name: float(chance) for name, chance in chances.items()}
    return Rates(forfeits=float(share) - both, double_forfeits=both, **others)
