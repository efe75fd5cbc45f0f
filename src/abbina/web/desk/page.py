"""What all the desk's pages share: the open event, showing a page, and saving an action."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from io import BytesIO
from typing import Any, Generic, NamedTuple, TypeVar
from urllib.parse import quote

from flask import Blueprint, current_app, g, jsonify, redirect, request, send_file
from flask.typing import ResponseReturnValue

from abbina.event import Change, Event, EventFile, Section, StaleError
from abbina.event.change import WarningLevel
from abbina.event.fide import mode
from abbina.event.store import Action
from abbina.formats.files import file_stem
from abbina.formats.lists import RatingIndex
from abbina.language import LANGUAGES, sentence
from abbina.messages import Message
from abbina.pairing import system_of
from abbina.pgn.delivery import Delivery
from abbina.web.advising import AdvisorRun
from abbina.web.application import Application
from abbina.web.desk.form import number
from abbina.web.fetching import Fetching
from abbina.web.folder import Folder, NoSuchPage
from abbina.web.guard import Guard, from_network
from abbina.web.markup import fill
from abbina.web.progress import last_round, next_step
from abbina.web.round_work import RoundWork
from abbina.web.shelf import Shelf, Upload

Reply = ResponseReturnValue
T = TypeVar("T")
SECTION = "/event/<event>/<int:section>"

routes = Blueprint("desk", __name__)


class Outcome(NamedTuple):
    """What the page after an action says about it."""

    summary: Message
    notices: Sequence[Message] = ()
    undoable: int | None = None  # the revision at which "undo" would take it back
    effects: Sequence[Message] = ()
    doubts: Sequence[Message] = ()

    @classmethod
    def of(cls, change: Change, undoable: int | None = None) -> "Outcome":
        summary = change.summary if change.facts else Message("web.unchanged")
        return cls(summary, change.notices, undoable, change.effects, change.doubts)


class Errand(NamedTuple, Generic[T]):
    """Something that the arbiter has asked for, and that runs an engine."""

    what: Message  # as the progress page names it
    asked: object  # what tells it from another errand
    back: str  # the address to go to if it is cancelled
    job: Callable[[RoundWork[T], WarningLevel | None], T]  # also given the level agreed to
    then: Callable[[T], Reply]


@dataclass(frozen=True)
class Desk:
    folder: Folder
    guard: Guard
    language: str  # until the browser's user chooses
    application: Application | None = None
    ratings: RatingIndex = field(default_factory=RatingIndex)
    fetching: Fetching = field(default_factory=Fetching)
    uploads: Shelf[list[Upload]] = field(default_factory=lambda: Shelf(6))
    deliveries: Shelf[Delivery] = field(default_factory=lambda: Shelf(6))
    outcomes: Shelf[Outcome] = field(default_factory=lambda: Shelf(50))
    # By `home()` and the kind of page that waits for it, which is blank for a change.
    works: dict[tuple[str, str], tuple[Errand[Any], RoundWork[Any]]] = field(default_factory=dict)
    studies: Shelf[AdvisorRun] = field(default_factory=lambda: Shelf(6))


class Place(NamedTuple):
    """The event and the section that a request is about."""

    name: str
    file: EventFile
    event: Event
    section: Section

    def url(self, path: str = "") -> str:
        return section_url(self.name, self.section.id, path)


def desk() -> Desk:
    state: Desk = current_app.extensions["desk"]
    return state


def place() -> Place:
    found: Place = g.place
    return found


def home() -> str:
    """The address of the request's section or, outside an event, of the first page."""
    return place().url() if "place" in g else "/"


def language() -> str:
    chosen = request.cookies.get("language", "")
    return chosen if chosen in LANGUAGES else desk().language


def section_url(event: str, section: int, path: str = "") -> str:
    return f"/event/{quote(event, safe='')}/{section}/{path}"


@routes.before_request
def _open_event() -> None:
    values = request.view_args or {}
    if "section" in values:
        name, id = values.pop("event"), values.pop("section")
        file = desk().folder.file(name)
        event = file.read()
        _require_same_history(event)
        if id not in (section.id for section in event.sections):
            raise NoSuchPage
        g.place = Place(name, file, event, event.section(id))


def stamp(event: Event) -> str:
    """Names the latest step. Its time tells it from a step of the same number in another file."""
    return f"{event.revision} {event.steps[-1].time}"


def _require_same_history(event: Event) -> None:
    """Once a copy has taken the file's place, an open page's revision and ids mean nothing."""
    if sent := request.values.get("stamp"):
        revision, _, time = sent.partition(" ")
        if not any(step.time == time and str(step.id) == revision for step in event.steps[::-1]):
            raise StaleError(Message("web.error.replaced"))


def show(template: str, **values: object) -> str:
    """A page. Inside an event it knows the section, and what comes next there."""
    at: Place | None = g.get("place")
    if at:
        values = {
            "section": at.section,
            "base": at.url(),
            "stamp": stamp(at.event),
            "step": next_step(at.section),
            "system": system_of(at.section.tournament),
            "fide_status": mode.status(at.section),
            "in_fide_mode": mode.is_on(at.section),
            "section_url": section_url,
            "last_round": last_round(at.section),
        } | values
    outcome = desk().outcomes.take(request.args.get("done", ""))
    token = desk().guard.token
    values["may_quit"] = bool(desk().application) and not from_network()
    if (under_way := desk().works.get((home(), ""))) and under_way[1].slow:
        values.setdefault("unseen_work", (f"{home()}progress", under_way[1].outcome.done()))
    values.setdefault("screen", template.removesuffix(".html"))  # for its part of the manual
    return fill(template, language(), at=at, request=request, token=token, done=outcome, **values)


def from_script() -> bool:
    """Our script sends forms in the background, so that a refusal loses nothing typed."""
    return request.headers.get("Accept") == "application/json"


def go(url: str, outcome: Outcome | None = None) -> Reply:
    if outcome:
        url += f"{'&' if '?' in url else '?'}done={desk().outcomes.put(outcome)}"
    return jsonify(go=url) if from_script() else redirect(url, 303)


def save(action: Callable[[Section], Change]) -> Change:
    """Apply an action to the section, unless another window has changed the same thing.

    The file is locked meanwhile, so an action that may run an engine goes through `acting.py`.
    """
    id = place().section.id
    return save_event(lambda event: action(event.section(id)))


def save_event(action: Action) -> Change:
    return place().file.apply(action, seen=number("seen"), confirmed=True, agreed=agreed())


def agreed() -> WarningLevel | None:
    """The warning level that the arbiter has answered: "once" is the first of two questions."""
    if request.files and not from_script():
        return None  # a page with a question couldn't send the file again
    if "confirmed" not in request.form:
        return WarningLevel.INFORM
    return WarningLevel.CONFIRM if request.form["confirmed"] == "once" else WarningLevel.LEAVE_MODE


def question(change: Change) -> dict[str, object]:
    """The first question about a change or, once that has been answered, the second."""
    again = "confirmed" in request.form
    kind = {WarningLevel.ACKNOWLEDGE: "read", WarningLevel.LEAVE_MODE: "leave"}.get(change.level)
    title, button = Message("web.confirm.title"), Message("web.confirm.yes")
    lines = [*change.asked, *([Message("web.confirm.recorded")] if change.warnings else ())]
    if again and change.consequences:
        title, lines = Message("fide.ask.again"), [change.consequences]
        button = Message("fide.button.for_good" if kind else "fide.button.again")
    elif kind:
        title, button = Message(f"fide.title.{kind}"), Message(f"fide.button.{kind}")
    return {
        "title": sentence(title, language()),
        "confirm": change.summary.text(language()),
        "warnings": [sentence(line, language()) for line in lines],
        "button": button.text(language()),
        "answer": "yes" if again else "once",
        "harmless": change.level is WarningLevel.ACKNOWLEDGE,
    }


def saved(change: Change, then: str) -> Reply:
    """Go on to a page of the section, or to any address that starts with a slash."""
    at = place()
    last = at.file.read().steps[-1]
    ours = bool(change.facts) and last.summary.en == change.summary.text()
    outcome = Outcome.of(change, last.id if ours else None)
    return go(then if then.startswith("/") else at.url(then), outcome)


def download(data: bytes, ending: str, *details: object) -> Reply:
    """A file named after the event, its section if there are several, and any details."""
    at = place()
    parts = at.name, at.section.name if len(at.event.sections) > 1 else None, *details
    return attachment(data, "-".join(file_stem(str(part)) for part in parts if part) + ending)


def attachment(data: bytes, name: str) -> Reply:
    return send_file(BytesIO(data), "application/octet-stream", True, name)
