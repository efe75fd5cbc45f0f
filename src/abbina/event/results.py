"""Entering results, and correcting results and colours by FIDE's timing (C.04.2, 4.3)."""

from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction

from abbina.errors import InputError
from abbina.event import play_off, saved
from abbina.event.board_effects import players_of
from abbina.event.change import Change, Edit
from abbina.event.progress import all_paired, is_waiting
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
    if section.format.games > 1:
        return _swap_both_games(section, round_number, board)
    reported = section.rating_only.get((round_number, board), old)
    counted = override or not too_late(section, round_number)
    new = (old if counted else reported).turned()
    edit.warn("action.colours_reversed")
    _record(edit, section, round_number, board, new, _facing(reported, new), override)
    return edit.done("colours", colours_summary(section, round_number, board, new))


def _swap_both_games(section: Section, number: int, board: int) -> Change:
    """Each player has either colour once, so the two games can only be reversed together."""
    edit, places, pairing = Edit.of(section), section.places(number), section.pairing(number)
    match, pairs = places[board - 1].match, list(pairing.games)
    pairs[match - 1] = pairs[match - 1].turned()
    edit.put(saved.ROUND[number], replace(pairing, games=tuple(pairs)), said=True)
    for index, game in enumerate(section.round(number).games):
        if places[index].match == match:
            key, late = (
                (number, game.black, game.white),
                section.rating_only.get((number, index + 1)),
            )
            edit.put(saved.RESULT[key], game.turned().results, said=True)
            edit.put(saved.RATING_ONLY[key], late and late.turned())
    edit.warn("action.colours_reversed")
    game_names = _names(section, pairs[match - 1])
    return edit.done(
        "colours", Message("matches.did.colours", round=number, n=match, game=game_names)
    )


def give_points(
    section: Section, player: int, round_number: int, points: str, *, match_points: bool = False
) -> Change:
    """A bonus or, with a minus sign, a penalty, in a published round.

    A team's are game points, unless they are said to be `match_points`.
    """
    edit, who = Edit.of(section), section.competitor(player)
    if match_points:
        section.require_teams()
    section.round(round_number)
    size = Fraction(
        values.parsed(Message("action.points"), values.points, points.lstrip("+-")) or 0
    )
    amount = -size if points.startswith("-") else size
    if amount:
        given = Adjustment(amount, frozenset({player}), round_number)
        key = saved.MATCH_ADJUSTMENTS if match_points else saved.ADJUSTMENTS
        edit.put(key, [*(section.get(key) or ()), given], said=True)
    edit.warn("action.irregular_points")
    code = "matches.did.match_points" if match_points else "action.did.points"
    summary = Message(code, player=who, round=round_number, points=amount)
    return edit.done("points", summary)


def current_round(section: Section) -> int:
    """The round that has games waiting for a result, else the last one."""
    waiting = [number for number in range(1, section.published + 1) if is_waiting(section, number)]
    if waiting and waiting != [section.published]:
        raise InputError(Message("action.which_round", rounds=waiting))
    return section.published


def game_at(round_: Round, number: int, board: int) -> Game:
    if not 1 <= board <= len(round_.games):
        last = len(round_.games)
        raise InputError(Message("action.no_board", round=number, board=board, last=last))
    return round_.games[board - 1]


def colours_summary(section: Section, number: int, board: int, game: Game) -> Message:
    names = _names(section, game)
    if section.format.by_matches and number > section.published:
        return Message("matches.did.colours", round=number, n=board, game=names)
    label = section.places(number)[board - 1].label if number <= section.published else board
    return Message("action.did.colours", round=number, board=label, game=names)


def _record(
    edit: Edit, start: Section, number: int, board: int, new: Game, reported: Game, override: bool
) -> None:
    """Store what counts for the event and, where it differs, what goes into the rating report."""
    old = start.round(number).games[board - 1]
    was_reported = start.rating_only.get((number, board), old)
    place = start.places(number)[board - 1]
    game, result = _names(start, place.facing(old)), written(place.facing(old))
    if old.finished and too_late(start, number) and not override:
        new = old
        if not _alike(reported, was_reported):
            edit.warn("action.rating_only", game=game, result=result)
    elif new != old and _later_rounds_depend(start, number):
        if old.finished and too_late(start, number):
            edit.warn("action.overridden", game=game, result=result)
        elif old.finished or new.results != (Result.DRAW, Result.DRAW):
            edit.warn("action.paired_with", round=number + 1, game=game, result=result)
    elif old.finished and new != old and new.white == old.white:
        edit.tell(Message("action.replaces", board=place.label, result=result))
    old_key, key = (number, *old.players), (number, *new.players)
    if key != old_key:
        _turn(edit, start, number, old)
        edit.put(saved.RESULT[old_key], None)
        edit.put(saved.RATING_ONLY[old_key], None)
    edit.put(saved.RESULT[key], new.results, said=True)
    edit.put(saved.RATING_ONLY[key], None if _alike(reported, new) else reported)


def _turn(edit: Edit, start: Section, number: int, old: Game) -> None:
    """Give a game the other colours. A team match's are those of its board, unless so marked."""
    if not start.format.teams:
        pairing = start.all(saved.ROUND)[number]
        games = tuple(g.turned() if g.players == old.players else g for g in pairing.games)
        edit.put(saved.ROUND[number], replace(pairing, games=games), said=True)
    elif any(game.players == old.players[::-1] for game in start.round(number).games):
        raise InputError(Message("matches.meet_twice"))
    elif start.get(marked := saved.TURNED[number, old.black, old.white]):
        edit.put(marked, None, said=True)
    else:
        edit.put(saved.TURNED[number, old.white, old.black], True, said=True)


def _alike(one: Game, other: Game) -> bool:
    return (one.players, one.results) == (other.players, other.results)


def _summary(section: Section, number: int, entered: Mapping[int, Game]) -> Message:
    """The boards with their results, and a single board with its players too."""
    places = section.places(number)
    posted = {places[n - 1].label: places[n - 1].facing(game) for n, game in entered.items()}
    what: object = " ".join(f"{board}={written(game)}" for board, game in posted.items())
    if len(posted) == 1:
        ((board, game),) = posted.items()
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


def too_late(section: Section, number: int) -> bool:
    """Whether the round after this one has ended."""
    if number >= section.published or not section.format.swiss:
        return False
    return not is_waiting(section, number + 1)
