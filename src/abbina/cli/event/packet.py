"""`abbina packet`: what is still missing, the zip to hand in, and its forfeits and penalties."""

import argparse

from abbina.cli import console
from abbina.cli.console import words
from abbina.cli.event import desk, hints
from abbina.cli.ranking import show_all
from abbina.cli.source import require_no_event
from abbina.errors import InputError
from abbina.event import Section, incidents, packet, packet_gaps, packet_lists
from abbina.formats.files import write_bytes
from abbina.messages import Message
from abbina.model import values
from abbina.reports.cells import titled
from abbina.reports.table import Table


def configure(parser: argparse.ArgumentParser) -> None:
    desk.add_event(parser)
    add = parser.add_mutually_exclusive_group().add_argument
    add("-o", "--output", metavar="FILE.zip", help=words("packet.help.output"))
    add("--list", choices=packet_lists.LISTS, help=words("packet.help.list"))
    add("--notice", nargs=2, metavar=("PLAYER", "yes|no"), help=words("packet.help.notice"))
    kinds = words("packet.help.penalty", kinds=", ".join(incidents.PENALTIES))
    add("--penalty", nargs=2, metavar=("PLAYER", "KIND"), help=kinds)
    add("--remove-penalty", type=int, metavar="N", help=words("packet.help.remove"))
    add = parser.add_argument
    add("--round", type=int, metavar="R", help=words("packet.help.round"))
    add("--reason", default="", metavar="TEXT", help=words("packet.help.reason"))
    add("--team", action="store_true", help=words("packet.help.team"))
    add("--provisional", action="store_true", help=words("command.export.provisional"))
    console.add_format(parser)


@hints.on_errors()
def run(arguments: argparse.Namespace) -> int:
    at, number = desk.Opened(arguments), arguments.round
    find = at.competitor if arguments.team else at.player
    if arguments.notice:
        who = find(arguments.notice[0])
        given = values.parsed("--notice", values.flag, arguments.notice[1])
        number = at.section.published if number is None else number
        at.do(lambda section: incidents.set_notice(section, number, who, given=given))
    elif arguments.penalty:
        who = find(arguments.penalty[0])
        kind = values.parsed("--penalty", values.choice(*incidents.PENALTIES), arguments.penalty[1])
        at.do(lambda section: incidents.penalise(section, who, kind, number, arguments.reason))
    elif arguments.remove_penalty is not None:
        listed = dict(enumerate(incidents.sanctions(at.section), 1))
        if not (one := listed.get(arguments.remove_penalty)) or (index := one.entry) is None:
            raise InputError(Message("packet.no_penalty"))
        at.do(lambda section: incidents.pardon(section, one.who[0].id, index))
    elif arguments.list:
        at.show(packet_lists.LISTS[arguments.list], arguments.format)
    elif arguments.output:
        _write(at, arguments.output, provisional=arguments.provisional)
    else:
        show_all([*map(_missing, at.sections)])
    return 0


def _missing(section: Section) -> Table:
    lacks = *packet_gaps.missing(section), *packet.left_out(section, console.language)
    gaps = tuple(map(hints.hinted, lacks))
    state = Message("handin.gaps" if gaps else "handin.complete")
    return Table(titled(section.tournament, state), (), (), gaps)


def _write(at: desk.Opened, output: str, *, provisional: bool) -> None:
    require_no_event(output)
    sheets = at.file.scoresheets()
    made = packet.packet(at.sections, console.language, sheets=sheets, provisional=provisional)
    console.warn(map(hints.hinted, made.warnings))
    write_bytes(output, made.data)
    console.inform(Message("command.export.written", file=output))
