"""The pages that anyone may see, served in the hall or exported as a static site.

They are made from published rounds and the standings alone: no draft, birth date or contact
reaches a template. All lie in one folder for each language, and link to each other by name.
"""

import gzip
import re
import threading
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache, cached_property
from importlib.resources import files
from typing import NamedTuple

from abbina import limits
from abbina.errors import InputError
from abbina.event import Event, Section
from abbina.event.progress import round_on_show
from abbina.event.reasons import changed_since, history_of, reasons_of
from abbina.event.saved.scoresheets import Scoresheets
from abbina.explanation.account import RoundAccount
from abbina.language import LANGUAGES
from abbina.messages import Message
from abbina.model import Team
from abbina.model.format import Format
from abbina.reports.match_cards import TeamRound, rounds_by_team
from abbina.reports.match_sheets import matches_of, with_boards
from abbina.reports.pairings import by_board, sheet
from abbina.reports.players import CardLine, alphabetical, card_reader, whereabouts
from abbina.reports.standings import standings_table
from abbina.reports.table import Table
from abbina.reports.team_results import players_table
from abbina.web.bracket import bracket
from abbina.web.chessboards import pieces_css
from abbina.web.choices import Choices
from abbina.web.folder import NoSuchPage
from abbina.web.markup import Linker, fill
from abbina.web.public_games import SheetReader, game_values, game_views, sections_with_games
from abbina.web.public_groups import group_tables, group_views, projected
from abbina.web.ranking import crosstable_of, standings_of

# A section's id, what the page shows, and a round or a player's id: `1-round-3`, `2-standings`.
_NAME = re.compile(r"([1-9][0-9]{0,5})-([a-z]+)(?:-([1-9][0-9]{0,5}))?")
# Another opponent's id, 0 for the bye, or nothing yet: the reader only wants the list of them.
_WHY_NOT = re.compile(r"(.+-why-[0-9]+)-(?:([0-9]{1,6})|not)")
_OPPONENTS_LISTED = 500  # a longer list would be most of every page, so it is sent on request
_GAMES = re.compile(r"([1-9][0-9]{0,5})-(?:games|game-([1-9][0-9]{0,5})-([1-9][0-9]{0,5}))")
_DETAILS = ("white", "black_number", "id", "federation")  # they only take room on a screen
_BYTES_KEPT = 16 * limits.MEGABYTE
_ASSETS = (
    "style.css",
    "narrow.css",
    "matches.css",
    "names.js",
    "filter.js",
    "follow.js",
    "icon.svg",
)


class Page(NamedTuple):
    plain: bytes
    packed: bytes  # a hall's Wi-Fi is slow


class PublicSite:
    """One moment of an event. Each page is made once, however many ask for it."""

    def __init__(
        self, event: Event, *, live: bool, explained: bool = True, sheets: SheetReader = Scoresheets
    ) -> None:
        self._sheets, self._typed = sheets, sections_with_games(sheets)
        self._event = event
        self._live = live
        self._explained = explained
        self._pages: dict[tuple[str, str], Page] = {}
        self._shared = cache(lambda id: _Shared(event.section(id), live))
        self._size = 0  # of the pages, in bytes
        self._making = threading.Lock()

    def page(self, name: str, language: str) -> Page:
        """The page. Those who ask for it wait for whoever is making it."""
        if _GAMES.fullmatch(name):  # typing changes these, though the event stays the same
            return self.afresh(name, language)
        key = name, language
        if page := self._pages.get(key):
            return page
        with self._making:
            if key not in self._pages:
                if self._size > _BYTES_KEPT:
                    self._pages, self._size = {}, 0
                self._pages[key] = page = self.afresh(name, language)
                self._size += len(page.plain) + len(page.packed)
            return self._pages[key]

    def afresh(self, name: str, language: str) -> Page:
        """A page that isn't kept, as where there is one for any two players."""
        (plain,) = self._render(name, language)
        return Page(plain, gzip.compress(plain, 1, mtime=0))

    def screen(self, language: str, code: str | None) -> str:
        """For the projector: each section's round and, once that has ended, its standings."""
        tables: list[Table] = []
        for section in self._event.sections:
            now, last = section.tournament, round_on_show(section)
            if last:
                tables.append(by_board(now, last, every_bye=True).without(*_DETAILS))
            if last and any(match.fielded for match in now.round(last).matches):
                tables.append(with_boards(now, last))
            if now.competitors and (not last or now.pairings[last - 1].finished):
                with suppress(InputError):  # a tie-break that can't be used; the desk says so
                    tables.append(_standings(section))
                    tables += [table.without(*_DETAILS) for table in projected(section)]
        return fill("hall/screen.html", language, title=self._event.name, tables=tables, code=code)

    def files(self, first_language: str) -> Iterator[tuple[str, bytes]]:
        """The whole site, in both languages."""
        yield "index.html", fill("hall/start.html", first_language).encode()
        if self._typed:
            yield "static/pieces.css", pieces_css()
        for asset in _ASSETS + (("chessboard.css", "chessboard.js") if self._typed else ()):
            yield f"static/{asset}", files("abbina.web").joinpath("static", asset).read_bytes()
        for name in self._names():
            for language, page in zip(LANGUAGES, self._render(name, *LANGUAGES), strict=True):
                yield f"{language}/{name}.html", page

    def _names(self) -> Iterator[str]:
        yield "index"
        for section in self._event.sections:
            views = ["players", "pairings", "standings", "crosstable"]
            views += ["bracket"] if section.tournament.format.knockout else []
            views += [f"round-{number}" for number in range(1, section.published + 1)]
            views += ["individual"] if section.format.teams else []
            views += group_views(section)
            views += [f"player-{id}" for id in {**section.records, **section.entrants}]
            views += [f"why-{player}" for player in sorted(self._explainable(section))]
            views += game_views(section, self._sheets()) if section.id in self._typed else []
            yield from (f"{section.id}-{view}" for view in views)

    def _explainable(self, section: Section) -> set[int]:
        explained = self._explained and section.published
        return self._shared(section.id).playing if explained else set()

    def _render(self, name: str, *languages: str) -> list[bytes]:
        template, values = self._content(name)
        sections = self._event.sections
        common = {
            "title": self._event.name or sections[0].tournament.details.name,
            "sections": [self._shared(section.id).heading for section in sections],
            "name": name,
            "typed": self._typed,
            "pieces": "/hall/pieces.css" if self._live else "../static/pieces.css",
            "static": "/static" if self._live else "../static",
        }
        return [
            fill(f"hall/{template}.html", one, **common, **values).encode() for one in languages
        ]

    def _content(self, name: str) -> tuple[str, dict[str, object]]:
        if name == "index":
            return "index", {"section": None, "view": name}
        if parts := _GAMES.fullmatch(name):
            id, number, board = (int(part or 0) for part in parts.groups())
            section, view = self._event.section(id), "game" if number else "games"
            values = game_values(section, self._sheets(), number, board)
            return view, {"section": self._shared(section.id).heading, "view": view, **values}
        asked = _WHY_NOT.fullmatch(name)
        if not (parts := _NAME.fullmatch(asked[1] if asked else name)):
            raise NoSuchPage
        section, view, number = self._event.section(int(parts[1])), parts[2], int(parts[3] or 0)
        if view == "pairings" and not number and section.published:
            view, number = "round", round_on_show(section)
        if view == "why":
            other = int(asked[2]) if asked and asked[2] else None
            values = self._why(section, number, other, asking=bool(asked))
        else:
            values = self._numbered(section, view, number) if number else _whole(section, view)
        template = "table" if "table" in values else str(values.get("template", view))
        return template, {"section": self._shared(section.id).heading, "view": view, **values}

    def _numbered(self, section: Section, view: str, number: int) -> dict[str, object]:
        now = section.tournament
        if view == "round":
            section.round(number)
            posted: dict[str, object] = {"round": number, "sheet": sheet(now, number)}
            if now.format.by_matches:
                return posted | {"template": "matches", "matches": matches_of(now, number)}
            return posted
        if view != "player":
            raise NoSuchPage
        about = self._shared(section.id).about(number)
        return about | {"explained": number in self._explainable(section)}

    def _why(
        self, section: Section, player: int, other: int | None, *, asking: bool
    ) -> dict[str, object]:
        """A player's reasons or, given `other`, why not that opponent or, for 0, the bye."""
        playing = self._explainable(section)
        if player not in playing or other == player or (other and other not in playing):
            raise NoSuchPage
        shared = self._shared(section.id)
        answer, picture = shared.account.shown(player, other)
        listed = asking or len(playing) <= _OPPONENTS_LISTED
        return {
            "player": section.competitor(player),
            "other": other,
            "answer": answer,
            "since": shared.since,
            "picture": picture,
            "can_ask": self._live,  # an exported site has no server to ask about other opponents
            "others": shared.opponents.options(other, but=player) if self._live and listed else "",
        }


class _Heading(NamedTuple):
    """All that a public template is told about a section."""

    id: int
    name: str
    published: int
    format: Format
    groups: list[str]  # the further pages of standings that it has


class _Shared:
    """What a section's pages have in common, each part worked out for the first that needs it."""

    def __init__(self, section: Section, live: bool) -> None:
        self._section, self._live = section, live
        self.heading = _Heading(
            section.id, section.name, section.published, section.format, group_views(section)
        )

    @cached_property
    def playing(self) -> set[int]:
        return self._section.pairing(self._section.published).paired

    @cached_property
    def opponents(self) -> Choices:
        everyone = self._section.tournament.competitors.values()
        return Choices(alphabetical(one for one in everyone if one.id in self.playing))

    @cached_property
    def since(self) -> list[Message]:
        return changed_since(self._section, self.account.before)

    @property
    def account(self) -> RoundAccount:
        """An export has its own, since it may be stopped at any point."""
        section = self._section
        return reasons_of(section, section.published) if self._live else self._own_account

    @cached_property
    def _own_account(self) -> RoundAccount:
        return RoundAccount(history_of(self._section, self._section.published))

    def about(self, id: int) -> dict[str, object]:
        """What the page of a player, or of a team, shows."""
        now = self._section.tournament
        if team := now.teams_by_id.get(id):
            members = [now.by_id[member] for member in team.roster]
            rounds = self._rounds[id]
            return {"template": "team", "player": team, "rounds": rounds, "members": members}
        player, lines = self._section.player(id), self._card(id)
        points = sum(line.points or 0 for line in lines) if now.format.teams else now.score(id)
        return {"player": player, "card": lines, "points": points, "team": self._teams.get(id)}

    @cached_property
    def _card(self) -> Callable[[int], list[CardLine]]:
        return card_reader(self._section.tournament)

    @cached_property
    def _rounds(self) -> dict[int, list[TeamRound]]:
        return rounds_by_team(self._section.tournament)

    @cached_property
    def _teams(self) -> dict[int, Team]:
        return {member: team for team in self._section.teams for member in team.roster}


def _standings(section: Section) -> Table:
    return standings_table(standings_of(section)).without(*_DETAILS)


def _whole(section: Section, view: str) -> dict[str, object]:
    if view == "players":
        everyone = alphabetical(section.players), alphabetical(section.teams)
        return {
            "players": everyone[0],
            "teams": everyone[1],
            "seats": whereabouts(section.tournament),
        }
    if view == "pairings":
        return {}
    if view == "bracket" and section.tournament.format.knockout:
        return {"bracket": bracket(section.tournament)}
    if view in group_views(section):
        shown = (table.without(*_DETAILS) for table in group_tables(section, view))
        return {"template": "tables", "tables": [(one, _links(section, one)) for one in shown]}
    if view == "individual" and section.format.teams:
        table = players_table(section.tournament)
    elif view in ("standings", "crosstable"):
        table = crosstable_of(section) if view == "crosstable" else _standings(section)
    else:
        raise NoSuchPage
    return {"table": table, "link": _links(section, table)}


def _links(section: Section, table: Table) -> Linker:
    def link(row: int, key: str) -> str | None:
        named = key == "name" and table.players
        return f"{section.id}-player-{table.players[row]}.html" if named else None

    return link
