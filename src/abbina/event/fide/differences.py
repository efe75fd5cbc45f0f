"""What differs between two versions of a published round: games, team matches and byes."""

from collections.abc import Iterator
from dataclasses import replace

from abbina.event.state import Section
from abbina.model import Game, Round
from abbina.model.teams import MatchScore


def between(was: Round, now: Round) -> Iterator[tuple[Game, Game]]:
    """Each game that has another result or other colours, as it was and as it is."""
    former: dict[frozenset[int], list[Game]] = {}
    for game in was.games:  # the same two may meet twice in a round
        former.setdefault(frozenset(game.players), []).append(game)
    for game in now.games:
        before = (former.get(frozenset(game.players)) or [game]).pop(0)
        if (before.players, before.results) != (game.players, game.results):
            yield before, game


def games(old: Section, new: Section, number: int) -> Iterator[tuple[Game, Game]]:
    """The changed games, but for those of a team match that has changed as a whole."""
    apart = {id for _, now in matches(old, new, number) for up in now.match.line_ups for id in up}
    round_ = new.round(number)
    kept = tuple(game for game in round_.games if game.white not in apart)
    return between(old.round(number), replace(round_, games=kept))


def matches(old: Section, new: Section, number: int) -> Iterator[tuple[MatchScore, MatchScore]]:
    """Each team match with other colours or line-ups, or another forfeit or bare score."""
    if not (old.format.teams and new.format.teams):
        return
    was, now = (one.tournament.contest.scores[number - 1] for one in (old, new))
    former = {frozenset(score.match.teams): score for score in was}
    for score in now:
        before = former.get(frozenset(score.match.teams), score)
        if before.match._replace(table=score.match.table) != score.match:
            yield before, score


def counts_otherwise(was: MatchScore, now: MatchScore) -> bool:
    """Whether pairings and standings see the change. They don't see who sat at a board."""
    first, second = ((one.match.teams, one.results, one.game_points) for one in (was, now))
    return first != second


def byes(old: Section, new: Section, number: int) -> list[int]:
    """Those whose absence is now worth something else, if any pairing has rested on it."""
    was, now = (one.tournament.pairings[number - 1] for one in (old, new))
    differing = (p for p in sorted({*was.byes, *now.byes}) if was.entry(p) != now.entry(p))
    later = old.tournament.pairings[number:]
    return [p for p in differing if any(round_.was_paired(p) for round_ in later)]
