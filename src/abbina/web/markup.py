"""The templates, in either language, and tables made ready for them. Everything is escaped."""

from collections.abc import Callable
from functools import cache, lru_cache, partial
from html import escape
from typing import Any, NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from abbina import __version__, limits
from abbina.event import groups
from abbina.language import say, sentence, translate
from abbina.messages import first_few
from abbina.model.dates import day_first
from abbina.rating.norms.candidates import Norms
from abbina.rating.periods import is_rated_monthly
from abbina.reports.players import rating_source
from abbina.reports.table import Column, Table
from abbina.standings.membership import BANDS

# Given a row's index and a column's key, the address that the cell leads to, if any.
Linker = Callable[[int, str], str | None]

_PIECES_KEPT = 4096

# A column's look, by its key. A phone leaves the details out of standings and crosstables.
_STYLES = {
    "title": "short detail",
    "federation": "short detail",
    "rating": "num detail",
    "rating_source": "short",
    "id": "num detail",
    "PTS": "num points",
    "sex": "short",
    "category": "short",
    "result": "result",
}


class Grid(NamedTuple):
    """A table's columns for people, each with its style, and its rows as HTML."""

    columns: list[tuple[str, Column]]
    rows: Markup


def fill(template: str, language: str, /, **values: object) -> str:
    """A team section's pages say "team" wherever the others say "player" of a competitor."""
    section: Any = values.get("section")
    teams = bool(section and section.format.teams)
    return _environment(language, teams=teams).get_template(template).render(values)


def _for_people(key: str, text: str, language: str) -> str:
    if key != "sex":
        return day_first(text)
    return translate(f"web.sex.{text}", {}, language)[0] if text in ("m", "w") else text


def _grid(table: Table, link: Linker | None = None, *, language: str) -> Grid:
    """Written here, since a template takes several times as long over 20,000 cells."""
    shown = [(at, _style(c), c) for at, c in enumerate(table.columns) if not c.for_programs]
    body = []
    for index, row in enumerate(table.rows):
        body.append('<tr class="teams">' if index in table.heads else "<tr>")
        for at, style, column in shown:
            cell = row[at]
            text = str(cell) if type(cell) is int else escape(say(cell, language), quote=False)
            if column.key in ("birth", "date", "sex"):
                text = _for_people(column.key, text, language)
            if link and text and (href := link(index, column.key)):
                text = f'<a href="{escape(href)}">{text}</a>'
            body.append(f'<td class="{style}">{text}</td>')
        body.append("</tr>\n")
    return Grid([(style, column) for _, style, column in shown], Markup("".join(body)))


def _style(column: Column) -> str:
    if column.key.isdecimal():  # an opponent in a round robin's grid
        return "met"
    usual = "num" if column.numeric else "name" if column.key.endswith("name") else "text"
    return _STYLES.get(column.key, usual)


@cache
def _environment(language: str, *, teams: bool) -> Environment:
    environment = Environment(
        loader=PackageLoader("abbina.web"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )

    def words(code: str, /, **fields: object) -> str:
        return translate(code, fields, f"{language}@teams" if teams else language)

    environment.globals.update(
        t=words,
        # For a macro that many pages call with the same values, which alone decide what it writes.
        once=lru_cache(_PIECES_KEPT)(lambda macro, *values: macro(*values)),
        language=language,
        version=__version__,
        limits=limits,
        first_few=first_few,
        age_bands=[(band, band) for band in BANDS],
        grid=partial(_grid, language=language),
        rating_source=rating_source,
        is_rated_monthly=is_rated_monthly,
        group_views=groups.views,
        has_norms=lambda section: (
            Norms(section.tournament, section.settings.get("norm-event")).possible
        ),
    )
    environment.filters.update(
        say=partial(say, language=language),
        sentence=partial(sentence, language=language),
        day_first=day_first,
    )
    return environment
