"""`abbina set`: show or change settings, and rename, split or merge sections."""

import argparse

from abbina.cli import console
from abbina.cli.console import words
from abbina.cli.event import desk, hints
from abbina.event import sections, settings, tables
from abbina.event.fide import mode
from abbina.formats.text import read_settings
from abbina.messages import Message
from abbina.model import values


def configure(parser: argparse.ArgumentParser) -> None:
    desk.add_event(parser)
    desk.add_items(parser, "settings", "NAME=VALUE", words("command.set.settings"))
    parser.add_argument("--prizes", metavar="FILE", help=words("command.set.prizes"))
    add = parser.add_mutually_exclusive_group().add_argument
    add("--rename", metavar="NAME", help=words("command.set.rename"))
    add("--split", nargs=2, metavar=("RATING", "NAME"), help=words("command.set.split"))
    add("--merge-into", metavar="SECTION", help=words("command.set.merge"))
    add("--leave-fide-mode", action="store_true", help=words("fide.help.leave"))
    console.add_format(parser)
    desk.add_yes(parser)


@hints.on_errors()
def run(arguments: argparse.Namespace) -> int:
    at = desk.Opened(arguments)
    wanted = desk.assignments(arguments.settings, "city=Arco")
    if arguments.prizes:
        wanted["prizes"] = read_settings(arguments.prizes)
    if wanted and arguments.section:
        at.do(lambda section: settings.change(section, wanted, own=len(at.event.sections) > 1))
    elif wanted:
        at.do_to_event(lambda event: settings.change_shared(event, wanted))
    if wanted.get("copies") and not (at.file.path.parent / wanted["copies"].strip()).is_dir():
        console.warn([Message("command.set.no_folder", folder=wanted["copies"])])
    if arguments.rename is not None:
        at.do(lambda section: sections.rename(section, arguments.rename))
    elif arguments.split:
        below = values.parsed("--split", values.rating, arguments.split[0]) or 0
        at.do(lambda section: sections.split(section, below, arguments.split[1]))
    elif arguments.merge_into:
        at.do(lambda old: sections.merge(old, old.event.section(arguments.merge_into)))
    elif arguments.leave_fide_mode:
        at.do(mode.leave)
    elif not wanted:
        at.show(tables.settings_table, arguments.format)
    return 0
