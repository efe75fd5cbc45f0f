"""`abbina learn`: the lessons on the pairing systems."""

import argparse
import re
import textwrap

from abbina.cli import console
from abbina.cli.check import paragraph
from abbina.cli.console import words
from abbina.cli.rules import whole_number
from abbina.errors import InputError
from abbina.lessons import classroom
from abbina.lessons.classroom import ShownRound
from abbina.lessons.course import LESSONS, RESULTS, Example, Lesson
from abbina.messages import Message
from abbina.model.results import read_result, result_text
from abbina.reports.table import Column, Table

_UNDER_A_BOARD = textwrap.TextWrapper(79, " " * 8, " " * 8, break_on_hyphens=False)


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("system", nargs="?", choices=LESSONS, metavar="SYSTEM", help=words("lesson.help.system"))
    add("--example", type=whole_number(1, 9), metavar="N", help=words("lesson.help.example"))
    add = parser.add_mutually_exclusive_group().add_argument
    add("--result", action="append", default=[], metavar="B=R", help=words("lesson.help.result"))
    add("--pairs", nargs="+", metavar="W-B", help=words("lesson.help.pairs"))
    add("--solution", action="store_true", help=words("lesson.help.solution"))


def run(arguments: argparse.Namespace) -> int:
    if arguments.system is None:
        if arguments.example or arguments.result or arguments.pairs or arguments.solution:
            raise InputError(Message("lesson.error.no_system", known=list(LESSONS)))
        _list_lessons()
        return 0
    lesson = LESSONS[arguments.system]
    exercise = lesson.exercise.tournament(lesson.system)
    if arguments.pairs:
        marking = classroom.mark(exercise, _pairs(arguments.pairs))
        _say(marking.verdict, *marking.reasons)
        return 0 if marking.right else 1
    if arguments.solution:
        _print_round(classroom.solution(exercise), reasons=True)
    elif arguments.example or arguments.result:
        if (number := arguments.example or 1) > len(lesson.examples):
            raise InputError(Message("lesson.error.no_example", count=len(lesson.examples)))
        results = _results(lesson.examples[number - 1], arguments.result)
        _print_example(lesson, number, results, reasons=True)
    else:
        _say(lesson.title, lesson.words("aim"))
        for number, rule in enumerate(console.text(lesson.words("rules")).splitlines(), 1):
            print(paragraph(Message("lesson.cli.rule", number=number, rule=rule)))
        print()
        for number, example in enumerate(lesson.examples, 1):
            _print_example(lesson, number, example.position.latest, reasons=False)
        _say(Message("lesson.exercise"), Message("lesson.task", round=exercise.next_round))
        _show(classroom.wall_chart(exercise))
        _say(lesson.words("hint"))
        console.say(Message("lesson.cli.answer", system=lesson.system))
    return 0


def _list_lessons() -> None:
    columns = (
        Column("system", Message("lesson.cli.lesson")),
        Column("gist", Message("lesson.cli.gist")),
    )
    rows = tuple((system, lesson.words("gist")) for system, lesson in LESSONS.items())
    _show(Table(Message("lesson.title"), columns, rows))
    console.say(Message("lesson.cli.choose"))


def _print_example(lesson: Lesson, number: int, results: str, *, reasons: bool) -> None:
    example = lesson.examples[number - 1]
    walk = classroom.walk(lesson, example, results)
    _say(Message("lesson.example_title", number=number, title=example.words("title")))
    console.say(Message("lesson.results", round=len(walk.before.rounds)))
    for board, game in enumerate(walk.before.rounds[-1].games, 1):
        players = console.text(classroom.board_name(walk.before, game.players))
        print(f"{board:4}.  {players:32}{result_text(game.results)}")
    print()
    _show(classroom.wall_chart(walk.before))
    _say(walk.text)
    _print_round(walk.paired, reasons=reasons)
    if walk.contrast:
        _print_round(walk.contrast, reasons=False, legend="lesson.cli.differs")
    if results == example.position.latest:
        changed = enumerate(zip(results, example.variation, strict=True), 1)
        options = [f"--result {at}={_typed(new)}" for at, (old, new) in changed if old != new]
        print(paragraph(example.words("try")))
        print(f"  abbina learn {lesson.system} --example {number} {' '.join(options)}\n")


def _print_round(shown: ShownRound, *, reasons: bool, legend: str = "lesson.cli.changed") -> None:
    console.say(shown.title)
    for board in shown.boards:
        print(f"  {'*' if board.marked else ' '} {console.text(board.players)}")
        if reasons and board.why:
            print(_UNDER_A_BOARD.fill(console.text(board.why.summary)))
    if any(board.marked for board in shown.boards):
        console.say(Message(legend))
    print()


def _say(*messages: Message) -> None:
    for message in messages:
        print(paragraph(message), end="\n\n")


def _show(table: Table) -> None:
    console.show(table, "table")
    print()


def _typed(key: str) -> str:
    return RESULTS[key].replace("½", "0.5")


def _results(example: Example, changes: list[str]) -> str:
    """The last round's results, after changes such as `3=0-1`."""
    results = dict(enumerate(example.position.latest, 1))
    keys = {read_result(text): key for key, text in RESULTS.items()}
    for change in changes:
        board, _, result = change.partition("=")
        if board not in map(str, results) or read_result(result) not in keys:
            raise InputError(Message("lesson.error.result", text=change, count=len(results)))
        results[int(board)] = keys[read_result(result)]
    return "".join(results.values())


def _pairs(texts: list[str]) -> list[tuple[int, int]]:
    pairs = []
    for text in " ".join(texts).replace(",", " ").split():
        if not (found := re.fullmatch(r"([0-9]{1,4})[-–]([0-9]{1,4})", text)):
            raise InputError(Message("lesson.error.pair", text=text))
        pairs.append((int(found[1]), int(found[2])))
    return pairs
