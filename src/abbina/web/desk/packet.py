"""The hand-in packet: what it lacks, the form that fills it in, and the zip."""

from flask import request

from abbina.errors import InputError
from abbina.event import Section, incidents, packet, packet_gaps, packet_lists, report
from abbina.event.registry import SETTINGS
from abbina.formats.files import file_stem
from abbina.messages import Message
from abbina.model.calendar import month_text
from abbina.web.desk import settings_form
from abbina.web.desk.acting import act
from abbina.web.desk.exports import has_typed_games, pgn_gaps
from abbina.web.desk.form import number, typed
from abbina.web.desk.page import (
    SECTION,
    Reply,
    attachment,
    download,
    language,
    place,
    routes,
    show,
)

_FIELDS = ("name", "birth", "sex", "federation", "region", "email", "fide_id")
_FOR_ALL = ("federation", "region")  # mostly alike, so one answer may fill every blank
_NOTICES = {"yes": True, "no": False}


@routes.get(f"{SECTION}/packet")
def packet_page() -> Reply:
    section, sections = place().section, place().event.sections
    people = packet_lists.taking_part(section)
    lacking = {player.id: packet_gaps.lacking(section, player) for player in people}
    others = [one for one in sections if one.id != section.id and one.players]
    due = packet_gaps.months_due(section) if packet_gaps.by_month(section) else ()
    return show(
        "packet.html",
        gaps=[
            *packet_gaps.missing(section),
            *pgn_gaps(section, has_typed_games(section)),
            *packet.left_out(section, language()),
        ],
        unset=packet_gaps.unset(section),
        others=[(one, len(packet_gaps.missing(one))) for one in others],
        adjourned=any(map(report.holding_up, sections)),
        due=[*map(month_text, due)],
        controls=[settings_form.control(section, SETTINGS[n]) for n in packet_lists.EVENT_DATA],
        people=people,
        incomplete=[player for player in people if lacking[player.id] or not player.fide_id],
        lacking=lacking,
        fields=_FIELDS,
        for_all=[f for f in _FOR_ALL if sum(f in some for some in lacking.values()) > 1],
        unchecked=packet_lists.unchecked(section),
        forfeits=[(x, packet_lists.absentee(section, x)) for x in incidents.forfeits(section)],
        sanctions=incidents.sanctions(section),
        kinds=[(kind, incidents.penalty_name(kind)) for kind in incidents.PENALTIES],
    )


@routes.post(f"{SECTION}/packet")
def fill_in_packet() -> Reply:
    return act(lambda section: packet_gaps.fill_in(section, _answers(section)), "packet")


@routes.get(f"{SECTION}/packet/zip")
def packet_zip() -> Reply:
    at, alone = place(), "alone" in request.args
    made = packet.packet(
        [at.section] if alone else at.event.sections,
        language(),
        sheets=at.file.scoresheets(),
        provisional="provisional" in request.args,
    )
    if alone:
        return download(made.data, ".zip", *made.tags)
    return attachment(made.data, f"{file_stem(at.name)}-{made.tags[0]}.zip")


@routes.get(f"{SECTION}/packet/sheet")
def packet_sheet() -> Reply:
    section = place().section
    tables = packet.sheet_tables(section, packet_gaps.missing(section))
    return show("print/report_sheet.html", tables=tables, wide=False)


def _answers(section: Section) -> packet_gaps.PacketForm:
    """Only what the section has is looked for, so the form's names are never taken apart."""
    form, members = request.form, {*request.form.getlist("member")}
    home = "", form.get("federation", section.details.federation).strip().upper()
    event = {
        name: settings_form.as_typed(SETTINGS[name], text)
        for name, text in typed(packet_lists.EVENT_DATA).items()
        if text != settings_form.shown(section, SETTINGS[name])
    }
    people = {
        id: {field: form[f"{field}-{id}"] for field in _FIELDS if f"{field}-{id}" in form}
        | ({"member": "yes"} if str(id) in members else {})
        for id in section.records
    }
    for field in _FOR_ALL:
        for fields in people.values() if (text := form.get(f"all-{field}", "").strip()) else ():
            foreigner = field == "region" and fields.get("federation", "").upper() not in home
            if field in fields and not fields[field].strip() and not foreigner:
                fields[field] = text
    notices = {
        (one.round, one.who.id): _NOTICES.get(form[name])
        for one in incidents.forfeits(section)
        if (name := f"notice-{one.round}-{one.who.id}") in form
    }
    pardoned = [
        (one.who[0].id, one.entry)
        for one in incidents.sanctions(section)
        if one.entry is not None and f"pardon-{one.who[0].id}-{one.entry}" in form
    ]
    changed = {id: fields for id, fields in people.items() if fields}
    return packet_gaps.PacketForm(event, changed, notices, pardoned, _penalties())


def _penalties() -> list[tuple[int, str, int | None, str]]:
    who, kind, reason = number("who"), request.form.get("kind", ""), request.form.get("reason", "")
    if who is None and (kind or reason.strip()):
        raise InputError(Message("packet.whose_penalty"))
    return [] if who is None else [(who, kind, number("round"), reason)]
