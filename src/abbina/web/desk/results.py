"""A published round: its results from the keyboard, and one board's rare cases."""

from flask import jsonify, request

from abbina.errors import InputError
from abbina.event import Change, Section, StaleError, results
from abbina.event.replaced import replaced_results
from abbina.messages import Message
from abbina.model import Game
from abbina.model.results import result_text as written
from abbina.reports.pairings import result_text, sheet
from abbina.web.desk.form import number
from abbina.web.desk.page import SECTION, Reply, act, language, place, routes, save, show, stamp
from abbina.web.markup import fill, sentence
from abbina.web.progress import next_step

ROUND = f"{SECTION}/round/<int:round>"
BOARD = f"{ROUND}/board/<int:board>"


def results_page(round: int) -> Reply:
    section = place().section
    return show("results.html", sheet=sheet(section.tournament, round), **_values(section, round))


@routes.get(f"{ROUND}/state")
def round_state(round: int) -> Reply:
    """The page's rows, if anything has been saved since the revision `since`."""
    at = place()
    if number("since") == at.event.revision:
        return jsonify({})
    rows = ""  # the round has been taken back
    if round <= at.section.published:
        posted, values = sheet(at.section.tournament, round), _values(at.section, round)
        rows = fill("result_rows.html", language(), base=at.url(), sheet=posted, **values)
    return jsonify(rows=rows, **_latest(at.section))


@routes.post(f"{ROUND}/key")
def key_result(round: int) -> Reply:
    """The reply tells what the file now holds for the game, whether the key was saved or not."""
    reply: dict[str, object] = {}
    try:
        change = save(lambda section: _enter_key(section, round))
        reply["said"] = [sentence(m, language()) for m in (change.summary, *change.told)]
        reply["changed"] = bool(change.facts)
    except StaleError as error:
        reply["error"] = sentence(error.message, language())
    section = place().file.read().section(place().section.id)
    board, game = _game_meant(section, round)
    cell = fill("result_cell.html", language(), game=game, number=board, **_values(section, round))
    reply |= {"result": written(game.results), "cell": cell, **_latest(section)}
    return jsonify(reply), 409 if "error" in reply else 200


@routes.get(BOARD)
def board_page(round: int, board: int) -> Reply:
    section = place().section
    results.game_at(section.round(round), round, board)
    shown = sheet(section.tournament, round).boards[board - 1]
    return show("board.html", board=shown, **_values(section, round))


@routes.post(BOARD)
def correct_board(round: int, board: int) -> Reply:
    def action(section: Section) -> Change:
        board, _ = _game_meant(section, round)
        override = "override" in request.form
        if "colours" in request.form:
            return results.swap_colours(section, round, board, override=override)
        return results.enter(section, {board: request.form["result"]}, round, override=override)

    return act(action, f"round/{round}")


def _enter_key(section: Section, round: int) -> Change:
    """The key's change. It replaces only the results that its window names as known to it."""
    board, game = _game_meant(section, round)
    there, result = written(game.results), request.form["result"]
    if there not in ("*", result, *request.form["replaces"].split()):
        raise StaleError(Message("web.results.taken", result=there))
    return results.enter(section, {board: result}, round)


def _game_meant(section: Section, round: int) -> tuple[int, Game]:
    """The game that the arbiter was looking at, with the board that it has now."""
    games = section.round(round).games if round <= section.published else ()
    for board, game in enumerate(games, 1):
        if request.form["game"] == f"{game.white}-{game.black}":
            return board, game
    raise InputError(Message("web.results.no_game"))


def _values(section: Section, round: int) -> dict[str, object]:
    """What every template that shows a result needs."""
    return {
        "section": section,
        "round": round,
        "replaced": replaced_results(section, round),
        "written": written,
        "in_words": result_text,
    }


def _latest(section: Section) -> dict[str, object]:
    event, step = section.event, next_step(section)
    advice, button = step.advice.text(language()), step.button.text(language())
    following = {"advice": advice, "button": button, "url": place().url(step.path)}
    return {"revision": event.revision, "stamp": stamp(event), "next": following}
