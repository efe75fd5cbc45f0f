"""`abbina circuit`: adds up several events."""

import argparse
import sys
from contextlib import suppress
from pathlib import Path

from abbina.circuit import tables
from abbina.circuit.answers import WhoIsWho, amend_answers, answers_path
from abbina.circuit.season import Circuit, CircuitList, open_circuit
from abbina.cli import console
from abbina.cli.console import words
from abbina.cli.ranking import show_all
from abbina.cli.source import require_no_event
from abbina.errors import InputError
from abbina.formats.files import write_bytes
from abbina.messages import Message, located
from abbina.model import values


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("rules", metavar="RULES.toml", help=words("circuit.help.rules"))
    # With nargs="*", files that come after an option would be refused.
    files = add("files", nargs="+", default=[], metavar="FILE", help=words("circuit.help.files"))
    files.required = False
    view = parser.add_mutually_exclusive_group().add_argument
    view("--group", metavar="NAME", help=words("circuit.help.group"))
    view("--player", metavar="NAME", help=words("circuit.help.player"))
    view("--answers", action="store_true", help=words("circuit.help.answers"))
    for answer in ("same", "different"):
        help = words(f"circuit.help.{answer}")
        add(f"--{answer}", action="append", default=[], metavar="CODE", help=help)
    add("--accept", action="store_true", help=words("circuit.help.accept"))
    add("--ask", action="store_true", help=words("circuit.help.ask"))
    add("-o", "--output", metavar="FILE", help=words("circuit.help.output"))
    console.add_format(parser)


def run(arguments: argparse.Namespace) -> int:
    circuit = _answered(open_circuit(arguments.rules, arguments.files), arguments)
    if not arguments.files and not any(stage.file for stage in circuit.rules.special):
        raise InputError(Message("circuit.no_files"))
    console.warn(circuit.warnings)
    for question in circuit.questions:
        console.inform(Message("circuit.cli.ask", code=question.code, ask=tables.asked(question)))
    if circuit.questions:
        console.warn([Message("circuit.cli.open", count=len(circuit.questions))])
    lists = [circuit.list_of(arguments.group)] if arguments.group else circuit.lists
    if arguments.output:
        _write(circuit, lists, arguments.output)
    elif arguments.answers:
        console.show(tables.answers_table(circuit), arguments.format)
    elif arguments.player is not None:
        _show_working(circuit, arguments.player, arguments.format)
    elif arguments.format == "table":
        show_all(tables.list_tables(circuit, lists))
    else:
        console.show(tables.data_table(circuit, lists), arguments.format)
    return 0


def _show_working(circuit: Circuit, typed: str, format: str) -> None:
    found = [table for person in circuit.find(typed) for table in tables.workings(circuit, person)]
    if format == "table":
        show_all(found)
    elif len(found) == 1:
        console.show(found[0], format)
    else:
        raise InputError(Message("circuit.cli.one_working", name=typed[:40]))


def _write(circuit: Circuit, lists: list[CircuitList], output: str) -> None:
    from abbina.web.circuit_page import ENDINGS, as_file

    if (ending := Path(output).suffix.lower()) not in ENDINGS:
        raise InputError(located(Message("circuit.bad_ending"), output))
    require_no_event(output)
    write_bytes(output, as_file(circuit, lists, ending, console.language))


def _answered(circuit: Circuit, arguments: argparse.Namespace) -> Circuit:
    """Keep the answers that the options give, and those that `--ask` gets."""

    def keep(replies: list[WhoIsWho]) -> Circuit:
        if not replies:
            return circuit
        amend_answers(arguments.rules, lambda answers: answers.with_replies(replies))
        file = str(answers_path(arguments.rules))
        console.inform(Message("circuit.cli.kept", count=len(replies), file=file))
        return open_circuit(arguments.rules, arguments.files)

    codes = [(code, True) for code in arguments.same] + [(c, False) for c in arguments.different]
    circuit = keep([circuit.answer(code, same=same) for code, same in codes])
    skipped: set[str] = set()
    while arguments.ask and (left := [q for q in circuit.questions if q.code not in skipped]):
        console.inform(tables.asked(left[0]))
        print(words("circuit.cli.prompt"), end=" ", file=sys.stderr, flush=True)
        if not (reply := sys.stdin.readline()):
            break
        skipped.add(left[0].code)
        with suppress(values.BadValue):
            circuit = keep([left[0].answered(same=values.flag(reply.strip()))])
    while arguments.accept and circuit.questions:  # an answer may bring up a further question
        circuit = keep([one.answered(same=one.joined) for one in circuit.questions])
    return circuit
