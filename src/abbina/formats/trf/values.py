"""The model's values as JSON data, and back again with every type checked."""

import re
from collections.abc import Callable, Mapping
from enum import Enum
from fractions import Fraction
from functools import cache
from types import NoneType, UnionType
from typing import Any, get_args, get_origin, get_type_hints

from abbina.model import (
    Adjustment,
    Details,
    Forbidden,
    Player,
    Scoring,
    Team,
    Tournament,
    VirtualPoints,
)

# What our comments call each field. This is a file format: a name may be added, but never changed.
_NAMES = {
    Tournament: "planned_rounds system options scoring initial_colour forbidden baku "
    "virtual_points adjustments tiebreaks match_adjustments",
    Details: "name city federation start_date end_date round_dates chief_arbiter deputy_arbiters "
    "time_control time_control_code description seeding national_federation round_times",
    Player: "name rating title sex federation fide_id birth k_factor national_id national_rating "
    "category region club seeding_rating withdrawn expelled",
    Team: "name short_name rating club federation withdrawn expelled",
    Scoring: "win draw loss special with_black",
    Adjustment: "points players round result",
    Forbidden: "players first_round last_round",
    VirtualPoints: "players points first_round last_round",
}
NAMES: Mapping[type, list[str]] = {part: names.split() for part, names in _NAMES.items()}

field_types: Callable[[Any], dict[str, Any]] = cache(get_type_hints)


def plain(value: object) -> Any:
    if isinstance(value, Fraction | Enum):
        return str(value)
    if type(value) in NAMES:
        return {name: plain(getattr(value, name)) for name in NAMES[type(value)]}
    if isinstance(value, Mapping):
        return {str(key): plain(item) for key, item in value.items()}
    if isinstance(value, frozenset | set):
        return sorted(value)
    if isinstance(value, tuple | list):
        return [plain(item) for item in value]
    return value


def typed(data: Any, kind: Any) -> Any:
    """The reverse of `plain`. Raises `ValueError`, `TypeError` or `KeyError` on a misfit."""
    origin, arguments = get_origin(kind), get_args(kind)
    if origin is UnionType:
        return None if data is None and NoneType in arguments else typed(data, arguments[0])
    if origin in (tuple, frozenset):
        return origin(typed(item, arguments[0]) for item in _exactly(data, list))
    if origin is Mapping:
        keys, values = arguments
        return {
            typed(int(key) if keys is int else key, keys): typed(item, values)
            for key, item in _exactly(data, dict).items()
        }
    if kind is Fraction:
        if not re.fullmatch(r"-?[0-9]{1,9}(/[1-9][0-9]{0,5})?", data):
            raise ValueError(data)
        return Fraction(data)
    if issubclass(kind, Enum):
        return kind(data)
    if kind in (int, str, bool):
        return _exactly(data, kind)
    types = field_types(kind)
    return kind(**{name: typed(item, types[name]) for name, item in _exactly(data, dict).items()})


def _exactly(data: Any, kind: Any) -> Any:
    if type(data) is not kind or (isinstance(data, int) and not 0 <= data < 100_000):
        raise TypeError(data)
    if isinstance(data, str):
        data.encode()  # JSON can spell half of a surrogate pair, which no file can hold
    return data
