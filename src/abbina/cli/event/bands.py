"""`abbina bands`: propose a youth championship's sections by age band, and make them."""

import argparse

from abbina.cli import console
from abbina.cli.console import words
from abbina.cli.event import desk, hints
from abbina.errors import InputError
from abbina.event import bands
from abbina.event.homes import youth_sections
from abbina.messages import Message


def configure(parser: argparse.ArgumentParser) -> None:
    desk.add_event(parser, sections=False)
    add = parser.add_mutually_exclusive_group().add_argument
    add("--together", action="append", metavar="U8,U10", help=words("youth.help.together"))
    add("--apart", action="store_true", help=words("youth.help.apart"))
    parser.add_argument("--accept", action="store_true", help=words("youth.help.accept"))
    console.add_format(parser)
    desk.add_yes(parser)


@hints.on_errors()
def run(arguments: argparse.Namespace) -> int:
    at = desk.Opened(arguments)
    candidates = youth_sections(at.event) or at.event.sections
    at.choose(min(candidates, key=lambda section: section.published))
    entries = bands.Entries(at.section)
    together = [keys.upper().replace(",", " ").split() for keys in arguments.together or ()]
    known = [group.key for group in entries.sizes]
    for key in (key for keys in together for key in keys if key not in known):
        raise InputError(Message("youth.no_such_group", group=key, groups=known))
    own = bool(together) or arguments.apart
    plan = entries.plan(together) if own else entries.proposal()
    console.warn(entries.doubts(plan))
    if arguments.accept:
        at.do(lambda section: bands.divide(section, together if own else None))
    else:
        console.show(entries.table(plan), arguments.format)
        console.inform(Message("youth.only_proposed"))
    return 0
