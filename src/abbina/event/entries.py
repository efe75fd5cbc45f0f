"""Taking in an entry list, a newer copy of it, or newer ratings."""

import re
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from datetime import date

from abbina.event import roster, saved
from abbina.event.change import Change, Edit
from abbina.event.entry_matches import Entered, Matches
from abbina.event.entry_sections import by_band, called, existing_homes, make_sections
from abbina.event.rating_sources import speed
from abbina.event.saved import EVENT, Record
from abbina.event.state import Event, Section
from abbina.formats import lists
from abbina.formats.files import FilePath
from abbina.formats.lists import Doubt, Entrant, EntryList, Listed, RatingIndex
from abbina.messages import Message
from abbina.model import names, plain_letters
from abbina.standings.settings import event_year

_PAID = re.compile(
    r"\W*(0*[1-9][\d.,]*\W*(euro?)?|si|yes|ok|x|paid|pagat[oa]|gratis|free|esente)\W*"
)


def merge(
    event: Event,
    entries: EntryList,
    section: Section | None = None,
    *,
    by_section: bool = True,
    accepted: Collection[str] = (),
    homes: Mapping[str, Section] | None = None,
    here: Section | None = None,
) -> Change:
    """Enter the new people, and update the known ones where the list itself has changed.

    Rows go to the sections that they name, which are made if need be, unless `homes` gives another
    for that name. The rest go by rating band, `here` first. With `section`, all go there, but for
    rows that name another while some name this one. Without `by_section` the list's sections are
    ignored. `accepted` has the keys of the corrections and questions of `Matches` that get a yes.
    """
    edit, matches = Edit(event, section.id if section else EVENT), Matches(event, entries, accepted)
    listed = entries.sections if by_section else ()
    named = {name: home.id for name in listed if (home := called(event, name))}
    named |= {name: home.id for name, home in (homes or {}).items()}
    rows = [row for row in range(len(entries.entrants)) if row not in matches.left_out]
    if section and section.id in named.values():
        ours = {"", *(name for name, id in named.items() if id == section.id)}
        if others := {row for row in rows if entries.entrants[row].section not in ours}:
            edit.advise("action.other_sections", count=len(others))
        rows = [row for row in rows if row not in others]
    new = [row for row in rows if not matches.known[row]]
    updated, elsewhere = 0, defaultdict(list)
    for row in rows:
        if known := matches.known[row]:
            entrant = entries.entrants[row]
            updated += update(edit, known, entrant, matches.corrections(row), entries.format)
            meant = section.id if section else named.get(entrant.section, known.section.id)
            if meant != known.section.id:
                elsewhere[event.section(meant).name, known.section.name].append(known.player)
    _tidy_sections(edit, event, matches.dropped)
    places = {}
    if not section and by_section:
        places = existing_homes(event, entries, matches.known) | named
        places |= make_sections(edit, listed, places)
    groups = defaultdict(list)
    for row in new:
        typed, corrected = entries.entrants[row], matches.corrected(row)
        home_id = section.id if section else places.get(typed.section)
        groups[home_id or by_band(edit.event, corrected, here)].append((typed, corrected))
    for id, group in sorted(groups.items()):
        edit.absorb(_enrolled(edit.event.section(id), group, entries.format))
    same = len(rows) - len(new) - updated
    summary = Message("action.did.entries", new=len(new), updated=updated, same=same)
    staying = (
        Message("entries.elsewhere", players=who, count=len(who), listed=meant, section=there)
        for (meant, there), who in elsewhere.items()
    )
    return replace(edit.done("entries", summary), doubts=(*matches.doubts, *staying))


def _tidy_sections(edit: Edit, before: Event, dropped: Sequence[Entered]) -> None:
    """Add what follows from the updates, and remove those whom the arbiter has dropped."""
    for old in before.sections:
        part = Edit(edit.event, old.id)
        roster.after_corrections(part, old)
        if gone := [one.player.id for one in dropped if one.section.id == old.id]:
            roster.strike_out(part, gone)
        edit.absorb(part)


def read(
    event: Event,
    path: FilePath,
    index: RatingIndex,
    section: Section | None = None,
    *,
    columns: Mapping[str | int, str] | None = None,
    sheet: str | None = None,
) -> EntryList:
    """An entry list for this event, checked against the rating lists and completed from them."""
    model = section or event.sections[0]
    found = lists.read_entry_list(path, columns=columns, sheet=sheet, speed=speed(model))
    return lists.complete(found, index, speed=speed(model), year=year(model))


def looked_up(section: Section, person: Listed) -> dict[str, str]:
    """Someone from a rating list, as the fields that `players.add` takes."""
    record = record_of(
        section, Entrant(person.player(speed(section)), 0, membership=person.membership)
    )
    return {
        field: "yes" if value is True else str(value) for field, value in record.fields().items()
    }


def year(section: Section) -> int:
    return event_year(section.tournament) or date.today().year


def _enrolled(section: Section, rows: Sequence[tuple[Entrant, Entrant]], format: str) -> Edit:
    """The entries of these rows, each given as it was typed and as it was corrected."""
    edit = Edit.of(section)
    ids = roster.enrol(edit, [record_of(section, corrected) for _, corrected in rows])
    for id, (typed, _) in zip(ids, rows, strict=True):
        edit.put(saved.LISTED[id], {format: record_of(section, typed)})
    if len(edit.event.sections) > 1:
        edit.advise("action.entered_in", count=len(ids), section=section.name)
    return edit


def record_of(section: Section, entrant: Entrant) -> Record:
    return Record.of(entrant.player)._replace(
        email=entrant.email,
        note=entrant.notes,
        paid=bool(_PAID.fullmatch(plain_letters(entrant.fee))),
        member=(entrant.membership or 0) >= year(section),
    )


def update(
    edit: Edit, known: Entered, entrant: Entrant, corrections: Sequence[Doubt], format: str
) -> bool:
    """Whether the row changes the player. A value that it had before too overwrites nothing."""
    section, player = known
    row, old = record_of(section, entrant), section.records[player.id].fields()
    earlier = known.listed.get(format, Record()).fields()

    def is_news(field: str, value: object) -> bool:
        if earlier.get(field) == value:
            return False
        ours = old.get(field, "")
        if field in ("name", "birth") and ours != earlier.get(field):
            # Another source may cut a name short, turn it round, or drop its accents or a day.
            turned = field == "name" and names.same_name(ours, str(value))
            if turned and "," not in ours and "," in str(value):  # the list tells the surname
                return True
            return not turned and not names.key(ours).startswith(names.key(str(value)))
        return True

    edit.put(saved.LISTED[player.id], {**known.listed, format: row}, section.id)
    news = {field: value for field, value in row.fields().items() if is_news(field, value)}
    fixes = {field: value for doubt in corrections for field, value in doubt.fix.items()}
    return _apply(edit, known, news | fixes)


def _apply(edit: Edit, known: Entered, fields: Mapping[str, object]) -> bool:
    old = known.section.records[known.player.id]
    new = old.with_fields(fields)
    edit.put(saved.PLAYER[known.player.id], new, known.section.id)
    return new != old
