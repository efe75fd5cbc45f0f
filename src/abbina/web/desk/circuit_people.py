"""A circuit's people: the questions about who is who, and the page of one total."""

from flask import request

from abbina.circuit import tables
from abbina.circuit.answers import CORRECTIONS, WhoIsWho, amend_answers
from abbina.circuit.people import Person
from abbina.circuit.season import Circuit, open_circuit
from abbina.errors import InputError
from abbina.event import StaleError
from abbina.messages import Message
from abbina.model import values
from abbina.web.desk.circuits import CIRCUIT, circuit_path, circuit_url, one_change, show_circuit
from abbina.web.desk.form import typed
from abbina.web.desk.page import Outcome, Reply, go, routes
from abbina.web.folder import NoSuchPage


@routes.get(f"{CIRCUIT}/people")
def circuit_people_page(name: str) -> Reply:
    circuit = open_circuit(circuit_path(name))
    return show_circuit(
        "people", name, circuit=circuit, described=tables.described, doubt=tables.doubt
    )


@routes.post(f"{CIRCUIT}/people")
def answer_circuit_question(name: str) -> Reply:
    """One answer, or all those that are ticked as they stand, or an answer taken back."""
    form = request.form
    with one_change:
        circuit = open_circuit(path := circuit_path(name))
        if "forget" in form:
            amend_answers(path, lambda answers: answers.without(form["forget"]))
            return go(circuit_url(name, "people"), Outcome(Message("circuit.did.forget")))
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
    return go(circuit_url(name, "people" if left else ""), Outcome(Message("circuit.did.answer")))


def _person(circuit: Circuit, code: str) -> Person:
    for person in circuit.people:
        if person.code == code:
            return person
    raise NoSuchPage


@routes.get(f"{CIRCUIT}/player/<code>")
def circuit_player_page(name: str, code: str) -> Reply:
    circuit = open_circuit(circuit_path(name))
    person = _person(circuit, code)
    own = {seen.section for seen in person.appearances}
    others = [p for p in circuit.people if own.isdisjoint(a.section for a in p.appearances)]
    return show_circuit(
        "player",
        name,
        circuit=circuit,
        person=person,
        workings=list(tables.workings(circuit, person)),
        others=sorted(others, key=lambda other: other.player.name.casefold()),
        described=tables.described,
    )


@routes.post(f"{CIRCUIT}/player/<code>")
def correct_circuit_player(name: str, code: str) -> Reply:
    with one_change:
        circuit = open_circuit(path := circuit_path(name))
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
            return go(circuit_url(name), Outcome(Message("circuit.did.answer")))
        parsers = {"rating": values.rating, "birth": values.birth, "sex": values.choice("m", "w")}
        details = {
            key: values.parsed(
                Message(f"setting.player.{key}"), parsers.get(key, values.text), text
            )
            for key, text in typed(CORRECTIONS).items()
            if text.strip()
        }
        amend_answers(path, lambda answers: answers.corrected(known_as, details))
    return go(circuit_url(name, f"player/{code}"), Outcome(Message("circuit.did.correct")))
