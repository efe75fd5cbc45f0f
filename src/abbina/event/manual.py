"""Pairing by hand. Each action works on the draft if there is one, else on the last round.

A draft may be changed freely, and is judged when it is published. Every change to a published
round is irregular (C.04.2, 4.4), and leaves the other boards where they are.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import count

from abbina.errors import InputError, NoLegalPairing
from abbina.event import line_ups, results, rounds, saved
from abbina.event.board_effects import players_of
from abbina.event.change import Change, Edit
from abbina.event.players import add
from abbina.event.progress import begun, overview
from abbina.event.rounds import with_fixed_tables
from abbina.event.saved import Draft
from abbina.event.state import Section
from abbina.messages import Message
from abbina.model import Game, Result, Round
from abbina.pairing import pair
from abbina.pairing.systems import ForcedPair


def force(section: Section, pairs: Sequence[ForcedPair]) -> Change:
    """Impose pairs on the next round, `(player, None)` for the bye; the engine does the rest.

    Pairs imposed earlier stay, unless they share a player with the new ones.
    """
    named = [player for both in pairs for player in both if player is not None]
    _require_distinct(section, named)
    seen = overview(section)
    if seen.missing and section.format.swiss:
        raise InputError(Message("action.force_posted", round=section.published))
    playing = {player.id for player in seen.playing}
    for player in set(named) - playing:
        raise _not_in_round(section, player, section.published + 1)
    kept = [both for both in rounds.pairs_still_in(section) if _apart(both, pairs)]
    edit = Edit.of(section)
    edit.include(rounds.draft(section, [*kept, *pairs]), said=True)
    edit.notices += verdict(edit.section)
    wanted = [players_of(section.tournament, *both) for both in pairs]
    summary = Message("action.did.force", round=section.published + 1, pairs=wanted)
    return edit.done("draft", summary)


def swap(section: Section, first: int, second: int) -> Change:
    """Two players change places; one of them may hold the pairing bye."""
    _require_distinct(section, [first, second])
    _require_swiss(section)
    number, round_ = open_round(section)
    for player in (first, second):
        if player not in round_.paired:
            raise _not_in_round(section, player, number)
        _require_unplayed(section, number, player)
    other = {first: second, second: first}
    games = [
        Game(other.get(g.white, g.white), other.get(g.black, g.black), table=g.table)
        if other.keys() & g.players
        else g
        for g in round_.games
    ]
    byes = {other.get(player, player): bye for player, bye in round_.byes.items()}
    one, two = section.competitor(first), section.competitor(second)
    summary = Message("action.did.swap", round=number, first=one, second=two)
    return _finish(Edit.of(section), replace(round_, games=tuple(games), byes=byes), summary)


def swap_colours(section: Section, board: int) -> Change:
    """For an earlier round, see `results.swap_colours`."""
    if section.draft is None:
        return results.swap_colours(section, section.published, board)
    number, round_ = open_round(section)
    games = list(round_.games)
    games[board - 1] = results.game_at(round_, number, board).turned()
    summary = results.colours_summary(section, number, board, games[board - 1])
    return _finish(Edit.of(section), replace(round_, games=tuple(games)), summary)


def seat(section: Section, players: Sequence[int]) -> Change:
    """Fit latecomers into the published round: they meet each other or the bye's holder."""
    _require_distinct(section, players)
    edit, number = Edit.of(section), section.published
    round_ = section.pairing(number)
    for player in players:
        if player in round_.paired:
            raise InputError(
                Message("action.seated", player=section.competitor(player), round=number)
            )
        if section.competitor(player).expelled:
            raise InputError(Message("action.is_withdrawn", player=section.competitor(player)))
        edit.put(saved.BYE[number, player], None)
        if (record := section.entrants[player]).is_out(number):
            edit.put(section.entrant_key(player), record._replace(withdrawn_from=None))
    summary = Message(
        "action.did.seat", round=number, players=list(map(section.competitor, players))
    )
    return _repair(edit, round_, summary, joining=players)


def add_and_seat(section: Section, fields: Mapping[str, str]) -> Change:
    """Enter a latecomer straight into the published round."""
    edit, entry = Edit.of(section), add(section, fields)
    edit.include(entry, said=True)
    edit.include(seat(edit.section, [max(edit.section.records)]))
    edit.notices = [notice for notice in edit.notices if notice.code != "action.may_seat"]
    return edit.done("add", entry.summary)


def unseat(section: Section, players: Sequence[int]) -> Change:
    """Take players out of the published round: their opponents meet, or get the bye."""
    _require_distinct(section, players)
    edit, number = Edit.of(section), section.published
    round_ = section.pairing(number)
    for player in players:
        if player not in round_.paired:
            raise _not_in_round(section, player, number)
        _require_unplayed(section, number, player)
    summary = Message(
        "action.did.unseat", round=number, players=list(map(section.competitor, players))
    )
    return _repair(edit, round_, summary, leaving=players)


def open_round(section: Section) -> tuple[int, Round]:
    """The round that these actions would change, with its number."""
    if section.draft is None:
        return section.published, section.pairing(section.published)
    if section.draft.outdated:
        raise InputError(Message("action.draft_outdated"))
    return section.published + 1, section.draft.round


def verdict(section: Section) -> list[Message]:
    """What the checker says about the draft; nothing if it is the engine's own."""
    draft = section.draft
    if draft is None or draft.outdated or not draft.by_hand:
        return []
    return rounds.verdict(section.tournament, draft.round)


def _repair(
    edit: Edit,
    round_: Round,
    summary: Message,
    joining: Sequence[int] = (),
    leaving: Sequence[int] = (),
) -> Change:
    _require_swiss(edit.section)
    boards: list[Game | None] = [None if set(leaving) & {*g.players} else g for g in round_.games]
    seated = {player for game in boards if game for player in game.players}
    free = (round_.paired | set(joining)) - seated - set(leaving)
    byes = {p: bye for p, bye in round_.byes.items() if p not in free and p not in leaving}
    new = _pair_among(edit.section, free)
    if new.pairing_bye is not None:
        byes[new.pairing_bye] = Result.PAIRING_BYE
    games = _fill_gaps(round_.games, boards, new.games)
    if not games:
        raise InputError(Message("action.round_emptied"))
    edit.put(saved.DRAFT, None)
    repaired = _amend(edit, replace(round_, games=games, byes=byes))
    # The other boards stay on purpose, so how a fresh pairing would differ is beside the point.
    before = edit.section.tournament.before(edit.section.published)
    edit.warnings += rounds.verdict(before, repaired, only_breaches=True)
    return edit.done("amend", summary)


def _pair_among(section: Section, free: set[int]) -> Round:
    """By the rules if they allow it, else down the list; the verdict then names the breach."""
    number = section.published
    then = section.tournament.before(number)
    order = [id for id in then.competitors if id in free]
    if len(order) >= 2:
        others = {id: Result.ABSENT for id in then.competitors if id not in free}
        try:
            return then.as_paired(pair(replace(then, booked={number: others})).round)
        except NoLegalPairing:
            pass
    bye = {order.pop(): Result.PAIRING_BYE} if len(order) % 2 else {}
    return Round(tuple(map(Game, order[::2], order[1::2])), bye)


def _fill_gaps(
    old: Sequence[Game], boards: list[Game | None], new: Sequence[Game]
) -> tuple[Game, ...]:
    """New games take the vacated boards, then further ones. A board left empty is taken by the
    last game, which stays at its table: no other board changes its number.
    """
    waiting = list(new)
    used = {game.table or board for board, game in enumerate(old, 1)}
    for index, game in enumerate(boards):
        if game is None and waiting:
            boards[index] = waiting.pop(0)._replace(table=old[index].table)
    spare = (table for table in count(1) if table not in used)
    boards += [game._replace(table=next(spare)) for game in waiting]
    while None in boards:
        last = boards.pop()
        if last is not None:
            boards[boards.index(None)] = last._replace(table=last.table or len(boards) + 1)
    return tuple(game for game in boards if game)


def _finish(edit: Edit, round_: Round, summary: Message) -> Change:
    section = edit.section
    if section.draft:
        rounds.keep_draft(edit, _reworked(section, section.draft, with_fixed_tables(edit, round_)))
        edit.notices += verdict(edit.section)
        return edit.done("draft", summary)
    round_ = _amend(edit, round_)
    edit.warnings += rounds.verdict(edit.section.tournament.before(section.published), round_)
    return edit.done("amend", summary)


def _reworked(section: Section, old: Draft, round_: Round) -> Draft:
    """The draft with this round. Its changed boards are kept when the rest is paired again."""
    former = {game.players for game in old.round.games}
    boards = [game.players for game in round_.games if game.players not in former]
    new: list[ForcedPair] = [*boards]
    if round_.pairing_bye not in (None, old.round.pairing_bye):
        new.append((round_.pairing_bye or 0, None))
    forced = [both for both in old.forced if _apart(both, new)]
    coloured = [both for both in old.coloured if _apart(both, new)]
    free = section.format.swiss or section.tournament.switched_on("by-hand")
    imposed = new if free else []  # a schedule gives the same pairs anyway
    return Draft(round_, (*forced, *imposed), coloured=(*coloured, *boards))


def _apart(both: ForcedPair, others: Sequence[ForcedPair]) -> bool:
    """Whether a pair shares neither a player nor the bye with any of the others."""
    return {*both}.isdisjoint(player for other in others for player in other)


def _amend(edit: Edit, round_: Round) -> Round:
    """Put it in the place of the last published round, and return it with its tables."""
    round_ = with_fixed_tables(edit, round_)
    edit.put_round(edit.section.published, round_)
    line_ups.give_usual(edit, edit.section.published)
    edit.warn("action.published_changed")
    return round_


def _require_swiss(section: Section) -> None:
    if not section.format.swiss:
        raise InputError(Message("action.swiss_only"))


def _require_distinct(section: Section, players: Sequence[int]) -> None:
    if not players:
        raise InputError(Message("action.nobody_named"))
    for index, player in enumerate(players):
        if section.competitor(player).id in players[:index]:
            raise InputError(Message("action.named_twice", player=section.competitor(player)))


def _require_unplayed(section: Section, number: int, player: int) -> None:
    if player in begun(section, number):
        raise InputError(Message("action.game_played", player=section.competitor(player)))


def _not_in_round(section: Section, player: int, number: int) -> InputError:
    return InputError(
        Message("action.not_in_round", player=section.competitor(player), round=number)
    )
