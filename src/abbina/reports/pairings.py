"""A round's sheet, which every page and printout shows, and its tables by board and by name."""

from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from typing import NamedTuple

from abbina.language import points_text
from abbina.messages import Message
from abbina.model import Colour, Game, Player, Result, Team, Tournament, plain_letters
from abbina.model.dates import day_first
from abbina.model.rounds import FORFEITS, REQUESTED_BYES
from abbina.reports.table import Cell, Column, Table

_ON_THE_SHEET = dict(zip("1=0WDL+-", ("1", "½", "0", "1U", "½U", "0U", "1F", "0F"), strict=True))
WHITE, BLACK = Message("rounds.column.white"), Message("rounds.column.black")
_ROUND = Column("round", "", numeric=True, for_programs=True)  # a CSV has no title to say it


class PostedBoard(NamedTuple):
    number: int
    table: int
    white: Player | Team
    black: Player | Team
    white_points: Fraction
    black_points: Fraction
    game: Game
    mark: Message | None  # in a knockout, such as an Armageddon
    score: str = ""  # of a match that is over, and wasn't forfeited

    @property
    def result(self) -> Message | str:
        return self.score or result_text(self.game)


class RoundSheet(NamedTuple):
    boards: list[PostedBoard]
    byes: list[tuple[Player | Team, Message]]  # the pairing's own first, then the requested ones
    points: Mapping[int, Fraction]  # before the round; in a knockout, within the open matches
    stage: Message | None  # of a knockout, or the position of a Chess960 round
    when: str  # the day and the time, as far as they are set

    def seats(self) -> dict[int, tuple[PostedBoard, Message, Player | Team]]:
        """The board, the colour and the opponent of everyone who has a game, by their id."""
        whites = {board.white.id: (board, WHITE, board.black) for board in self.boards}
        return whites | {board.black.id: (board, BLACK, board.white) for board in self.boards}


def sheet(tournament: Tournament, number: int) -> RoundSheet:
    """The pairs and byes of a round, as they are posted. A whole match is one board here."""
    round_, players = tournament.pairings[number - 1], tournament.competitors
    title, marks = None, dict[int, Message]()
    if tournament.format.knockout:
        from abbina.reports.stages import points_in_matches, stage  # a Swiss starts sooner without

        title, marks = stage(tournament, number)
        points = points_in_matches(tournament, number)
    else:
        points = tournament.ledger.scores(number - 1)
    if "chess960" in tournament.options:
        title = _with_position(tournament, number, title)
    boards, by_matches = [], tournament.format.by_matches
    for board, game in enumerate(round_.games, 1):
        sides = players[game.white], players[game.black], points[game.white], points[game.black]
        more = marks.get(board), _score(tournament, number, board) if by_matches else ""
        boards.append(PostedBoard(board, game.table or board, *sides, game, *more))
    out = {id for id, result in round_.byes.items() if result is not Result.ABSENT}
    free = [player for id, player in players.items() if id in out]
    free.sort(key=lambda player: round_.byes[player.id] in REQUESTED_BYES)
    byes = [(player, bye_name(round_.byes[player.id])) for player in free]
    days, times = tournament.details.round_dates, tournament.details.round_times
    when = [*map(day_first, days[number - 1 : number]), *times[number - 1 : number]]
    return RoundSheet(boards, byes, points, title, " ".join(when).strip())


def _with_position(tournament: Tournament, number: int, stage: Message | None) -> Message | None:
    from abbina.model.chess960 import position

    if (drawn := position(tournament, number)) is None:
        return stage
    name = position_name(drawn)
    return Message("rounds.round_and_stage", round=stage, stage=name) if stage else name


def position_name(number: int) -> Message:
    """A Chess960 position: its number, and the first rank in the reader's own letters."""
    from abbina.model.chess960 import first_rank

    pieces = (Message(f"fide.piece.{letter}") for letter in first_rank(number))
    return Message("fide.position", number=number, **dict(zip("abcdefgh", pieces, strict=True)))


def _score(tournament: Tournament, number: int, board: int) -> str:
    """The game points of a match that has been played to its end."""
    game = tournament.pairings[number - 1].games[board - 1]
    if not game.finished or game.white_result in FORFEITS:
        return ""
    if tournament.format.teams:
        return score_text(tournament.contest.scores[number - 1][board - 1].game_points)
    return score_text(tournament.points(player, number) for player in game.players)


def score_text(points: Iterable[Fraction]) -> str:
    """A match's score, such as 2½-1½."""
    return "-".join(points_text(one, "en") for one in points)


def whole_schedule(tournament: Tournament) -> list[RoundSheet]:
    """Every sheet of a round robin, whose pairings don't wait for results."""
    from abbina.pairing import pair  # showing a round does without the engines

    while tournament.next_round <= (tournament.total_rounds or 0):
        tournament = tournament.with_round(pair(tournament).round)
    return [sheet(tournament, number) for number in range(1, tournament.next_round)]


def result_text(game: Game) -> Message | str:
    """A game's result as on a slip: 1-0, ½-½, 1F-0F. Empty while it is being played."""
    if game.white_result is Result.ADJOURNED:
        return Message("rounds.adjourned")
    if game.white_result is Result.PENDING:
        return ""
    return f"{_ON_THE_SHEET[game.white_result]}-{_ON_THE_SHEET[game.black_result]}"


def bye_name(result: Result) -> Message:
    """What a round without a game is called."""
    return Message(f"rounds.bye.{result.name.lower()}")


def by_board(tournament: Tournament, number: int, *, every_bye: bool = False) -> Table:
    """The games of a round, then its bye. Requested byes are notes, or with `every_bye` rows."""
    posted, byes = sheet(tournament, number), tournament.pairings[number - 1].byes
    rows: list[tuple[Cell, ...]] = []
    for board in posted.boards:
        white, black = board.white, board.black
        first = white.number, black.number, white.name, board.white_points, board.result
        second = black.number, black.name, board.black_points
        rows.append((board.number, board.number, *first, *second, board.table, board.mark, number))
    for player, bye in posted.byes:
        if every_bye or byes[player.id] not in REQUESTED_BYES:
            alone = player.number, None, player.name, posted.points.get(player.id), ""
            rows.append((len(rows) + 1, None, *alone, None, bye, None, None, None, number))
    first_heading = Message(
        "matches.match" if tournament.format.by_matches else "rounds.column.board"
    )
    teams = tournament.format.teams
    moved = any(board.table != board.number for board in posted.boards)
    columns = (
        # A bye has no board, but programs number its row like the others.
        _column("board", "board", numeric=True, for_programs=True),
        Column("game", first_heading, numeric=True, for_people=True),
        _column("white", "number", numeric=True),
        _column("black", "number", numeric=True, for_programs=True),
        Column("white_name", Message("matches.first_team") if teams else WHITE),
        _column("white_points", "points", numeric=True),
        _column("result", "result"),
        _column("black_number", "number", numeric=True, for_people=True),
        Column("black_name", Message("matches.second_team") if teams else BLACK),
        _column("black_points", "points", numeric=True),
        _column("table", "table", numeric=True, for_programs=not moved),
        _mark_column(posted),
        _ROUND,
    )
    notes = () if every_bye else tuple(requested_byes(tournament, number, byes))
    if teams:
        colours = enumerate(tournament.contest.rules.colours, 1)
        whites = [board for board, colour in colours if colour is Colour.WHITE]
        notes += (Message("matches.whites", boards=whites, count=len(whites)),) if whites else ()
    return Table(round_title(tournament, number, posted), columns, tuple(rows), notes)


def by_name(tournament: Tournament, number: int) -> Table:
    """The same round in alphabetical order, for players who are looking for their seat."""
    posted = sheet(tournament, number)
    where: dict[int, tuple[Cell, ...]] = {
        player: (board.table, colour, opponent.number, opponent.name, board.mark)
        for player, (board, colour, opponent) in posted.seats().items()
    }
    where |= {player.id: (None, None, None, bye, None) for player, bye in posted.byes}
    present = [player for id, player in tournament.competitors.items() if id in where]
    present.sort(key=lambda player: plain_letters(player.name))
    rows = tuple((p.name, p.number, posted.points.get(p.id), *where[p.id], number) for p in present)
    columns = (
        _column("name", "name"),
        _column("number", "number", numeric=True),
        _column("points", "points", numeric=True),
        _column("table", "table", numeric=True),
        _column("colour", "colour"),
        _column("opponent", "number", numeric=True),
        _column("opponent_name", "opponent"),
        _mark_column(posted),
        _ROUND,
    )
    title = round_title(tournament, number, posted)
    return Table(title, columns, rows, players=tuple(player.id for player in present))


def requested_byes(
    tournament: Tournament, number: int, byes: Mapping[int, Result]
) -> Iterator[Message]:
    """A sentence for each kind of bye that players asked for in a round."""
    out = [player for id, player in tournament.competitors.items() if id in byes]
    for kind in sorted(REQUESTED_BYES):
        if players := [player for player in out if byes[player.id] is kind]:
            names = [Message("rounds.numbered", number=p.number, name=p.name) for p in players]
            yield Message("rounds.sitting_out", round=number, bye=bye_name(kind), players=names)


def _column(key: str, heading: str, **layout: bool) -> Column:
    return Column(key, Message(f"rounds.column.{heading}"), **layout)


def _mark_column(posted: RoundSheet) -> Column:
    """The column of the boards' marks, which nobody is shown if there is none."""
    marked = any(board.mark for board in posted.boards)
    return _column("mark", "mark", for_people=True, for_programs=not marked)


def round_title(tournament: Tournament, number: int, posted: RoundSheet) -> Message:
    name = tournament.details.name
    title = Message("rounds.round_of" if name else "rounds.round", event=name, round=number)
    if posted.stage:
        title = Message("rounds.round_and_stage", round=title, stage=posted.stage)
    return Message("paper.dated", title=title, when=posted.when) if posted.when else title
