"""The ranking order that applies to an event: its own or a default, with what it implies."""

from collections.abc import Sequence

from abbina import limits
from abbina.errors import InputError
from abbina.messages import Message
from abbina.model import Format, Tournament
from abbina.standings.codes import (
    KNOCKOUT,
    LOTS,
    PLAY_OFF,
    Tiebreak,
    parse_order,
    parse_tiebreak,
    places_points,
)
from abbina.standings.settings import Settings

_SWISS_ORDER = ("PTS", "BH/C1", "BH", "SB", "DE", "WIN")
_DEFAULT_ORDERS = {
    "round-robin": ("PTS", "DE", "WIN", "SB", "KS"),
    "knockout": (KNOCKOUT,),
    "team-swiss": ("PTS", "MPvGP", "BH/C1", "EMGSB", "EDE"),
    "team-round-robin": ("PTS", "MPvGP", "EDE", "EMGSB"),
    # These begin with what the system itself pairs by, or is customarily ranked by.
    "dubov": ("PTS", "ARO", *_SWISS_ORDER[1:]),
    "burstein": ("PTS", "BH", "SB", "DE", "WIN"),
    "burstein-1998": ("PTS", "SB", "BH", "BH/M1", "DE", "WIN"),
    "italo-swiss": ("PTS", "BH", "SB", "DE", "WIN"),
}


def default_order(tournament: Tournament) -> tuple[str, ...]:
    """The order that suits the system. C.07 itself has no default."""
    order = _DEFAULT_ORDERS.get(tournament.apparent_format.system, _SWISS_ORDER)
    all_rated = all(player.rating for player in tournament.players)
    return order if all_rated else tuple(code for code in order if code != "ARO")


def fit_for(format: Format, order: list[Tiebreak]) -> list[Tiebreak]:
    """The same order. Raises `InputError` for a team's tie-break in an event without teams."""
    for tiebreak in order:
        if tiebreak.of_teams and not format.teams:
            raise InputError(Message("standings.only_for_teams", code=tiebreak.code))
    return order


def own_order(tournament: Tournament) -> tuple[list[Tiebreak], list[Message]]:
    """The event's order, and why any code was skipped: one mustn't make a whole file useless."""
    order, problems = [], []
    for code in tournament.tiebreaks[: limits.TIEBREAKS]:
        try:
            order += fit_for(tournament.format, [parse_tiebreak(code)])
        except InputError as error:
            problems.append(Message("standings.code_skipped", problem=error.message))
    if tournament.format.knockout:  # a long match gives more points than a quick win
        order = [tiebreak for tiebreak in order if tiebreak.name != "PTS"]
    return order or parse_order(default_order(tournament)), problems


def completed(
    asked: Sequence[Tiebreak], format: Format, settings: Settings
) -> tuple[tuple[Tiebreak, ...], frozenset[int]]:
    """The order with what goes without saying, and the indexes of what was added."""
    names = {tiebreak.name for tiebreak in asked}
    first = KNOCKOUT if format.knockout else "PTS"
    placed = first in names if format.knockout else places_points(asked)
    before = [] if placed else [parse_tiebreak(first)]
    settlers = (PLAY_OFF, settings.play_off), (LOTS, settings.lots)
    last = [parse_tiebreak(name) for name, given in settlers if given and name not in names]
    order = (*before, *asked, *last)
    return order, frozenset(range(len(order))) - set(range(len(before), len(before) + len(asked)))
