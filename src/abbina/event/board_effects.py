"""What a change does to the boards of a published round or of a draft, one line for each."""

from collections.abc import Callable, Container, Iterator, Mapping
from typing import NamedTuple

from abbina.event import saved
from abbina.event.state import Section, Side
from abbina.messages import Message
from abbina.model import Game, Result, Round, Tournament
from abbina.model.results import result_text
from abbina.reports.pairings import bye_name


class Effect(NamedTuple):
    message: Message
    erases: bool = False  # it undoes something that the arbiter entered


# Each game under a key that outlasts a change of colours, with the name of its board.
Listing = Mapping[object, tuple[int | str, Game]]


def named(tournament: Tournament, id: int) -> Side:
    """The player or the team with this id, which a saved event never gives to both."""
    return tournament.by_id.get(id) or tournament.teams_by_id[id]


def players_of(tournament: Tournament, white: int, black: int | None) -> Message:
    """A game by its players' names or, without Black, the bye by its holder's."""
    if black is None:
        return Message("action.the_bye", player=named(tournament, white))
    return Message("pairing.game", white=named(tournament, white), black=named(tournament, black))


def of_round(old: Section, new: Section, number: int, said: Container[str]) -> Iterator[Effect]:
    """The effects on one round. `said` holds the keys of the facts that need no line."""
    was, now = (one.pairing(number) if number <= one.published else Round() for one in (old, new))
    pairing_named, matches = saved.ROUND[number].text in said, new.format.by_matches

    def is_said(game: Game) -> bool:
        sides = [game.players, game.players[::-1]] if new.format.teams else [game.players]
        return any(saved.RESULT[number, white, black].text in said for white, black in sides)

    pairs = _by_players(was), _by_players(now)
    for effect in _of_games(old, new, number, *pairs, is_said, placed=pairing_named):
        yield _of_a_match(effect) if matches else effect
    if matches:
        before, after = _in_matches(old, number), _in_matches(new, number)
        passed = dict(_passed_on(old, new, number, before, after))
        yield from passed.values()
        before, after = (
            {both: one for both, one in games.items() if one[0] not in passed}
            for games in (before, after)
        )
        yield from _of_games(old, new, number, before, after, is_said, placed=True)
    for (late_round, board), game in new.rating_only.items():
        if late_round == number and old.rating_only.get((number, board)) != game:
            place = new.places(number)[board - 1]
            yield Effect(_about("effect.rated_as", new, number, place.label, place.facing(game)))
    for (late_round, board), game in old.rating_only.items():
        if late_round == number and (number, board) not in new.rating_only:
            place = old.places(number)[board - 1]
            yield Effect(
                _about("effect.not_rated_as", old, number, place.label, place.facing(game))
            )
    if not pairing_named:
        yield from map(Effect, _byes(old, new, number, was, now))


def rated_otherwise(section: Section, number: int) -> Iterator[Message]:
    """A line for each game of the round that is corrected for the rating only."""
    for (late_round, board), game in section.rating_only.items():
        if late_round == number:
            place = section.places(number)[board - 1]
            yield _about("effect.rated_as", section, number, place.label, place.facing(game))


def _of_games(
    old: Section,
    new: Section,
    number: int,
    before: Listing,
    after: Listing,
    is_said: Callable[[Game], bool],
    *,
    placed: bool,  # who meets whom, and where, needs no line
) -> Iterator[Effect]:
    for both, (board, game) in before.items():
        if both not in after and (_has_result(game) or not placed):
            code = "effect.erased" if _has_result(game) else "effect.dropped"
            yield Effect(_about(code, old, number, board, game), erases=_has_result(game))
    for both, (board, game) in after.items():
        former_board, former = before.get(both, (board, None))
        if not placed:
            yield from map(Effect, _placing(new, number, board, game, former_board, former))
        if not is_said(game):
            yield from _result(new, number, board, game, former)


def _passed_on(
    old: Section, new: Section, number: int, before: Listing, after: Listing
) -> Iterator[tuple[int | str, Effect]]:
    """The boards of a team match whose result stays, while other players are put there."""
    if not (new.format.teams and before and after):
        return
    former = dict(before.values())
    was, now = ({p.label: {*p.sides} for p in one.places(number)} for one in (old, new))
    for board, game in after.values():
        if was.get(board) == now[board] and _has_result(game):
            first = former[board]
            if first.results == game.results and first.players != game.players:
                names = players_of(old.tournament, *first.players)
                said = _about("matches.result_passes", new, number, board, game, former=names)
                yield board, Effect(said, erases=True)


def of_draft(old: Section, new: Section, *, said: bool) -> Iterator[Effect]:
    """The effects on a draft: above all, the changes by hand that don't survive."""
    draft, number = old.draft, old.published + 1
    if draft is None:
        return
    published = new.pairing(number) if new.published >= number else None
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
    section: Section,
    number: int,
    board: int | str,
    game: Game,
    former_board: int | str,
    former: Game | None,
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
    section: Section, number: int, board: int | str, game: Game, former: Game | None
) -> Iterator[Effect]:
    was = Game(*game.players) if former is None else former
    was = was if was.white == game.white else was.turned()
    if was.results != game.results:
        code = "effect.replaced" if _has_result(was) else "effect.result"
        yield Effect(_about(code, section, number, board, game, former=result_text(was.results)))


def _byes(old: Section, new: Section, number: int, was: Round, now: Round) -> Iterator[Message]:
    for id in sorted((was.byes.keys() | now.byes.keys()) & new.entrants.keys()):
        former, bye = was.byes.get(id, Result.ABSENT), now.byes.get(id, Result.ABSENT)
        if bye is not former:
            code = "effect.bye_gone" if bye is Result.ABSENT else "effect.bye"
            kind = bye_name(former if bye is Result.ABSENT else bye)
            if bye is Result.PAIRING_BYE:  # unlike the others, its name doesn't give its points
                points = new.tournament.points(id, number)
                kind = Message("effect.bye_worth", points=points, count=1 if 0 < points <= 1 else 2)
            yield Message(code, round=number, player=new.competitor(id), bye=kind)


def _by_players(round_: Round) -> Listing:
    return {frozenset(game.players): (board, game) for board, game in enumerate(round_.games, 1)}


def _of_a_match(effect: Effect) -> Effect:
    """The same effect, said of a whole match and not of a board."""
    what = effect.message.code.partition(".")[2]
    return effect._replace(message=Message(f"matches.effect.{what}", **effect.message.fields))


def _in_matches(section: Section, number: int) -> Listing:
    """The games of a round's matches, as they are posted. The same two may meet again in one."""
    found: dict[object, tuple[int | str, Game]] = {}
    if number <= section.published:
        for game, place in zip(section.round(number).games, section.places(number), strict=True):
            both = frozenset(game.players)
            found[both, (both, False) in found] = place.label, place.facing(game)
    return found


def _has_result(game: Game) -> bool:
    return game.white_result is not Result.PENDING


def _about(
    code: str, section: Section, number: int, board: int | str, game: Game, **more: object
) -> Message:
    place = {"round": number, "board": board, "table": game.table or board}
    names = players_of(section.tournament, *game.players)
    return Message(code, game=names, result=result_text(game.results), **place, **more)
