"""All that a rule may consult besides the game itself."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field

from abbina.pgn.boards import Boards, Placement
from abbina.pgn.corrections import Corrections
from abbina.pgn.events import PgnEvent
from abbina.pgn.game import PgnGame
from abbina.pgn.people import People
from abbina.pgn.places import Gazetteer


@dataclass
class Evidence:
    places: Gazetteer
    boards: Boards | None = None
    people: People | None = None
    settings: Mapping[str, str] = field(default_factory=dict)  # tags that the user sets
    corrections: Corrections = field(default_factory=dict)
    boards_found: set[tuple[int, int]] = field(default_factory=set)  # in any of the files

    # About the game in hand.
    event: PgnEvent = field(default_factory=PgnEvent)
    match: Placement | None = None

    # About the games before it.
    previous: PgnGame | None = None  # the latest of the same event and file
    first_seen: dict[Hashable, tuple[str, int]] = field(default_factory=dict)

    def seen_before(self, key: Hashable, game: PgnGame) -> tuple[str, int] | None:
        """The file and number of the first game with this key, unless this game is the first."""
        if key not in self.first_seen:
            self.first_seen[key] = game.file, game.number
            return None
        return self.first_seen[key]
