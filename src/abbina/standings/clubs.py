"""Clubs or schools ranked by their best players in an individual event."""

import re
from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from abbina.model import Player
from abbina.model.names import words
from abbina.standings.codes import KNOCKOUT, Tiebreak
from abbina.standings.divisions import divide, field_of
from abbina.standings.groups import players_of, took_part
from abbina.standings.membership import plain_name
from abbina.standings.ranking import Standings

Score = tuple[Fraction, ...]  # the points, and then each tie-break
# The words that one parent writes and the next leaves out.
_OPTIONAL = re.compile(
    "asd?|ssd|aps|associazione|sportiva|dilettantistica|circolo|club|cs|scacchi(stic[oa])?|chess"
    "|ic|ist|istituto|comprensivo|statale|scuola|school|di"
)


class Club(NamedTuple):
    rank: int
    name: str
    score: Score
    counted: Sequence[tuple[Player, Fraction]]  # with their points, the best first
    entered: int


class ClubStandings(NamedTuple):
    clubs: Sequence[Club]
    tiebreaks: Sequence[Tiebreak]
    without: Sequence[Player]  # the data gives them no club


def rank_clubs(sections: Sequence[Standings], best: int, by: str = "club") -> ClubStandings:
    """By the sum of the best players' points, and then of the same players' tie-breaks.

    A club with fewer players stays in, with what they scored.
    """
    tiebreaks = [
        tiebreak
        for tiebreak in dict.fromkeys(sections[0].order)
        if _adds_up(tiebreak) and all(_has_values(standings, tiebreak) for standings in sections)
    ]
    field = field_of(by)
    members: dict[str, list[tuple[Player, Score]]] = defaultdict(list)
    for standings in sections:
        columns = [standings.order.index(tiebreak) for tiebreak in tiebreaks]
        for row, player in zip(standings.rows, players_of(standings), strict=True):
            if took_part(standings, player.id):
                score = standings.points(player.id), *(row.values[c] or Fraction() for c in columns)
                members[plain_name(getattr(player, field), field)].append((player, score))
    without = [player for player, _ in members.pop("", ())]
    everyone = (player for own in members.values() for player, _ in own)
    clubs = [_club(g.key, members[plain_name(g.key, field)], best) for g in divide([by], everyone)]
    clubs.sort(key=lambda club: club.score, reverse=True)
    places: dict[Score, int] = {}
    ranked = [c._replace(rank=places.setdefault(c.score, n)) for n, c in enumerate(clubs, 1)]
    return ClubStandings(ranked, tiebreaks, without)


def look_alikes(clubs: Sequence[Club]) -> list[list[str]]:
    """The names that may be one club's, such as "IC Galateo" and "Scuola Galateo"."""
    found = defaultdict(list)
    for club in clubs:
        own = words(club.name)
        joined = re.sub(r"(?<=\b\w) (?=\w\b)", "", " ".join(own)).split()  # "i c" is "ic"
        found[frozenset(w for w in joined if not _OPTIONAL.fullmatch(w))].append(club.name)
    return [names for telling, names in found.items() if telling and len(names) > 1]


def _club(name: str, members: Sequence[tuple[Player, Score]], best: int) -> Club:
    counted = sorted(members, key=lambda member: member[1], reverse=True)[:best]
    columns = zip(*(score for _, score in counted), strict=True)
    total = tuple(sum(column, Fraction()) for column in columns)
    return Club(0, name, total, [(player, score[0]) for player, score in counted], len(members))


def _has_values(standings: Standings, tiebreak: Tiebreak) -> bool:
    """Not so one that goes by ratings, where there are none."""
    if tiebreak not in standings.order:
        return False
    return any(row.values[standings.order.index(tiebreak)] is not None for row in standings.rows)


def _adds_up(tiebreak: Tiebreak) -> bool:
    """A place among tied players, or a number of which less is better, makes no sum."""
    apart = tiebreak.name in ("PTS", "TPN", KNOCKOUT)
    return not (apart or tiebreak.is_placing or tiebreak.lower_first)
