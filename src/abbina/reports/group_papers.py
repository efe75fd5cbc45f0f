"""Which tables the rules for groups give, for the terminal, the desk, the hall and a workbook."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from abbina.messages import Message
from abbina.reports import groups, youth
from abbina.reports.table import Table
from abbina.standings import Standings
from abbina.standings.group_rules import GroupRules
from abbina.standings.groups import RankedGroup, by_group, titles
from abbina.standings.qualifying import Quota, quotas
from abbina.standings.youth import Mark, Marks, band_standings


class Divided(NamedTuple):
    """The field divided in one way."""

    title: Message
    groups: Sequence[RankedGroup]
    notes: Sequence[Message]


@dataclass(frozen=True)
class GroupPapers:
    standings: Standings
    rules: GroupRules
    marks: Marks
    doubts: tuple[Message, ...] = ()  # about the whole event, wherever it gives places

    @cached_property
    def divisions(self) -> list[Divided]:
        """A youth championship's own bands come first."""
        standings, rules, found = self.standings, self.rules, []
        if rules.youth:
            bands = band_standings(standings, rules, self.marks)
            notes = [*youth.band_notes(standings, rules)]
            found.append(Divided(Message("youth.title.bands"), bands, notes))
        for by in rules.divisions:
            notes = [*groups.division_notes(standings, by, rules)]
            found.append(Divided(groups.division_title(by), by_group(standings, by, rules), notes))
        return found

    def standings_tables(self, divided: Divided) -> list[Table]:
        return groups.group_tables(self.standings, divided.groups, divided.notes)

    def in_one_table(self, divided: Divided) -> Table:
        table = groups.all_groups_table(self.standings, divided.groups, divided.notes)
        title = Message("groups.titled", group=divided.title, title=table.title)
        return replace(table, title=title, label=divided.title)

    def for_programs(self) -> Table:
        """The standings of every division's groups, one under another."""
        every = [group for divided in self.divisions for group in divided.groups]
        notes = dict.fromkeys(note for divided in self.divisions for note in divided.notes)
        return groups.all_groups_table(self.standings, every, notes, details=False)

    def titles(self, *divisions: Divided, public: bool = False) -> Table:
        """Of those divisions or, with none, of all."""
        guests = {id for id, marks in self.marks.items() if Mark.GUEST in marks}
        every = (group for divided in divisions or self.divisions for group in divided.groups)
        found = [*titles(every, self.rules, guests)]
        return groups.titles_table(self.standings, found, public=public)

    def champions(self) -> Table:
        """The titles of a youth championship."""
        return self.titles(self.divisions[0])

    def qualifiers(self) -> Table:
        return self._doubted(youth.qualifiers_table(self.standings, self._quotas))

    def decisions(self) -> Table:
        return self._doubted(youth.decisions_table(self.standings, self._quotas, self.rules))

    def sheets(self) -> Iterator[Table]:
        yield from map(self.in_one_table, self.divisions)
        if self.divisions:
            yield self.titles()
        if self.rules.youth:
            yield from (self.qualifiers(), self.decisions())

    def _doubted(self, table: Table) -> Table:
        return replace(table, notes=(*self.doubts, *table.notes))

    @cached_property
    def _quotas(self) -> list[Quota]:
        return [*quotas(self.standings, self.rules, self.marks)]
