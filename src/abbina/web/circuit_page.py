"""A circuit as a file to hand out. The web page has every working, and needs no other file."""

from collections.abc import Sequence
from importlib.resources import files

from markupsafe import Markup

from abbina.circuit import tables
from abbina.circuit.season import Circuit, CircuitList
from abbina.reports.render import as_csv
from abbina.reports.xlsx import as_xlsx
from abbina.web.markup import Linker, fill

ENDINGS = (".html", ".xlsx", ".csv")


def as_file(circuit: Circuit, lists: Sequence[CircuitList], ending: str, language: str) -> bytes:
    if ending == ".csv":
        return as_csv(tables.data_table(circuit, lists), language).encode("utf-8-sig")
    if ending == ".xlsx":
        return as_xlsx((tables.list_table(circuit, one, numbers=True) for one in lists), language)
    return _public_page(circuit, lists, language).encode()


def to_people(listed: CircuitList, prefix: str) -> Linker:
    """A name and a total lead to that person's working."""
    codes = [total.person.code for total in listed.totals]
    return lambda row, key: prefix + codes[row] if key in ("name", "PTS") else None


def _public_page(circuit: Circuit, lists: Sequence[CircuitList], language: str) -> str:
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
