"""The boards whose games are to be typed, how far each has got, and what a step would drop."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from abbina.event.board_effects import players_of
from abbina.event.saved.scoresheets import Scoresheets, TypedSheet, game_keys
from abbina.event.state import Event, Section
from abbina.messages import Message
from abbina.model import Game, Player, Round
from abbina.model.results import result_text
from abbina.model.rounds import FORFEITS
from abbina.pgn.values import DRAW, WINS, pgn_result


class TypedGame(NamedTuple):
    """A board that has a scoresheet, typed or not, with the colours and result that are rated."""

    key: str
    round: int
    board: int
    game: Game
    white: Player
    black: Player
    sheet: TypedSheet
    label: int | str  # the board as it is posted: 3.2 in a match

    @property
    def name(self) -> Message:
        names = Message("pairing.game", white=self.white, black=self.black)
        return Message("sheets.board", round=self.round, board=self.label, game=names)

    @property
    def result(self) -> str:
        """The result as PGN spells it; `*` if it can't."""
        result = pgn_result(self.game.results)
        return result if result in (*WINS, DRAW) else "*"

    @property
    def recorded(self) -> str:
        """The result as the arbiter writes it."""
        return result_text(self.game.results)

    @property
    def contradicted(self) -> bool:
        """Whether the last move gives a mate or stalemate that isn't the recorded result."""
        proved = DRAW if self.sheet.ending == "stalemate" else WINS[len(self.sheet.moves) % 2 - 1]
        return bool(self.sheet.ending) and proved != self.result

    @property
    def question(self) -> Message | None:
        """What the typist must ask the arbiter, if the game doesn't agree with its result."""
        sheet, result = self.sheet, self.recorded
        if self.contradicted and not sheet.unread:
            mover = self.white if len(sheet.moves) % 2 else self.black
            return Message(f"sheets.ask.{sheet.ending}", player=mover, result=result)
        if sheet.on_time and self.result not in WINS:
            return Message("sheets.ask.time", result=result)
        return None

    @property
    def status(self) -> str:
        """One of `blank`, `faulty`, `question`, `begun` and `done`."""
        sheet = self.sheet
        if sheet.unread:
            return "faulty"
        if self.question:
            return "question"
        if sheet.finished or sheet.ending or sheet.incomplete or sheet.on_time:
            return "done"
        return "begun" if sheet.moves else "blank"


def typed_games(section: Section, sheets: Scoresheets, only: int | None = None) -> list[TypedGame]:
    """The boards of every published round, or `only` of one, but for the forfeits."""
    now, found = section.tournament, []
    for number in [only] if only else range(1, section.published + 1):
        round_ = section.round(number)
        for board, key in enumerate(game_keys(section.id, number, round_), 1):
            game = section.rating_only.get((number, board), round_.games[board - 1])
            if game.white_result not in FORFEITS:
                white, black = (now.by_id[id] for id in game.players)
                sheet, label = sheets[key].sheet, section.places(number)[board - 1].label
                found.append(TypedGame(key, number, board, game, white, black, sheet, label))
    return found


def dropped(before: Event, after: Event, sheets: Callable[[], Scoresheets]) -> Iterator[Message]:
    """A line for each typed game that would lose its board, or become a forfeit.

    The `sheets` are read only if some board does, so an ordinary result never waits for them.
    """
    for old in before.sections:
        new = after.find_section(old.id)
        if new and new.facts is old.facts:
            continue
        rounds = new.tournament.as_rated.rounds if new else ()
        for number, was in enumerate(old.tournament.as_rated.rounds, 1):
            now = rounds[number - 1] if number <= len(rounds) else Round()
            lost = _played(old.id, number, was) if was != now else {}
            for key in _played(old.id, number, now) if lost else ():
                lost.pop(key, None)
            typed = sheets() if lost else Scoresheets()
            for key, board in lost.items():
                if typed[key].sheet.written:
                    names = players_of(old.tournament, *was.games[board - 1].players)
                    label = old.places(number)[board - 1].label
                    name = Message("sheets.board", round=number, board=label, game=names)
                    yield Message("sheets.dropped", board=name)


def _played(section: int, number: int, round_: Round) -> dict[str, int]:
    """The boards that aren't forfeits, by the key of their game."""
    keyed = enumerate(game_keys(section, number, round_), 1)
    return {key: n for n, key in keyed if round_.games[n - 1].white_result not in FORFEITS}
