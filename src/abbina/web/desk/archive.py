"""The archivist's page: other people's PGN files, with no event."""

from dataclasses import replace
from pathlib import Path

from flask import request

from abbina.errors import InputError
from abbina.formats.files import file_stem
from abbina.messages import Message, located
from abbina.pgn import Context, Kind, PgnData, corrections
from abbina.pgn.corrections import LASTING, Correction, amended, listed, remember, remembered
from abbina.pgn.delivery import DeliveredGame, Delivery
from abbina.pgn.values import DRAW, WINS
from abbina.web.desk.form import required
from abbina.web.desk.page import Outcome, Reply, attachment, desk, go, language, routes, show
from abbina.web.folder import NoSuchPage
from abbina.web.readings import readings_of
from abbina.web.shelf import uploads

DELIVERY = "/archive/<ticket>"
_RESULTS = (WINS[0], DRAW, WINS[1])


@routes.get("/archive")
def archive_page() -> Reply:
    return show(
        "archive.html", known=list(listed(remembered())), file=corrections.remembered_file()
    )


@routes.post("/archive")
def receive_games() -> Reply:
    sent = uploads(request.files.getlist("file"))
    files = [PgnData(file.name, Path(file).read_bytes()) for file in sent]
    delivery = Delivery.of(files, Context(corrections=remembered()))
    return go(f"/archive/{desk().deliveries.put(delivery)}")


@routes.post("/archive/corrections")
def change_remembered() -> Reply:
    remember(_corrections())
    return go("/archive", Outcome(Message("archive.saved")))


@routes.get(DELIVERY)
def delivery_page(ticket: str) -> Reply:
    delivery = desk().deliveries.get(ticket)
    values = sorted((key, games) for key, games in delivery.values.items() if key[0] in LASTING)
    remembering = "once" not in request.args
    return show(
        "delivery.html", delivery=delivery, values=values, kinds=list(Kind), remembering=remembering
    )


@routes.post(DELIVERY)
def decide_delivery(ticket: str) -> Reply:
    """Every button takes the whole form, so that a download has all that the page shows."""
    form, old, changes = request.form, desk().deliveries.get(ticket), _corrections()
    kind = next((kind for kind in Kind if kind == form.get("kind")), None)
    context = Context(kind=kind, corrections=amended(old.context.corrections, changes))
    offered = (guess.id for group in old.guesses for guess in group)
    accepted = frozenset(offered if "all" in form else form.getlist("accept"))
    new = replace(old, context=context, accepted=accepted)
    desk().deliveries.renew(ticket, delivery := old if new == old else new)
    if "remember" in form:
        remember([*(delivery.lasting_guesses if "download" in form else ()), *changes])
    name = file_stem(Path(delivery.files[0].name).stem)
    if form.get("download") == "note":
        return attachment(delivery.repaired.archivist_note().encode(), f"{name}-fsi-leggimi.txt")
    if "download" in form:
        return attachment(delivery.archive, f"{name}-fsi.pgn")
    page = f"/archive/{ticket}"
    if "open" in form:
        try:
            delivery, place = delivery.opening(form["open"])
        except KeyError as error:
            raise NoSuchPage from error
        desk().deliveries.renew(ticket, delivery)
        return go(f"{page}/mend/{place + 1}")
    if "mend" in form:
        return go(f"{page}/mend/{required('mend')}")
    return go(
        page if "remember" in form else f"{page}?once=yes", Outcome(Message("archive.checked"))
    )


@routes.get(f"{DELIVERY}/mend/<int:number>")
def mend_delivered_page(ticket: str, number: int) -> Reply:
    from abbina.pgn.mend import mend_pgn
    from abbina.pgn.notation import written_moves

    broken = _opened(ticket, number)
    if not (broken.came_broken or broken.fault):
        return _correcting_page(ticket, broken)
    game, opponent = broken.now, written_moves(request.args.get("opponent", ""))
    other = (
        PgnData(game.file, f'[Event "?"]\n\n{" ".join(opponent)}'.encode()) if opponent else None
    )
    (found,) = mend_pgn([PgnData(game.file, game.text.encode())], opponent=other)
    return show(
        "mend_delivered.html",
        broken=broken,
        name=game.name,
        back=f"/archive/{ticket}",
        fields={},
        opponent=" ".join(opponent),
        mended=found.mended,
        notes=found.notes,
        readings=readings_of(found.mended, written_moves(game.movetext), language(), game.tags),
    )


def _correcting_page(ticket: str, game: DeliveredGame) -> Reply:
    faults = desk().deliveries.get(ticket).faults_of(game)
    results = _RESULTS if any(fault.tag == "Result" for fault in faults) else ()
    return show(
        "correct_delivered.html",
        game=game,
        faults=faults,
        results=results,
        back=f"/archive/{ticket}",
    )


@routes.post(f"{DELIVERY}/mend/<int:number>")
def mend_delivered(ticket: str, number: int) -> Reply:
    """Take a reading, a result, a text corrected by hand, or the game as it came."""
    from abbina.pgn.mend import GameReading, Mended, MendedGame

    _, original, game = opened = _opened(ticket, number)
    if request.form.get("result") in _RESULTS and game.readable:
        text = opened.with_result(request.form["result"])
    elif "moves" not in request.form:
        text = original.text if "restore" in request.form else request.form["text"]
    elif game.broken:  # writing its tags again would lose one
        raise InputError(located(game.broken.why, game.file))
    else:
        reading = GameReading(request.form["moves"].split(), [], required("unread"))
        text = MendedGame(game, Mended([])).text(reading)
    delivery = desk().deliveries.get(ticket).with_text(number - 1, text)
    desk().deliveries.renew(ticket, delivery)
    if delivery.opened[number - 1].fault:
        return go(request.path)
    done = (
        Message("archive.checked") if game.readable else Message("archive.mended", game=game.name)
    )
    return go(f"/archive/{ticket}", Outcome(done))


def _opened(ticket: str, number: int) -> DeliveredGame:
    opened = desk().deliveries.get(ticket).opened
    if not 0 < number <= len(opened):
        raise NoSuchPage
    return opened[number - 1]


def _corrections() -> list[Correction]:
    """The form's rows that were changed. A row names its value as `Site=Arco`."""
    rows = zip(*map(request.form.getlist, ("wrong", "was", "right")), strict=False)
    changed = [
        (wrong, " ".join(right.split())) for wrong, was, right in rows if right.strip() != was
    ]
    if not all(wrong for wrong, _ in changed):
        raise InputError(Message("archive.choose_value"))
    parts = ((named.partition("="), right) for named, right in changed)
    return [Correction(table, wrong, right) for (table, _, wrong), right in parts]
