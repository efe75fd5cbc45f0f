"""Whether a legal round exists and, if none does, who can't be paired and what is in their way."""

from abbina.errors import NoLegalPairing
from abbina.matching.maximum import Edges, Matching
from abbina.messages import AboutTeams, Message, first_few
from abbina.pairing.field import PairingField
from abbina.pairing.places import (
    ANYONE,
    NOBODY,
    Places,
    all_but,
    has,
    how_many,
    members,
    minus,
    players_of,
    set_of,
    span,
    without,
)

_NAMES_SHOWN = 12


def some_round(field: PairingField, edges: Edges) -> Matching:
    """Some legal round, to be kept up as the proof that the rest can still be paired."""
    matching = Matching(edges, span(0, len(edges)))
    require_legal(field, matching)
    return matching


def require_legal(field: PairingField, matching: Matching) -> None:
    if not matching.perfect:
        why, teams = _why_unpairable(field, matching), field.tournament.format.teams
        raise NoLegalPairing(AboutTeams(why.code, **why.fields) if teams else why)


def _why_unpairable(field: PairingField, matching: Matching) -> Message:
    """The cause, read from the barrier of a maximum matching that isn't perfect."""
    stuck, open_to_them, odd_sets = matching.barrier
    if field.bye is not None and not matching.edges[field.bye]:
        return Message("pairing.deadlock", round=field.number, cause=Message("pairing.no_bye"))
    alone = set_of(p for p in members(stuck & field.everyone) if not matching.edges[p])
    if alone:
        stuck = alone
        cause = Message("pairing.no_opponent", count=how_many(alone), players=_names(field, alone))
    else:
        # If a set can't be paired within itself, naming the smaller ones is enough to show it.
        if not open_to_them and len(odd_sets) > 1:
            stuck = min(odd_sets.values(), key=how_many)
        players, others = _names(field, stuck), _names(field, open_to_them)
        code = "pairing.too_few_opponents" if open_to_them else "pairing.closed_group"
        cause = Message(code, players=players, opponents=others)
    bars = _bars(field, matching, stuck & field.everyone)
    return Message(
        "pairing.deadlock",
        round=field.number,
        cause=Message("pairing.because", cause=cause, bars=bars),
    )


def _names(field: PairingField, places: Places) -> list[object]:
    players = [field.cards[p].player for p in members(places & field.everyone)]
    names = first_few(players, _NAMES_SHOWN, "pairing.others")
    return names + ([Message("pairing.the_bye")] if minus(places, field.everyone) else [])


def _bars(field: PairingField, matching: Matching, stuck: Places) -> list[Message]:
    """The rules that keep these players from other opponents."""
    found: dict[str, None] = {}
    forbidden = field.forbidden()
    forced = players_of(field.forced)
    for place in members(stuck):
        card = field.cards[place]
        barred = without(minus(matching.alive, matching.edges[place]), place)
        for name, kept_apart in (
            ("met", set_of(field.places[p] for p in card.opponents if p in field.places)),
            ("forbidden", forbidden.get(place, NOBODY)),
            ("forced", ANYONE if has(forced, place) else forced),
            ("bye", all_but(field.everyone)),
            ("colour", ANYONE),
        ):
            if barred & kept_apart:
                found[name] = None
            barred = minus(barred, kept_apart)
    return [Message(f"pairing.bar.{name}") for name in found]
