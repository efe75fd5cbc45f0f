"""`abbina simulate`: the advisor's measurements for chosen systems, as CSV."""

import argparse
import sys

from abbina import limits
from abbina.advice import Plan, simulate, study_table
from abbina.advice.request import COVERED, Request, usual_rounds
from abbina.cli import console, simulation
from abbina.cli.console import words
from abbina.cli.rules import whole_number
from abbina.formats.files import write_bytes
from abbina.messages import Message
from abbina.reports.render import render

_BAKU = "+baku"


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    simulation.add_field(parser)
    systems = words("advice.help.systems", systems=", ".join(COVERED))
    add("--systems", "--system", action="append", default=[], metavar="A,B", help=systems)
    events = whole_number(2, limits.SIMULATED_EVENTS)
    add("--events", type=events, default=100, metavar="N", help=words("advice.help.events"))
    console.add_format(parser, ("csv", "json"))
    add("-o", "--output", metavar="FILE", help=words("advice.help.output"))
    simulation.add_running(parser)


def run(arguments: argparse.Namespace) -> int:
    field, rounds, _ = simulation.described(arguments)
    if arguments.output:
        simulation.require_writable(arguments.output, arguments.file)
    if rounds is None:
        rounds = usual_rounds(field.size)
        console.warn([Message("advice.rounds_assumed", count=rounds)])
    names = " ".join(arguments.systems).replace(",", " ").lower().split()
    plans = [Plan(name.removesuffix(_BAKU), rounds, name.endswith(_BAKU)) for name in names]
    playable = Request(field, rounds, "ranking", rated=False).plans()
    with simulation.progress_bar() as progress:
        study = simulate(
            field,
            plans or [plan for plan in playable if not plan.accelerated],
            arguments.events,
            seed=arguments.seed,
            workers=arguments.workers,
            scheduler=arguments.scheduler,
            progress=progress,
        )
    text = render(study_table(study), arguments.format, console.language)
    if arguments.output:
        write_bytes(arguments.output, text.encode())
        console.inform(Message("advice.written", file=arguments.output))
    else:
        sys.stdout.write(text)
    return 0
