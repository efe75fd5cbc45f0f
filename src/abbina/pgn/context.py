"""What the caller knows about some games, beyond their files."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum

from abbina.formats.files import FilePath
from abbina.model import Tournament


class Kind(StrEnum):
    INDIVIDUAL = "individual"
    CLUB_TEAMS = "club-teams"
    NATIONAL_TEAMS = "national-teams"


@dataclass(frozen=True, kw_only=True)
class Context:
    """All of it is optional. What can't be decided without it is a warning, never an error."""

    kind: Kind | None = None  # None: inferred for each event
    tournament: Tournament | None = None
    players: Sequence[FilePath] = ()  # FSI or FIDE rating lists
    places: FilePath | None = None  # a TOML file that extends `data/places.toml`
    encoding: str | None = None  # None: detected
    # The right values for wrong ones, as `{"Site": {"Arko": "Arco ITA"}, "Name": {...}}`.
    corrections: Mapping[str, Mapping[str, str]] = field(default_factory=dict, hash=False)
