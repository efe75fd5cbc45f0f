"""What `abbina standings --by` and `abbina youth` share: the rules for groups, as options."""

import argparse
from collections.abc import Mapping, Sequence
from datetime import date
from typing import Any

from abbina.cli import console
from abbina.cli.ranking import ranked, show_all
from abbina.cli.source import GivenEvent, find_player, open_section, open_source
from abbina.errors import InputError
from abbina.formats.databases import is_saved_event
from abbina.messages import Message
from abbina.model import values
from abbina.reports.cells import titled
from abbina.reports.group_papers import GroupPapers
from abbina.reports.groups import clubs_table, clubs_title, unfinished
from abbina.standings.clubs import rank_clubs
from abbina.standings.divisions import DIVISIONS
from abbina.standings.group_rules import GROUP_SETTINGS, group_rules
from abbina.standings.youth import Marks, read_marks


def open_papers(
    arguments: argparse.Namespace,
    own: Mapping[str, str | None],
    marked: Sequence[str] = (),
    name: str | None = None,
) -> GroupPapers:
    """By a saved event's settings, under the options. `own` holds the command's, as settings."""
    settings: dict[str, Any] = {}
    marks: Marks = {}
    if is_saved_event(arguments.file):
        from abbina.event.homes import marks_of, rules_of, too_small  # slow, and a TRF needs none

        section = open_section(arguments.file, name or arguments.section)
        source, settings = GivenEvent(section.tournament), dict(section.in_force)
        marks = marks_of(section)
        doubts = too_small(section.event, rules_of(section))
    else:
        source, doubts = open_source(arguments.file), ()
    given = {"age-year": arguments.year, **own}
    typed = _assigned(arguments.set, "age-bands=10,14") | {
        name: text for name, text in given.items() if text is not None
    }
    for name, text in typed.items():
        if name not in GROUP_SETTINGS:
            known = ", ".join(GROUP_SETTINGS)
            raise InputError(Message("action.no_setting", name=values.one_line(name), known=known))
        settings[name] = GROUP_SETTINGS[name].read(text)
    for who, text in _assigned(marked, "7=earlier").items():
        said = values.parsed("--mark", read_marks, text) or ""
        marks = {**marks, find_player(source.tournament, who): said.split(",")}
    settings = {name: value for name, value in settings.items() if value is not None}
    rules = group_rules(settings, source.tournament, date.today().year)
    return GroupPapers(ranked(source, arguments), rules, marks, doubts)


def _assigned(items: Sequence[str], example: str) -> dict[str, str]:
    if not items:
        return {}
    from abbina.cli.event.desk import assignments  # slow to import

    return assignments(items, example)


def show_groups(arguments: argparse.Namespace) -> None:
    papers = open_papers(arguments, {"groups": arguments.by, "youth": ""} if arguments.by else {})
    if not papers.divisions:
        raise InputError(Message("groups.which_way", ways=", ".join(DIVISIONS)))
    if arguments.titles:
        console.show(papers.titles(), arguments.format)
    elif arguments.format == "table":
        show_all([table for one in papers.divisions for table in papers.standings_tables(one)])
    else:
        console.show(papers.for_programs(), arguments.format)


def show_clubs(arguments: argparse.Namespace) -> None:
    by = "club" if arguments.by == "school" else arguments.by
    papers = open_papers(arguments, {"club-best": arguments.best, "club-by": by})
    standings, best, by = papers.standings, papers.rules.club_best or 1, papers.rules.club_by
    title = titled(standings.tournament, clubs_title(by))
    ranking = rank_clubs([standings], best, by)
    console.show(clubs_table(ranking, title, by, best, unfinished(standings)), arguments.format)
