"""`abbina new`: a new saved event, or a further section of one."""

import argparse
from pathlib import Path

from abbina.cli import console
from abbina.cli.console import words
from abbina.cli.event import desk, hints
from abbina.errors import InputError
from abbina.event import Change, EventFile, imported, kinds, presets, sections
from abbina.event.change import WarningLevel
from abbina.event.store import Action
from abbina.formats.databases import EVENT_ENDING, is_saved_event
from abbina.messages import Message
from abbina.pairing.systems import ALL_SYSTEMS


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("file", metavar="EVENT", help=words("command.new.file"))
    desk.add_items(parser, "settings", "NAME=VALUE", words("command.new.settings"))
    add("--name", help=words("command.new.name"))
    add("--rounds", metavar="N", help=words("command.new.rounds"))
    add("--system", choices=ALL_SYSTEMS, metavar="SYSTEM", help=words("command.new.system"))
    add("--kind", choices=kinds.KINDS, help=words("kinds.help"))
    add("--preset", choices=presets.PRESETS, help=words("matches.help.preset"))
    add("--section", help=words("command.new.section"))
    add("--from", dest="source", metavar="FILE", help=words("command.new.from"))
    desk.add_yes(parser)


@hints.on_errors()
def run(arguments: argparse.Namespace) -> int:
    wanted = desk.assignments(arguments.settings, "city=Arco")
    given = {name: getattr(arguments, name) for name in ("name", "rounds", "system")}
    wanted |= {name: value for name, value in given.items() if value is not None}
    wanted = presets.with_preset(arguments.preset, wanted)
    notices: list[Message] = []
    if kind := kinds.KINDS.get(arguments.kind):
        if arguments.source:
            raise InputError(Message("kinds.not_both"))
        if kind is kinds.CIRCUIT:
            return _new_circuit(Path(arguments.file), wanted)
        wanted, notices = kind.dated(kind.under(wanted))
    file, adding = EventFile(arguments.file), arguments.section and is_saved_event(arguments.file)
    if not adding and (not arguments.source or is_saved_event(arguments.source)):
        wanted.setdefault("name", Path(arguments.file).stem)
    action = _action(arguments, wanted)

    def save(agreed: WarningLevel | None, _: int | None) -> Change:
        if adding:
            return file.apply(action, confirmed=True, agreed=agreed)
        return EventFile.create(arguments.file, action, agreed=agreed)[1]

    desk.report(desk.settle(arguments, save))
    if not adding and not arguments.file.endswith(EVENT_ENDING):
        notices.append(Message("kinds.not_listed", ending=EVENT_ENDING))
    for notice in notices:
        console.inform(notice)
    if not (made := file.read().sections[-1]).entrants:
        typed = f'"{arguments.file}"' if " " in arguments.file else arguments.file
        console.inform(
            Message("matches.next" if made.format.teams else "command.new.next", file=typed)
        )
    return 0


def _new_circuit(path: Path, wanted: dict[str, str]) -> int:
    from abbina.circuit.editing import write_rules
    from abbina.circuit.ready_made import READY_MADE

    if wanted.keys() - {"name"} or path.suffix.lower() != ".toml" or path.exists():
        raise InputError(Message("kinds.circuit.only_name"))
    write_rules(path, {"name": path.name.partition(".")[0], **wanted, **READY_MADE["places"]})
    console.inform(
        Message("kinds.circuit.made", file=f'"{path}"' if " " in str(path) else str(path))
    )
    return 0


def _action(arguments: argparse.Namespace, wanted: dict[str, str]) -> Action:
    name = arguments.section or sections.FIRST_NAME
    if not arguments.source:
        return lambda event: sections.add(event, name, wanted)
    if is_saved_event(arguments.source):
        model = EventFile(arguments.source).read()
        return lambda event: sections.add_like(event, model, wanted, arguments.section)
    tournament, warnings = imported.read(arguments.source, system_given="system" in wanted)
    console.warn(warnings)
    return lambda event: imported.add(event, name, tournament, wanted)
