"""The folder's circuits, and their lists on the screen, on paper and as files."""

import threading
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path
from typing import Any
from urllib.parse import quote

from flask import request

from abbina.circuit import tables
from abbina.circuit.diplomas import podium_diplomas
from abbina.circuit.editing import CIRCUIT_ENDING, CircuitFile, write_rules
from abbina.circuit.ready_made import READY_MADE
from abbina.circuit.season import Circuit, CircuitList, open_circuit
from abbina.errors import AbbinaError, InputError
from abbina.formats.files import file_stem
from abbina.messages import Message
from abbina.model import Details, values
from abbina.web.circuit_page import ENDINGS, as_file, to_people
from abbina.web.desk.page import Outcome, Reply, attachment, desk, go, language, routes, show
from abbina.web.folder import NoSuchPage

CIRCUIT = "/circuit/<name>"
_PORTRAIT_STAGES = 9
one_change = threading.Lock()


def circuit_url(name: str, path: str = "") -> str:
    return f"/circuit/{quote(name, safe='')}/{path}"


def _paths() -> dict[str, Path]:
    found = (p for p in sorted(desk().folder.path.glob("*.toml")) if not p.is_symlink())
    return {p.name.removesuffix(CIRCUIT_ENDING): p for p in found if _is_circuit(p)}


def _is_circuit(path: Path) -> bool:
    """One that the desk made is listed even with a fault. Another may be any file of settings."""
    try:
        return path.name.endswith(CIRCUIT_ENDING) or bool(CircuitFile(path).document)
    except AbbinaError:
        return False


def circuit_path(name: str) -> Path:
    if (path := _paths().get(name)) is None:
        raise NoSuchPage
    return path


def listed() -> Iterator[dict[str, object]]:
    """For the first page."""
    for name, path in _paths().items():
        try:
            file = CircuitFile(path)
        except InputError as error:
            yield {"title": name, "file": path.name, "problem": error.message}
        else:
            held = sum(bool(own.file) for own in file.stages.values())
            title = file.rules.name or name
            yield {"title": title, "file": path.name, "url": circuit_url(name), "held": held}


def create(title: str, ready_made: str) -> Reply:
    if ready_made not in READY_MADE:
        raise InputError(Message("web.error.incomplete"))
    title = values.parsed(Message("circuit.field.name"), values.text, title)
    with one_change:
        path = desk().folder.free_path(title, CIRCUIT_ENDING)
        write_rules(path, {"name": title, **READY_MADE[ready_made]})
    made = Outcome(Message("circuit.did.create", name=title))
    return go(circuit_url(path.name.removesuffix(CIRCUIT_ENDING), "rules"), made)


def show_circuit(template: str, name: str, **known: Any) -> Reply:
    rules = known["circuit" if "circuit" in known else "file"].rules
    return show(
        f"circuit/{template}.html", base=circuit_url(name), title=rules.name or name, **known
    )


def _chosen(circuit: Circuit) -> list[CircuitList]:
    wanted = request.args.get("group")
    return [circuit.list_of(wanted)] if wanted else circuit.lists


@routes.get(f"{CIRCUIT}/")
def circuit_standings(name: str) -> Reply:
    file = CircuitFile(circuit_path(name))
    try:
        circuit = open_circuit(file.path)
    except InputError as error:  # the stages' page must stay within reach
        return show_circuit("standings", name, file=file, problem=error.message, shown=None)
    if not circuit.lists:
        return show_circuit("standings", name, circuit=circuit, problem=None, shown=None)
    shown = _chosen(circuit)[0]
    table, link = tables.list_table(circuit, shown), to_people(shown, circuit_url(name, "player/"))
    return show_circuit("standings", name, circuit=circuit, shown=shown, table=table, link=link)


@routes.get(f"{CIRCUIT}/print")
def circuit_printout(name: str) -> Reply:
    circuit = open_circuit(circuit_path(name))
    printed = [tables.list_table(circuit, one) for one in _chosen(circuit)]
    wide = len(circuit.held) > _PORTRAIT_STAGES
    time = f"{datetime.now():%d/%m/%Y %H:%M}"
    return show_circuit("print", name, circuit=circuit, tables=printed, wide=wide, time=time)


@routes.get(f"{CIRCUIT}/diplomas")
def circuit_diplomas(name: str) -> Reply:
    circuit = open_circuit(circuit_path(name))
    if not (made := podium_diplomas(circuit)):
        raise InputError(Message("diploma.none"))
    last = max(stage.day for stage in circuit.held)
    ended = all(s.sections and all(one.over for one in s.sections) for s in circuit.stages)
    return show_circuit(
        "diplomas",
        name,
        circuit=circuit,
        diplomas=made,
        details=Details(name=circuit.rules.name or name, end_date=last),
        organiser="",
        warnings=[] if ended and not circuit.questions else [Message("diploma.provisional")],
        wide=True,
    )


@routes.get(f"{CIRCUIT}/export/<format>")
def circuit_export(name: str, format: str) -> Reply:
    if (ending := f".{format}") not in ENDINGS:
        raise NoSuchPage
    circuit = open_circuit(circuit_path(name))
    return attachment(as_file(circuit, circuit.lists, ending, language()), file_stem(name) + ending)
