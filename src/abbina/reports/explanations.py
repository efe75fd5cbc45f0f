"""The tables beside an explanation: a player's card, a round's groups, and a check's findings."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import zip_longest
from typing import NamedTuple

from abbina.explanation import Explanation, Group, Verdict
from abbina.explanation.of_teams import worded_for
from abbina.messages import Message
from abbina.model import Result, Tournament
from abbina.pairing import system_of
from abbina.pairing.cards import DOWN, UP, Cards
from abbina.pairing.checking import Board
from abbina.pairing.dutch_2017 import EDITIONS
from abbina.reports.pairings import bye_name
from abbina.reports.table import Cell, Column, Table

_WORDS = ("part", "due", "floats", "opponent")
_MOVES = {DOWN: "down", UP: "up"}


class CheckedRound(NamedTuple):
    """One round of one file."""

    file: str
    before: Tournament
    verdict: Verdict


def card_table(before: Tournament, player: int, system: str | None = None) -> Table:
    """Each round so far, with the opponent, the colour, the points and any float."""
    cards, who, chosen = Cards(before), before.competitors[player], system_of(before, system)
    card, rows = cards[player], []
    edition = EDITIONS.get(chosen.name)  # the Dutch count some rounds without a game as floats
    for number, entry in enumerate(before.card(player), 1):
        other = None if entry.opponent is None else before.competitors[entry.opponent]
        colour: Cell = None
        if entry.played and entry.colour:
            colour = Message(f"rounds.column.{entry.colour.name.lower()}")
        elif other:
            colour = Message("explain.card.forfeit")
        then = replace(card, moves=card.moves[:number])
        floated = _MOVES.get(edition.floats(then)[0] if edition else then.moves[-1])
        rows.append(
            (
                number,
                other.number if other else None,
                other.name if other else bye_name(entry.result),
                colour,
                None if entry.result is Result.PENDING else before.points(player, number),
                Message(f"explain.card.{floated}") if floated and chosen.swiss else None,
            )
        )
    columns = (
        _column("round"),
        Column("opponent", Message("rounds.column.number"), numeric=True),
        Column("opponent_name", Message("rounds.column.opponent")),
        Column("colour", Message("rounds.column.colour")),
        Column("points", Message("rounds.column.points"), numeric=True),
        Column("float", Message("explain.column.float"), for_programs=not chosen.swiss),
    )
    title = Message("explain.card.title", name=str(who), number=who.number, round=before.next_round)
    legend = (Message("explain.card.legend"),) if any(row[-1] for row in rows) else ()
    return Table(title, columns, tuple(rows), worded_for(before, legend))


def group_tables(before: Tournament, explanation: Explanation) -> list[Table]:
    """A table for each group of a round. Its notes are the reasons."""
    return [_group_table(before, group) for group in explanation.groups]


def differences_table(before: Tournament, verdict: Verdict) -> Table:
    """The boards that only the record has, beside those that only the rules' round has."""

    def named(board: Board | None) -> Cell:
        if board is None:
            return None
        players = (before.competitors[player] for player in board if player is not None)
        white, *black = (Message("rounds.numbered", name=p.name, number=p.number) for p in players)
        return Message("pairing.game", white=white, black=[*black, bye_name(Result.PAIRING_BYE)][0])

    rows = tuple(tuple(map(named, row)) for row in zip_longest(verdict.extra, verdict.missing))
    columns = tuple(
        Column(key, Message(f"explain.column.{key}")) for key in ("recorded", "expected")
    )
    return Table("", columns, rows)


def findings_table(rounds: Iterable[CheckedRound]) -> Table:
    """For programs: a row for each reason of each round that differs."""
    rows = tuple(
        (
            file,
            before.next_round,
            reason.rule,
            reason.article,
            _numbers(before, verdict.extra),
            _numbers(before, verdict.missing),
            reason.message,
        )
        for file, before, verdict in rounds
        for reason in verdict.reasons
    )
    keys = "file", "round", "rule", "article", "recorded", "expected", "text"
    return Table("", tuple(Column(key, key) for key in keys), rows)


def _numbers(before: Tournament, boards: Iterable[Board]) -> str:
    """As in "3-8 9-0": White first, and 0 for the bye."""
    numbers = (
        [0 if p is None else before.competitors[p].number for p in board] for board in boards
    )
    return " ".join(f"{white}-{black}" for white, black in numbers)


def _group_table(before: Tournament, group: Group) -> Table:
    keys = [key for key in group.rows[0][1] if any(row[key] is not None for _, row in group.rows)]
    rows = tuple(
        (
            before.competitors[player].number,
            before.competitors[player].name,
            *(row[key] for key in keys),
        )
        for player, row in group.rows
    )
    columns = (
        Column("number", Message("rounds.column.number"), numeric=True),
        Column("name", Message("rounds.column.name")),
        *map(_column, keys),
    )
    notes = tuple(reason.message for reason in group.reasons)
    return Table(group.title, columns, rows, notes, tuple(player for player, _ in group.rows))


def _column(key: str) -> Column:
    return Column(key, Message(f"explain.column.{key}"), numeric=key not in _WORDS)
