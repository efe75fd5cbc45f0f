"""Where each player's ratings came from: a list and its month, an entry, a file or the arbiter."""

from collections.abc import Mapping
from dataclasses import replace

from abbina.event import saved
from abbina.event.change import Change, Edit
from abbina.event.saved import RatingSource
from abbina.event.state import Event, Section
from abbina.formats.lists import Listed, RatingIndex
from abbina.formats.lists.completion import by_id
from abbina.formats.lists.entrants import SPEEDS
from abbina.formats.lists.index import OpenLists
from abbina.messages import Message
from abbina.model.calendar import month_text
from abbina.rating.speed import clock_pace

FIELDS = ("rating", "national_rating")
TYPED = Message("rating.source.typed")
# The steps that bring ratings which the arbiter didn't type.
_BY_STEP = {"section": "file", "entries": "entry", "refresh": "list"}


def speed(section: Section) -> str:
    """Which of FIDE's ratings the section uses: as it is set, or else by its time control."""
    pace = clock_pace(section.details)
    return str(section.settings.get("speed") or (pace and pace.speed) or section.in_force["speed"])


def sources(section: Section, field: str = "rating") -> dict[int, Message]:
    """The source of that rating in words, for everyone who has one. Compare it with `TYPED`."""
    found, steps = {}, _changed_by(section, field)
    for id, record in section.records.items():
        if not (rating := getattr(record, field)):
            continue
        listed = (section.get(saved.RATING_SOURCE[id]) or {}).get(field)
        rows = (section.get(saved.LISTED[id]) or {}).values()
        if listed and listed.rating == rating:
            found[id] = in_words(listed)
        elif any(getattr(row, field) == rating for row in rows):
            found[id] = Message("rating.source.entry")
        else:
            found[id] = Message(f"rating.source.{_BY_STEP.get(steps.get(id, ''), 'typed')}")
    return found


def in_words(source: RatingSource) -> Message:
    name = Message(f"lists.kind.{source.kind}")
    return Message("rating.source.dated", list=name, month=month_text(source.month))


def _changed_by(section: Section, field: str) -> dict[int, str]:
    """The kind of the last step that changed each player's rating."""
    ratings: dict[int, object] = {}
    kinds = {}
    for step in section.event.done:
        for rest, fact in saved.by_kind(step.facts.get(section.id, {}))[saved.PLAYER.name].items():
            id = saved.PLAYER.about(rest)
            rating = fact and getattr(saved.PLAYER.read(fact), field)
            if rating != ratings.get(id):
                ratings[id], kinds[id] = rating, step.kind
    return kinds


def offers(lists: OpenLists, person: Listed, first: str) -> Mapping[str, list[RatingSource]]:
    """Every rating that the lists have for someone, by field. Those of speed `first` lead."""

    def source(rating: int, kind: str | None, *among: str) -> RatingSource:
        latest = max((one for one in lists.about if one.kind in among), key=lambda one: one.date)
        return RatingSource(rating, kind or latest.kind, latest.date.year * 100 + latest.date.month)

    national, fide = ("fsi", "national"), []
    for one in sorted(SPEEDS, key=lambda one: one != first):
        kinds = "fide", f"fide-{one}"
        if rating := getattr(person, one):
            own = person.from_fide and any(map(lists.has, kinds))
            fide.append(
                source(rating, kinds[1], *kinds) if own else source(rating, None, *national)
            )
    other = [source(person.national_rating, None, *national)] if person.national_rating else []
    return {"rating": fide, "national_rating": other}


def offered(section: Section, player: int, index: RatingIndex) -> list[RatingSource]:
    """The FIDE ratings, of any speed, that the lists have for a player."""
    with index.open() as lists:
        person = by_id(section.player(player), lists)
        return offers(lists, person, speed(section))["rating"] if person else []


def note(edit: Edit, section: Section, player: int, lists: OpenLists, *fields: str) -> None:
    """Remember the list of each of these ratings that is just as a list has it."""
    if person := by_id(section.player(player), lists):
        known, record = (
            dict(section.get(saved.RATING_SOURCE[player]) or {}),
            section.records[player],
        )
        for field, found in offers(lists, person, speed(section)).items():
            same = [one for one in found if one.rating == getattr(record, field)]
            if same and field in fields:
                known[field] = same[0]
        edit.put(saved.RATING_SOURCE[player], known or None, section.id)


def noted(event: Event, change: Change, index: RatingIndex) -> Change:
    """An action that enters or corrects players, with the lists of the ratings that it sets."""
    after = event.with_facts(change.facts)
    edit = Edit(after, change.section)
    with index.open() as lists:
        for section in after.sections if lists.about else ():
            old = event.find_section(section.id)
            for id, record in section.records.items():
                was = old.records.get(id) if old else None
                if new := [f for f in FIELDS if getattr(record, f) != getattr(was, f, None)]:
                    note(edit, section, id, lists, *new)
    more = edit.done(change.kind, change.summary).facts
    return replace(change, facts={id: {**f, **more.get(id, {})} for id, f in change.facts.items()})
