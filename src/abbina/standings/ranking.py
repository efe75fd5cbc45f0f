"""Ranks a field: by the first item of the order, then each tied group by the next (4)."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from itertools import groupby
from math import inf
from typing import Any, NamedTuple

from abbina.errors import InputError
from abbina.messages import Message
from abbina.model import Entry, Player, Result, Team, Tournament
from abbina.model.matches import bracket_rounds, read_matches
from abbina.model.rounds import FORFEITS
from abbina.rating.periods import TiebreakRatings
from abbina.standings import (
    buchholz,
    encounter,
    knockout,
    last_resort,
    own_results,
    rating_based,
    teams,
)
from abbina.standings.cautions import cautions
from abbina.standings.codes import (
    EXTENDED_SB,
    KNOCKOUT,
    LOTS,
    OTHER,
    PLAY_OFF,
    RATING_BASED,
    TEAM_PLACINGS,
    TEAM_SCORES,
    Tiebreak,
    parse_order,
)
from abbina.standings.leavers import early_leavers
from abbina.standings.order import completed, fit_for, own_order
from abbina.standings.settings import Settings, settings_of
from abbina.standings.sheet import Measure, Sheet, Tally

# Tie-breaks that give each player a number.
_MEASURES: Mapping[str, Callable[[Any, Tiebreak], Measure]] = {
    "PTS": own_results.points,
    "WIN": own_results.wins,
    "WON": own_results.games_won,
    "BPG": own_results.games_with_black,
    "BWG": own_results.wins_with_black,
    "PS": own_results.progressive,
    "REP": own_results.rounds_elected,
    "STD": own_results.standard_points,
    "TPN": own_results.pairing_number,
    "KS": own_results.koya,
    "BH": buchholz.buchholz,
    "FB": buchholz.buchholz,
    "AOB": buchholz.average_buchholz,
    "SB": buchholz.sonneborn_berger,
    "ARO": rating_based.average_rating,
    "TPR": rating_based.performance,
    "PTP": rating_based.perfect_performance,
    "APRO": rating_based.average_performance,
    "APPO": rating_based.average_perfect_performance,
    "RTNG": rating_based.own_rating,
    KNOCKOUT: knockout.round_reached,
    OTHER: last_resort.typed_values,
    **dict.fromkeys(TEAM_SCORES, own_results.points),
    **dict.fromkeys(EXTENDED_SB, buchholz.sonneborn_berger),
    "SSSC": teams.scores_and_schedule,
    "BC": teams.board_count,
}
# Tie-breaks that give places within a tied group.
_PLACINGS: Mapping[str, Callable[[Any, Tiebreak, Sequence[int]], Mapping[int, int]]] = {
    "DE": encounter.places,
    PLAY_OFF: last_resort.play_off,
    LOTS: last_resort.lots,
    **dict.fromkeys(TEAM_PLACINGS, teams.places),
}
# With two games a round these count games, while the others take the match as the round.
_BY_GAME = ("WIN", "WON", "BPG", "BWG", *RATING_BASED)


class Standing(NamedTuple):
    player: Player | Team  # a team in a team event
    rank: int  # players still tied share the better one
    values: tuple[Fraction | None, ...]  # one for each item of the order; None if it has no value
    decided_by: int | None  # the index of the item that put the row above ahead of this one


@dataclass(frozen=True)
class Standings:
    """The rows in order of rank. `tournament` holds only the rounds that were counted."""

    tournament: Tournament
    order: tuple[Tiebreak, ...]
    rows: tuple[Standing, ...]
    unranked: tuple[Player | Team, ...]  # expelled, or gone before half of a round robin
    added: frozenset[int]  # the indexes of the items of `order` that nobody asked for
    unplayed_round: int | None  # a later round that is paired and has no result yet
    _sheet: Sheet = field(repr=False, compare=False)
    _measures: tuple[Measure, ...] = field(repr=False, compare=False)
    _problems: tuple[Message, ...] = field(repr=False, compare=False)

    @property
    def after(self) -> int:
        return len(self.tournament.rounds)

    @property
    def edition(self) -> int:
        return self._sheet.settings.edition

    @property
    def seed(self) -> str:
        """The seed of the draw of lots; empty if there is none."""
        return self._sheet.settings.lots

    @property
    def annulled(self) -> frozenset[int]:
        """The ids of those who left a round robin early, whose games count for nobody."""
        return self._sheet.annulled

    @cached_property
    def open_games(self) -> int:
        """How many games, or team matches, of the counted rounds have no final result."""
        event = self.tournament
        rounds = event.pairings if event.format.teams else event.rounds
        return sum(not game.finished for round_ in rounds for game in round_.games)

    @property
    def provisional(self) -> bool:
        return self.open_games > 0 or self.unplayed_round is not None

    @property
    def final(self) -> bool | None:
        """Whether the event is over. None if nothing says how many rounds it has."""
        if self.provisional or not self._sheet.complete:
            return False
        if self.tournament.format.knockout:
            return knockout.is_over(self._sheet)
        return True if self.tournament.total_rounds else None

    @cached_property
    def ranks(self) -> Mapping[int, int]:
        """Every player's rank, by id. The unranked share the place after the last."""
        last = dict.fromkeys((player.id for player in self.unranked), len(self.rows) + 1)
        return {row.player.id: row.rank for row in self.rows} | last

    @cached_property
    def warnings(self) -> tuple[Message, ...]:
        """Why an item of the order doesn't suit this event, or can't be used."""
        return (
            *self._problems,
            *cautions(self.tournament, self._sheet, self.order, self._measures),
        )

    @cached_property
    def stages(self) -> Mapping[int, Message]:
        """In a knockout, how far each player got."""
        return {player: stage.title for player, stage in knockout.stages(self._sheet).items()}

    def counted(self, player: int) -> Sequence[Entry]:
        """A player's rounds as they count in these standings."""
        return self._sheet.cards[player]

    def points(self, player: int) -> Fraction:
        """A player's score as it counts in these standings."""
        return self._sheet.points(self._sheet.scores[player])


def rank(
    tournament: Tournament, tiebreaks: str | Iterable[str] | None = None, after: int | None = None
) -> Standings:
    """The standings after a round: by default, the last one that has a result.

    The order is `tiebreaks`, else the tournament's own, else `default_order`. Points come first
    unless the order places them. Raises `InputError` for an unknown code or a round not yet paired.
    """
    paired = len(tournament.rounds)
    if after is not None and not 0 <= after <= paired:
        raise InputError(Message("standings.no_such_round", round=after, count=paired))
    latest = _last_round_with_a_result(tournament)
    unplayed_round = latest + 1 if after is None and latest < paired else None
    after = latest if after is None else after

    format, settings = tournament.apparent_format, settings_of(tournament)
    if after < latest:
        settings = settings._replace(play_off=())
    whole = replace(tournament, system=format.system)
    annul = format.round_robin and not settings.keep_leavers
    annulled = early_leavers(whole, after) if annul else frozenset()
    asked, problems = (
        own_order(whole) if tiebreaks is None else (fit_for(format, parse_order(tiebreaks)), [])
    )
    if format != tournament.format:
        problems.append(Message("standings.taken_for.round-robin"))
    order, added = completed(asked, format, settings)
    matches = read_matches(whole) if any(item.name == KNOCKOUT for item in order) else []
    if format.knockout and knockout.length_in_doubt(whole, matches):
        rounds = bracket_rounds(len(whole.players))
        problems.append(Message("standings.match_length_assumed", rounds=rounds))
    counted = replace(whole, rounds=whole.rounds[:after])
    sheet = _sheet_of(
        counted,
        settings,
        fixed_schedule=not format.swiss,
        complete=after >= (whole.total_rounds or paired),
        annulled=annulled,
        matches=matches,
        ratings=TiebreakRatings(whole)
        if whole.calendar.ratings and not format.by_matches
        else None,
    )

    everyone = tournament.competitors
    out = annulled | {id for id, player in everyone.items() if player.expelled}
    unranked = tuple(player for id, player in everyone.items() if id in out)
    measures, groups = sort_into_places(sheet, order, [id for id in everyone if id not in out])
    rows = _rows(everyone, measures, groups)
    return Standings(
        counted,
        order,
        rows,
        unranked,
        added,
        unplayed_round,
        sheet,
        measures,
        tuple(problems),
    )


def _sheet_of(event: Tournament, settings: Settings, **choices: Any) -> Sheet:
    if event.format.teams:
        contest, main = event.contest, teams.TeamSheet(event.ledger, settings, **choices)
        other = Sheet(contest.ledger_of(contest.rules.secondary), settings, **choices)
        scores = {contest.rules.primary: main, contest.rules.secondary: other, "MPvGP": other}
        main.event, main.others, other.others = event, scores, scores
        return main
    sheet = Sheet(event.ledger, settings, **choices)
    if event.format.by_matches:
        games = Sheet(event.game_by_game.ledger, settings, **choices)
        games.legs, sheet.others = event.format.games, dict.fromkeys(_BY_GAME, games)
    return sheet


def _last_round_with_a_result(tournament: Tournament) -> int:
    """A round robin may be paired to the end, with a leaver's forfeits entered in advance."""
    for number in range(len(tournament.rounds), 0, -1):
        round_ = tournament.pairings[number - 1]
        results = {game.white_result for game in round_.games}
        if round_.finished or not results <= FORFEITS | {Result.PENDING}:
            return number
    return 0


class TiedGroup(NamedTuple):
    players: list[int]
    decided_by: int | None


def sort_into_places(
    sheet: Sheet, order: Sequence[Tiebreak], players: list[int]
) -> tuple[tuple[Measure, ...], list[TiedGroup]]:
    """Each item's values, and the groups that the whole order leaves tied, best first."""
    groups = [TiedGroup(players, None)] if players else []
    measures = []
    for index, tiebreak in enumerate(order):
        measure = _measure(sheet.read_by(tiebreak), tiebreak, groups)
        measures.append(measure)
        keys = _sort_keys(measure, tiebreak)
        if isinstance(sheet, teams.TeamSheet) and tiebreak.name == "BC":  # 12.1
            unlike = (g.players for g in groups if not sheet.level_on_game_points(g.players))
            keys = {**keys, **{team: 0 for group in unlike for team in group}}
        groups = list(_split(groups, keys, index))
    return tuple(measures), groups


def _measure(sheet: Sheet, tiebreak: Tiebreak, groups: Sequence[TiedGroup]) -> Measure:
    name = tiebreak.name
    if tiebreak.is_placing:
        places = (_PLACINGS[name](sheet, tiebreak, group.players) for group in groups)
        return Measure({p: Tally(place) for group in places for p, place in group.items()})
    if rating_based.is_dropped(sheet, tiebreak):
        return Measure(dict.fromkeys(sheet.cards, Tally(None)))
    return _MEASURES[name](sheet, tiebreak)


def _sort_keys(measure: Measure, tiebreak: Tiebreak) -> Mapping[int, float]:
    """Lower is better, and no value is worst."""
    sign = 1 if tiebreak.lower_first else -1
    return {p: inf if t.value is None else sign * t.value for p, t in measure.tallies.items()}


def _split(
    groups: Sequence[TiedGroup], keys: Mapping[int, float], index: int
) -> Iterator[TiedGroup]:
    key = keys.__getitem__
    for group in groups:
        if len(group.players) == 1:
            yield group
            continue
        for part, (_, tied) in enumerate(groupby(sorted(group.players, key=key), key)):
            yield TiedGroup(list(tied), index if part else group.decided_by)


def _rows(
    by_id: Mapping[int, Player | Team], measures: Sequence[Measure], groups: Sequence[TiedGroup]
) -> tuple[Standing, ...]:
    players = [player for group in groups for player in group.players]
    columns = []
    for tallies, unit, _ in measures:
        values = [tallies[player].value for player in players]
        exact = {value: None if value is None else Fraction(value, unit) for value in set(values)}
        columns.append([exact[value] for value in values])
    values_of = dict(zip(players, zip(*columns, strict=True), strict=True))

    rows: list[Standing] = []
    for tied, decided_by in groups:
        place = len(rows) + 1
        for player in tied:
            rows.append(Standing(by_id[player], place, values_of[player], decided_by))
            decided_by = None
    return tuple(rows)
