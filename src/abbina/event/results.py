"""Entering results, and correcting results and colours by FIDE's timing (C.04.2, 4.3)."""

from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction

from abbina.errors import InputError
from abbina.event import play_off, saved
from abbina.event.board_effects import players_of
from abbina.event.change import Change, Edit
from abbina.event.progress import all_paired
from abbina.event.state import Section
from abbina.messages import Message
from abbina.model import Adjustment, Game, Result, Round, values
from abbina.model.results import Outcome, read_result, result_text


def parse(typed: str) -> Outcome:
    if (outcome := read_result(typed)) is None:
        raise InputError(Message("action.bad_result", result=values.one_line(typed[:40])))
    return outcome


def written(game: Game) -> str:
    """A game's result as `parse` reads it."""
    return result_text(game.results)


def enter(
    section: Section,
    results: Mapping[int, str],
    round_number: int | None = None,
    *,
    override: bool = False,
) -> Change:
    """Results by board number, all or none, in the round being played unless told.

    A correction that comes after the following round has ended is for the rating report only,
    unless `override` makes it count.
    """
    number = current_round(section) if round_number is None else round_number
    edit, round_, entered = Edit.of(section), section.round(number), {}
    for board, typed in results.items():
        old = game_at(round_, number, board)
        new = old.with_results(*parse(typed))
        reported = section.rating_only.get((number, board), old)
        if old.finished and not new.finished and _later_rounds_depend(section, number):
            raise InputError(Message("action.cannot_reopen", round=number))
        _record(edit, section, number, board, new, _facing(new, reported), override)
        entered[board] = new
    if any(not round_.games[board - 1].finished for board in entered):
        play_off.lapse(edit)
    edit.relies_on.append(saved.ROUND[number])
    if all(entered.get(board, game).finished for board, game in enumerate(round_.games, 1)):
        edit.keep_copy = number == section.published and all_paired(edit.section)
    return edit.done("result", _summary(section, number, entered))


def swap_colours(
    section: Section, round_number: int, board: int, *, override: bool = False
) -> Change:
    """The game was played the wrong way round. Each player keeps their own result."""
    edit, old = Edit.of(section), game_at(section.round(round_number), round_number, board)
    reported = section.rating_only.get((round_number, board), old)
    counted = override or not _too_late(section, round_number)
    new = (old if counted else reported).turned()
    edit.warn("action.colours_reversed")
    _record(edit, section, round_number, board, new, _facing(reported, new), override)
    return edit.done("colours", colours_summary(section, round_number, board, new))


def give_points(section: Section, player: int, round_number: int, points: str) -> Change:
    """A bonus or, with a minus sign, a penalty, in a published round."""
    edit, who = Edit.of(section), section.player(player)
    section.round(round_number)
    size = Fraction(
        values.parsed(Message("action.points"), values.points, points.lstrip("+-")) or 0
    )
    amount = -size if points.startswith("-") else size
    if amount:
        given = Adjustment(amount, frozenset({player}), round_number)
        edit.put(saved.ADJUSTMENTS, [*section.tournament.adjustments, given], said=True)
    edit.warn("action.irregular_points")
    summary = Message("action.did.points", player=who, round=round_number, points=amount)
    return edit.done("points", summary)


def current_round(section: Section) -> int:
    """The round that has games waiting for a result, else the last one."""
    waiting = [
        number
        for number, round_ in enumerate(section.tournament.rounds, 1)
        if any(game.white_result is Result.PENDING for game in round_.games)
    ]
    if waiting and waiting != [section.published]:
        raise InputError(Message("action.which_round", rounds=waiting))
    return section.published


def game_at(round_: Round, number: int, board: int) -> Game:
    if not 1 <= board <= len(round_.games):
        last = len(round_.games)
        raise InputError(Message("action.no_board", round=number, board=board, last=last))
    return round_.games[board - 1]


def colours_summary(section: Section, number: int, board: int, game: Game) -> Message:
    return Message("action.did.colours", round=number, board=board, game=_names(section, game))


def _record(
    edit: Edit, start: Section, number: int, board: int, new: Game, reported: Game, override: bool
) -> None:
    """Store what counts for the event and, where it differs, what goes into the rating report."""
    old = start.round(number).games[board - 1]
    was_reported = start.rating_only.get((number, board), old)
    if old.finished and _too_late(start, number) and not override:
        new = old
        if not _alike(reported, was_reported):
            edit.warn("action.rating_only", game=_names(start, old), result=written(old))
    elif new != old and _later_rounds_depend(start, number):
        if old.finished and _too_late(start, number):
            edit.warn("action.overridden", game=_names(start, old), result=written(old))
        elif old.finished or new.results != (Result.DRAW, Result.DRAW):
            game, after = _names(start, old), number + 1
            edit.warn("action.paired_with", round=after, game=game, result=written(old))
    elif old.finished and new != old and new.white == old.white:
        edit.tell(Message("action.replaces", board=board, result=written(old)))
    old_key, key = (number, *old.players), (number, *new.players)
    if key != old_key:
        pairing = start.all(saved.ROUND)[number]
        games = tuple(
            game.turned() if game.players == old.players else game for game in pairing.games
        )
        edit.put(saved.ROUND[number], replace(pairing, games=games), said=True)
        edit.put(saved.RESULT[old_key], None)
        edit.put(saved.RATING_ONLY[old_key], None)
    edit.put(saved.RESULT[key], new.results, said=True)
    edit.put(saved.RATING_ONLY[key], None if _alike(reported, new) else reported)


def _alike(one: Game, other: Game) -> bool:
    return (one.players, one.results) == (other.players, other.results)


def _summary(section: Section, number: int, entered: Mapping[int, Game]) -> Message:
    """The boards with their results, and a single board with its players too."""
    what: object = " ".join(f"{board}={written(game)}" for board, game in entered.items())
    if len(entered) == 1:
        ((board, game),) = entered.items()
        what = Message(
            "action.board", board=board, game=_names(section, game), result=written(game)
        )
    return Message("action.did.result", round=number, results=what)


def _facing(game: Game, like: Game) -> Game:
    """`game`'s results with `like`'s colours."""
    return game if game.white == like.white else game.turned()


def _names(section: Section, game: Game) -> Message:
    return players_of(section.tournament, *game.players)


def _later_rounds_depend(section: Section, number: int) -> bool:
    return number < section.published and not section.format.round_robin


def _too_late(section: Section, number: int) -> bool:
    """Whether the round after this one has ended."""
    if number >= section.published or not section.format.swiss:
        return False
    following = section.round(number + 1).games
    return all(game.white_result is not Result.PENDING for game in following)
