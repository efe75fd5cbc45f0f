"""Dividing a youth championship's entries into sections by age band, before it begins."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from abbina.errors import InputError
from abbina.event import saved, sections, settings
from abbina.event.change import Change, Edit
from abbina.event.homes import BANDS, bands_of, entries_of, rules_of, too_small, youth_sections
from abbina.event.state import Section, same_name
from abbina.messages import Message
from abbina.reports.groups import own_column
from abbina.reports.table import Column, Table
from abbina.reports.youth import unplaced
from abbina.standings import parse_tiebreak
from abbina.standings.cautions import BUCHHOLZ
from abbina.standings.group_rules import NONE
from abbina.standings.youth import AgeGroup, Mark, merges, read_marks

Plan = Sequence[Sequence[AgeGroup]]  # for each section, the groups that play in it


class Entries:
    """The players of all the youth sections that haven't begun, each with their group."""

    def __init__(self, section: Section) -> None:
        self.section, self.rules = section, rules_of(section)
        if not self.rules.youth:
            raise InputError(Message("youth.not_youth"))
        if section.published:
            raise InputError(Message("action.section_started", section=section.name))
        self.youth = self.rules.youth
        self.sections = [one for one in youth_sections(section.event) if not one.published]
        self.players = [entry for one in self.sections for entry in entries_of(one)]
        self.model = max((section, *self.sections), key=lambda one: one.format.swiss)
        coming = Counter(e.group for e in self.players if not e.player.withdrawn)
        groups = sorted({entry.group for entry in self.players if entry.group})
        self.sizes = {group: coming[group] for group in groups}

    def proposal(self) -> Plan:
        return merges(self.sizes, self.youth.group_size)

    def as_it_stands(self) -> Plan | None:
        """The division that was made, unless a player isn't where it would put them."""
        if any(e.group and e.group.key not in bands_of(e.section) for e in self.players):
            return None
        return self.plan(bands_of(one) for one in self.sections if bands_of(one))

    def plan(self, together: Iterable[Collection[str]]) -> Plan:
        """Each group by itself, but for those whose keys are named together."""
        events = [[group] for group in self.sizes]
        for keys in together:
            joined = [e for e in events if any(group.key in keys for group in e)]
            events = [e for e in events if e not in joined]
            events += [sorted(group for event in joined for group in event)] * bool(joined)
        return sorted(events)

    def existing(self, name: str, event: Sequence[AgeGroup]) -> Section | None:
        """The section that has these groups already, or else that name."""
        same = [one for one in self.sections if bands_of(one) == [group.key for group in event]]
        return next(iter(same + [one for one in self.sections if same_name(one.name, name)]), None)

    def all_meet(self, event: Sequence[AgeGroup]) -> bool:
        """Whether the Swiss has rounds for all to meet. It would then often find no pairing."""
        rounds = self.model.format.swiss and not self.model.format.by_matches and self.model.planned
        return 2 <= self._size(event) <= (rounds or 0) + 1

    def table(self, plan: Plan) -> Table:
        rows = tuple(
            (name, Message("groups.list", items=[self._sized(g) for g in event]), self._size(event))
            for name, event in zip(_names(plan), plan, strict=True)
        )
        columns = (
            Column("section", Message("saved.column.section")),
            Column("groups", Message("youth.column.groups")),
            own_column("entered", numeric=True),
        )
        notes = [Message("groups.year.stated", year=self.rules.year)]
        for name, event in zip(_names(plan), plan, strict=True):
            if self.all_meet(event) and not self.existing(name, event):
                notes.append(Message("youth.round_robin", section=name))
        return Table(Message("youth.title.plan"), columns, rows, tuple(notes))

    def doubts(self, plan: Plan) -> Iterator[Message]:
        least = self.youth.group_size
        yield from filter(None, [self.rules.year_doubt])
        yield from too_small(self.section.event, self.rules)
        named_events = [*zip(_names(plan), plan, strict=True)]
        for name, event in named_events if self.model.format.swiss else ():
            there = self.existing(name, event)
            if there and there.format.round_robin and not self.all_meet(event):
                yield Message("youth.long_round_robin", section=there.name)
        if small := [name for name, event in named_events if self._size(event) < least]:
            yield Message("youth.small_sections", sections=small, count=len(small), least=least)
        yield from unplaced([(entry.player, entry.group) for entry in self.players], "entered")

    def _size(self, event: Sequence[AgeGroup]) -> int:
        return sum(self.sizes[group] for group in event)

    def _sized(self, group: AgeGroup) -> Message:
        return Message("youth.sized", group=group.title, n=self.sizes[group])


def divide(section: Section, together: Iterable[Collection[str]] | None = None) -> Change:
    """Give each group its section. Those named `together` share one; None accepts the proposal.

    It can be done again after further entries. Whoever has no band stays where they are.
    """
    entries = Entries(section)
    if not entries.sizes:
        raise InputError(Message("youth.nobody"))
    plan = entries.proposal() if together is None else entries.plan(together)
    edit, homes = Edit.of(section), dict[AgeGroup, int]()
    for name, event in zip(_names(plan), plan, strict=True):
        homes |= dict.fromkeys(event, _section_for(edit, entries, name, event))
    for old in entries.sections:
        own = [
            (e.player.id, homes[e.group]) for e in entries.players if e.section is old and e.group
        ]
        for target in dict.fromkeys(home for _, home in own if home != old.id):
            ids = [id for id, home in own if home == target]
            now = edit.event
            edit.absorb(sections.moved(now.section(old.id), ids, now.section(target), whole=True))
            if bands_of(old):  # the first time, everybody moves
                who = [*map(old.player, ids)]
                edit.advise("youth.moved", players=who, section=now.section(target).name)
    for old in (one for one in entries.sections if one.id not in homes.values()):
        if edit.event.section(old.id).records:
            edit.put(saved.SETTING[BANDS], NONE, old.id, said=True)
        else:
            edit.drop_section(old.id)
    for event in filter(entries.all_meet, plan):
        if not section.event.find_section(homes[event[0]]):
            _make_round_robin(edit, edit.event.section(homes[event[0]]))
    made = [edit.event.section(id) for id in dict.fromkeys(homes.values())]
    edit.notices += [advice for one in made for advice in _on_rounds(one)]
    sized = [Message("youth.sized", group=one.name, n=len(one.records)) for one in made]
    change = edit.done("bands", Message("youth.did.divide", sections=sized))
    return replace(change, section=made[0].id)


def choose_open(section: Section, girls: Collection[tuple[int, int]]) -> Change:
    """These girls, each by her section's id and her own, play in the open. No other does."""
    edit, chosen = Edit.of(section), []
    for entry in Entries(section).players:
        home, player = entry.section, entry.player
        if player.sex == "w":
            wanted = (home.id, player.id) in girls
            _note_choice(edit, home, player.id, wanted=wanted)
            chosen += [player] * wanted
    code = "youth.did.open" if chosen else "youth.did.no_open"
    return edit.done("edit", Message(code, players=chosen, count=len(chosen)))


def _note_choice(edit: Edit, section: Section, player: int, *, wanted: bool) -> None:
    record = section.records[player]
    marks = {*record.youth.split(",")} - {Mark.OPEN} | ({Mark.OPEN} if wanted else set())
    record = record._replace(youth=read_marks(",".join(marks)))
    edit.put(saved.PLAYER[player], record, section.id, said=True)


def _section_for(edit: Edit, entries: Entries, name: str, event: Sequence[AgeGroup]) -> int:
    """The id of the section for these groups, which is made if need be."""
    if there := entries.existing(name, event):
        id = there.id
    else:
        made = sections.begin_like(edit.event.section(entries.model.id), name)
        if prizes := entries.model.prize_rules:
            made.put(saved.SETTING["prizes"], prizes)
            made.advise("youth.prizes_copied")
        edit.absorb(made)
        id = made.section.id
    edit.put(saved.SETTING[BANDS], ",".join(group.key for group in event), id, said=True)
    return id


def _make_round_robin(edit: Edit, section: Section) -> None:
    """Unless a bye or a ban needs the Swiss. Buchholz says nothing where all meet."""
    order = (code for code in section.settings.get("tiebreaks", ()) if _suits(code))
    wanted = {"system": "round-robin", "rounds": "", "tiebreaks": ",".join(order)}
    with suppress(InputError):
        edit.include(settings.change(section, wanted))
        edit.advise("youth.round_robin", section=section.name)


def _suits(code: str) -> bool:
    return parse_tiebreak(code).name not in BUCHHOLZ


def _names(plan: Plan) -> list[str]:
    """U12, U12F, U8-U10 or U14F-U18F. Where two would be alike, they name all their groups."""

    def short(event: Sequence[AgeGroup]) -> str:
        girls = all(group.girls for group in event)
        ends = (group.key if girls else group.open.key for group in (event[0], event[-1]))
        return "-".join(dict.fromkeys(ends))

    names = Counter(map(short, plan))
    return [short(e) if names[short(e)] == 1 else "+".join(g.key for g in e) for e in plan]


def _on_rounds(section: Section) -> Iterator[Message]:
    edit = Edit.of(section)
    settings.advise_on_rounds(edit)
    return (Message("web.in_section", name=section.name, step=said) for said in edit.notices)
