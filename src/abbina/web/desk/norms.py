"""Title norms: the candidates, one player's working, and the papers."""

from flask import request

from abbina.event import Section, settings
from abbina.rating.norms.articles import TITLES, EventKind
from abbina.rating.norms.candidates import Norms
from abbina.reports import norms as tables
from abbina.reports.norm_forms import certificate, counts_table
from abbina.reports.players import alphabetical
from abbina.web.desk.acting import act
from abbina.web.desk.form import number
from abbina.web.desk.page import SECTION, Reply, place, routes, show
from abbina.web.folder import NoSuchPage


def _norms(section: Section) -> Norms:
    return tables.norms_of(section.tournament, section.settings.get("norm-event"))


@routes.get(f"{SECTION}/norms")
def norms_page() -> Reply:
    at = place()
    norms = _norms(at.section)
    if id := number("player"):
        player = at.section.player(id)
        own = [norms.assess(player, title) for title in norms.sought(player)]
        working = [(one.verdict, tables.working_table(norms, one)) for one in own]
        games = tables.games_table(norms, own[0]) if own else None
        doubts = [*tables.cautions(norms)]
        return show("norm.html", player=player, working=working, games=games, doubts=doubts)
    table = tables.summary_table(norms, tables.candidates(norms))
    return show(
        "norms.html",
        table=table,
        link=lambda row, key: (
            at.url(f"norms?player={table.players[row]}") if key == "name" else None
        ),
        players=alphabetical(at.section.players),
        counts=counts_table(at.section.tournament),
        kinds=list(EventKind),
    )


@routes.post(f"{SECTION}/norms")
def set_norm_event() -> Reply:
    kind = request.form["kind"].removeprefix(EventKind.ORDINARY)
    return act(lambda section: settings.change(section, {"norm-event": kind}), "norms")


@routes.get(f"{SECTION}/norms/<int:id>/<name>")
def certificate_page(id: int, name: str) -> Reply:
    section = place().section
    if not (title := next((title for title in TITLES if title.name == name), None)):
        raise NoSuchPage
    norms = _norms(section)
    made = certificate(norms, norms.assess(section.player(id), title))
    return show("print/certificate.html", certificate=made, wide=False)
