"""A lesson's position, paired by the real engine and shown, and the verdict on a reader's round."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from abbina.errors import InputError
from abbina.explanation import Explanation, explain_players, explain_round, vet
from abbina.explanation.reasons import Verdict
from abbina.lessons.course import Example, Lesson
from abbina.messages import Message
from abbina.model import Game, Round, Tournament
from abbina.pairing import SYSTEMS, pair
from abbina.pairing.checking import Board, boards
from abbina.reports.table import Cell, Column, Table

_FIGURES = ("rating", "aro", "buchholz", "sonneborn_berger", "due")  # where a system reads them


class ShownBoard(NamedTuple):
    players: Message
    marked: bool  # the round that it is compared with doesn't have this pair
    why: Explanation | None = None


class ShownRound(NamedTuple):
    title: Message
    boards: list[ShownBoard]


class Walk(NamedTuple):
    """An example with the reader's results."""

    before: Tournament
    text: Message
    paired: ShownRound  # marked where the reader's results have changed it
    contrast: ShownRound | None  # marked where it differs from `paired`


class Marking(NamedTuple):
    """The checker's word on a round paired by hand."""

    right: bool
    verdict: Message
    reasons: tuple[Message, ...]
    wrong: tuple[Board, ...]


def walk(lesson: Lesson, example: Example, results: str) -> Walk:
    """The example after these results. A text is shown only with those that it was written on."""
    before = example.position.after(results).tournament(lesson.system)
    written = {example.position.latest: "walk", example.variation: "then"}.get(results)
    text = example.words(written) if written else Message("lesson.your_results")
    paired = solution(before, pair(example.position.tournament(lesson.system)).round)
    contrast = None
    if example.contrast:
        theirs, ours = pair(before, example.contrast).round, pair(before).round
        title = Message("lesson.contrast", system=SYSTEMS[example.contrast].title)
        contrast = ShownRound(title, _shown(before, theirs, ours))
    return Walk(before, text, paired, contrast)


def solution(before: Tournament, beside: Round | None = None) -> ShownRound:
    """The engine's round, each board with its reasons."""
    ours = pair(before).round
    answers = explain_players(before, None, [white for white, _ in boards(ours)])
    shown = zip(_shown(before, ours, beside or ours), answers, strict=True)
    system = SYSTEMS[before.format.system].title
    title = Message("lesson.paired", round=before.next_round, system=system)
    return ShownRound(title, [board._replace(why=why) for board, why in shown])


def mark(before: Tournament, pairs: Sequence[tuple[int, int]]) -> Marking:
    """The verdict on these pairs, White first. The order of the boards doesn't count."""
    named = Counter(player for both in pairs for player in both)
    if strangers := sorted(named.keys() - before.by_id.keys()):
        raise InputError(Message("lesson.error.no_player", number=strangers[0]))
    if twice := [_name(before, player) for player, times in named.items() if times > 1]:
        raise InputError(Message("lesson.error.twice", players=twice, count=len(twice)))
    if len(pairs) != (needed := len(pair(before).round.games)):
        raise InputError(Message("lesson.error.boards", count=needed))
    found = vet(before, Round(tuple(Game(*both) for both in pairs)))
    if not found.reasons:
        return Marking(True, Message("lesson.mark.right"), (), ())
    verdict, *lesser = _by_fault(before, found)
    reasons = *(reason.message for reason in found.reasons), *lesser
    return Marking(False, verdict, reasons, found.extra)


def _by_fault(before: Tournament, found: Verdict) -> list[Message]:
    """A sentence for each kind of wrong board, the gravest first."""
    breaches = [] if found.legal else [set(r.players) for r in found.reasons if r.players]
    illegal = [b for b in found.extra if any(players <= set(b) for players in breaches)]
    turned = [b for b in found.extra if b[::-1] in found.missing and b not in illegal]
    other = [b for b in found.extra if b not in illegal + turned]
    if not found.legal:
        kinds = {"illegal": illegal, "also_other": other} if illegal else {"illegal": other}
    elif other:
        kinds = {"other" if before.format.swiss else "schedule": other}
    else:
        kinds = {}
    kinds["also_colours" if kinds else "colours"] = turned
    named = {kind: [board_name(before, b) for b in some] for kind, some in kinds.items()}
    return [
        Message(f"lesson.mark.{kind}", boards=some, count=len(some))
        for position, (kind, some) in enumerate(named.items())
        if some or not position
    ]


def wall_chart(before: Tournament) -> Table:
    """Everyone's games so far, with the figures that the system pairs by."""
    seen = {player: row for group in explain_round(before).groups for player, row in group.rows}
    figures = [key for key in _FIGURES if any(row.get(key) is not None for row in seen.values())]
    numbers = range(1, before.next_round)
    columns = (
        Column("number", Message("rounds.column.number"), numeric=True),
        Column("player", Message("rounds.column.name")),
        *(Column(str(number), Message("rounds.round", round=number)) for number in numbers),
        Column("PTS", Message("rounds.column.points"), numeric=True),
        *(Column(key, Message(f"explain.column.{key}"), numeric=key != "due") for key in figures),
    )
    rows = tuple(
        (
            player.number,
            player.name,
            *(_game(before, player.id, number) for number in numbers),
            sum(before.points(player.id, number) for number in numbers),
            *(seen.get(player.id, {}).get(key) for key in figures),
        )
        for player in before.players
    )
    return Table(Message("lesson.chart"), columns, rows, (Message("lesson.chart_legend"),))


def board_name(before: Tournament, board: Board) -> Message:
    white, black = board
    if black is None:
        return Message("lesson.bye", player=_name(before, white))
    return Message("pairing.game", white=_name(before, white), black=_name(before, black))


def _name(before: Tournament, player: int) -> Message:
    return Message("lesson.player", number=player, name=before.by_id[player].name)


def _shown(before: Tournament, round_: Round, beside: Round) -> list[ShownBoard]:
    shared = set(map(frozenset, boards(beside)))
    return [ShownBoard(board_name(before, b), frozenset(b) not in shared) for b in boards(round_)]


def _game(before: Tournament, player: int, number: int) -> Cell:
    entry, points = before.round(number).entry(player), before.points(player, number)
    side = entry.colour.name.lower() if entry.colour else "bye"
    return Message(f"lesson.cell.{side}", opponent=entry.opponent, points=points)
