"""A published round: its results from the keyboard, and one board's rare cases."""

from flask import jsonify, request

from abbina.errors import InputError
from abbina.event import Change, Section, StaleError, results
from abbina.language import say
from abbina.messages import Message
from abbina.model import Game
from abbina.reports.pairings import result_text, sheet
from abbina.web.desk.form import number
from abbina.web.desk.page import SECTION, Reply, act, language, place, routes, save, show, stamp
from abbina.web.markup import sentence
from abbina.web.progress import next_step

BOARD = f"{SECTION}/round/<int:round>/board/<int:board>"


def results_page(round: int) -> Reply:
    section = place().section
    return show(
        "results.html",
        round=round,
        sheet=sheet(section.tournament, round),
        written=results.written,
    )


@routes.get(f"{SECTION}/round/<int:round>/state")
def round_state(round: int) -> Reply:
    """What other windows have entered since the revision `since`."""
    section = place().section
    if number("since") == section.event.revision:
        return jsonify({})
    boards = [_shown(game) for game in section.round(round).games]
    return jsonify(boards=boards, **_latest(section))


@routes.post(f"{BOARD}/key")
def key_result(round: int, board: int) -> Reply:
    """The reply always tells what the file now holds for the board, saved or not."""
    reply: dict[str, object] = {}
    try:
        change = save(lambda section: _enter(section, round, board))
        reply["said"] = [sentence(m, language()) for m in (change.summary, *change.notices)]
    except StaleError as error:
        reply["error"] = sentence(error.message, language())
    section = place().file.read().section(place().section.id)
    reply |= {
        "shown": _shown(results.game_at(section.round(round), round, board)),
        "reload": (round, board) in section.rating_only,
        **_latest(section),
    }
    return jsonify(reply), 409 if "error" in reply else 200


@routes.get(BOARD)
def board_page(round: int, board: int) -> Reply:
    section = place().section
    results.game_at(section.round(round), round, board)
    shown = sheet(section.tournament, round).boards[board - 1]
    return show("board.html", round=round, board=shown, written=results.written)


@routes.post(BOARD)
def correct_board(round: int, board: int) -> Reply:
    def action(section: Section) -> Change:
        if "colours" not in request.form:
            return _enter(section, round, board)
        _require_same_players(section, round, board)
        return results.swap_colours(section, round, board, override="override" in request.form)

    return act(action, f"round/{round}")


def _enter(section: Section, round: int, board: int) -> Change:
    _require_same_players(section, round, board)
    override = "override" in request.form
    return results.enter(section, {board: request.form["result"]}, round, override=override)


def _require_same_players(section: Section, round: int, board: int) -> None:
    """A result must never land on players whom the arbiter wasn't looking at."""
    game = results.game_at(section.round(round), round, board)
    if request.form["players"] != _shown(game)["players"]:
        raise InputError(Message("web.error.round_moved"))


def _shown(game: Game) -> dict[str, str]:
    words = say(result_text(game), language())
    return {
        "players": f"{game.white}-{game.black}",
        "result": results.written(game),
        "words": words,
    }


def _latest(section: Section) -> dict[str, object]:
    event = section.event
    return {"revision": event.revision, "stamp": stamp(event), "next": _next(section)}


def _next(section: Section) -> dict[str, str]:
    step = next_step(section)
    advice, button = step.advice.text(language()), step.button.text(language())
    return {"advice": advice, "button": button, "url": place().url(step.path)}
