"""`abbina youth`: a youth qualifier's champions, and who goes to the final."""

import argparse
from collections.abc import Sequence

from abbina.cli import console
from abbina.cli.console import words
from abbina.cli.groups import open_papers
from abbina.cli.ranking import add_ranking_options, show_all
from abbina.cli.standings import add_rule_options
from abbina.errors import InputError
from abbina.formats.databases import is_saved_event
from abbina.messages import Message
from abbina.reports.groups import joined
from abbina.standings.group_rules import GROUP_SETTINGS


def configure(parser: argparse.ArgumentParser) -> None:
    add_ranking_options(parser)
    add, levels = parser.add_argument, GROUP_SETTINGS["youth"].type.choices
    add("--level", choices=levels, help=words("youth.help.level"))
    add("--mark", action="append", default=[], metavar="N=MARK", help=words("youth.help.mark"))
    add("--champions", action="store_true", help=words("youth.help.champions"))
    add_rule_options(parser)


def run(arguments: argparse.Namespace) -> int:
    level = {"youth": arguments.level}
    sections = [open_papers(arguments, level, arguments.mark, name) for name in _names(arguments)]
    if not all(papers.rules.youth for papers in sections):
        raise InputError(Message("youth.no_level"))
    if not (sections := [papers for papers in sections if papers.standings.after]):
        raise InputError(Message("youth.no_results"))
    champions = [papers.champions() for papers in sections]
    decisions = [] if arguments.champions else [papers.decisions() for papers in sections]
    if arguments.format != "table":
        console.show(joined(decisions or champions, ""), arguments.format)
    elif sections[1:]:
        show_all([joined(champions, Message("groups.title.titles")), *decisions])
    else:
        show_all([*champions, *decisions])
    return 0


def _names(arguments: argparse.Namespace) -> Sequence[str | None]:
    """All of a saved event's youth sections, unless an option is about one."""
    if (
        arguments.section
        or arguments.mark
        or arguments.play_off
        or not is_saved_event(arguments.file)
    ):
        return [None]
    from abbina.event import EventFile, homes  # slow to import, and a TRF does without it

    return [one.name for one in homes.youth_sections(EventFile(arguments.file).read())] or [None]
