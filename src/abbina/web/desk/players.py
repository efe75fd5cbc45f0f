"""The registration desk: the list and its check-in, one player's page, bans and numbers."""

from collections.abc import Callable
from typing import Literal

from flask import jsonify, request

from abbina.errors import InputError
from abbina.event import (
    Change,
    Section,
    attendance,
    forbidden,
    manual,
    numbering,
    players,
    rating_sources,
    results,
    sections,
    tables,
)
from abbina.event.settings import others_not_begun
from abbina.language import sentence
from abbina.messages import Message
from abbina.model import Player, Result
from abbina.model.player import TITLES
from abbina.reports.pairings import bye_name
from abbina.reports.players import alphabetical, card
from abbina.web.desk.acting import act
from abbina.web.desk.form import number, numbers, required, typed
from abbina.web.desk.page import SECTION, Reply, desk, language, place, routes, save, show
from abbina.web.folder import NoSuchPage

PLAYER = f"{SECTION}/player/<int:id>"
_OF_THE_ENTRY = (
    "paid",
    "no_byes",
    "table",
    "note",
)  # these stay, whoever the player turns out to be
_BYES = {bye.value: bye for bye in (Result.HALF_BYE, Result.ZERO_BYE, Result.FULL_BYE)}


@routes.get(f"{SECTION}/players")
def players_page() -> Reply:
    section, selection = place().section, request.args.get("only")
    if selection not in (None, *tables.SELECTIONS):
        raise NoSuchPage
    lists = {name: tables.selected(section, name) for name in (None, *tables.SELECTIONS)}
    # At the registration desk people come in any order, so a search finds other sections' too.
    others = others_not_begun(section)
    listed = [(one, tables.selected(one, selection)) for one in (section, *others)]
    return show("players.html", lists=lists, listed=listed, selection=selection, status=_status)


@routes.post(f"{PLAYER}/<any(present, paid, member):mark>")
def mark_player(id: int, mark: str) -> Reply:
    """One tick, saved at once. It sets one fact, so it can't overwrite another window's work."""
    wanted = request.form["value"] == "yes"
    if mark == "present":
        change = save(lambda section: attendance.check_in(section, [id], wanted))
    else:
        change = save(lambda section: players.edit(section, id, {mark: "yes" if wanted else "no"}))
    section = place().file.read().section(place().section.id)
    return jsonify(
        said=" · ".join(sentence(m, language()) for m in (change.summary, *change.told)),
        counts={name: len(tables.selected(section, name)) for name in tables.SELECTIONS},
        status=_status(section, section.player(id)),
        out=section.player(id).withdrawn,
    )


def _status(section: Section, player: Player) -> str:
    """Check-in has a column of its own."""
    said = (one for one in tables.status(section, player) if one.code != "saved.status.present")
    return "; ".join(one.text(language()) for one in said)


@routes.post(f"{SECTION}/leave-out")
def leave_out_missing() -> Reply:
    return act(attendance.leave_out_missing, "round/1")


@routes.get(f"{SECTION}/add")
def add_player_page() -> Reply:
    return show("add.html", record={}, titles=TITLES, loaded=desk().ratings.lists())


@routes.post(f"{SECTION}/add")
def add_player() -> Reply:
    fields = {name: text for name, text in typed(players.FIELDS).items() if text}
    if request.form.get("from") == "seat":
        return act(_noting(lambda section: manual.add_and_seat(section, fields)), "add")
    return act(_noting(lambda section: players.add(section, fields, number("from"))), "add")


@routes.get(PLAYER)
def player_page(id: int) -> Reply:
    section = place().section
    player, offered = section.player(id), rating_sources.offered(section, id, desk().ratings)
    return show(
        "player.html",
        player=player,
        record=section.records[id].fields(),
        status=tables.status(section, player),
        gaps=players.gaps(section, player),
        card=card(section.tournament, id),
        byes=bye_choices(),
        playing=section.published and section.tournament.card(id)[-1].result is Result.PENDING,
        titles=TITLES,
        source=rating_sources.sources(section).get(id),
        offered=[(one.rating, rating_sources.in_words(one)) for one in offered],
    )


def bye_choices() -> dict[str, Message]:
    return {code: bye_name(bye) for code, bye in _BYES.items()}


@routes.post(f"{PLAYER}/rating")
def take_rating(id: int) -> Reply:
    """Another of the ratings that the lists have for the player."""
    return act(_noting(lambda s: players.edit(s, id, typed(["rating"]))), f"player/{id}")


def _noting(action: Callable[[Section], Change]) -> Callable[[Section], Change]:
    return lambda section: rating_sources.noted(section.event, action(section), desk().ratings)


@routes.post(PLAYER)
def edit_player(id: int) -> Reply:
    return act(lambda section: players.edit(section, id, typed(players.FIELDS)), f"player/{id}")


@routes.get(f"{PLAYER}/replace")
def replace_page(id: int) -> Reply:
    """A form with nothing of the old person in it, so that none of it passes to the new one."""
    section = place().section
    player, fields = section.player(id), section.records[id].fields()
    entry = {name: fields[name] for name in _OF_THE_ENTRY if name in fields}
    return show("replace.html", player=player, record=entry, titles=TITLES)


@routes.post(f"{PLAYER}/replace")
def replace_player(id: int) -> Reply:
    fields = typed(players.FIELDS)
    return act(_noting(lambda s: players.replace_identity(s, id, fields)), f"player/{id}")


@routes.post(f"{PLAYER}/bye")
def book_bye(id: int) -> Reply:
    bye = _BYES.get(request.form["bye"])
    return act(lambda s: attendance.book_bye(s, id, required("round"), bye), f"player/{id}")


@routes.post(f"{PLAYER}/withdraw")
def withdraw(id: int) -> Reply:
    ways: dict[str, Literal["forfeit", "repair"]] = {"forfeit": "forfeit", "repair": "repair"}
    posted = ways.get(request.form.get("posted", ""))

    def leave(section: Section) -> Change:
        expel = "expel" in request.form
        return attendance.withdraw(
            section, id, number("round"), posted=posted or "keep", expel=expel
        )

    pairing = f"round/{place().section.published + 1}"
    return act(leave, pairing if "pairing" in request.form else f"player/{id}")


@routes.post(f"{PLAYER}/return")
def come_back(id: int) -> Reply:
    return act(lambda s: attendance.come_back(s, id, number("round")), f"player/{id}")


@routes.post(f"{PLAYER}/points")
def give_points(id: int) -> Reply:
    points = request.form["points"].strip()
    return act(lambda s: results.give_points(s, id, required("round"), points), f"player/{id}")


@routes.post(f"{PLAYER}/move")
def move_player(id: int) -> Reply:
    return act(lambda s: sections.move(s, [id], s.event.section(required("target"))), "players")


@routes.post(f"{PLAYER}/remove")
def remove_player(id: int) -> Reply:
    return act(lambda section: players.remove(section, id), "players")


@routes.get(f"{SECTION}/apart")
def bans_page() -> Reply:
    section = place().section
    everyone = alphabetical(section.tournament.competitors.values())
    groups = {
        field: sorted({getattr(player, field) for player in everyone} - {""})
        for field in ("club", "federation")
    }
    bans = tables.forbidden_table(section).rows
    return show("apart.html", bans=bans, groups=groups, everyone=everyone)


@routes.post(f"{SECTION}/apart")
def forbid() -> Reply:
    rounds = number("first"), number("last")
    if "group" not in request.form:
        return act(lambda section: forbidden.forbid(section, numbers("player"), *rounds), "apart")
    kind, _, name = request.form["group"].partition(":")
    field: Literal["club", "federation"] = "club" if kind == "club" else "federation"
    return act(lambda section: forbidden.forbid_group(section, field, name, *rounds), "apart")


@routes.post(f"{SECTION}/apart/lift")
def lift_ban() -> Reply:
    return act(lambda section: forbidden.lift(section, required("ban")), "apart")


@routes.get(f"{SECTION}/numbers")
def numbers_page() -> Reply:
    return show("numbers.html")


@routes.post(f"{SECTION}/numbers")
def renumber() -> Reply:
    action = {"lot": numbering.draw, "typed": _as_typed}.get(request.form["by"])
    return act(action or numbering.renumber, "numbers")


def _as_typed(section: Section) -> Change:
    given, ids = numbers("number"), numbers("player")
    if sorted(given) != list(range(1, len(ids) + 1)):
        raise InputError(Message("web.error.numbers", last=len(ids)))
    return numbering.renumber(section, [id for _, id in sorted(zip(given, ids, strict=True))])
