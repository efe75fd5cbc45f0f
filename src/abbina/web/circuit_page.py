"""A circuit as one web page that needs no other file: its lists, and every total's working."""

from collections.abc import Sequence
from importlib.resources import files

from markupsafe import Markup

from abbina.circuit import tables
from abbina.circuit.season import Circuit, CircuitList
from abbina.web.markup import Linker, fill


def to_people(listed: CircuitList, prefix: str) -> Linker:
    """A name and a total lead to that person's working."""
    codes = [total.person.code for total in listed.totals]
    return lambda row, key: prefix + codes[row] if key in ("name", "PTS") else None


def public_page(circuit: Circuit, lists: Sequence[CircuitList], language: str) -> str:
    people = {total.person for listed in lists for total in listed.totals}
    sheets = (files("abbina.web").joinpath("static", name) for name in ("style.css", "circuit.css"))
    return fill(
        "circuit/public.html",
        language,
        title=tables.title(circuit),
        style=Markup("".join(sheet.read_text(encoding="utf-8") for sheet in sheets)),
        lists=[
            (table, to_people(one, "#p"))
            for one, table in zip(lists, tables.list_tables(circuit, lists), strict=False)
        ],
        workings={
            person.code: list(tables.workings(circuit, person))
            for person in sorted(people, key=lambda person: person.player.name.casefold())
        },
    )
