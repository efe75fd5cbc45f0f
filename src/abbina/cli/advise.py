"""`abbina advise`: which system suits an event, shown by simulating it."""

import argparse
import shutil
import sys
import textwrap
from collections.abc import Iterable

from abbina import limits
from abbina.advice import GOALS, Advice, Passage, advice_data, advice_tables, advise, passages
from abbina.advice.advisor import LEAST_EFFORT, MOST_EFFORT
from abbina.advice.opening import opening
from abbina.advice.request import Request
from abbina.advice.timetable import Timetable
from abbina.cli import console, simulation
from abbina.cli.console import words
from abbina.cli.rules import whole_number
from abbina.formats.files import write_bytes
from abbina.messages import Message
from abbina.reports.render import json_text


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    simulation.add_field(parser)
    add("--time-control", default="", metavar="90+30", help=words("advice.help.time_control"))
    add("--hours", default="", metavar="H", help=words("advice.help.hours"))
    add("--days", type=whole_number(1, limits.ROUNDS), metavar="D", help=words("advice.help.days"))
    add("--goal", choices=GOALS, default=GOALS[0], help=words("advice.help.goal"))
    add("--rated", action="store_true", help=words("advice.help.rated"))
    console.add_format(parser, ("text", "json"))
    add("--details", action="store_true", help=words("advice.help.details"))
    add("--report", metavar="OUT.html", help=words("advice.help.report"))
    add("--effort", type=_effort, default=1, metavar="X", help=words("advice.help.effort"))
    simulation.add_running(parser)


def run(arguments: argparse.Namespace) -> int:
    field, rounds, name = simulation.described(arguments)
    timetable = None
    if arguments.hours or arguments.days or arguments.time_control:
        timetable = Timetable.read(arguments.hours, arguments.time_control, arguments.days)
        rounds = arguments.rounds  # the time overrules the file
    request = Request.of(field, rounds, arguments.goal, arguments.rated, timetable)
    if arguments.report:
        simulation.require_writable(arguments.report, arguments.file)
    if rounds is None and timetable is None:
        console.warn([Message("advice.rounds_assumed", count=request.rounds)])
    # Someone who is waiting gets the rules of thumb at once; a file gets only the last word.
    first = opening(request).passages if arguments.format == "text" and sys.stdout.isatty() else []
    _print(first, listed=True)
    with simulation.progress_bar() as progress:
        advice = advise(
            field,
            request.rounds,
            goal=arguments.goal,
            rated=arguments.rated,
            seed=arguments.seed,
            effort=arguments.effort,
            workers=arguments.workers,
            scheduler=arguments.scheduler,
            progress=progress,
            timetable=timetable,
        )
    if arguments.format == "json":
        sys.stdout.write(json_text(advice_data(advice), console.language))
    else:
        news = [part for part in opening(request, advice).passages if part not in first]
        _print(sorted(news, key=lambda part: bool(first) and part.key != "findings"), listed=True)
        if arguments.details:
            _print_details(advice)
        else:
            console.say(Message("advice.more"))
    if arguments.report:
        from abbina.advice.report import report

        write_bytes(arguments.report, report(advice, console.language, name).encode())
        console.inform(Message("advice.written", file=arguments.report))
    return 0


def _print(parts: Iterable[Passage], *, listed: bool = False) -> None:
    width = max(40, min(shutil.get_terminal_size((100, 0)).columns - 1, 100))
    for passage in parts:
        console.say(passage.heading)
        start = "  - " if listed or passage.is_list else "  "
        wrapper = textwrap.TextWrapper(width, start, " " * len(start), break_on_hyphens=False)
        for sentence in passage.sentences:
            text = console.text(sentence).replace(" ± ", "\xa0±\xa0")  # a margin stays on its line
            print(wrapper.fill(text).replace("\xa0", " "))
        print(flush=True)


def _print_details(advice: Advice) -> None:
    _print(passages(advice))
    for table in advice_tables(advice):
        console.show(table, "table")
        print()


def _effort(text: str) -> float:
    try:
        if LEAST_EFFORT <= (effort := float(text.replace(",", "."))) <= MOST_EFFORT:
            return effort
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(
        words("advice.bad_effort", least=LEAST_EFFORT, most=MOST_EFFORT)
    )
