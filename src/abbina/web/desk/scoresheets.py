"""Typing a board's game from its scoresheet, and mending one that makes no sense."""

from flask import jsonify, request

from abbina.errors import InputError
from abbina.event import results
from abbina.event.saved.scoresheets import SheetEdit, TypedSheet, Typing
from abbina.event.typed_games import TypedGame, typed_games
from abbina.language import sentence
from abbina.messages import Message
from abbina.web.chessboards import replay
from abbina.web.desk.form import required
from abbina.web.desk.page import Outcome, Reply, go, language, place, routes, show
from abbina.web.desk.results import BOARD
from abbina.web.markup import fill
from abbina.web.readings import readings_of

GAME = f"{BOARD}/game"
_KEYSTROKES = 2_000  # more than anyone types while the desk doesn't answer


@routes.get(GAME)
def game_page(round: int, board: int) -> Reply:
    game, typing = _game(round, board)
    view = _view(game, typing, len(game.sheet.written))
    return show("game.html", game=game, view=view, round=round)


@routes.post(GAME)
def type_in_game(round: int, board: int) -> Reply:
    """One act of the typist, who stands after `at` moves. The reply is the game as it is saved."""
    game, typing = _game(round, board)
    seen, reply = required("version"), dict[str, object]()
    try:
        edit, at = _act(SheetEdit(game.key, seen, typing.at(seen).sheet), reply)
        if request.form["act"] != "look":
            place().file.save_sheets([edit])
        elif seen != typing.version:
            reply, at = {}, None
    except InputError as error:
        reply, at = {"error": sentence(error.message, language())}, None
    game, typing = _game(round, board)
    if request.form["act"] == "finish" and "error" not in reply:
        return go(place().url(_after(game)))
    at = len(game.sheet.written) if at is None else at
    return jsonify(_view(game, typing, at, begun=bool(reply.get("begun"))) | reply)


@routes.get(f"{GAME}/mend")
def mend_game_page(round: int, board: int) -> Reply:
    from abbina.pgn.mend import mend_moves

    game, typing = _game(round, board)
    sheet = game.sheet
    mended = mend_moves(sheet.written, opponent=sheet.opponent, result=game.result)
    return show(
        "mend.html",
        name=game.name,
        back=place().url(game_path(game)),
        fields={"game": game.key, "version": typing.version},
        opponent=" ".join(sheet.opponent),
        mended=mended,
        notes=mended.notes,
        readings=readings_of(mended, sheet.written, language()),
    )


@routes.post(f"{GAME}/mend")
def mend_game(round: int, board: int) -> Reply:
    """Keep the opponent's sheet, or the reading that the typist has chosen."""
    from abbina.event import transcribing

    game, _ = _game(round, board)
    if "opponent" in request.form:
        sheet = transcribing.with_opponent(game.sheet, request.form["opponent"])
        then, outcome = f"{game_path(game)}/mend", None
    else:
        moves, unread = transcribing.words_of(request.form["moves"]), required("unread")
        sheet = transcribing.with_reading(game.sheet, moves, unread, language())
        then, outcome = game_path(game), Outcome(Message("sheets.mend.taken"))
    place().file.save_sheets([SheetEdit(game.key, required("version"), sheet)])
    return go(place().url(then), outcome)


def game_path(game: TypedGame) -> str:
    return f"round/{game.round}/board/{game.board}/game"


def _game(round: int, board: int) -> tuple[TypedGame, Typing]:
    """The game that a form names, whichever board it has by now, or else that of the board."""
    section, sheets, key = place().section, place().file.scoresheets(), request.form.get("game")
    if key is None:
        results.game_at(section.round(round), round, board)
    for game in typed_games(section, sheets, round) if 1 <= round <= section.published else ():
        if game.key == key or (key is None and game.board == board):
            return game, sheets[game.key]
    raise InputError(Message("sheets.gone" if key else "sheets.forfeit"))


def _act(edit: SheetEdit, reply: dict[str, object]) -> tuple[SheetEdit, int | None]:
    """The edit that the form asks for, and where the typist then stands; None is at the end."""
    from abbina.event import transcribing
    from abbina.pgn.notation import spelled

    sheet, act, text = edit.sheet or TypedSheet(), request.form["act"], request.form.get("text", "")
    at = min(required("at"), len(sheet.written))
    if act in ("undo", "redo"):
        return edit._replace(sheet=None, kind="undo" if act == "undo" else "redo"), None
    if act == "type":
        # A move that is still being typed is saved as soon as it can only be one: it has `begun`.
        begun, text = int("begun" in request.form), text[:_KEYSTROKES]
        typed = transcribing.typist_at(sheet, at, language()).type(text)
        words = [*typed.words, *filter(None, [typed.meant])]
        sheet = transcribing.spliced(sheet, at, at + begun, words, language())
        choices = [spelled(move, language()) for move in typed.choices]
        reply.update(read=len(text) - len(typed.rest), begun=bool(typed.meant), choices=choices)
        reply.update(left_out=typed.left_out)
        edit = edit._replace(kind="amend" if begun and len(words) <= 1 else "edit")
        at += len(typed.words)
    elif act == "paste":
        after = len(sheet.written) - at
        sheet = transcribing.pasted(sheet, at, text, language())
        at = len(sheet.written) - after
        reply.update(left_out=transcribing.remarks_of(text))
    elif act == "delete" or (act == "back" and at):
        at -= act == "back"
        sheet = transcribing.spliced(sheet, at, at + 1, (), language())
    elif act == "incomplete":
        sheet = sheet._replace(incomplete=not sheet.incomplete)
    elif act == "time":
        sheet = sheet._replace(on_time=not sheet.on_time)
    elif act == "finish":
        sheet = sheet._replace(finished=bool(sheet.written))
    return edit._replace(sheet=sheet), at


def _view(game: TypedGame, typing: Typing, at: int, *, begun: bool = False) -> dict[str, object]:
    """What `game.js` shows. A move that has `begun` follows the first `at`, and is on the board."""
    from abbina.event.transcribing import typist_at

    sheet, shown = game.sheet, at + begun
    played = replay(sheet.moves, language(), sheet.unread)
    last = played.plies[: min(shown, len(sheet.moves))][-1:]
    board = typist_at(sheet, shown, language()).board
    return {
        "version": typing.version,
        "at": at,
        "length": len(sheet.written),
        "sheet": fill("game_sheet.html", language(), game=game, replay=played, at=shown),
        "position": last[0].position if last else played.start,
        "squares": last[0].squares if last else "",
        "legal": [move.uci() for move in board.legal_moves] if board else [],
        "number": f"{at // 2 + 1}{'…' if at % 2 else '.'}",
        "pressed": {"incomplete": sheet.incomplete, "time": sheet.on_time},
        "possible": {
            "undo": typing.can("undo"),
            "redo": typing.can("redo"),
            "mend": bool(sheet.written),
        },
    }


def _after(game: TypedGame) -> str:
    """The next board of the round that nobody has begun, or else the list."""
    others = typed_games(place().section, place().file.scoresheets(), game.round)
    blank = (one for one in others if one.board > game.board and one.status == "blank")
    return next(map(game_path, blank), "scoresheets")
