"""A round of matches board by board, as the results page, the cards and the hall show it."""

from fractions import Fraction
from typing import NamedTuple

from abbina.messages import Message
from abbina.model import Colour, Game, Player, Tournament, plain_letters
from abbina.reports.game_places import game_places
from abbina.reports.pairings import (
    BLACK,
    WHITE,
    PostedBoard,
    result_text,
    round_title,
    score_text,
    sheet,
)
from abbina.reports.table import Cell, Column, Table

_EMPTY = Message("matches.empty_board")


class MatchLine(NamedTuple):
    """One game of a match, or an empty board. A team's player stays on that team's side."""

    label: str  # such as "3.2"
    number: int | None  # within the round's games; an empty board has none
    players: tuple[Player | None, Player | None]
    game: Game  # its results, in the same order
    colours: tuple[Message, Message]

    @property
    def result(self) -> Message | str:
        return result_text(self.game)

    @property
    def first_is_white(self) -> bool:
        return self.colours[0] is WHITE


class PostedMatch(NamedTuple):
    pair: PostedBoard
    lines: list[MatchLine]  # none without line-ups
    so_far: str  # the score while the match goes on

    @property
    def result(self) -> Message | str:
        return self.pair.result if self.pair.game.finished else self.so_far and f"({self.so_far})"


def matches_of(tournament: Tournament, number: int) -> list[PostedMatch]:
    """The matches of a team event's round, or of one with two games for each pair."""
    pairs, people = sheet(tournament, number).boards, tournament.by_id
    lines: list[list[MatchLine]] = [[] for _ in pairs]
    points: list[tuple[Fraction, ...]] = [() for _ in pairs]
    if tournament.format.teams:
        for at, score in enumerate(tournament.contest.scores[number - 1]):
            points[at] = score.game_points
            for within, board in enumerate(score.boards, 1):
                first, second = (None if id is None else people[id] for id in board.players)
                game = Game(board.players[0] or 0, board.players[1] or 0, *board.results)
                colours = (WHITE, BLACK) if board.colour is Colour.WHITE else (BLACK, WHITE)
                index = None if board.game is None else board.game + 1
                label = f"{at + 1}.{within}"
                lines[at].append(MatchLine(label, index, (first, second), game, colours))
    else:
        games = zip(tournament.round(number).games, game_places(tournament, number), strict=True)
        for index, (game, place) in enumerate(games, 1):
            both = people[game.white], people[game.black]
            lines[place.match - 1].append(
                MatchLine(str(place.label), index, both, game, (WHITE, BLACK))
            )
    return [
        PostedMatch(pair, boards, score_text(so_far) if any(so_far) else "")
        for pair, boards, so_far in zip(pairs, lines, points, strict=True)
    ]


def blank_lines(tournament: Tournament) -> list[MatchLine]:
    """The boards of a team match whose players are still to be written in."""
    colours = tournament.contest.rules.colours
    sides = ((WHITE, BLACK) if colour is Colour.WHITE else (BLACK, WHITE) for colour in colours)
    return [MatchLine("", None, (None, None), Game(0, 0), both) for both in sides]


def with_boards(tournament: Tournament, number: int, *, only_open: bool = False) -> Table:
    """Each team match of a round, followed by its boards, and then the byes."""
    rows: list[tuple[Cell, ...]] = []
    posted, heads = sheet(tournament, number), set()
    for match in matches_of(tournament, number):
        pair = match.pair
        if only_open and pair.game.finished:
            continue
        heads.add(len(rows))
        teams = pair.white.name, match.result, None, pair.black.name
        rows.append((pair.number, _moved(pair), *teams, number))
        for line in match.lines:
            first, second = (player.name if player else _EMPTY for player in line.players)
            ours, theirs = line.colours
            if not (only_open and line.game.finished):
                rows.append((line.label, ours, first, line.result, theirs, second, number))
    for team, bye in () if only_open else posted.byes:
        heads.add(len(rows))
        rows.append((None, None, team.name, "", None, bye, number))
    columns = (
        Column("board", Message("rounds.column.board")),
        Column("first_colour", ""),
        Column("first_name", Message("matches.first_team")),
        Column("result", Message("rounds.column.result")),
        Column("second_colour", ""),
        Column("second_name", Message("matches.second_team")),
        Column("round", "", numeric=True, for_programs=True),
    )
    title = round_title(tournament, number, posted)
    return Table(title, columns, tuple(rows), heads=frozenset(heads))


def _moved(pair: PostedBoard) -> Message | None:
    return None if pair.table == pair.number else Message("matches.at_table", table=pair.table)


def players_by_name(tournament: Tournament, number: int) -> Table:
    """A team round's players in alphabetical order, for those who are looking for their seat."""
    seats = []
    for match in matches_of(tournament, number):
        teams = match.pair.white, match.pair.black
        for board, line in enumerate(match.lines, 1):
            for side, player in enumerate(line.players):
                if player:
                    other = line.players[1 - side]
                    place = match.pair.table, board, line.colours[side]
                    seats.append(
                        (player.name, teams[side].name, *place, str(other or "") or _EMPTY)
                    )
    seats.sort(key=lambda seat: plain_letters(seat[0]))
    columns = (
        Column("name", Message("rounds.column.name")),
        Column("team", Message("matches.team")),
        Column("table", Message("rounds.column.table"), numeric=True),
        Column("board", Message("rounds.column.board"), numeric=True),
        Column("colour", Message("rounds.column.colour")),
        Column("opponent_name", Message("rounds.column.opponent")),
    )
    return Table(round_title(tournament, number, sheet(tournament, number)), columns, tuple(seats))
