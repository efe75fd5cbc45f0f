"""A circuit on the desk: its lists, its stages, its rules and who is who."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import datetime
from fractions import Fraction
from pathlib import Path
from typing import Any
from urllib.parse import quote

from flask import request

from abbina.circuit import tables
from abbina.circuit.answers import CORRECTIONS, WhoIsWho, amend_answers
from abbina.circuit.editing import CIRCUIT_ENDING, CircuitFile, write_rules
from abbina.circuit.people import Person
from abbina.circuit.ready_made import READY_MADE
from abbina.circuit.rules import TIES, StageRules
from abbina.circuit.season import Circuit, CircuitList, open_circuit
from abbina.circuit.stages import CircuitStage, read_sections
from abbina.errors import InputError
from abbina.event import StaleError
from abbina.formats.toml_file import BadKey
from abbina.messages import Message
from abbina.model import values
from abbina.standings.membership import BANDS
from abbina.web import circuit_form
from abbina.web.circuit_page import ENDINGS, as_file, to_people
from abbina.web.desk.form import number, typed
from abbina.web.desk.page import Outcome, Reply, attachment, desk, go, language, routes, show
from abbina.web.folder import ENDING, NoSuchPage, file_stem
from abbina.web.shelf import uploads

_CIRCUIT = "/circuit/<name>"
_PORTRAIT_STAGES = 9
_one_change = threading.Lock()


def _url(name: str, path: str = "") -> str:
    return f"/circuit/{quote(name, safe='')}/{path}"


def _paths() -> dict[str, Path]:
    found = sorted(desk().folder.path.glob(f"*{CIRCUIT_ENDING}"))
    return {p.name.removesuffix(CIRCUIT_ENDING): p for p in found if not p.is_symlink()}


def _path(name: str) -> Path:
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
            yield {"title": title, "file": path.name, "url": _url(name), "held": held}


def create(title: str, ready_made: str) -> Reply:
    if ready_made not in READY_MADE:
        raise InputError(Message("web.error.incomplete"))
    title = values.parsed(Message("circuit.field.name"), values.text, title)
    with _one_change:
        path = desk().folder.free_path(title, CIRCUIT_ENDING)
        write_rules(path, {"name": title, **READY_MADE[ready_made]})
    made = Outcome(Message("circuit.did.create", name=title))
    return go(_url(path.name.removesuffix(CIRCUIT_ENDING), "rules"), made)


def _show(template: str, name: str, **known: Any) -> Reply:
    rules = known["circuit" if "circuit" in known else "file"].rules
    return show(f"circuit/{template}.html", base=_url(name), title=rules.name or name, **known)


@contextmanager
def _changing(name: str) -> Iterator[CircuitFile]:
    """The file, unless another window has changed it since the form was shown."""
    with _one_change:
        file = CircuitFile(_path(name))
        if request.form.get("version", file.version) != file.version:
            raise StaleError(Message("circuit.stale"))
        try:
            yield file
        except BadKey as error:
            raise circuit_form.in_the_form(error) from None


def _chosen(circuit: Circuit) -> list[CircuitList]:
    wanted = request.args.get("group")
    return [circuit.list_of(wanted)] if wanted else circuit.lists


@routes.get(f"{_CIRCUIT}/")
def circuit_standings(name: str) -> Reply:
    file = CircuitFile(_path(name))
    try:
        circuit = open_circuit(file.path)
    except InputError as error:  # the stages' page must stay within reach
        return _show("standings", name, file=file, problem=error.message, shown=None)
    if not circuit.lists:
        return _show("standings", name, circuit=circuit, problem=None, shown=None)
    shown = _chosen(circuit)[0]
    table, link = tables.list_table(circuit, shown), to_people(shown, _url(name, "player/"))
    return _show("standings", name, circuit=circuit, shown=shown, table=table, link=link)


@routes.get(f"{_CIRCUIT}/print")
def circuit_printout(name: str) -> Reply:
    circuit = open_circuit(_path(name))
    printed = [tables.list_table(circuit, one) for one in _chosen(circuit)]
    wide = len(circuit.held) > _PORTRAIT_STAGES
    time = f"{datetime.now():%d/%m/%Y %H:%M}"
    return _show("print", name, circuit=circuit, tables=printed, wide=wide, time=time)


@routes.get(f"{_CIRCUIT}/export/<format>")
def circuit_export(name: str, format: str) -> Reply:
    if (ending := f".{format}") not in ENDINGS:
        raise NoSuchPage
    circuit = open_circuit(_path(name))
    return attachment(as_file(circuit, circuit.lists, ending, language()), file_stem(name) + ending)


@routes.get(f"{_CIRCUIT}/rules")
def circuit_rules_page(name: str) -> Reply:
    file = CircuitFile(_path(name))
    general, groups = circuit_form.as_typed(file.rules)
    offered = {"divisions": circuit_form.divisions(file.rules), "ties": TIES, "bands": BANDS}
    return _show("rules", name, file=file, general=general, groups=groups, **offered)


@routes.post(f"{_CIRCUIT}/rules")
def change_circuit_rules(name: str) -> Reply:
    form, keys = request.form, circuit_form.OF_A_GROUP
    columns = (form.getlist(f"group-{key}") for key in keys)
    groups = [dict(zip(keys, row, strict=True)) for row in zip(*columns, strict=False)]
    general, by, ties = typed(circuit_form.GENERAL), form.getlist("by"), form.getlist("ties")
    with _changing(name) as file:
        file.change_rules(circuit_form.as_document(general, by, ties, groups))
    return go(_url(name, "" if file.files else "stages"), Outcome(Message("circuit.did.rules")))


@routes.get(f"{_CIRCUIT}/stages")
def circuit_stages_page(name: str) -> Reply:
    file, folder = CircuitFile(_path(name)), desk().folder
    events = {}
    for one in (one for one in folder.names() if not file.has(folder.file(one).path)):
        try:
            event = folder.file(one).read()
        except InputError:
            continue  # the first page says what is wrong with it
        if not any(section.format.teams for section in event.sections):
            events[one] = event
    stages = [_read(file, own) for own in file.season]
    return _show("stages", name, file=file, stages=stages, events=events, special=tables.special)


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


@routes.post(f"{_CIRCUIT}/stages")
def add_circuit_stages(name: str) -> Reply:
    with _changing(name) as file:
        if request.files:
            sent = {one: Path(one.name) for one in uploads(request.files.getlist("file"))}
            plain = {one: file_stem(was.stem) + _ending(was) for one, was in sent.items()}
            file.add_copies({**plain}, number("number"))
        elif chosen := request.form.getlist("event"):
            file.add_events([desk().folder.file(one).path for one in chosen], number("number"))
        else:
            raise InputError(Message("circuit.none_ticked"))
    return go(_url(name, "stages"), Outcome(Message("circuit.did.add")))


def _ending(sent: Path) -> str:
    return ENDING if sent.suffix.lower() == ENDING else ".trf"


@routes.post(f"{_CIRCUIT}/stages/<int:stage>")
def change_circuit_stage(name: str, stage: int) -> Reply:
    form = request.form
    with _changing(name) as file:
        if "remove" in form:
            file.remove_files(stage)
            return go(_url(name, "stages"), Outcome(Message("circuit.did.remove", number=stage)))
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
    return go(_url(name, "stages"), Outcome(Message("circuit.did.stage")))


@routes.get(f"{_CIRCUIT}/people")
def circuit_people_page(name: str) -> Reply:
    circuit = open_circuit(_path(name))
    return _show("people", name, circuit=circuit, described=tables.described, doubt=tables.doubt)


@routes.post(f"{_CIRCUIT}/people")
def answer_circuit_question(name: str) -> Reply:
    """One answer, or all those that are ticked as they stand, or an answer taken back."""
    form = request.form
    with _one_change:
        circuit = open_circuit(path := _path(name))
        if "forget" in form:
            amend_answers(path, lambda answers: answers.without(form["forget"]))
            return go(_url(name, "people"), Outcome(Message("circuit.did.forget")))
        given = [
            circuit.answer(key.removeprefix("answer-"), same=text == "same")
            for key, text in form.items()
            if key.startswith("answer-")
        ]
        if "accept" in form:  # only what the page showed: a new stage may have brought more
            shown = (one for one in circuit.questions if one.code in form.getlist("shown"))
            given = [*(one.answered(same=one.joined) for one in shown), *given]
        if not given:
            raise InputError(Message("circuit.none_answered"))
        amend_answers(path, lambda answers: answers.with_replies(given))
        left = open_circuit(path).questions
    return go(_url(name, "people" if left else ""), Outcome(Message("circuit.did.answer")))


def _person(circuit: Circuit, code: str) -> Person:
    for person in circuit.people:
        if person.code == code:
            return person
    raise NoSuchPage


@routes.get(f"{_CIRCUIT}/player/<code>")
def circuit_player_page(name: str, code: str) -> Reply:
    circuit = open_circuit(_path(name))
    person = _person(circuit, code)
    own = {seen.section for seen in person.appearances}
    others = [p for p in circuit.people if own.isdisjoint(a.section for a in p.appearances)]
    return _show(
        "player",
        name,
        circuit=circuit,
        person=person,
        workings=list(tables.workings(circuit, person)),
        others=sorted(others, key=lambda other: other.player.name.casefold()),
        described=tables.described,
    )


@routes.post(f"{_CIRCUIT}/player/<code>")
def correct_circuit_player(name: str, code: str) -> Reply:
    with _one_change:
        circuit = open_circuit(path := _path(name))
        known_as = [one.text for one in _person(circuit, code).known_as]
        said = []
        if "other" in request.form:
            other = _person(circuit, request.form["other"]).known_as[0].text
            said = [WhoIsWho(known_as[0], other, same=True)]
        elif part := request.form.get("part"):
            if part not in known_as:
                raise StaleError(Message("circuit.stale"))
            others = [text for text in known_as if text != part] or [part]
            said = [WhoIsWho(text, part, same=False) for text in others]
        if said:
            amend_answers(path, lambda answers: answers.with_replies(said))
            return go(_url(name), Outcome(Message("circuit.did.answer")))
        parsers = {"rating": values.rating, "birth": values.birth, "sex": values.choice("m", "w")}
        details = {
            key: values.parsed(
                Message(f"setting.player.{key}"), parsers.get(key, values.text), text
            )
            for key, text in typed(CORRECTIONS).items()
            if text.strip()
        }
        amend_answers(path, lambda answers: answers.corrected(known_as, details))
    return go(_url(name, f"player/{code}"), Outcome(Message("circuit.did.correct")))
