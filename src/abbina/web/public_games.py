"""The typed games among the public pages: a list for each section, and each game on the board."""

from collections.abc import Callable, Iterator

from abbina.errors import InputError
from abbina.event import Section
from abbina.event.saved.scoresheets import Scoresheets
from abbina.event.typed_games import TypedGame, typed_games
from abbina.web.chessboards import replay
from abbina.web.folder import NoSuchPage

SheetReader = Callable[[], Scoresheets]


def sections_with_games(sheets: SheetReader) -> frozenset[int]:
    """Damage to the typed games mustn't hide the pairings or hold up the report."""
    try:
        return sheets().sections
    except InputError:
        return frozenset()


def game_views(section: Section, sheets: Scoresheets) -> Iterator[str]:
    yield "games"
    yield from (f"game-{game.round}-{game.board}" for game in _with_moves(section, sheets))


def game_values(section: Section, sheets: Scoresheets, round: int, board: int) -> dict[str, object]:
    """Those of one game or, with no round, of the list."""
    if not round:
        return {"games": sorted(_with_moves(section, sheets), key=lambda game: -game.round)}
    for game in _with_moves(section, sheets, round):
        if game.board == board:
            return {"game": game, "replay": replay}
    raise NoSuchPage


def _with_moves(section: Section, sheets: Scoresheets, only: int | None = None) -> list[TypedGame]:
    return [game for game in typed_games(section, sheets, only) if game.sheet.moves]
