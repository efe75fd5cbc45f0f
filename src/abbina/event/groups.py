"""A section's standings by group, its clubs and its youth titles, and the settings for them."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from abbina.event import saved, settings
from abbina.event.change import Change, Edit
from abbina.event.homes import marks_of, rules_of, split_groups, too_small, youth_sections
from abbina.event.progress import is_over
from abbina.event.state import Event, Section
from abbina.messages import Message
from abbina.model import values
from abbina.reports.cells import titled
from abbina.reports.group_papers import GroupPapers
from abbina.reports.groups import clubs_table, clubs_title, joined, unfinished
from abbina.reports.table import Table
from abbina.standings import Standings, rank
from abbina.standings.clubs import Club, rank_clubs
from abbina.standings.group_rules import CLUBS, GROUPS, YOUTH
from abbina.standings.youth import read_marks

_ASKED_BY = {GROUPS: ("groups", "youth"), CLUBS: ("club-best",), YOUTH: ("youth",)}


def views(section: Section) -> tuple[str, ...]:
    """Which of groups, clubs and youth the section's settings ask for. A plain open has none."""
    return tuple(view for view, names in _ASKED_BY.items() if section.settings.keys() & names)


def has_tables(section: Section) -> bool:
    """Whether the section asks for any, and has a result to make them from."""
    rounds = section.tournament.rounds if views(section) else ()
    return any(game.finished for round_ in rounds for game in round_.games)


def papers(section: Section, standings: Standings | None = None) -> GroupPapers:
    standings, rules = standings or rank(section.tournament), rules_of(section)
    return GroupPapers(standings, rules, marks_of(section), too_small(section.event, rules))


def tables(section: Section, after: int | None = None) -> list[Table]:
    """All that the settings ask for, each with a label for a workbook's tab."""
    if not has_tables(section):
        return []
    made = papers(section, rank(section.tournament, after=after))
    clubs = [clubs_of(section, made.standings)] if made.rules.club_best else []
    return [*made.sheets(), *clubs]


def for_programs(section: Section, after: int | None = None) -> Table:
    """The one table that a CSV can hold: the groups' standings or, with none, the clubs'."""
    made = papers(section, rank(section.tournament, after=after))
    return made.for_programs() if made.divisions else clubs_of(section, made.standings)


def papers_for(section: Section) -> list[str]:
    """The kinds of `paper` that the section has, once play has begun."""
    own = views(section) if has_tables(section) else ()
    kinds = {
        GROUPS: GROUPS in own,
        "titles": GROUPS in own,
        "decisions": YOUTH in own,
        "championship": YOUTH in own and len(youth_sections(section.event)) > 1,
        CLUBS: CLUBS in own,
    }
    return [kind for kind, wanted in kinds.items() if wanted]


def paper(
    section: Section, kind: str, standings: Standings, *, public: bool = False
) -> list[Table]:
    """The tables that are posted or printed together."""
    made = papers(section, standings)
    if kind == GROUPS:
        return [table for divided in made.divisions for table in made.standings_tables(divided)]
    if kind == "titles":
        titles = made.titles(public=public)
        return [titles, made.qualifiers()] if made.rules.youth else [titles]
    if kind == "decisions":
        return [made.decisions()]
    return [clubs_of(section, standings)] if kind == CLUBS else championship(section.event)


def championship(event: Event) -> list[Table]:
    """The champions and the qualifiers of all the youth sections, for the prize-giving."""
    begun = [papers(section) for section in youth_sections(event) if has_tables(section)]
    waiting = [section.name for section in youth_sections(event) if not is_over(section)]
    unended = [Message("youth.unended", sections=waiting, count=len(waiting))] * bool(waiting)
    found = []
    for tables in ([one.champions() for one in begun], [one.qualifiers() for one in begun]):
        table = joined(tables, Message("standings.titled", event=event.name, title=tables[0].label))
        notes = [note for note in table.notes if note.code != "groups.not_final"]
        found.append(replace(table, notes=(*unended, *split_groups(event), *notes)))
    return found


def clubs_of(section: Section, standings: Standings) -> Table:
    """The section's clubs or, if its settings say so, those of all the sections together."""
    rules = rules_of(section)
    best, by = rules.club_best or 1, rules.club_by
    together, counted = added_to(section), _for_clubs(section, standings)
    title = titled(section.tournament, clubs_title(by))
    notes = [note for one in counted for note in unfinished(one)][:1]
    if together:
        title = Message("standings.titled", event=section.event.name, title=clubs_title(by))
        names = [one.name for one in section.event.sections if one is section or one in together]
        notes.insert(0, Message("groups.clubs.sections", sections=names))
    return clubs_table(rank_clubs(counted, best, by), title, by, best, notes)


def ranked_clubs(section: Section, standings: Standings) -> Sequence[Club]:
    rules = rules_of(section)
    return rank_clubs(_for_clubs(section, standings), rules.club_best or 1, rules.club_by).clubs


def added_to(section: Section) -> list[Section]:
    """The other sections whose players count in this one's ranking of clubs."""
    return [*_counted_with(section)] if rules_of(section).club_sections else []


def _for_clubs(section: Section, standings: Standings) -> list[Standings]:
    after = None if standings.after >= section.published else standings.after
    others = (
        rank(s.tournament, after=after and min(after, s.published)) for s in added_to(section)
    )
    return [standings, *others]


def first_with_clubs(section: Section) -> bool:
    """False if an earlier section has the same ranking of clubs, since they are added up."""
    earlier = (other for other in _counted_with(section) if other.id < section.id)
    return not (rules_of(section).club_sections and any(CLUBS in views(one) for one in earlier))


def _counted_with(section: Section) -> Iterator[Section]:
    for other in section.event.sections:
        if other is not section and other.published and rules_of(other).club_sections:
            yield other


def change(section: Section, wanted: Mapping[str, str], *, everywhere: bool = False) -> Change:
    """Set these rules here or, with `everywhere`, in all the sections that go with this one.

    None of them bears on the pairings or the joint standings, so play needn't hold them back.
    """
    if not everywhere:
        return settings.change(section, wanted)
    edit, alike = Edit.of(section), defaultdict(list)
    for one in (section, *companions(section)):
        part = settings.change(edit.event.section(one.id), wanted)
        edit.include(part, said=True)
        if part.facts:
            alike[part.summary].append(one.name)
    steps = [Message("web.in_section", name=names, step=step) for step, names in alike.items()]
    return edit.done("settings", Message("web.steps", steps=steps))


def companions(section: Section) -> list[Section]:
    """The other sections of a youth championship or, beside any other section, the other such."""
    others = (s for s in section.event.sections if s is not section and not s.format.teams)
    return [s for s in others if ("youth" in s.settings) == ("youth" in section.settings)]


def mark(section: Section, player: int, typed: str) -> Change:
    """Replace what the arbiter has said about a player: see `standings.youth.Mark`."""
    edit, who = Edit.of(section), section.player(player)
    marks = values.parsed(Message("setting.player.youth"), read_marks, typed) or ""
    edit.put(saved.PLAYER[player], section.records[player]._replace(youth=marks), said=True)
    said = [Message(f"youth.mark.{mark}") for mark in marks.split(",") if mark]
    code = "youth.did.mark" if marks else "youth.did.unmark"
    return edit.done("edit", Message(code, player=who, marks=said))
