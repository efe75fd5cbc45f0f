"""A published round: its results from the keyboard, and one board's rare cases."""

from collections.abc import Sequence

from flask import jsonify, request

from abbina.errors import InputError
from abbina.event import Change, Section, StaleError, matches, results
from abbina.event.replaced import replaced_results
from abbina.language import say, sentence
from abbina.messages import Message
from abbina.model import Game
from abbina.model.results import result_text as written
from abbina.reports.match_sheets import matches_of
from abbina.reports.pairings import result_text, sheet
from abbina.web.desk.acting import act
from abbina.web.desk.form import number
from abbina.web.desk.page import SECTION, Reply, language, place, routes, save, show, stamp
from abbina.web.markup import fill
from abbina.web.progress import next_step

ROUND = f"{SECTION}/round/<int:round>"
BOARD = f"{ROUND}/board/<int:board>"


def results_page(round: int) -> Reply:
    section = place().section
    return show("results.html", **_rows(section, round))


@routes.get(f"{ROUND}/state")
def round_state(round: int) -> Reply:
    """The page's rows, if anything has been saved since the revision `since`."""
    at = place()
    if number("since") == at.event.revision:
        return jsonify({})
    rows = ""  # the round has been taken back
    if round <= at.section.published:
        values = _rows(at.section, round)
        rows = fill(str(values["rows"]), language(), base=at.url(), **values)
    return jsonify(rows=rows, **_latest(at.section))


@routes.post(f"{ROUND}/key")
def key_result(round: int) -> Reply:
    """The reply tells what the file now holds for the game, whether the key was saved or not."""
    reply: dict[str, object] = {}
    whole = "match" in request.form  # a team match's score or forfeit, which may change the rows
    try:
        change = save(lambda section: (_enter_match if whole else _enter_key)(section, round))
        reply["said"] = [sentence(m, language()) for m in (change.summary, *change.told)]
        reply["changed"] = bool(change.facts) and not whole
    except StaleError as error:
        reply["error"] = sentence(error.message, language())
    section = place().file.read().section(place().section.id)
    reply |= (_match_cell if whole else _board_cell)(section, round) | _latest(section)
    return jsonify(reply), 409 if "error" in reply else 200


def _board_cell(section: Section, round: int) -> dict[str, object]:
    board, game = _game_meant(section, round)
    at = section.places(round)[board - 1]
    game = at.facing(game)
    cell = fill("result_cell.html", language(), game=game, number=board, **_values(section, round))
    reply: dict[str, object] = {"result": written(game.results), "cell": cell}
    if section.format.by_matches:
        reply["score"] = say(matches_of(section.tournament, round)[at.match - 1].result, language())
    return reply


def _match_cell(section: Section, round: int) -> dict[str, object]:
    entered = matches.written(section, round, _match_meant(section, round)[1])
    return {"result": entered, "cell": fill("teams/score_cell.html", language(), entered=entered)}


@routes.get(BOARD)
def board_page(round: int, board: int) -> Reply:
    section = place().section
    game = results.game_at(section.round(round), round, board)
    at = section.places(round)[board - 1]
    pair = sheet(section.tournament, round).boards[at.match - 1]
    white, black = map(section.player, game.players)
    shown = pair._replace(number=board, white=white, black=black, game=game, score="")
    return show("board.html", board=shown, place=at, **_values(section, round))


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
    at = section.places(round)[board - 1]
    result = _over(written(at.facing(game).results))
    if section.format.by_matches:
        return matches.enter(section, {str(at.label): result}, round)
    return results.enter(section, {board: result}, round)


def _enter_match(section: Section, round: int) -> Change:
    match, pair = _match_meant(section, round)
    return matches.enter(section, {str(match): _over(matches.written(section, round, pair))}, round)


def _over(there: str) -> str:
    """The result that was sent, if it may take the place of the one that is there."""
    result = request.form["result"]
    if there not in ("*", result, *request.form["replaces"].split()):
        raise StaleError(Message("web.results.taken", result=there))
    return result


def _match_meant(section: Section, round: int) -> tuple[int, Game]:
    section.require_teams()
    return _meant(section.pairing(round).games if round <= section.published else ())


def _game_meant(section: Section, round: int) -> tuple[int, Game]:
    """The game that the arbiter was looking at, with the board that it has now."""
    return _meant(section.round(round).games if round <= section.published else ())


def _meant(games: Sequence[Game]) -> tuple[int, Game]:
    for board, game in enumerate(games, 1):
        if request.form["game"] == f"{game.white}-{game.black}":
            return board, game
    raise InputError(Message("web.results.no_game"))


def _rows(section: Section, round: int) -> dict[str, object]:
    """The template of the page's rows, with what it needs."""
    now = section.tournament
    values = {"rows": "result_rows.html", "sheet": sheet(now, round), **_values(section, round)}
    if not section.format.by_matches:
        return values
    posted = matches_of(now, round)
    # A match without boards takes its score in its own row.
    bare = (match.pair for match in posted if not any(line.number for line in match.lines))
    scored = {pair.number: matches.written(section, round, pair.game) for pair in bare}
    return values | {"rows": "teams/result_rows.html", "matches": posted, "scored": scored}


def _values(section: Section, round: int) -> dict[str, object]:
    """What every template that shows a result needs."""
    places, replaced = section.places(round), replaced_results(section, round).items()
    return {
        "section": section,
        "round": round,
        "replaced": {n: was[::-1] if places[n - 1].turned else was for n, was in replaced},
        "written": written,
        "in_words": result_text,
    }


def _latest(section: Section) -> dict[str, object]:
    event, step = section.event, next_step(section)
    advice, button = step.advice.text(language()), step.button.text(language())
    following = {"advice": advice, "button": button, "url": place().url(step.path)}
    return {"revision": event.revision, "stamp": stamp(event), "next": following}
