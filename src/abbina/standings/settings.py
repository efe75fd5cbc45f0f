"""What an event's regulations decide about its standings, and the defaults."""

import re
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from abbina.errors import InputError
from abbina.messages import Message
from abbina.model import Tournament, options

EDITIONS = tuple(map(int, options.OPTIONS["tiebreak-edition"].type.choices))
OPTIONS = ("lots", "play-off", "tiebreak-edition", "unrated-rating", "keep-leavers")


class Settings(NamedTuple):
    edition: int
    lots: str  # the seed; empty if there is no draw
    play_off: tuple[int, ...]  # pairing numbers, best first
    unrated_rating: int | None
    keep_leavers: bool
    skip_unrated: bool = False  # games against them are left out of the tie-breaks by ratings
    own_values: tuple[tuple[int, Fraction], ...] = ()  # of the organiser's tie-break, by number


def settled(
    tournament: Tournament,
    *,
    lots: str | int | None = None,
    play_off: Sequence[int] | None = None,
    edition: int | None = None,
    unrated_rating: int | None = None,
    keep_leavers: bool | None = None,
) -> Tournament:
    """The tournament with these settings among its options. Those not given stay as they are.

    `lots` is the seed of a draw, and `play_off` lists pairing numbers, best first.
    """
    finish = None if play_off is None else ",".join(map(str, play_off))
    keep = None if keep_leavers is None else "yes" if keep_leavers else "no"
    given = zip(OPTIONS, (lots, finish, edition, unrated_rating, keep), strict=True)
    stated = {key: str(value) for key, value in given if value is not None}
    changed = replace(tournament, options={**tournament.options, **stated})
    settings_of(changed)
    return changed


def settings_of(tournament: Tournament) -> Settings:
    """The standings' settings. Raises `InputError` for an option that makes no sense."""
    finish = tournament.option("play-off")
    play_off = tuple(int(number) for number in finish.split(",") if number)
    numbers = {p.number for p in tournament.competitors.values()} if play_off else set()
    for number in play_off:
        if play_off.count(number) > 1 or number not in numbers:
            raise InputError(Message("standings.bad_play_off", number=number))
    date = tournament.details.first_day
    by_date = 2024 if date and date < "2026/03/01" else 2026
    unrated = tournament.option("unrated-rating")
    given = own_values(tournament.option("tiebreak-values"))
    return Settings(
        edition=int(tournament.option("tiebreak-edition") or by_date),
        lots=tournament.options.get("lots", ""),
        play_off=play_off,
        unrated_rating=int(unrated) if unrated else None,
        keep_leavers=tournament.switched_on("keep-leavers"),
        skip_unrated=tournament.switched_on("skip-unrated"),
        own_values=tuple((int(number), Fraction(value)) for number, value in given),
    )


def own_values(option: str) -> list[tuple[str, str]]:
    """The pairing numbers and their values in the organiser's own tie-break, as they were typed."""
    return re.findall("([0-9]+)=([^,]+)", option)


def event_year(tournament: Tournament) -> int | None:
    """The year of the event's date. A saved event without one has noted when it began."""
    year = tournament.details.first_day or tournament.options.get("year", "")
    return int(year[:4]) if re.match("[0-9]{4}", year) else None
