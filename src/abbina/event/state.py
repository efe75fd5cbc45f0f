"""An event as it stands: its facts, seen as sections and as tournaments of the model."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from typing import Any, TypeVar

from abbina.errors import InputError
from abbina.event import match_rounds, saved
from abbina.event.registry import SETTINGS, details_from
from abbina.event.saved import EVENT, Ban, Draft, FactKind, Facts, Key, Presence, Record, Step
from abbina.event.saved.steps import replay, standing, without_deleted
from abbina.event.saved.values import read_scoring, with_results
from abbina.messages import Message
from abbina.model import Colour, Details, Forbidden, Game, Player, Result, Round, Tournament
from abbina.model.calendar import Calendar, Month, MonthRating
from abbina.model.format import Format, format_of
from abbina.model.options import PREFIX, read_option
from abbina.model.player import Team, plain_letters
from abbina.reports.game_places import GamePlace, game_places

A = TypeVar("A")
T = TypeVar("T")
Side = Player | Team  # whoever is paired and ranked
_UNRATED = 1400  # FIDE's lowest rating, so that one rated player doesn't stand for a whole team


class Event:
    """Everything in a file at one moment. It never changes: an action leads to a new one."""

    def __init__(self, steps: Sequence[Step] = (), facts: Mapping[int, Facts] | None = None):
        self.steps = steps  # all of them, undone ones too
        self.done, self.undone = standing(steps)
        self.facts = replay(self.done) if facts is None else facts
        self.sections = tuple(
            Section(self, id) for id in sorted(self.facts) if saved.NAME.text in self.facts[id]
        )

    @property
    def revision(self) -> int:
        """A number that grows with every step, undo included: `EventFile.apply`'s `seen`."""
        return self.steps[-1].id if self.steps else 0

    @cached_property
    def settings(self) -> Mapping[str, Any]:
        """The settings that all sections share, by name."""
        return saved.by_kind(self.facts[EVENT])[saved.SETTING.name]

    @property
    def name(self) -> str:
        return str(self.settings.get("name", ""))

    def section(self, name: str | int | None = None) -> "Section":
        """The section with this name or id or, without either, the only one."""
        names = [section.name for section in self.sections]
        if name is None:
            if len(self.sections) == 1:
                return self.sections[0]
            # It names a flag, since only a command can leave the section unsaid.
            raise InputError(Message("saved.which_section", sections=names))
        if section := self.find_section(name):
            return section
        raise InputError(Message("saved.no_section", name=name, sections=names))

    def find_section(self, name: str | int) -> "Section | None":
        for section in self.sections:
            if name == section.id or (isinstance(name, str) and same_name(name, section.name)):
                return section
        return None

    def with_steps(self, new: Sequence[Step]) -> "Event":
        steps = [*self.steps, *new]
        if len(new) == 1 and new[0].target is None:  # the usual case needs no replay
            return Event(steps, self._overlaid(new[0].facts))
        return Event(steps)

    def with_facts(self, changed: Mapping[int, Facts]) -> "Event":
        """What the event would be with these facts; nothing is saved."""
        return Event(self.steps, self._overlaid(changed))

    def _overlaid(self, changed: Mapping[int, Facts]) -> Mapping[int, Facts]:
        facts = dict(self.facts)
        for id, new in changed.items():
            facts[id] = without_deleted({**facts.get(id, {}), **new})
        return facts


def same_name(first: str, second: str) -> bool:
    return plain_letters(first).split() == plain_letters(second).split()


class Section:
    """One tournament of the event, with what the desk knows about it beyond the model."""

    def __init__(self, event: Event, id: int) -> None:
        self.event = event
        self.id = id
        self.facts = event.facts[id]
        self.name = self.get(saved.NAME) or ""
        self._read: dict[str, Any] = {}
        self._places: dict[int, list[GamePlace]] = {}

    def get(self, key: Key[T]) -> T | None:
        """The value of one fact, or None if the section lacks it."""
        fact = self.facts.get(key.text)
        return None if fact is None else key.kind.read(fact)

    def all(self, kind: FactKind[A, T]) -> Mapping[A, T]:
        """The facts of one kind, by what each is about."""
        if kind.name not in self._read:
            facts = self._by_kind[kind.name].items()
            self._read[kind.name] = {kind.about(rest): kind.read(fact) for rest, fact in facts}
        found: Mapping[A, T] = self._read[kind.name]
        return found

    def agrees(self, other: "Section", *kinds: FactKind[Any, Any]) -> bool:
        """Whether the other section has the same facts of these kinds."""
        return all(self._by_kind[kind.name] == other._by_kind[kind.name] for kind in kinds)

    @cached_property
    def _by_kind(self) -> Mapping[str, Facts]:
        return saved.by_kind(self.facts)

    @cached_property
    def settings(self) -> Mapping[str, Any]:
        """The section's own settings over the event's, by name. One that isn't set is missing."""
        return {**self.event.settings, **self.all(saved.SETTING)}

    @cached_property
    def in_force(self) -> Mapping[str, Any]:
        """The settings, over the saved defaults of those that aren't set."""
        return {**self.all(saved.DEFAULT), **self.settings}

    def rule(self, name: str) -> Any:
        """The value in force of a setting whose default is saved only with round 1."""
        return self.in_force.get(name, SETTINGS[name].default)

    @property
    def board_prize_rule(self) -> tuple[str, int]:
        """What orders the players of a board, and the fewest games that they need."""
        return self.rule("board-prize-order"), self.rule("board-prize-games")

    @property
    def format(self) -> Format:
        return format_of(self.settings.get("system"))

    @property
    def prize_rules(self) -> str:
        return str(self.settings.get("prizes", ""))

    @cached_property
    def records(self) -> Mapping[int, Record]:
        """Each player's record by id, in order of entry."""
        return dict(sorted(self.all(saved.PLAYER).items()))

    @cached_property
    def entrants(self) -> Mapping[int, Record]:
        """The records of those who are paired: the teams, or else the players."""
        return dict(sorted(self.all(saved.TEAM).items())) if self.format.teams else self.records

    def entrant_key(self, id: int) -> Key[Record]:
        return (saved.TEAM if self.format.teams else saved.PLAYER)[id]

    @property
    def highest_id(self) -> int:
        """The highest id that a player or a team has ever had here, since none is given twice."""
        earlier = (saved.by_kind(step.facts.get(self.id, {})) for step in self.event.steps)
        ids = (facts[kind.name] for facts in earlier for kind in (saved.PLAYER, saved.TEAM))
        now = *self.records, *self.entrants
        return max([0, *now, *(saved.PLAYER.about(id) for some in ids for id in some)])

    @property
    def present(self) -> Mapping[int, Presence]:
        return self.all(saved.PRESENT)

    @property
    def checking_in(self) -> bool:
        """Whether anyone has been checked in, so that the others can be taken for missing."""
        return Presence.CHECKED_IN in self.present.values()

    @property
    def numbers(self) -> Sequence[int]:
        """The ids of the players, or of the teams, in the order of their pairing numbers."""
        return self.get(saved.NUMBERS) or ()

    @property
    def bans(self) -> Sequence[Ban]:
        return self.get(saved.BANS) or ()

    @property
    def published(self) -> int:
        """How many rounds have been published."""
        return len(self._by_kind[saved.ROUND.name])

    @cached_property
    def planned(self) -> int | None:
        """The number of rounds. A round robin's follows from its cycles; a knockout's is open."""
        stated: int | None = self.settings.get("rounds")
        if self.format.round_robin and len(self.entrants) > 1:
            played = (Round(),) * self.published
            system, options = self.format.system, self.options
            field = Tournament(self.players, played, stated, system, options, teams=self.teams)
            return field.schedule_length
        if self.format.knockout:  # only a plain report file needs the count to show its end
            last = self.get(saved.ROUND[self.published])
            return stated if last and not last.notes else None
        return stated

    @cached_property
    def tournament(self) -> Tournament:
        """The published rounds, with the results that count for pairing and standings."""
        settings, results = self.settings, self.all(saved.RESULT)
        pairings = sorted(self.all(saved.ROUND).items())
        colour = settings.get("first-colour")
        now = Tournament(
            players=self.players,
            rounds=tuple(with_results(pairing, number, results) for number, pairing in pairings),
            planned_rounds=self.planned,
            system=settings.get("system"),
            options=self.options,
            scoring=read_scoring(settings, self.all(saved.DEFAULT)),
            initial_colour={"white": Colour.WHITE, "black": Colour.BLACK}.get(colour or ""),
            booked=self._booked(),
            forbidden=tuple(
                Forbidden(ban.players, ban.first, ban.last)
                for ban in self.bans
                if len(ban.players) > 1
            ),
            baku=self.in_force["acceleration"] == "baku",
            virtual_points=tuple(self.get(saved.VIRTUAL) or ()),
            adjustments=tuple(self.get(saved.ADJUSTMENTS) or ()),
            tiebreaks=tuple(self.in_force.get("tiebreaks", ())),
            details=self.details,
            remarks=self._remarks(),
            other_records=tuple(self.get(saved.OTHER_RECORDS) or ()),
            rated_as=self.all(saved.RATING_ONLY),
            speed=settings.get("speed", ""),
            calendar=self._calendar(),
        )
        return self._with_first_group_a(self._with_matches(now) if now.format.by_matches else now)

    def _with_matches(self, now: Tournament) -> Tournament:
        """The tournament with the games of each pair that its stored rounds name."""
        numbers = range(1, now.next_round)
        if not now.format.teams:
            return replace(now, rounds=tuple(match_rounds.of_two_games(self, n) for n in numbers))
        rules = now.contest.rules
        rounds = tuple(match_rounds.of_teams(self, number, rules) for number in numbers)
        for_matches, for_boards = (
            match_rounds.forfeit_penalties(
                rounds, rules, Fraction(self.settings.get(name, 0)), by_board=by_board
            )
            for name, by_board in (("forfeit-penalty", False), ("board-penalty", True))
        )
        return replace(
            now,
            teams=self.teams,
            rounds=rounds,
            adjustments=(*now.adjustments, *for_boards),
            match_adjustments=(*(self.get(saved.MATCH_ADJUSTMENTS) or ()), *for_matches),
        )

    def _with_first_group_a(self, now: Tournament) -> Tournament:
        """Baku's group A is fixed before round 1 (C.04.7, 1.2), whatever is repaired afterwards."""
        if not now.baku or now.virtual_points or not now.rounds:
            return now
        posted = self.posted(1)
        if posted.paired == now.pairings[0].paired:
            return now
        from abbina.pairing.acceleration import virtual_points

        as_posted = replace(now, rounds=(as_played(now, posted), *now.rounds[1:]))
        return replace(now, virtual_points=virtual_points(as_posted))

    @cached_property
    def players(self) -> tuple[Player, ...]:
        """The players, by pairing number. In a team event they are numbered team by team."""
        method, unrated = self.in_force["seeding"], self.settings.get("unrated")
        coming, ids = self.published + 1, self.numbers
        if self.format.teams:
            ids = [id for team in ids for id in self.all(saved.ROSTER).get(team, ())]
        records = (self.records[id] for id in ids)
        # Events from before FIDE mode go on falling back on the FIDE rating.
        national_only = method == "NRO" and self.get(saved.FIDE_MODE)

        def seeding(record: Record) -> int | None:
            none = national_only and not (record.national_rating or record.estimate or unrated)
            return 0 if none and record.rating else record.seeding(method, unrated)

        return tuple(
            record.player(id, number, seeding(record), record.is_out(coming))
            for number, (id, record) in enumerate(zip(ids, records, strict=True), 1)
        )

    @cached_property
    def teams(self) -> tuple[Team, ...]:
        """The teams, by pairing number. Unless stated, the regulars' mean is the strength."""
        if not self.format.teams:
            return ()
        strengths = {player.id: player.strength for player in self.players}
        boards = int(read_option(self.options, "boards"))

        def team(number: int, id: int) -> Team:
            record, roster = self.entrants[id], tuple(self.get(saved.ROSTER[id]) or ())
            regulars = [strengths[player] for player in roster[:boards]]
            total = sum(strength or _UNRATED for strength in regulars)
            rating = record.rating or (round(total / len(regulars)) if any(regulars) else None)
            about = self.get(saved.SHORT_NAME[id]) or "", rating, record.club, record.federation
            out = record.is_out(self.published + 1), record.expelled
            return Team(id, number, record.name, roster, *about, *out)

        return tuple(team(number, id) for number, id in enumerate(self.numbers, 1))

    @cached_property
    def details(self) -> Details:
        details = details_from(self.settings)
        if len(self.event.sections) > 1 and "name" not in self.all(saved.SETTING):
            name = f"{details.name} - {self.name}" if details.name else self.name
            details = replace(details, name=name)
        national = any(record.national_rating for record in self.records.values())
        return replace(details, seeding=self.in_force["seeding"]) if national else details

    def player(self, id: int) -> Player:
        if id not in self.records:
            raise InputError(Message("action.player_gone"))
        return self.tournament.by_id[id]

    def team(self, id: int) -> Team:
        self.require_teams()
        if id not in self.entrants:
            code = "matches.only_teams" if id in self.records else "matches.team_gone"
            raise InputError(Message(code))
        return self.tournament.teams_by_id[id]

    def competitor(self, id: int) -> Side:
        """The team with this id or, in an individual event, the player."""
        return self.team(id) if self.format.teams else self.player(id)

    def team_of(self, player: int) -> Team | None:
        return next((team for team in self.teams if player in team.roster), None)

    def require_teams(self) -> None:
        if not self.format.teams:
            raise InputError(Message("matches.not_a_team_event"))

    def require_individuals(self) -> None:
        if self.format.teams:
            raise InputError(Message("matches.not_for_teams"))

    def pairing(self, number: int) -> Round:
        """A published round as it is stored and changed by hand: one `Game` for each pair.

        Where a pair plays a match, that has no result but for a team's forfeit.
        """
        round_ = self.round(number)
        if not self.format.by_matches:
            return round_
        results = self.all(saved.RESULT) if self.format.teams else {}
        return with_results(self.all(saved.ROUND)[number], number, results)

    def places(self, number: int) -> Sequence[GamePlace]:
        """Where each game of a published round stands in its match."""
        if number not in self._places:
            self.round(number)
            self._places[number] = game_places(self.tournament, number)
        return self._places[number]

    def round(self, number: int) -> Round:
        if not 1 <= number <= self.published:
            code = "action.no_round" if self.published else "action.no_rounds"
            raise InputError(Message(code, round=number, last=self.published))
        return self.tournament.round(number)

    @cached_property
    def draft(self) -> Draft | None:
        draft = self.get(saved.DRAFT)
        return draft and draft._replace(number=self.published + 1)

    @cached_property
    def rating_only(self) -> Mapping[tuple[int, int], Game]:
        """The corrections that came too late to count (C.04.2, 4.3), by round and board."""
        late = self.tournament.rated_as
        return {
            (number, board): corrected
            for number, round_ in enumerate(self.tournament.rounds if late else (), 1)
            for board, game in enumerate(round_.games, 1)
            if (corrected := late.get((number, game.white, game.black)))
        }

    def versions(self, round_number: int) -> list[tuple[Step, Round]]:
        """A round's pairing as it was posted, and then after each step that changed it."""
        key, found = saved.ROUND[round_number], []
        for step in reversed(self.event.done):
            if key.text in (facts := step.facts.get(self.id, {})):
                if facts[key.text] is None:  # an earlier pairing was taken back
                    break
                found.append((step, key.kind.read(facts[key.text])))
        return found[::-1]

    def posted(self, round_number: int) -> Round:
        """A published round's pairing before any repair, without its results."""
        versions = self.versions(round_number)
        return versions[0][1] if versions else self.all(saved.ROUND)[round_number]

    def as_paired(self, round_number: int) -> Tournament:
        """The data as it stood when that round was paired. Later entrants are in it as absent."""
        now, versions = self.tournament, self.versions(round_number)
        if not versions or round_number > self.published:
            return now.before(round_number)
        step, posted = versions[0]
        if step.kind != "publish":  # it came with a report file
            earlier = now.rounds[: round_number - 1]
            return replace(now, rounds=(*earlier, as_played(now, posted))).before(round_number)
        # That step may also have drawn the numbers or the colour, so only its round is taken away.
        after = Event([done for done in self.event.done if done.id <= step.id])
        unpaired = after.with_facts({self.id: {saved.ROUND[round_number].text: None}})
        then = unpaired.section(self.id).tournament
        later = [player for player in now.players if player.id not in then.by_id]
        added = [replace(p, number=n) for n, p in enumerate(later, len(then.players) + 1)]
        absent = now.competitors.keys() - then.competitors.keys()
        teams = [team for team in now.teams if team.id in absent]
        teams = [replace(t, number=n) for n, t in enumerate(teams, len(then.teams) + 1)]
        then = replace(then, players=(*then.players, *added), teams=(*then.teams, *teams))
        return _with_absent(then, absent)

    def before(self, round_number: int) -> Tournament:
        """What a round as it now stands is checked against.

        It is `as_paired`, without those who were taken out of the posted round.
        """
        versions = self.versions(round_number)
        if not versions or versions[0][0].kind != "publish" or round_number > self.published:
            return self.tournament.before(round_number)
        left = versions[0][1].paired - self.pairing(round_number).paired
        return _with_absent(self.as_paired(round_number), left)

    @cached_property
    def options(self) -> Mapping[str, str]:
        """The settings in force that the pairing and the standings read, without their prefix."""
        named = self.in_force.items()
        return {name.removeprefix(PREFIX): v for name, v in named if name.startswith(PREFIX)}

    def _calendar(self) -> Calendar:
        ratings: dict[int, dict[Month, MonthRating]] = defaultdict(dict)
        for (month, player), rating in self.all(saved.MONTH_RATING).items():
            ratings[player][month] = rating
        return Calendar(self.all(saved.GAME_DAY), dict(ratings))

    def _booked(self) -> Mapping[int, Mapping[int, Result]]:
        booked: dict[int, dict[int, Result]] = defaultdict(dict)
        next_round = self.published + 1
        for (number, player), bye in self.all(saved.BYE).items():
            if number >= next_round:
                booked[number][player] = bye
        last = max(self.planned or 0, next_round) if self.published != self.planned else 0
        for player, record in self.entrants.items():
            if record.withdrawn_from:
                for number in range(max(record.withdrawn_from, next_round), last + 1):
                    booked[number][player] = Result.ABSENT
        return dict(booked)

    def _remarks(self) -> tuple[str, ...]:
        irregular = [
            f"{step.summary.en}: {said}"
            for step in self.event.done
            if step.warnings and (self.id in step.facts or EVENT in step.facts)
            for said in (*(w.en for w in step.warnings), " ".join(e.en for e in step.effects))
            if said
        ]
        return (*(self.get(saved.REMARKS) or ()), *irregular)


def as_played(tournament: Tournament, pairing: Round) -> Round:
    """A stored pairing as the engines give it: with its matches, or both games of each pair."""
    return tournament.contest.as_played(pairing) if tournament.format.by_matches else pairing


def _with_absent(tournament: Tournament, players: set[int]) -> Tournament:
    number = tournament.next_round
    out = {**tournament.booked.get(number, {}), **dict.fromkeys(players, Result.ABSENT)}
    return replace(tournament, booked={**tournament.booked, number: out})
