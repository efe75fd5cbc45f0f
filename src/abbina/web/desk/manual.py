"""The manual, read on the desk with no network."""

from itertools import pairwise

from flask import redirect, request, send_file

from abbina.language import LANGUAGES
from abbina.web import manual_pages
from abbina.web.desk.page import Reply, desk, language, routes
from abbina.web.folder import NoSuchPage
from abbina.web.manual_pages import ManualPage
from abbina.web.markup import fill

_IN_A_LANGUAGE = f"/manual/<any({', '.join(LANGUAGES)}):code>"


@routes.get("/manual")
@routes.get("/manual/")
def manual_start() -> Reply:
    """The part about the screen that the reader comes from, or else the contents."""
    parts = dict(part for page in manual_pages.in_order(language()) for part in page.screens())
    return redirect(parts.get(request.args.get("screen", ""), manual_pages.index(language()).url))


@routes.get(f"{_IN_A_LANGUAGE}/all")
def whole_manual(code: str) -> Reply:
    """One long page, to print or to search with the browser."""
    pages = [manual_pages.index(code), *manual_pages.in_order(code)]
    whole = {page.path.stem: page.html_among(pages) for page in pages}
    return _show(pages[0], code, whole=whole)


@routes.get(f"{_IN_A_LANGUAGE}/")
@routes.get(f"{_IN_A_LANGUAGE}/<name>")
def manual_page(code: str, name: str = "") -> Reply:
    path = manual_pages.file_at(f"/manual/{code}/{name}")
    if path is None:
        raise NoSuchPage
    pages = [manual_pages.index(code), *manual_pages.in_order(code)]
    before = dict(pairwise(pages[::-1])).get(ManualPage(path))
    after = dict(pairwise(pages)).get(ManualPage(path))
    return _show(ManualPage(path), code, before=before, after=after)


@routes.get("/manual/<path:name>")
def reference_page(name: str) -> Reply:
    """The English reference, and the pictures."""
    path = manual_pages.file_at(f"/manual/{name}")
    if path is None:
        raise NoSuchPage
    return (
        _show(ManualPage(path), language(), written_in="en")
        if path.suffix == ".md"
        else send_file(path)
    )


def _show(page: ManualPage, code: str, **values: object) -> str:
    """The frame speaks the page's language, and its switch leads to the page's twin."""
    twin = request.path.replace(f"/manual/{code}/", f"/manual/{'en' if code == 'it' else 'it'}/")
    frame = {"at": None, "done": None, "request": request, "token": desk().guard.token}
    book = {"first": manual_pages.index(code), "contents": manual_pages.contents(code)}
    return fill("manual.html", code, page=page, twin=twin, **frame, **book, **values)
