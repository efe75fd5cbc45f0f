"""How each round of a saved section came about, for its explanations."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import lru_cache
from threading import Lock

from abbina.event.saved import Draft, Step
from abbina.event.state import Event, Section, as_played
from abbina.explanation.account import RoundAccount, RoundHistory, RoundRepair
from abbina.explanation.record import as_compared, as_implied
from abbina.messages import Message
from abbina.model import Tournament
from abbina.model.matches import first_round
from abbina.pairing import pair, system_of
from abbina.pairing.comparison import as_if

_ROUNDS_KEPT = 8
_studied: list[tuple[RoundHistory, RoundAccount]] = []  # the latest asked about comes last
_looking = Lock()
_set_aside: dict[str, tuple[RoundHistory, RoundAccount]] = {}


@lru_cache(maxsize=2)  # a section never changes
def reasons_of(section: Section, number: int) -> RoundAccount:
    """The explanations of a published round or, for the next one, of its draft."""
    return account_of(history_of(section, number))


def changed_since(section: Section, then: Tournament) -> list[Message]:
    """Why the points or the numbers from which a round was paired aren't today's."""
    today, notes = section.tournament.competitors, []
    if corrected := [today[id] for id in _corrected(then, section.tournament)]:
        notes.append(Message("action.since.points", players=corrected[:6]))
    elif _floats_recounted(section, then.next_round):
        notes.append(Message("action.since.floats"))
    if any(one.number != today.get(id, one).number for id, one in then.competitors.items()):
        notes.append(Message("action.since.numbers"))
    return notes


def _corrected(then: Tournament, now: Tournament) -> list[int]:
    points = now.ledger.scores(len(then.rounds))
    return [id for id, had in then.ledger.scores().items() if points.get(id, had) != had]


@lru_cache(maxsize=2)
def _floats_recounted(section: Section, number: int) -> bool:
    """Floats come from the corrected scores, and the rules look two rounds back for them."""
    now, earlier = section.tournament, range(max(number - 2, 2), number)
    return now.format.swiss and any(_corrected(section.as_paired(n), now) for n in earlier)


def history_under(history: RoundHistory, system: str) -> RoundHistory:
    """The round that a system would have made in its place."""
    before, recorded, *_ = history
    supposed = as_if(as_compared(before, recorded), system_of(before, system))
    return RoundHistory(supposed, pair(supposed).round)


@contextmanager
def own_account(history: RoundHistory) -> Iterator[RoundAccount]:
    """An account that nobody else uses meanwhile, so its work waits for none and may be stopped.

    Unless it is stopped, it is kept for the next question.
    """
    kept = _set_aside.pop("last", None)
    account = kept[1] if kept and kept[0] == history else RoundAccount(history)
    yield account
    _set_aside["last"] = history, account


def account_of(history: RoundHistory) -> RoundAccount:
    """The one account of a round. Results that come in later don't make it start afresh."""
    with _looking:
        found = next((kept for kept in _studied if kept[0] == history), None)
        found = found or (history, RoundAccount(history))
        _studied[:] = [*(kept for kept in _studied if kept is not found), found][-_ROUNDS_KEPT:]
        return found[1]


@lru_cache(maxsize=2)
def history_of(section: Section, number: int) -> RoundHistory:
    draft, now = section.draft, section.tournament
    if draft and not draft.outdated and number == draft.number:
        return RoundHistory(
            now, as_played(now, draft.round), draft.forced if draft.by_hand else None
        )
    section.round(number)  # refuses one that isn't published
    then = as_implied(section.as_paired(number), now)
    # A name may have been corrected since.
    named = (replace(p, name=now.by_id.get(p.id, p).name) for p in then.players)
    teams = (replace(t, name=now.teams_by_id.get(t.id, t).name) for t in then.teams)
    versions = [(step, as_played(now, round_)) for step, round_ in section.versions(number)]
    draft = _draft_published_by(section, versions[0][0]) if versions else None
    return RoundHistory(
        replace(then, players=tuple(named), teams=tuple(teams)),
        as_played(now, section.posted(number)),
        draft.forced if draft and draft.by_hand else None,
        tuple(RoundRepair(step.summary.message, round_) for step, round_ in versions[1:]),
        system_known=not now.format.knockout or number >= first_round(now),
    )


def _draft_published_by(section: Section, step: Step) -> Draft | None:
    if step.kind != "publish" or not step.warnings:  # a round made by hand is irregular
        return None
    earlier = Event([done for done in section.event.done if done.id < step.id])
    return earlier.section(section.id).draft
