"""The tie-breaks that only teams have (12 and 13). The others take a match for a game."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from abbina.model import Result, Tournament
from abbina.model.rounds import AT_THE_BOARD, FORFEITS
from abbina.rating.elo import rounded
from abbina.standings import encounter
from abbina.standings.buchholz import buchholz
from abbina.standings.codes import BOARD_STEPS, Tiebreak
from abbina.standings.sheet import Measure, Sheet, Tally

Boards = Sequence[Fraction]  # points, from board 1 down


class TeamSheet(Sheet):
    """The sheet of the primary score. `others` has that of each score, by "MP" and "GP"."""

    event: Tournament  # with only the rounds that count

    @property
    def secondary(self) -> Sheet:
        return self.others[self.event.contest.rules.secondary]

    @cached_property
    def boards(self) -> Mapping[int, Sequence[Boards]]:
        """What each team scored on each board, round by round. A bare match score has no boards."""
        contest, worth = self.event.contest, self.event.scoring.points
        played = {
            (turn, team): [board.points[side] for board in score.boards]
            for turn, scores in enumerate(contest.scores)
            for score in scores
            for side, team in enumerate(score.match.teams)
            if not score.pending
            and not score.match.score
            and sum(board.points[side] for board in score.boards) == score.game_points[side]
        }

        def of_round(team: int, turn: int, result: Result) -> Boards:
            if result in AT_THE_BOARD or (result in FORFEITS and played.get((turn, team))):
                return played.get((turn, team), ())
            # Article 12: forfeits are results, and the pairing bye is a win on every board.
            return [worth(Result.WIN if result is Result.PAIRING_BYE else result)] * count

        count = contest.rules.boards
        return {
            team: [of_round(team, turn, entry.result) for turn, entry in enumerate(card)]
            for team, card in self.cards.items()
        }

    def board_totals(self, team: int, turns: Sequence[int] | None = None) -> Boards:
        """The sum for each board, over those rounds or over them all."""
        rounds = self.boards[team] if turns is None else [self.boards[team][t] for t in turns]
        zeros = [Fraction(0)] * self.event.format.boards
        return [sum(board, Fraction(0)) for board in zip(zeros, *filter(None, rounds), strict=True)]

    def level_on_game_points(self, group: Sequence[int]) -> bool:
        return len({self.others["GP"].scores[team] for team in group}) == 1

    def divisor(self, tiebreak: Tiebreak) -> int:
        """SSSC's k (13.4), for the rounds so far as in FIDE's checker. It is 1 at the least."""
        most = self.points(self.win) * self.rounds
        in_a_match = self.secondary.points(self.secondary.win) or 1
        return tiebreak.divisor or max(most // in_a_match, 1)


def weighted(boards: Boards) -> Fraction:
    return sum((number * points for number, points in enumerate(boards, 1)), Fraction(0))


def board_count(sheet: TeamSheet, _: Tiebreak) -> Measure:
    """12.1"""
    unit = 2 * sheet.others["GP"].unit * sheet.event.format.boards  # a game's points divide it
    tallies = {}
    for team, rounds in sheet.boards.items():
        amounts = [int(weighted(boards) * unit) for boards in rounds]
        tallies[team] = Tally(sum(amounts), amounts)
    return Measure(tallies, unit)


def scores_and_schedule(sheet: TeamSheet, tiebreak: Tiebreak) -> Measure:
    """13.4, to two decimals as FIDE's checker has it. The amounts are those of the Buchholz."""
    other, k = sheet.secondary, sheet.divisor(tiebreak)
    tallies = {}
    for team, tally in buchholz(sheet, tiebreak).tallies.items():
        exact = other.points(other.scores[team]) + sheet.points(tally.value or 0) / k
        tallies[team] = Tally(rounded(100 * exact.numerator, exact.denominator), tally.amounts)
    return Measure(tallies, 100, sheet.unit)


class BoardStep(NamedTuple):
    """One of article 12's comparisons, applied to one group."""

    name: str
    figures: Mapping[int, Sequence[Fraction]]  # each team's, in the order in which they count
    parts: Sequence[Sequence[int]]  # the group as it comes out, best first


def by_boards(name: str, totals: Mapping[int, Boards]) -> BoardStep:
    def figures_of(boards: Boards) -> tuple[Fraction, ...]:
        if name == "BC":
            return (weighted(boards),)
        return tuple(boards) if name == "TBR" else tuple(accumulate(boards[:-1]))[::-1]

    figures = {team: figures_of(boards) for team, boards in totals.items()}
    parts: dict[Boards, list[int]] = {}
    for team in sorted(figures, key=figures.__getitem__, reverse=name != "BC"):
        parts.setdefault(figures[team], []).append(team)
    return BoardStep(name, figures, list(parts.values()))


class ScoreStep(NamedTuple):
    """Article 6, applied to one group in one score."""

    score: str
    encounter: encounter.Encounter

    @property
    def parts(self) -> Sequence[Sequence[int]]:
        return self.encounter.parts


def steps(
    sheet: TeamSheet, tiebreak: Tiebreak, group: Sequence[int]
) -> Iterator[ScoreStep | BoardStep]:
    """The comparisons by which TBR, BBE or an extended direct encounter orders a tied group."""
    if tiebreak.name in ("TBR", "BBE"):
        yield by_boards(tiebreak.name, {team: sheet.board_totals(team) for team in group})
        return
    rules, waiting = sheet.event.contest.rules, [group]
    while waiting:
        tied = waiting.pop()
        for score in (rules.primary, rules.secondary):  # 13.3.1
            made = list(encounter.encounters(sheet.others[score], tiebreak, tied))
            yield from (ScoreStep(score, each) for each in made)
            if len(made[0].parts) > 1:  # 13.3.3: those who are left level start again
                waiting += [each.parts[0] for each in made if len(each.parts) == 1]
                break
        else:
            if len(tied) == 2:
                yield from _between_two(sheet, tiebreak, *tied)


def _between_two(sheet: TeamSheet, tiebreak: Tiebreak, one: int, other: int) -> Iterator[BoardStep]:
    """13.3.2. Only their own matches count, as in the exercises of FIDE's Technical Commission."""
    met = [
        turn
        for turn, entry in enumerate(sheet.cards[one])
        if entry.opponent == other and encounter.counts(sheet, tiebreak, entry)
    ]
    for name in BOARD_STEPS[tiebreak.name] if met else ():
        step = by_boards(name, {team: sheet.board_totals(team, met) for team in (one, other)})
        yield step
        if len(step.parts) > 1:
            return


def places(sheet: TeamSheet, tiebreak: Tiebreak, group: Sequence[int]) -> dict[int, int]:
    made = steps(sheet, tiebreak, group) if len(group) > 1 else ()
    return encounter.places_after(group, (step.parts for step in made))
