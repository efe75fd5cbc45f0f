"""The lessons. They need no event and keep nothing: what the reader has done is in the address."""

from flask import request

from abbina.errors import InputError
from abbina.lessons import classroom
from abbina.lessons.course import LESSONS, RESULTS, Lesson
from abbina.web.desk.page import Reply, routes, show
from abbina.web.folder import NoSuchPage


@routes.get("/learn")
def lessons_page() -> Reply:
    return show("lessons.html", lessons=LESSONS.values())


@routes.get("/learn/<system>")
@routes.get("/learn/<system>/<int:number>")
def example_page(system: str, number: int = 1) -> Reply:
    lesson = _lesson(system)
    if not 1 <= number <= len(lesson.examples):
        raise NoSuchPage
    example = lesson.examples[number - 1]
    results = "".join(request.args.getlist("results")) or example.position.latest
    walk = classroom.walk(lesson, example, results)
    games = walk.before.rounds[-1].games
    return show(
        "lesson_example.html",
        lesson=lesson,
        number=number,
        example=example,
        walk=walk,
        results=results,
        games=[classroom.board_name(walk.before, game.players) for game in games],
        choices=RESULTS,
        chart=classroom.wall_chart(walk.before),
    )


@routes.get("/learn/<system>/exercise")
def exercise_page(system: str) -> Reply:
    lesson = _lesson(system)
    before = lesson.exercise.tournament(system)
    solution = classroom.solution(before)
    whites, blacks = ([*map(_player, request.args.getlist(side))] for side in ("white", "black"))
    chosen = [*zip(whites, blacks, strict=False)]
    marking = problem = None
    if chosen:
        try:
            marking = classroom.mark(before, [both for both in chosen if all(both)])
        except InputError as error:
            problem = error.message
    return show(
        "lesson_exercise.html",
        lesson=lesson,
        number=None,
        before=before,
        chosen=(chosen + [(0, 0)] * len(solution.boards))[: len(solution.boards)],
        marking=marking,
        problem=problem,
        solution=solution,
        chart=classroom.wall_chart(before),
    )


def _lesson(system: str) -> Lesson:
    if system not in LESSONS:
        raise NoSuchPage
    return LESSONS[system]


def _player(text: str) -> int:
    """A menu's choice, or 0 where none is made."""
    return int(text) if text.isdecimal() and len(text) < 5 else 0
