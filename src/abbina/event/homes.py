"""Which section of a youth championship a player belongs in."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date
from typing import NamedTuple

from abbina.event.state import Event, Section
from abbina.messages import Message
from abbina.model import Player
from abbina.standings.group_rules import NONE, GroupRules, group_rules
from abbina.standings.youth import AgeGroup, Mark, Marks, age_groups

BANDS = "youth-bands"  # the setting that names the groups which a section was made for


class YouthEntry(NamedTuple):
    section: Section
    player: Player
    group: AgeGroup | None


def rules_of(section: Section) -> GroupRules:
    return group_rules(section.in_force, section.tournament, date.today().year)


def marks_of(section: Section) -> Marks:
    """What the arbiter has said of the players, or has shown by seating a girl in the open."""
    said = _said(section)
    in_open = (entry.player.id for entry in _strays(section) if _chose_open(entry))
    return {**said, **{id: [*said.get(id, ()), Mark.OPEN] for id in in_open}}


def _said(section: Section) -> Marks:
    return {id: record.youth.split(",") for id, record in section.records.items() if record.youth}


def youth_sections(event: Event) -> list[Section]:
    return [section for section in event.sections if "youth" in section.settings]


def bands_of(section: Section) -> list[str]:
    return [key for key in section.settings.get(BANDS, NONE).split(",") if key != NONE]


def is_undivided(section: Section) -> bool:
    """Whether it holds all of a youth championship's entries, which nobody has divided yet."""
    alone = youth_sections(section.event) == [section]
    return alone and not section.published and BANDS not in section.settings


def entries_of(section: Section) -> list[YouthEntry]:
    groups = age_groups(section.players, rules_of(section), _said(section))
    return [YouthEntry(section, player, groups[player.id]) for player in section.players]


def home_for(event: Event, player: Player) -> Section | None:
    """The section for a new entry, if the event has been divided and has one for them."""
    divided = [section for section in youth_sections(event) if bands_of(section)]
    group = age_groups([player], rules_of(divided[0]), {})[player.id] if divided else None
    return _home_of(event, group, divided[0]) if group else None


def strays(section: Section) -> Iterator[Message]:
    """About each player who is in a section that was made for other groups than theirs."""
    for entry in _strays(section):
        kind = "no_band" if not entry.group else "girl" if _chose_open(entry) else "band"
        group = entry.group and entry.group.key
        yield Message(f"youth.stray.{kind}", player=entry.player, group=group, section=section.name)


def split_groups(event: Event) -> Iterator[Message]:
    """About each group that plays in two sections, and so would get its title twice."""
    places = defaultdict(list)
    for section in youth_sections(event):
        groups = age_groups(section.players, rules_of(section), marks_of(section)).values()
        for group in sorted({group for group in groups if group}):
            places[group.key].append(section.name)
    return (Message("youth.split", group=key, sections=s) for key, s in places.items() if s[1:])


def too_small(event: Event, rules: GroupRules) -> tuple[Message, ...]:
    """A warning if the youth sections together have too few players for the event to count."""
    if not rules.youth:
        return ()
    count, least = sum(map(_players_in, youth_sections(event))), rules.youth.event_size
    return (Message("youth.small_event", count=count, least=least),) * (0 < count < least)


def _players_in(section: Section) -> int:
    """Those who have been paired, or are still to come. Before play, they need an age band."""
    if section.published:
        paired = set().union(*(round_.paired for round_ in section.tournament.rounds))
        return sum(not one.withdrawn or one.id in paired for one in section.players)
    return sum(not entry.player.withdrawn for entry in entries_of(section) if entry.group)


def _strays(section: Section) -> Iterator[YouthEntry]:
    if "youth" in section.settings and bands_of(section):
        for entry in entries_of(section):
            if not entry.group or _home_of(section.event, entry.group, section) is not section:
                yield entry


def _chose_open(entry: YouthEntry) -> bool:
    return bool(entry.group and entry.group.open.key in bands_of(entry.section))


def _home_of(event: Event, group: AgeGroup, first: Section) -> Section | None:
    """The group's section, `first` if it is one. Girls who have none join their band's open."""
    sections, keys = (first, *youth_sections(event)), (group.key, group.open.key)
    return next((one for key in keys for one in sections if key in bands_of(one)), None)
