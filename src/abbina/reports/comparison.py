"""The tables and the sentences of a round compared under several systems."""

from fractions import Fraction
from itertools import zip_longest

from abbina.explanation.names import Names
from abbina.messages import Message
from abbina.model import Round, Tournament
from abbina.pairing import system_of
from abbina.pairing.checking import Board, boards
from abbina.pairing.comparison import (
    OTHER,
    REVERSED,
    ComparedRound,
    Costs,
    SystemRound,
    differences,
)
from abbina.reports.cells import decimal
from abbina.reports.table import Cell, Column, Table

MARKS = {OTHER: "*", REVERSED: "~"}
_CSV = ("system", "board", "white", "black")


def costs_table(compared: ComparedRound) -> Table:
    """A row for each system. A measure that this event lacks, such as ratings, is left out."""
    first = compared.trials[0]
    keys = [key for key, value in first.costs._asdict().items() if value is not None]
    columns = (
        Column("system", Message("compare.column.system")),
        *(Column(key, Message(f"compare.column.{key}"), True) for key in ("differing", *keys)),
    )
    rows = tuple(
        (
            trial.system.title,
            None if trial is first else _differing(trial),
            *(_figure(key, getattr(trial.costs, key)) for key in keys),
        )
        for trial in compared.trials
    )
    title = Message("compare.title", round=compared.before.next_round)
    return Table(title, columns, rows, tuple(Message(f"compare.legend.{key}") for key in keys))


def verdicts(compared: ComparedRound, recorded: Round | None) -> list[Message]:
    """What each system gains and pays against the first, and whatever couldn't be compared."""
    first, *others = compared.trials
    said = [*(verdict(trial, first) for trial in others), *failures(compared)]
    if not said:
        said.append(Message("compare.alone", system=first.system.title))
    own = system_of(compared.before)
    for trial in compared.trials:
        if recorded and trial.system == own and own.swiss:
            real = boards(compared.before.as_paired(recorded))
            if count := sum(map(bool, differences(real, trial.boards).values())):
                said.append(Message("compare.departs", system=own.title, count=count))
    return said


def failures(compared: ComparedRound) -> list[Message]:
    return [Message("compare.failed", system=s.title, why=why) for s, why in compared.failures]


def verdict(trial: SystemRound, first: SystemRound) -> Message:
    names = {"system": trial.system.title, "first": first.system.title}
    if not (count := _differing(trial)):
        return Message("compare.same", **names)
    gains: list[Message] = []
    losses: list[Message] = []
    for key, own, other in zip(Costs._fields, trial.costs, first.costs, strict=True):
        if own is not None and other is not None and own != other:
            figures = {"own": _figure(key, own), "other": _figure(key, other)}
            (gains if own < other else losses).append(Message(f"compare.on.{key}", **figures))
    kind = "both" if gains and losses else "gains" if gains else "pays" if losses else "even"
    balance = Message(f"compare.balance.{kind}", gains=gains, losses=losses)
    return Message("compare.differs", count=count, balance=balance, **names)


def side_by_side(compared: ComparedRound) -> Table:
    """A column of pairing numbers for each system. The first one's names serve as the key."""
    before, trials = compared.before, compared.trials
    names = short_names(before)

    def cell(board: Board | None, trial: SystemRound) -> str:
        if board is None:
            return ""
        white, black = numbers(before, board)
        return f"{white}-{black}{MARKS.get(trial.boards[board], '')}"

    def named(board: Board | None) -> Cell:
        if board is None:
            return None
        if board[1] is None:
            return Message("compare.bye", player=names[board[0]])
        return f"{names[board[0]]} – {names[board[1]]}"

    rows = tuple(
        (number, named(row[0]), *map(cell, row, trials))
        for number, row in enumerate(zip_longest(*(trial.boards for trial in trials)), 1)
    )
    columns = (
        Column("board", Message("rounds.column.board"), numeric=True),
        Column("names", trials[0].system.title),
        *(Column(trial.system.name, trial.system.name) for trial in trials),
    )
    return Table("", columns, rows, (Message("compare.marks", first=trials[0].system.title),))


def boards_table(compared: ComparedRound) -> Table:
    """For programs: a row for each board of each system."""
    rows = tuple(
        (trial.system.name, number, *numbers(compared.before, board))
        for trial in compared.trials
        for number, board in enumerate(trial.boards, 1)
    )
    return Table("", tuple(Column(key, key) for key in _CSV), rows)


def numbers(before: Tournament, board: Board) -> tuple[int, int]:
    """White's and Black's pairing numbers, with 0 for the bye."""
    white, black = (0 if id is None else before.competitors[id].number for id in board)
    return white, black


def short_names(before: Tournament) -> dict[int, str]:
    if before.format.teams:
        return {id: team.name for id, team in before.competitors.items()}
    names = Names(before)
    return {id: names.one(id) for id in before.competitors}


def _differing(trial: SystemRound) -> int:
    return sum(map(bool, trial.boards.values()))


def _figure(key: str, value: int | Fraction | None) -> Cell:
    return decimal(Fraction(value), 2) if key == "buchholz_spread" and value is not None else value
