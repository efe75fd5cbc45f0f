"""One section of an event. Rounds are numbered from 1 everywhere."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING

from abbina.model.calendar import Calendar
from abbina.model.format import ROUND_ROBIN, Format, format_of
from abbina.model.frozen import Frozen
from abbina.model.ledger import Ledger
from abbina.model.player import Player, Team
from abbina.model.rounds import REQUESTED_BYES, Colour, Entry, Game, Result, Round, TeamMatch
from abbina.model.scoring import Adjustment, Scoring

if TYPE_CHECKING:  # most events have no matches, and load none of their code
    from abbina.model.contest import Contest


@dataclass(frozen=True, eq=False, repr=False)
class Details(Frozen):
    """What the report says about the event. Dates are "YYYY/MM/DD", or text that is no date."""

    name: str = ""
    city: str = ""
    federation: str = ""
    start_date: str = ""
    end_date: str = ""
    round_dates: tuple[str, ...] = ()
    chief_arbiter: str = ""
    deputy_arbiters: tuple[str, ...] = ()
    time_control: str = ""  # free text
    time_control_code: str = ""  # as in TRF record 222: "5400+30"
    description: str = ""  # the type of event, free text
    seeding: str = ""  # as in TRF record 172: "FIDE", "FIDON", ...
    national_federation: str = ""  # whose national ids and ratings the players carry
    round_times: tuple[str, ...] = ()  # when each round starts: "15:00", or "" if unsaid

    @property
    def first_day(self) -> str | None:
        """The first date that the event names, which decides the edition of the rules."""
        dates = self.start_date, *self.round_dates, self.end_date
        return next(filter(re.compile("[0-9]{4}/[0-9]{2}/[0-9]{2}").fullmatch, dates), None)


@dataclass(frozen=True, eq=False, repr=False)
class Forbidden(Frozen):
    """No two of these players may meet in these rounds."""

    players: frozenset[int]
    first_round: int = 1
    last_round: int | None = None  # None: to the end

    def covers(self, round_number: int) -> bool:
        return self.first_round <= round_number <= (self.last_round or round_number)


@dataclass(frozen=True, eq=False, repr=False)
class VirtualPoints(Frozen):
    """Explicit acceleration: points that these players have for pairing only, in these rounds."""

    players: frozenset[int]
    points: Fraction
    first_round: int
    last_round: int


@dataclass(frozen=True, eq=False, repr=False)
class Tournament(Frozen):
    """Players in the order of their pairing numbers, the rounds paired so far, and the settings.

    `booked` maps a round not yet paired to those who sit it out: requested byes, absences, and a
    pairing bye given by hand. `options` holds, as text, the settings of `model/options.py`.
    `rated_as` holds the corrections that came too late for the standings (C.04.2, 4.3), by the
    round, White and Black of the game that they correct.

    In a team event the competitors are `teams`, in the order of their pairing numbers. `booked`,
    `forbidden`, `virtual_points` and `adjustments` then name teams, `adjustments` being game
    points and `match_adjustments` match points. `scoring` is always the scale of one game.
    """

    players: tuple[Player, ...] = ()
    rounds: tuple[Round, ...] = ()
    planned_rounds: int | None = None
    system: str | None = None  # a name in `abbina.pairing.SYSTEMS`; None if the file names none
    options: Mapping[str, str] = field(default_factory=dict)
    scoring: Scoring = field(default_factory=Scoring)
    initial_colour: Colour | None = None
    booked: Mapping[int, Mapping[int, Result]] = field(default_factory=dict)
    forbidden: tuple[Forbidden, ...] = ()
    baku: bool = False
    virtual_points: tuple[VirtualPoints, ...] = ()  # any of these overrides `baku`
    adjustments: tuple[Adjustment, ...] = ()
    tiebreaks: tuple[str, ...] = ()  # the whole ranking order, with "PTS" where it belongs
    details: Details = field(default_factory=Details)
    remarks: tuple[str, ...] = ()  # the arbiter's interventions, for the report
    other_records: tuple[str, ...] = ()  # lines of a report file that are only passed on
    said_swiss: bool = field(default=False, compare=False)  # by a file that names no `system`
    rated_as: Mapping[tuple[int, int, int], Game] = field(default_factory=dict, compare=False)
    teams: tuple[Team, ...] = ()
    match_adjustments: tuple[Adjustment, ...] = ()
    speed: str = field(default="", compare=False)  # as the arbiter says, for want of a time control
    calendar: Calendar = field(default_factory=Calendar, compare=False)

    @cached_property
    def by_id(self) -> Mapping[int, Player]:
        return {player.id: player for player in self.players}

    @cached_property
    def teams_by_id(self) -> Mapping[int, Team]:
        return {team.id: team for team in self.teams}

    @property
    def competitors(self) -> Mapping[int, Player | Team]:
        """Those who are paired and ranked, by id, in the order of their pairing numbers."""
        return self.teams_by_id if self.format.teams else self.by_id

    @cached_property
    def contest(self) -> "Contest":
        """The matches of a team event, or of an event with two games a round."""
        from abbina.model.contest import Contest

        rounds, scoring = self.rounds, self.scoring
        given = self.adjustments, self.match_adjustments, [v.points for v in self.virtual_points]
        return Contest(self.format, self.competitors, rounds, scoring, self.options, *given)

    @property
    def pairings(self) -> tuple[Round, ...]:
        """The rounds between competitors: one `Game` for each pair, however many it played."""
        return self.contest.pairings if self.format.by_matches else self.rounds

    def as_paired(self, round_: Round) -> Round:
        """A round of this event in the form that `pairings` has."""
        return self.contest.as_paired(round_) if self.format.by_matches else round_

    @cached_property
    def game_by_game(self) -> "Tournament":
        """The players' games alone, one to a round, for their own results and for rating."""
        if not self.format.by_matches:
            return self
        rounds, rated_as = self.contest.players_rounds(self.rated_as)
        return Tournament(
            self.players,
            rounds,
            self.total_rounds and max(self.total_rounds * self.format.games, len(rounds)),
            scoring=self.scoring,
            details=self.details,
            said_swiss=True,
            rated_as=rated_as,
            speed=self.speed,
        )

    @cached_property
    def ledger(self) -> Ledger:
        """Every competitor's opponents, results and running score: for teams, the primary one."""
        if self.format.by_matches:
            return self.contest.ledger
        numbers = range(1, self.next_round) if self.adjustments else ()
        adjusted = {number: self._adjusted_players(number) for number in numbers}
        return Ledger(
            self.players,
            self.rounds,
            self.scoring,
            points={n: {p: self.points(p, n) for p in adjusted[n]} for n in numbers},
            bonuses={n: {p: b for p in adjusted[n] if (b := self.bonus(p, n))} for n in numbers},
            steps=[given.points for given in self.virtual_points],
        )

    @cached_property
    def _corrected(self) -> "Tournament":
        rounds = (
            replace(r, games=tuple(self.rated_as.get((n, *g.players), g) for g in r.games))
            for n, r in enumerate(self.rounds, 1)
        )
        return replace(self, rounds=tuple(rounds), rated_as={})

    @property
    def as_rated(self) -> "Tournament":
        """The event with its late corrections in place, for whatever concerns rating."""
        return self._corrected if self.rated_as else self

    @cached_property
    def format(self) -> Format:
        """What kind of event this is. One that names no system is a Dutch Swiss."""
        format = format_of(self.system)
        return format._replace(boards=int(self.option("boards"))) if format.teams else format

    @property
    def apparent_format(self) -> Format:
        """The format, or a round robin if none is stated and everyone has met everyone.

        This is for ranking and importing. A small Swiss can look the same, so it never pairs.
        """
        stated = self.system or self.said_swiss
        return ROUND_ROBIN if not stated and self._all_have_met() else self.format

    def _all_have_met(self) -> bool:
        players, rounds = len(self.players), self.rounds
        if not 1 < players <= len(rounds) + 1 or any(r.pairing_bye is not None for r in rounds):
            return False
        meetings = Counter(frozenset(game.players) for round_ in rounds for game in round_.games)
        return len(meetings) == players * (players - 1) // 2 and len(set(meetings.values())) == 1

    def option(self, key: str) -> str:
        """One of `options` in its one spelling, or else its default. A bad value is refused."""
        from abbina.model.options import read_option  # a Dutch round reads none

        return read_option(self.options, key)

    def switched_on(self, key: str) -> bool:
        return self.option(key) == "yes"

    @property
    def next_round(self) -> int:
        return len(self.rounds) + 1

    @property
    def cycle_length(self) -> int:
        """The rounds in which everyone can meet everyone once."""
        return max(len(self.competitors) - 1, 0) | 1

    @property
    def cycles(self) -> int:
        """How often everyone meets in a round robin: as stated, or as its rounds show."""
        if self.options.get("cycles"):
            return int(self.option("cycles"))
        whole, odd_rounds = divmod(self.planned_rounds or 0, self.cycle_length)
        return max(1 if odd_rounds else whole, 1, -(-len(self.rounds) // self.cycle_length))

    @property
    def schedule_length(self) -> int:
        """The rounds of a round robin, over all its cycles."""
        return self.cycles * self.cycle_length

    @property
    def total_rounds(self) -> int | None:
        """The rounds that the event has in all, if known. In a knockout, tie-breaks add some."""
        planned = self.planned_rounds or (self.format.round_robin and self.schedule_length)
        return max(planned, len(self.rounds)) if planned and not self.format.knockout else None

    def round(self, number: int) -> Round:
        if number < 1:
            raise IndexError(f"rounds are numbered from 1, so there is no round {number}")
        return self.rounds[number - 1]

    def card(self, player: int) -> list[Entry]:
        """A competitor's entry in every round so far."""
        return [round_.entry(player) for round_ in self.pairings]

    def points(self, player: int, round_number: int) -> Fraction:
        """What a round's result paid a competitor, without bonuses and penalties."""
        if self.format.by_matches:
            return Fraction(self.ledger.paid[round_number - 1][player], self.ledger.point)
        result, _, colour = self.rounds[round_number - 1].entry(player)
        for adjustment in reversed(self._adjustments_for(player, round_number)):
            if adjustment.result is result:
                return adjustment.points
        return self.scoring.points(result, colour)

    def bonus(self, player: int, round_number: int) -> Fraction:
        """Bonus less penalty points given in one round."""
        given = (a for a in self._adjustments_for(player, round_number) if a.result is None)
        return sum((adjustment.points for adjustment in given), Fraction(0))

    def _adjustments_for(self, player: int, round_number: int) -> list[Adjustment]:
        index = self._adjustment_index
        if not index:
            return []
        keys = ((p, r) for p in (player, None) for r in (round_number, None))
        return [self.adjustments[n] for n in sorted(n for key in keys for n in index.get(key, ()))]

    @cached_property
    def _adjustment_index(self) -> Mapping[tuple[int | None, int | None], list[int]]:
        """Positions in `adjustments` by player and round, since everyone may have their own."""
        index: dict[tuple[int | None, int | None], list[int]] = {}
        for position, given in enumerate(self.adjustments):
            for player in (None,) if given.players is None else given.players:
                index.setdefault((player, given.round), []).append(position)
        return index

    def _adjusted_players(self, round_number: int) -> set[int]:
        """Those whose points in this round may not be what `scoring` says."""
        named = {player for player, r in self._adjustment_index if r in (None, round_number)}
        return {player for player in self.by_id if player in named or None in named}

    def score(self, player: int) -> Fraction:
        """A competitor's real points after all the rounds, bonuses and penalties included."""
        if self.format.by_matches:
            return Fraction(self.ledger.after[-1][player], self.ledger.point)
        numbers = range(1, self.next_round)
        points = [self.points(player, number) for number in numbers]
        if self.adjustments:
            points += [self.bonus(player, number) for number in numbers]
        return sum(points, Fraction(0))

    def before(self, round_number: int) -> "Tournament":
        """The event when that round was about to be paired, its absences known in advance."""
        booked, kept = dict(self.booked), max(round_number - 1, 0)
        for number, round_ in enumerate(self.pairings[kept:], kept + 1):
            present = round_.entries
            booked[number] = {p: Result.ABSENT for p in self.competitors if p not in present} | {
                player: result
                for player, result in round_.byes.items()
                if result in REQUESTED_BYES or result is Result.ABSENT
            }
        return replace(self, rounds=self.rounds[:kept], booked=booked)

    def with_round(self, round_: Round) -> "Tournament":
        """The event with one more round. That round's bookings are spent."""
        booked = {number: out for number, out in self.booked.items() if number > self.next_round}
        longer = replace(self, rounds=(*self.rounds, round_), booked=booked)
        if "ledger" in vars(self) and not (self.adjustments or self.format.by_matches):
            vars(longer)["ledger"] = self.ledger.with_round(round_)  # or it is added up afresh
        return longer

    def with_numbers_as_ids(self) -> "Tournament":
        """The same event as a report file knows it: each id is the pairing number."""
        number = {player.id: player.number for player in self.players}
        place = {id: competitor.number for id, competitor in self.competitors.items()}
        if all(old == new for old, new in (*number.items(), *place.items())):
            return self

        def group(ids: frozenset[int]) -> frozenset[int]:
            return frozenset(place[id] for id in ids if id in place)

        def byes(out: Mapping[int, Result]) -> dict[int, Result]:
            return {place[id]: result for id, result in out.items() if id in place}

        def adjusted(given: tuple[Adjustment, ...]) -> tuple[Adjustment, ...]:
            return tuple(replace(a, players=a.players and group(a.players)) for a in given)

        def match(m: TeamMatch) -> TeamMatch:
            ours, theirs = (tuple(p if p is None else number[p] for p in up) for up in m.line_ups)
            sides = place[m.white], place[m.black], ours, theirs
            return TeamMatch(*sides, m.score, group(m.absent), m.table)

        def renumbered(r: Round) -> Round:
            games = tuple(g._replace(white=number[g.white], black=number[g.black]) for g in r.games)
            matches = tuple(map(match, r.matches))
            return Round(
                games, byes(r.byes), r.notes, group(r.colourless), matches, byes(r.team_byes)
            )

        return replace(
            self,
            players=tuple(replace(player, id=player.number) for player in self.players),
            teams=tuple(
                replace(team, id=team.number, roster=tuple(number[p] for p in team.roster))
                for team in self.teams
            ),
            rounds=tuple(map(renumbered, self.rounds)),
            rated_as={},  # a file has one result for each game
            calendar=Calendar(),  # and one rating for each player
            booked={round_number: byes(out) for round_number, out in self.booked.items()},
            forbidden=tuple(replace(ban, players=group(ban.players)) for ban in self.forbidden),
            virtual_points=tuple(replace(v, players=group(v.players)) for v in self.virtual_points),
            adjustments=adjusted(self.adjustments),
            match_adjustments=adjusted(self.match_adjustments),
        )
