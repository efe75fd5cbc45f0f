"""The hall's routes: the only ones that need no secret, and they only read."""

import threading
import time
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import quote

from flask import Blueprint, Response, current_app, redirect, request
from flask.typing import ResponseReturnValue

from abbina.errors import InputError
from abbina.event import Event
from abbina.language import LANGUAGES
from abbina.web.chessboards import pieces_css
from abbina.web.doors import HallSwitch
from abbina.web.folder import Folder, NoSuchPage
from abbina.web.guard import Guard
from abbina.web.markup import fill
from abbina.web.public import Page, PublicSite
from abbina.web.public_games import sections_with_games

routes = Blueprint("hall", __name__, url_prefix="/hall")
_one_site, _one_explanation = threading.Lock(), threading.Lock()
_RECENT = 48 * 3600  # seconds: from one day's last result to the next day's first, and a rest day
_SITES_KEPT = 4
_LARGE, _LAG = 500, 5.0  # among more players than this, results may take so many seconds to show


class _Moment(NamedTuple):
    """An event's public pages, and what they were made from."""

    site: PublicSite
    event: Event
    typed: frozenset[int]  # a section's first typed game adds a tab, and the others change no page
    time: float

    def will_do_for(self, event: Event) -> bool:
        """A large event's pages take too long to be made again for every result."""
        if event is self.event:
            return True
        known = self.event.revision
        return (
            time.monotonic() - self.time < _LAG
            and sum(len(section.records) for section in self.event.sections) > _LARGE
            and event.steps[known - 1 : known] == self.event.steps[-1:]
            and all(step.kind == "result" for step in event.steps[known:])
        )


@dataclass
class Hall:
    folder: Folder
    guard: Guard
    switch: HallSwitch | None  # without a server of ours there is none
    chosen: frozenset[str] | None = None  # until the arbiter chooses, the recently changed events
    _moments: dict[str, _Moment] = field(default_factory=dict)  # the latest asked for comes last

    def site(self, name: str) -> PublicSite:
        file = self.folder.file(name)
        with _one_site:
            event, typed = file.read(), sections_with_games(file.scoresheets)
            moment = self._moments.pop(name, None)
            if not (moment and moment.typed == typed and moment.will_do_for(event)):
                site = PublicSite(event, live=True, sheets=file.scoresheets)
                moment = _Moment(site, event, typed, time.monotonic())
            self._moments = dict([*self._moments.items(), (name, moment)][-_SITES_KEPT:])
            return moment.site

    def shows(self, name: str) -> bool:
        if self.chosen is not None:
            return name in self.chosen
        return time.time() - self.folder.changed(name) < _RECENT

    def addresses(self) -> list[str]:
        """Where phones find this server; nowhere while the hall is off."""
        port = request.host.partition(":")[2] or "80"
        return [f"http://{address}:{port}" for address in self.guard.hall]


def the_hall() -> Hall:
    hall: Hall = current_app.extensions["hall"]
    return hall


def event_path(name: str, language: str) -> str:
    return f"/hall/{quote(name, safe='')}/{language}/"


@lru_cache(maxsize=16)
def qr_code(url: str) -> str:
    """As an image's address."""
    import segno

    return segno.make(url, error="m", micro=False).svg_data_uri(light="#fff", omitsize=True)


@routes.get("/")
def events() -> ResponseReturnValue:
    hall, titles = the_hall(), {}
    language = request.accept_languages.best_match(LANGUAGES, "en") or "en"
    for name in filter(hall.shows, hall.folder.names()):
        try:
            titles[event_path(name, language)] = hall.folder.file(name).read().name or name
        except InputError:
            continue  # the desk's first page says what is wrong with it
    if len(titles) == 1:
        return redirect(next(iter(titles)))
    return fill("hall/events.html", language, titles=titles)


@routes.get("/pieces.css")
def pieces() -> ResponseReturnValue:
    return Response(pieces_css(), mimetype="text/css", headers={"Cache-Control": "max-age=86400"})


@routes.get("/<name>/<language>/")
@routes.get("/<name>/<language>/<page>.html")
def public_page(name: str, language: str, page: str = "index") -> ResponseReturnValue:
    hall = the_hall()
    shown = hall.shows(name)
    if language not in LANGUAGES or not (shown or hall.guard.from_arbiter()):
        raise NoSuchPage
    site = hall.site(name)
    if page == "screen":
        urls = [origin + event_path(name, language) for origin in hall.addresses()]
        return site.screen(language, qr_code(urls[0]) if urls and shown else None)
    if "-why-" not in page:
        return _sent(site.page(page, language))
    other = request.args.get("not")
    # Explanations take long, so a crowd that waited for them would hold up the pairings too.
    if not _one_explanation.acquire(timeout=0.05):
        return fill("hall/busy.html", language), 503, {"Refresh": "2"}
    try:
        return _sent(site.afresh(f"{page}-{other}" if other else page, language))
    finally:
        _one_explanation.release()


def _sent(page: Page) -> ResponseReturnValue:
    """A phone that asks for news of a page that hasn't changed gets only a 304."""
    packed = request.accept_encodings.quality("gzip")
    headers = {"Cache-Control": "no-cache", "Vary": "Accept-Encoding"}
    response = Response(page.packed if packed else page.plain, headers=headers)
    if packed:
        response.content_encoding = "gzip"
    response.add_etag()
    return response.make_conditional(request)
