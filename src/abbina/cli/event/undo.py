"""`abbina undo` and `abbina redo`: take back the last action, or do it again."""

import argparse

from abbina.cli import console
from abbina.cli.event import desk, hints
from abbina.errors import InputError
from abbina.event import EventFile, NeedsConfirmation
from abbina.event.fide import mode
from abbina.messages import Message


def configure(parser: argparse.ArgumentParser) -> None:
    desk.add_event(parser, sections=False)


@hints.on_errors()
def run(arguments: argparse.Namespace) -> int:
    file = EventFile(arguments.file)
    turn = file.undo if arguments.command == "undo" else file.redo
    try:
        step = turn()
    except NeedsConfirmation as pending:
        console.warn(pending.change.asked)
        if desk.may_ask(arguments) and not desk.ask(Message("command.go_on")):
            raise InputError(Message("command.declined")) from None
        step = turn(seen=pending.revision, confirmed=True)
    said = Message(f"saved.did_{arguments.command}", step=step.summary)
    event = file.read()
    names = {section.id: section.name for section in event.sections}
    if len(names) > 1 and step.section in names:
        said = Message("command.in_section", said=said, section=names[step.section])
    console.warn(mode.stays_left(event))
    console.say(said)
    return 0
