"""What a change does to the boards of a published round or of a draft, one line for each."""

from collections.abc import Container, Iterator
from typing import NamedTuple

from abbina.event import saved
from abbina.event.state import Section
from abbina.messages import Message
from abbina.model import Game, Result, Round, Tournament
from abbina.model.results import result_text
from abbina.reports.pairings import bye_name


class Effect(NamedTuple):
    message: Message
    erases: bool = False  # it undoes something that the arbiter entered


def players_of(tournament: Tournament, white: int, black: int | None) -> Message:
    """A game by its players' names or, without Black, the bye by its holder's."""
    if black is None:
        return Message("action.the_bye", player=tournament.by_id[white])
    return Message("pairing.game", white=tournament.by_id[white], black=tournament.by_id[black])


def of_round(old: Section, new: Section, number: int, named: Container[str]) -> Iterator[Effect]:
    """The effects on one round. `named` holds the keys of the facts that need no line."""
    was, now = (one.round(number) if number <= one.published else Round() for one in (old, new))
    pairing_named = saved.ROUND[number].text in named
    before, after = _by_players(was), _by_players(now)
    for both, (board, game) in before.items():
        if both not in after and (_has_result(game) or not pairing_named):
            code = "effect.erased" if _has_result(game) else "effect.dropped"
            yield Effect(_about(code, old, number, board, game), erases=_has_result(game))
    for both, (board, game) in after.items():
        former_board, former = before.get(both, (board, None))
        if not pairing_named:
            yield from map(Effect, _placing(new, number, board, game, former_board, former))
        if saved.RESULT[number, game.white, game.black].text not in named:
            yield from _result(new, number, board, game, former)
    for (late_round, board), game in new.rating_only.items():
        if late_round == number and old.rating_only.get((number, board)) != game:
            yield Effect(_about("effect.rated_as", new, number, board, game))
    for (late_round, board), game in old.rating_only.items():
        if late_round == number and (number, board) not in new.rating_only:
            yield Effect(_about("effect.not_rated_as", old, number, board, game))
    if not pairing_named:
        yield from map(Effect, _byes(old, new, number, was, now))


def of_draft(old: Section, new: Section, *, said: bool) -> Iterator[Effect]:
    """The effects on a draft: above all, the changes by hand that don't survive."""
    draft, number = old.draft, old.published + 1
    if draft is None:
        return
    published = new.round(number) if new.published >= number else None
    now = published or (new.draft.round if new.draft else Round())
    seats = {*(game.players for game in now.games), (now.pairing_bye, None)}
    reworked = bool(new.draft and new.draft.by_hand and not draft.outdated)  # so, on purpose
    loose = [both for both in draft.forced if not {both, both[::-1]} & {*draft.coloured}]
    for both in (*loose, *draft.coloured):
        if both not in seats and (both not in loose or both[::-1] not in seats):
            gone = Message(
                "effect.hand_pair_lost", round=number, game=players_of(old.tournament, *both)
            )
            yield Effect(gone, erases=not reworked)
    if draft.by_hand and not (loose or draft.coloured) and now != draft.round and not reworked:
        yield Effect(Message("effect.hand_changes_lost", round=number), erases=True)
    if not said and not published:
        if new.draft is None:
            yield Effect(Message("effect.draft_dropped", round=number))
        elif new.draft.outdated:
            yield Effect(Message("effect.draft_outdated", round=number))


def _placing(
    section: Section, number: int, board: int, game: Game, former_board: int, former: Game | None
) -> Iterator[Message]:
    table = game.table or board
    if former is None:
        code = "effect.new_game" if table == board else "effect.new_game_at"
        yield _about(code, section, number, board, game)
        return
    if former.white != game.white:
        yield _about("effect.colours", section, number, board, game)
    if (former_table := former.table or former_board) != table:
        yield _about("effect.moved", section, number, board, game, former=former_table)
    elif former_board != board:
        yield _about("effect.new_board", section, number, board, game, former=former_board)


def _result(
    section: Section, number: int, board: int, game: Game, former: Game | None
) -> Iterator[Effect]:
    was = Game(*game.players) if former is None else former
    was = was if was.white == game.white else was.turned()
    if was.results != game.results:
        code = "effect.replaced" if _has_result(was) else "effect.result"
        yield Effect(_about(code, section, number, board, game, former=result_text(was.results)))


def _byes(old: Section, new: Section, number: int, was: Round, now: Round) -> Iterator[Message]:
    for id in sorted((was.byes.keys() | now.byes.keys()) & new.records.keys()):
        former, bye = was.byes.get(id, Result.ABSENT), now.byes.get(id, Result.ABSENT)
        if bye is not former:
            code = "effect.bye_gone" if bye is Result.ABSENT else "effect.bye"
            kind = bye_name(former if bye is Result.ABSENT else bye)
            yield Message(code, round=number, player=new.player(id), bye=kind)


def _by_players(round_: Round) -> dict[frozenset[int], tuple[int, Game]]:
    return {frozenset(game.players): (board, game) for board, game in enumerate(round_.games, 1)}


def _has_result(game: Game) -> bool:
    return game.white_result is not Result.PENDING


def _about(
    code: str, section: Section, number: int, board: int, game: Game, **more: object
) -> Message:
    place = {"round": number, "board": board, "table": game.table or board}
    names = players_of(section.tournament, *game.players)
    return Message(code, game=names, result=result_text(game.results), **place, **more)
