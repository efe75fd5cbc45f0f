"""A knockout's matches. Each `Round` holds one game of every open match, and states its terms.

Only where a file from another program states nothing are they guessed from the games.
"""

from typing import NamedTuple

from abbina.model.match_notes import MatchNotes, MatchTerms
from abbina.model.rounds import DRAWS, WINS, Game, Result
from abbina.model.tournament import Tournament

_HALF_POINTS = dict.fromkeys((*WINS, Result.FORFEIT_WIN), 2) | dict.fromkeys(DRAWS, 1)


class Leg(NamedTuple):
    """One game of a match."""

    round: int  # the number of the `Round` that holds it
    game: Game
    terms: MatchTerms | None = None  # None where the file doesn't state them


class Match(NamedTuple):
    round: int  # of the knockout, from 1
    players: tuple[int, int]  # White in the first game comes first
    legs: tuple[Leg, ...]
    winner: int | None = None  # None while it is open, or if both players are out
    decided: bool = False
    third_place: bool = False

    @property
    def rounds(self) -> list[int]:
        """The numbers of the `Round`s that hold its games."""
        return [leg.round for leg in self.legs]

    @property
    def lead(self) -> int:
        """By how many half-points the first player is ahead."""
        first, second = (
            sum(_HALF_POINTS.get(leg.game.result_of(player), 0) for leg in self.legs)
            for player in self.players
        )
        return first - second

    def won_by(self, winner: int | None) -> "Match":
        return self._replace(winner=winner, decided=True)


def read_matches(tournament: Tournament) -> list[Match]:
    """The matches in order of play. Whoever plays on has won, whatever the games say."""
    matches = _grouped(tournament)
    latest = {player: match.round for match in matches for player in match.players}
    last_round = max(latest.values(), default=0)
    ended = [len(match.legs) for match in matches if match.round < last_round]
    usual_length = min(ended) if ended else match_length(tournament)
    losers: set[int] = set()
    for index, match in enumerate(matches):
        last = match.legs[-1]
        playing_on = [player for player in match.players if latest[player] > match.round]
        if len(playing_on) == 1:
            match = match.won_by(playing_on[0])
        elif all(leg.game.finished for leg in match.legs):
            over = match.round < last_round or last.round < len(tournament.rounds)
            at_an_end = over or last.round == tournament.planned_rounds
            terms = last.terms or _guessed_terms(match, usual_length, at_an_end=at_an_end)
            match = _by_its_games(match, terms, over=over)
        matches[index] = match._replace(third_place=losers.issuperset(match.players))
        losers.update(p for p in match.players if match.decided and p != match.winner)
    return matches


def _by_its_games(match: Match, terms: MatchTerms, *, over: bool) -> Match:
    """The match with its outcome, if it has one. It is `over` if the event has gone on."""
    last, lead = match.legs[-1].game, match.lead
    if terms.conceded and not last.played:
        present = (p for p in last.players if last.result_of(p) is Result.FORFEIT_WIN)
        return match.won_by(next(present, None))
    if lead and (over or abs(lead) > 2 * terms.left):
        return match.won_by(match.players[lead < 0])
    if terms.armageddon and not lead and last.white_result in DRAWS:
        return match.won_by(last.black)
    nobody_came = last.results == (Result.FORFEIT_LOSS, Result.FORFEIT_LOSS)
    return match.won_by(None) if nobody_came and not terms.left else match


def _guessed_terms(match: Match, usual_length: int, *, at_an_end: bool) -> MatchTerms:
    if at_an_end:
        return MatchTerms(0, armageddon=len(match.legs) % 2 == 1)
    return MatchTerms(max(usual_length - len(match.legs), 0))


def match_length(tournament: Tournament) -> int:
    """The games of a match before any tie-break: as stated, as the games show, or two.

    Where the number of rounds leaves no room for two games in every match, it is one.
    """
    if tournament.options.get("stages"):
        opening = tournament.option("stages").partition(",")[0]
        return int(opening) if opening.isdigit() else 1
    if first_round(tournament) > 1:
        return 2
    for match in _grouped(tournament):
        first, *others = match.legs
        if first.terms:
            return 2 if first.terms.left else 1
        if first.game.played and not others and first.round < len(tournament.rounds):
            return 1
        if first.game.played and others and match._replace(legs=(first,)).lead:
            return 2
    needed = 2 * bracket_rounds(len(tournament.players))
    return 1 if (tournament.planned_rounds or needed) < needed else 2


def bracket_rounds(players: int) -> int:
    return max(players - 1, 0).bit_length()


def first_round(tournament: Tournament) -> int:
    """The number of the `Round` with which the knockout begins."""
    rounds = enumerate(tournament.rounds, 1)
    return next((number for number, round_ in rounds if MatchNotes.of(round_).starts), 1)


def _grouped(tournament: Tournament) -> list[Match]:
    """The matches, undecided. Unless stated, a knockout round ends when an opponent changes."""
    matches: list[Match] = []
    current: dict[int, int] = {}  # the index of each player's latest match
    knockout_round, start = 1, first_round(tournament)
    for number, round_ in enumerate(tournament.rounds[start - 1 :], start):
        notes, opening = MatchNotes.of(round_), []
        for board, game in enumerate(round_.games):
            leg = Leg(number, game, notes.boards[board] if notes.boards else None)
            index = current.get(game.white)
            if index is not None and index == current.get(game.black):
                matches[index] = matches[index]._replace(legs=(*matches[index].legs, leg))
            else:
                opening.append(leg)
        earlier = (matches[current[p]] for leg in opening for p in leg.game.players if p in current)
        moved_on = any(match.round == knockout_round for match in earlier)
        knockout_round = notes.round or knockout_round + moved_on
        for leg in opening:
            current |= dict.fromkeys(leg.game.players, len(matches))
            matches.append(Match(knockout_round, leg.game.players, (leg,)))
    return matches
