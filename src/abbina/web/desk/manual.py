"""The manual, read on the desk with no network. Its addresses are those of its own links."""

import re
from itertools import pairwise
from pathlib import Path

from flask import redirect, send_file
from markupsafe import Markup

import abbina
from abbina.web.desk.page import Reply, language, routes, show
from abbina.web.folder import NoSuchPage

_PACKAGE = Path(abbina.__file__).parent
# An installed abbina carries a copy, and a source tree has the pages themselves.
_HOME = _PACKAGE / "manual" if (_PACKAGE / "manual").is_dir() else _PACKAGE.parents[1]


@routes.get("/manual")
def manual_start() -> Reply:
    return redirect("/manual/docs/guida-rapida.md" if language() == "it" else "/manual/README.md")


@routes.get("/manual/<path:name>")
def manual_page(name: str) -> Reply:
    files = _HOME / "README.md", *_HOME.glob("docs/**/*.*"), *_HOME.glob("samples/*.toml")
    path = next((one for one in files if one.relative_to(_HOME).as_posix() == name), None)
    if path is None:
        raise NoSuchPage
    if path.suffix != ".md":
        return send_file(path)
    title, _, text = path.read_text(encoding="utf-8").partition("\n")
    written_in = "it" if path.stem == "guida-rapida" else "en"
    title = title.strip("# ").replace("`", "")
    return show("manual.html", title=title, text=_as_html(text), written_in=written_in)


def _as_html(text: str) -> Markup:
    from markdown_it import MarkdownIt

    reader = MarkdownIt("commonmark", {"html": False}).enable("table")
    tokens = reader.parse(text)
    for token, following in pairwise(tokens):
        if token.type == "heading_open":
            token.attrSet("id", re.sub(r"[^\w -]", "", following.content.lower()).replace(" ", "-"))
        if token.attrs.pop("style", "") == "text-align:right":  # the desk allows no inline style
            token.attrSet("class", "num")
    return Markup(reader.renderer.render(tokens, reader.options, {}))
