"""The forms for a circuit's rules and for its stages."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

from flask import request

from abbina.circuit import tables
from abbina.circuit.editing import CircuitFile
from abbina.circuit.rules import TIES, StageRules
from abbina.circuit.stages import CircuitStage, read_sections
from abbina.errors import InputError
from abbina.event import StaleError
from abbina.formats.files import file_stem
from abbina.formats.toml_file import BadKey
from abbina.messages import Message
from abbina.model import values
from abbina.web import circuit_form
from abbina.web.desk.circuits import CIRCUIT, circuit_path, circuit_url, one_change, show_circuit
from abbina.web.desk.form import number, typed
from abbina.web.desk.page import Outcome, Reply, desk, go, routes
from abbina.web.folder import ENDING
from abbina.web.shelf import uploads


@contextmanager
def _changing(name: str) -> Iterator[CircuitFile]:
    """The file, unless another window has changed it since the form was shown."""
    with one_change:
        file = CircuitFile(circuit_path(name))
        if request.form.get("version", file.version) != file.version:
            raise StaleError(Message("circuit.stale"))
        try:
            yield file
        except BadKey as error:
            raise circuit_form.in_the_form(error) from None


@routes.get(f"{CIRCUIT}/rules")
def circuit_rules_page(name: str) -> Reply:
    file = CircuitFile(circuit_path(name))
    general, groups = circuit_form.as_typed(file.rules)
    offered = {"divisions": circuit_form.divisions(file.rules), "ties": TIES}
    return show_circuit("rules", name, file=file, general=general, groups=groups, **offered)


@routes.post(f"{CIRCUIT}/rules")
def change_circuit_rules(name: str) -> Reply:
    form, keys = request.form, circuit_form.OF_A_GROUP
    columns = (form.getlist(f"group-{key}") for key in keys)
    groups = [dict(zip(keys, row, strict=True)) for row in zip(*columns, strict=False)]
    general, by, ties = typed(circuit_form.GENERAL), form.getlist("by"), form.getlist("ties")
    with _changing(name) as file:
        file.change_rules(circuit_form.as_document(general, by, ties, groups))
    return go(
        circuit_url(name, "" if file.files else "stages"), Outcome(Message("circuit.did.rules"))
    )


@routes.get(f"{CIRCUIT}/stages")
def circuit_stages_page(name: str) -> Reply:
    file, folder = CircuitFile(circuit_path(name)), desk().folder
    events = {}
    for one in (one for one in folder.names() if not file.has(folder.file(one).path)):
        try:
            event = folder.file(one).read()
        except InputError:
            continue  # the first page says what is wrong with it
        if not any(section.format.teams for section in event.sections):
            events[one] = event
    stages = [_read(file, own) for own in file.season]
    return show_circuit(
        "stages", name, file=file, stages=stages, events=events, special=tables.special
    )


def _read(file: CircuitFile, own: StageRules) -> tuple[CircuitStage, list[Message]]:
    """One stage, with all that is to be said about its files."""
    said: list[Message] = []
    sections = []
    for name in own.file:
        try:
            sections += read_sections(file.path.parent / name, file.rules, own, said)
        except InputError as error:
            said.append(error.message)
    return CircuitStage(own.number or 0, own, tuple(sections)), said


@routes.post(f"{CIRCUIT}/stages")
def add_circuit_stages(name: str) -> Reply:
    with _changing(name) as file:
        if request.files:
            sent = uploads(request.files.getlist("file"))
            file.add_copies([(one, _plain_name(Path(one.name))) for one in sent], number("number"))
        elif chosen := request.form.getlist("event"):
            file.add_events([desk().folder.file(one).path for one in chosen], number("number"))
        else:
            raise InputError(Message("circuit.none_ticked"))
    return go(circuit_url(name, "stages"), Outcome(Message("circuit.did.add")))


def _plain_name(sent: Path) -> str:
    return file_stem(sent.stem) + (ENDING if sent.suffix.lower() == ENDING else ".trf")


@routes.post(f"{CIRCUIT}/stages/<int:stage>")
def change_circuit_stage(name: str, stage: int) -> Reply:
    form = request.form
    with _changing(name) as file:
        if "remove" in form:
            file.remove_files(stage)
            return go(
                circuit_url(name, "stages"), Outcome(Message("circuit.did.remove", number=stage))
            )
        weight = circuit_form.number(form.get("weight", "").strip() or "1")
        if isinstance(weight, str):
            raise InputError(Message("circuit.form.bad", field=Message("circuit.field.weight")))
        own = replace(
            file.stage(stage),
            number=number("number"),
            name=values.parsed(Message("circuit.field.name"), values.text, form["name"]) or "",
            sections=tuple(filter(None, map(str.strip, form.get("sections", "").split(";")))),
            weight=Fraction(weight),
            always="always" in form,
            required="required" in form,
            presence="presence" in form,
        )
        file.change_stage(stage, own)
    return go(circuit_url(name, "stages"), Outcome(Message("circuit.did.stage")))
