"""Taking in an entry list, a newer copy of it, or newer ratings."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from datetime import date
from typing import NamedTuple

from abbina import limits
from abbina.errors import InputError
from abbina.event import roster, saved, sections
from abbina.event.change import Change, Edit
from abbina.event.saved import EVENT, Record
from abbina.event.state import Event, Section, same_name
from abbina.formats import lists
from abbina.formats.files import FilePath
from abbina.formats.lists import Entrant, EntryList, Listed, RatingIndex
from abbina.messages import Message
from abbina.model import Player, plain_letters
from abbina.standings.settings import event_year

_PAID = re.compile(
    r"\W*(0*[1-9][\d.,]*\W*(euro?)?|si|yes|ok|x|paid|pagat[oa]|gratis|free|esente)\W*"
)


class Entered(NamedTuple):
    section: Section
    player: Player


def already_entered(event: Event, entrants: Sequence[Entrant]) -> list[Entered | None]:
    """For each row, who it is in any section; `None` for a new entry.

    Someone whom the arbiter has corrected since is still known by the row that entered them.
    """
    everyone = [Entered(section, p) for section in event.sections for p in section.players]
    found: list[Entered | None] = [None] * len(entrants)
    for form in (_as_entered, _as_first_listed):
        taken = {(known.section.id, known.player.id) for known in found if known}
        forms = [
            record.player(place, place)
            for place, (section, player) in enumerate(everyone)
            if (section.id, player.id) not in taken and (record := form(section, player.id))
        ]
        rows = [row for row, known in enumerate(found) if known is None]
        matches = lists.find_entered([entrants[row].player for row in rows], forms)
        for row, match in zip(rows, matches, strict=True):
            found[row] = everyone[match.id] if match else None
    return found


def _as_first_listed(section: Section, player: int) -> Record | None:
    return next(iter((section.get(saved.LISTED[player]) or {}).values()), None)


def _as_entered(section: Section, player: int) -> Record | None:
    return section.records[player]


def merge(
    event: Event, entries: EntryList, section: Section | None = None, *, by_section: bool = True
) -> Change:
    """Enter the new people, and update the known ones where the list itself has changed.

    Rows go to the sections that they name, which are made if need be, else by rating band. With
    `section`, all go there, but for rows that name another while some name this one. Without
    `by_section` the list's sections are ignored. Nobody is ever removed.
    """
    edit, entrants = Edit(event, section.id if section else EVENT), entries.entrants
    named = entries.sections if by_section else ()
    if section and any(same_name(name, section.name) for name in named):
        entrants = tuple(e for e in entrants if same_name(e.section or section.name, section.name))
        if others := len(entries.entrants) - len(entrants):
            edit.advise("action.other_sections", count=others)
    rows = list(zip(entrants, already_entered(event, entrants), strict=True))
    new, updated = [entrant for entrant, known in rows if known is None], 0
    for entrant, known in rows:
        if known:
            updated += _update(edit, known, _record(known.section, entrant), entries.format)
            listed = _called(event, entrant.section) if by_section else None
            if listed and listed is not known.section:
                there = {"listed": listed.name, "section": known.section.name}
                edit.advise("action.listed_elsewhere", player=known.player, **there)
    homes = {} if section else _homes(edit, named, rows)
    for old in event.sections:
        part = Edit(edit.event, old.id)
        roster.after_corrections(part, old)
        edit.absorb(part)
    places: dict[int, list[Entrant]] = defaultdict(list)
    for entrant in new:
        home = homes.get(entrant.section) or (section or _by_band(edit.event, entrant)).id
        places[home].append(entrant)
    for id, group in sorted(places.items()):
        edit.absorb(_enrolled(edit.event.section(id), group, entries.format))
    same = len(entrants) - len(new) - updated
    summary = Message("action.did.entries", new=len(new), updated=updated, same=same)
    return edit.done("entries", summary)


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
    return lists.complete(found, index, speed=speed(model), year=_year(model))


def looked_up(section: Section, person: Listed) -> dict[str, str]:
    """Someone from a rating list, as the fields that `players.add` takes."""
    record = _record(
        section, Entrant(person.player(speed(section)), 0, membership=person.membership)
    )
    return {
        field: "yes" if value is True else str(value) for field, value in record.fields().items()
    }


def refresh(section: Section, index: RatingIndex) -> Change:
    """Bring everyone whom an id identifies up to date with the loaded rating lists."""
    edit, changed = Edit.of(section), 0
    for player in section.players:
        news = lists.refresh(player, index, speed=speed(section))
        changed += _apply(edit, Entered(section, player), {n.field: n.new or None for n in news})
    if section.published:
        edit.warn("action.ratings_after_start")
    roster.after_corrections(edit, section)
    return edit.done("refresh", Message("action.did.refresh", count=changed))


def speed(section: Section) -> str:
    """Which of FIDE's ratings the section uses."""
    return str(section.in_force["speed"])


def _year(section: Section) -> int:
    return event_year(section.tournament) or date.today().year


def _enrolled(section: Section, entrants: Sequence[Entrant], format: str) -> Edit:
    edit = Edit.of(section)
    records = [_record(section, entrant) for entrant in entrants]
    ids = roster.enrol(edit, records)
    for id, row in zip(ids, records, strict=True):
        edit.put(saved.LISTED[id], {format: row})
    if len(edit.event.sections) > 1:
        edit.advise("action.entered_in", count=len(ids), section=section.name)
    return edit


def _record(section: Section, entrant: Entrant) -> Record:
    return Record.of(entrant.player)._replace(
        email=entrant.email,
        note=entrant.notes,
        paid=bool(_PAID.fullmatch(plain_letters(entrant.fee))),
        member=(entrant.membership or 0) >= _year(section),
    )


def _update(edit: Edit, known: Entered, row: Record, format: str) -> bool:
    """A value that the list had before too doesn't overwrite the arbiter's correction of it."""
    section, player = known
    old, earlier = section.records[player.id].fields(), section.get(saved.LISTED[player.id]) or {}

    def is_news(field: str, value: object) -> bool:
        if earlier.get(format, Record()).fields().get(field) == value:
            return False
        if field in ("name", "birth"):  # cut short, or without its accents or its day
            return not _letters(old.get(field, "")).startswith(_letters(str(value)))
        return True

    edit.put(saved.LISTED[player.id], {**earlier, format: row}, section.id)
    return _apply(
        edit,
        known,
        {field: value for field, value in row.fields().items() if is_news(field, value)},
    )


def _apply(edit: Edit, known: Entered, fields: Mapping[str, object]) -> bool:
    old = known.section.records[known.player.id]
    new = old.with_fields(fields)
    edit.put(saved.PLAYER[known.player.id], new, known.section.id)
    return new != old


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, plain_letters(text)))


def _homes(
    edit: Edit, names: Sequence[str], rows: Sequence[tuple[Entrant, Entered | None]]
) -> dict[str, int]:
    """The section for each that the list names: its namesake, else where its earlier rows went.

    So a newer copy doesn't bring back a section that the arbiter has merged away or renamed.
    """
    homes = {}
    for name in names:
        earlier = Counter(known.section.id for row, known in rows if known and row.section == name)
        if namesake := _called(edit.event, name):
            homes[name] = namesake.id
        elif earlier:
            homes[name] = earlier.most_common(1)[0][0]
    if len(names) > 1 or len(edit.event.sections) > 1:
        homes |= _make_sections(edit, [name for name in names if name not in homes], homes)
    return homes


def _make_sections(edit: Edit, names: Sequence[str], homes: Mapping[str, int]) -> dict[str, int]:
    """Before the start, a section that the list names is made with the first one's settings."""
    if not names:
        return {}
    if any(section.published for section in edit.event.sections):
        edit.advise("action.sections_unknown", sections=names)
        return {}
    if len(names) > limits.SECTIONS:
        raise InputError(Message("action.too_many_sections", limit=limits.SECTIONS))
    first, *others = edit.event.sections
    if first.name == sections.FIRST_NAME and not (first.records or others or homes):
        edit.include(sections.rename(first, names[0]))
    for name in names:
        if not _called(edit.event, name):
            edit.absorb(sections.begin_like(edit.event.sections[0], name))
    edit.advise("action.sections_made", sections=[s.name for s in edit.event.sections])
    return {name: edit.event.section(name).id for name in names}


def _called(event: Event, name: str) -> Section | None:
    return next((section for section in event.sections if same_name(name, section.name)), None)


def _by_band(event: Event, entrant: Entrant) -> Section:
    rating = entrant.player.rating or entrant.player.national_rating
    return next((s for s in event.sections if roster.fits(s, rating)), event.sections[0])
