"""`abbina pgn mend`: proposes readings of faulty scoresheets, and writes the accepted ones."""

import argparse
import json
import re

from abbina.cli import console
from abbina.cli.source import require_no_event
from abbina.errors import InputError
from abbina.formats.files import write_bytes
from abbina.messages import Message
from abbina.pgn.fix import refuse_overwriting
from abbina.pgn.mend import GameReading, MendedGame, accepted_text, mend_pgn

_CHOICE = re.compile(r"([0-9]{1,9})(?::([0-9]))?")


def run(arguments: argparse.Namespace) -> int:
    choices, output = dict(map(_choice, arguments.accept)), arguments.output
    if choices and not output:
        raise InputError(Message("mend.accept_needs_output"))
    if output:
        refuse_overwriting(output, [arguments.file, arguments.opponent])
        require_no_event(output)
    games = []
    for game in mend_pgn(
        [arguments.file], opponent=arguments.opponent, encoding=arguments.encoding
    ):
        games.append(game)
        if arguments.format == "text":
            _print(game)
    text = accepted_text(games, choices) if output else ""
    if arguments.format == "json":
        print(json.dumps({"games": list(map(_as_json, games))}, ensure_ascii=False))
    else:
        left = (each for number, each in enumerate(games, 1) if number not in choices)
        faulty = [each for each in left if each.faulty and not each.only_spelling]
        console.say(Message("mend.tally", count=len(faulty), games=len(games)))
        if spelt := sum(each.only_spelling for each in games):
            console.say(Message("mend.respelt" if output else "mend.to_respell", count=spelt))
        first = next((each.game.number for each in faulty if each.mended.readings), None)
        if first and not choices:
            console.say(Message("mend.how_to_accept", game=first))
    if output:
        write_bytes(output, text.encode())
        console.inform(Message("mend.written", count=len(choices), file=output))
    return 0


def _choice(text: str) -> tuple[int, int]:
    if not (parts := _CHOICE.fullmatch(text.strip())):
        raise InputError(Message("mend.bad_choice", text=text))
    return int(parts[1]), int(parts[2] or 1)


def _print(each: MendedGame) -> None:
    game, mended = each.game, each.mended
    if not each.faulty or each.only_spelling:
        return
    players = {side.lower(): game[side] or "?" for side in ("White", "Black")}
    console.say(Message("mend.game", file=game.file, line=game.line, game=game.number, **players))
    for number, reading in enumerate(mended.readings, 1):
        for row, message in enumerate(reading.told):
            print(f"  {'  ' if row else f'{number})'} {console.text(message)}")
    for note in each.notes:
        print(f"  {console.text(note)}")


def _as_json(each: MendedGame) -> dict[str, object]:
    mended = each.mended
    doubts = {
        "tied": mended.tied,
        "gave_up": mended.gave_up,
        "notes": list(map(console.text, each.notes)),
    }
    readings = list(map(_reading_as_json, mended.readings))
    return {"game": each.game.number, "readings": readings} | {k: v for k, v in doubts.items() if v}


def _reading_as_json(reading: GameReading) -> dict[str, object]:
    changes = [
        {
            "ply": change.ply + 1,
            "slip": change.slip,
            "written": change.written,
            "move": change.move,
            "message": console.text(change.message),
        }
        for change in reading.changes
    ]
    unread = {"unread": reading.unread} if reading.unread else {}
    return {"moves": reading.moves, "changes": changes, **unread}
