"""What the games of one event say together: its kind, its dates, its places."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

from abbina.formats.lists.names import given_names_lead
from abbina.model.names import words
from abbina.pgn.context import Kind
from abbina.pgn.countries import country_of_team, letters, valid_code
from abbina.pgn.game import PLAYERS, PgnGame, unknown
from abbina.pgn.people import only_initials
from abbina.pgn.places import site_parts
from abbina.pgn.values import is_day, known_part, round_number

_SAYS_TEAMS = re.compile(r"(?i)squadr|ol[iy]mpiad|[eé]quip|mannschaft|\b(?:teams?|tch|cis)\b")
_HINTING_TAGS = "Event", "EventType", "Annotator", "WhiteTeam", "BlackTeam"
_TEAMS = (Kind.CLUB_TEAMS, Kind.NATIONAL_TEAMS)


@dataclass(eq=False)
class PgnEvent:
    number: int = 0  # in the order of first appearance
    given_kind: Kind | None = None
    hints: Counter[Kind] = field(default_factory=Counter)
    days: Counter[tuple[int | None, str]] = field(default_factory=Counter)  # games by round and day
    years: set[int] = field(default_factory=set)
    sites: set[str] = field(default_factory=set)
    starts: set[str] = field(default_factory=set)  # its EventDates, and the days of its first round
    names: set[str] = field(default_factory=set)
    typed_names: set[str] = field(default_factory=set)  # before any was given its comma
    titles: Counter[str] = field(default_factory=Counter)  # games by their Event tag

    @cached_property
    def better_titles(self) -> dict[str, str]:
        """For a name that is also written with other capitals, accents or signs, the best form."""
        best: dict[str, str] = {}
        titles = sorted(self.titles, key=self._title_rank)
        chosen = {title: best.setdefault(_bare_title(title), title) for title in titles}
        return {title: better for title, better in chosen.items() if better != title}

    def _title_rank(self, title: str) -> tuple[bool, bool, int, str]:
        """Capitals and accents are more often left out than added, so they outweigh the count."""
        careless = title.islower() or title.isupper()
        return careless, title.isascii(), -self.titles[title], title

    @cached_property
    def given_first(self) -> bool | None:
        """Whether its names without a comma are written "Mario Rossi"; None if nothing shows it."""
        order = given_names_lead(self.names)
        return given_names_lead(self.typed_names) if order is None else order

    @cached_property
    def cuts_names(self) -> bool:
        """Whether its given names are shortened, as in The Week in Chess."""
        return 4 * sum(map(only_initials, self.names)) > len(self.names)

    @cached_property
    def kind(self) -> Kind:
        if self.given_kind or not self.hints:
            return self.given_kind or Kind.INDIVIDUAL
        nations = self.hints[Kind.NATIONAL_TEAMS] >= self.hints[Kind.CLUB_TEAMS]
        return Kind.NATIONAL_TEAMS if nations else Kind.CLUB_TEAMS

    @cached_property
    def round_days(self) -> dict[int, list[str]]:
        """The days of each round, the one with most games first."""
        days = defaultdict(list)
        for number, day in sorted(self.days, key=lambda key: (-self.days[key], key[1])):
            if number:
                days[number].append(day)
        return dict(days)

    def note(self, game: PgnGame) -> None:
        date = game["Date"]
        if known_part(date):
            self.years.add(int(date[:4]))
        if is_day(date):
            self.days[round_number(game["Round"]), date] += 1
            if round_number(game["Round"]) == 1:
                self.starts.add(date)
        if start := known_part(game["EventDate"]):
            self.starts.add(start)
        if hint := _kind_hinted(*map(game.__getitem__, _HINTING_TAGS)):
            self.hints[hint] += 1
        self.sites.add(game["Site"])
        if not unknown(game["Event"]):
            self.titles[game["Event"]] += 1
        self.names.update(game[side] for side in PLAYERS)
        self.typed_names.update(game.typed_names.values())

    def absorb(self, other: "PgnEvent") -> None:
        self.hints += other.hints
        self.days += other.days
        self.titles += other.titles
        self.years |= other.years
        self.sites |= other.sites
        self.names |= other.names
        self.typed_names |= other.typed_names


class Events:
    """Tells the events of some files apart.

    Many events are called just `Open`, a league moves from town to town, and one town is typed in
    several ways. So games of one name are one event if they share a Site or a start. Those that
    show no start join the earliest event of that name whose Site may be theirs.
    """

    def __init__(self, kind: Kind | None) -> None:
        self._kind = kind
        self._events: dict[tuple[str, str], PgnEvent] = {}

    def of(self, game: PgnGame) -> PgnEvent:
        key = plain_name(game["Event"]), letters(game["Site"])
        if key not in self._events:
            self._events[key] = PgnEvent(len(self._events), self._kind)
        return self._events[key]

    def settle(self) -> None:
        """Join the sites of each event, once all the games have been noted."""
        joined: dict[PgnEvent, PgnEvent] = {}

        def whole(event: PgnEvent) -> PgnEvent:
            while event in joined:
                event = joined[event]
            return event

        first_with: dict[tuple[str, str], PgnEvent] = {}
        for (name, _), event in sorted(self._events.items(), key=lambda item: _clarity(item[1])):
            offers, needs = _ties(event)
            hosts = [first_with[name, tie] for tie in needs if (name, tie) in first_with]
            for host in hosts if event.starts else hosts[:1]:
                first, *others = sorted({whole(host), whole(event)}, key=lambda part: part.number)
                joined |= dict.fromkeys(others, first)
            for tie in offers:
                first_with.setdefault((name, tie), event)
        for part in joined:
            whole(part).absorb(part)
        self._events = {key: whole(event) for key, event in self._events.items()}


def _clarity(part: PgnEvent) -> tuple[bool, bool, list[str], list[str]]:
    """Those that say most come first. The file's order must not count, as a repair changes it."""
    return not part.starts, not _town(part), sorted(part.starts), sorted(part.sites)


def _town(part: PgnEvent) -> str:
    site = site_parts(min(part.sites, default=""))
    return "" if site.online or unknown(site.place) else site.place


def _ties(part: PgnEvent) -> tuple[list[str], list[str]]:
    """For the games at one Site: what others may join them by, and what they join others by."""
    town, country = _town(part), site_parts(min(part.sites, default="")).country
    place, starts = [word for word in words(town) if len(word) > 3], sorted(part.starts)
    if country and (part.hints or part.given_kind in _TEAMS):
        place.append(country)
        # A league's first round may be spread over several weekends.
        starts += [f"{country} {start[:4]}" for start in starts]
    offers = [*starts, *place, "anywhere"]
    if not (town or country) and any(number == 1 for number, _ in part.days):
        offers.append("round 1, with no Site")
    return offers, starts or [*place, "round 1, with no Site" if town else "anywhere"]


@lru_cache(maxsize=2000)
def plain_name(name: str) -> str:
    """The name without the differences that the rules on teams and seasons will remove."""
    name = re.sub(r"\b(?:[0-9]{2})?([0-9]{2}) ?[-/–] ?(?:[0-9]{2})?([0-9]{2})\b", r"\1\2", name)
    return letters(name).replace("asquadre", "")


def _bare_title(name: str) -> str:
    """Signs beside figures may tell two sections apart, as in `+1600` and `-1600`."""
    return letters(name) + "".join(re.findall(r"[^\w\s]*[0-9]+[^\w\s]*", name))


@lru_cache(maxsize=2000)
def _kind_hinted(name: str, event_type: str, annotator: str, *teams: str) -> Kind | None:
    codes = annotator.upper().split("-")
    if (len(codes) == 2 and all(map(valid_code, codes))) or all(map(country_of_team, teams)):
        return Kind.NATIONAL_TEAMS
    if not any(teams) and re.search("(?i)ol[iy]mpiad", name):
        return Kind.NATIONAL_TEAMS
    if any(teams) or "team" in event_type.lower() or says_teams(name):
        return Kind.CLUB_TEAMS
    return None


@lru_cache(maxsize=2000)
def says_teams(name: str) -> bool:
    return bool(_SAYS_TEAMS.search(name))
