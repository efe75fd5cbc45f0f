"""The course of a round: who is in it, its draft, and its publication."""

import random
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from abbina.errors import InputError
from abbina.event import defaults, line_ups, numbering, play_off, saved
from abbina.event.board_effects import players_of
from abbina.event.change import Change, Edit
from abbina.event.progress import begun, overview
from abbina.event.saved import Draft
from abbina.event.settings import advise_on_rounds
from abbina.event.state import Section, as_played
from abbina.messages import Message
from abbina.model import Round, Tournament, chess960
from abbina.model.match_notes import MatchNotes
from abbina.model.rounds import REQUESTED_BYES
from abbina.pairing import pair, system_of
from abbina.pairing.systems import ForcedPair
from abbina.reports.pairings import position_name

if TYPE_CHECKING:
    from abbina.explanation import Verdict

_LISTED = 6
_vetted: dict[str, tuple[tuple[Tournament, Round], "Verdict"]] = {}


def draft(section: Section, forced: Sequence[ForcedPair] | None = None) -> Change:
    """Pair the next round for the arbiter's eyes only.

    A draft that is still current stays as it is, and an outdated one keeps the boards that were
    made by hand. To start afresh, give `forced=()`.
    """
    edit, old = Edit.of(section), section.draft
    coloured = old.coloured if old and forced != () else ()
    if forced is None and old and old.outdated:
        forced = pairs_still_in(section)
        if old.by_hand:
            edit.advise("action.draft_redone")
    if forced is not None or old is None:
        round_ = _paired(edit, forced or ())
        games = tuple(g.turned() if g.players[::-1] in coloured else g for g in round_.games)
        coloured = tuple(game.players for game in games if game.players in coloured)
        made = Draft(replace(round_, games=games), tuple(forced or ()), coloured=coloured)
        keep_draft(edit, made)
    return edit.done("draft", Message("action.did.draft", round=section.published + 1))


def pairs_still_in(section: Section) -> list[ForcedPair]:
    """The draft's pairs made by hand whose players are still to be paired."""
    playing = {None, *(player.id for player in overview(section).playing)}
    return [both for both in section.draft.forced if playing >= {*both}] if section.draft else []


def discard_draft(section: Section) -> Change:
    edit = Edit.of(section)
    edit.put(saved.DRAFT, None, said=True)
    return edit.done("discard", Message("action.did.discard", round=section.published + 1))


def publish(section: Section, round_number: int) -> Change:
    """Publish that round's draft or, without one, pair and publish at once.

    A round that is published already stays as it is, so a double click pairs once.
    """
    edit, ready = Edit.of(section), section.draft
    summary = Message("action.did.publish", round=round_number)
    if 1 <= round_number <= section.published:
        edit.advise("action.published_already", round=round_number)
        return edit.done("publish", summary)
    if round_number != section.published + 1:
        raise InputError(Message("action.not_next", round=round_number, next=section.published + 1))
    if ready and ready.outdated and ready.by_hand:
        raise InputError(Message("action.draft_outdated"))
    if ready and ready.outdated:
        edit.advise("action.draft_replaced")
    round_ = ready.round if ready and not ready.outdated else _paired(edit, ())
    if section.tournament.switched_on("by-hand"):  # only a breach is irregular there
        edit.warnings += verdict(section.tournament, round_)
    elif ready and ready.by_hand:
        edit.warn("action.by_hand")
        edit.warnings += verdict(section.tournament, round_)
    play_off.lapse(edit)
    edit.put_round(round_number, round_, said=True)
    line_ups.give_usual(edit, round_number)
    if section.tournament.switched_on("chess960"):
        _draw_position(edit, round_number)
    edit.put(saved.DRAFT, None, said=True)
    if round_number == 1:
        defaults.save_for_play(edit, section.id)
    if boards := MatchNotes.of(round_).armageddons:
        edit.advise("action.armageddon", count=len(boards), boards=sorted(boards))
    edit.relies_on.append(saved.DRAFT)
    edit.keep_copy = True
    return edit.done("publish", summary)


def unpublish(section: Section) -> Change:
    """Take back the last round, so that it can be paired again. A played round never is."""
    edit, number = Edit.of(section), section.published
    round_ = section.pairing(number)
    if begun(section, number):
        raise InputError(Message("action.round_played", round=number))
    edit.put_round(number, None, said=True)
    edit.put(saved.DRAFT, None)
    for player, bye in round_.byes.items():
        if bye in REQUESTED_BYES:
            edit.put(saved.BYE[number, player], bye)
    for player, record in section.entrants.items():
        if record.withdrawn_from == number + 1:
            edit.advise("action.leaves_later", player=section.competitor(player), round=number)
    if number == 1:
        defaults.save_for_play(edit, section.id)
        numbering.follow_ratings(edit, section)
    edit.warn("action.published_changed")
    return edit.done("unpublish", Message("action.did.unpublish", round=number))


def verdict(before: Tournament, round_: Round, *, only_breaches: bool = False) -> list[Message]:
    """The rules that a round made by hand breaks, or how else it departs from the engine's."""
    try:
        judged = vetted(before, round_)
    except InputError as error:  # such as imported games that fit no schedule
        return [Message("action.unchecked", reason=error.message)]

    said = [reason.message for reason in judged.reasons]
    if only_breaches:
        return [] if judged.legal else said
    if judged.missing:
        boards = [players_of(before, *board) for board in judged.missing[:_LISTED]]
        said.append(Message("action.engine_would", boards=boards, count=len(judged.missing)))
    return said


def vetted(before: Tournament, round_: Round) -> "Verdict":
    """The last answer is kept: a draft is judged when it is changed, shown and published."""
    from abbina.explanation import vet

    asked, last = (before, as_played(before, round_)), _vetted.get("last")
    if last is None or last[0] != asked:
        _vetted["last"] = last = asked, vet(*asked)
    return last[1]


def keep_draft(edit: Edit, draft: Draft) -> None:
    by_hand, number = bool(draft.forced or draft.coloured), edit.section.published + 1
    edit.put(saved.DRAFT, draft._replace(by_hand=by_hand, number=number), said=True)


def with_fixed_tables(edit: Edit, round_: Round) -> Round:
    """A game with a fixed table changes places with the one that would be played there."""
    section = edit.section
    tables = [game.table or board for board, game in enumerate(round_.games, 1)]
    claimed: set[int] = set()
    for index, game in enumerate(round_.games):
        for player in game.players:
            table = section.entrants[player].table
            if table is None or (table == tables[index] and table in claimed):
                continue
            if table in claimed or tables[index] in claimed:
                edit.advise("action.table_taken", player=section.competitor(player), table=table)
                continue
            if table in tables:
                tables[tables.index(table)] = tables[index]
            tables[index] = table
            claimed.add(table)
    games = [
        game._replace(table=None if table == board else table)
        for board, (game, table) in enumerate(zip(round_.games, tables, strict=True), 1)
    ]
    return replace(round_, games=tuple(games))


def _paired(edit: Edit, forced: Sequence[ForcedPair]) -> Round:
    if edit.section.format.swiss and "rounds" not in edit.section.settings:
        raise InputError(Message("action.rounds_unset"))
    if not edit.section.published:
        _draw_lots(edit)
        advise_on_rounds(edit)
    pairing = pair(edit.section.tournament, forced=forced)
    edit.notices += pairing.warnings
    seen = overview(edit.section)
    if seen.not_checked_in:
        late = seen.not_checked_in
        edit.advise("action.not_checked_in", count=len(late), players=late[:5])
    if seen.no_shows and edit.section.format.swiss:
        edit.advise("action.no_shows", count=len(seen.no_shows), players=seen.no_shows[:5])
    if seen.adjourned and edit.section.format.swiss:
        edit.advise("action.adjourned_as_draws", count=len(seen.adjourned))
    return with_fixed_tables(edit, edit.section.tournament.as_paired(pairing.round))


def _draw_lots(edit: Edit) -> None:
    """What hasn't been typed in before round 1 is drawn, once."""
    section = edit.section
    system = system_of(section.tournament)
    if system.by_lot and not section.get(saved.NUMBERING):
        drawn = numbering.draw(section)
        edit.include(drawn)
        edit.tell(drawn.summary, saved.NUMBERS)
    if not system.by_lot and "first-colour" not in section.settings:
        colour = random.SystemRandom().choice(("white", "black"))
        edit.put(saved.SETTING["first-colour"], colour)
        edit.tell(Message(f"action.drawn.{colour}"), saved.SETTING["first-colour"])


def _draw_position(edit: Edit, number: int) -> None:
    """Chess960: one position for the whole round, unless the arbiter has typed it in."""
    given, key = chess960.positions(edit.section.tournament), saved.SETTING["option-positions"]
    if len(given) < number:
        given += [chess960.CLASSICAL] * (number - 1 - len(given))  # the rounds of ordinary chess
        given.append(random.SystemRandom().randrange(chess960.POSITIONS))
        edit.put(key, ",".join(map(str, given)))
        edit.tell(Message("fide.position_drawn", position=position_name(given[-1])), key)
