"""Which of the event's sections the rows of an entry list go to."""

from collections import Counter
from collections.abc import Mapping, Sequence

from abbina import limits
from abbina.errors import InputError
from abbina.event import roster, sections
from abbina.event.change import Edit
from abbina.event.entry_matches import Entered
from abbina.event.homes import home_for
from abbina.event.state import Event, Section, same_name
from abbina.formats.lists import Entrant, EntryList, section_name
from abbina.messages import Message


def called(event: Event, name: str) -> Section | None:
    """The section that a list means by this name. Its "A" is the event's "Open A"."""
    alike = [s for s in event.sections if same_name(section_name(s.name), section_name(name))]
    return event.find_section(name) or (alike[0] if len(alike) == 1 else None)


def existing_homes(
    event: Event, entries: EntryList, known: Sequence[Entered | None]
) -> dict[str, int]:
    """The section for each that the list names: its namesake, else where its earlier rows went.

    So a newer copy doesn't bring back a section that the arbiter has merged away or renamed.
    """
    homes, rows = {}, list(zip(entries.entrants, known, strict=True))
    for name in entries.sections:
        earlier = Counter(one.section.id for row, one in rows if one and row.section == name)
        if namesake := called(event, name):
            homes[name] = namesake.id
        elif earlier:
            homes[name] = earlier.most_common(1)[0][0]
    return homes


def make_sections(edit: Edit, listed: Sequence[str], homes: Mapping[str, int]) -> dict[str, int]:
    """The sections made for the names without a home, which is only done before the start."""
    names = [name for name in listed if name not in homes]
    if not names or len(listed) == len(edit.event.sections) == 1:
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
        if not edit.event.find_section(name):
            edit.absorb(sections.begin_like(edit.event.sections[0], name))
    edit.advise("action.sections_made", sections=[s.name for s in edit.event.sections])
    return {name: edit.event.section(name).id for name in names}


def by_band(event: Event, entrant: Entrant, here: Section | None) -> int:
    """The first section whose band the player fits, beginning with the one that is open."""
    if home := home_for(event, entrant.player):
        return home.id
    rating = entrant.player.rating or entrant.player.national_rating
    order = sorted(event.sections, key=lambda section: here is None or section.id != here.id)
    return next((section for section in order if roster.fits(section, rating)), order[0]).id
