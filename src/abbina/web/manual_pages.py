"""The pages of `docs/` as HTML. Their links are written for GitHub, and become the desk's here."""

import re
from collections.abc import Callable
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from markupsafe import Markup

import abbina
from abbina.language import LANGUAGES

_PACKAGE = Path(abbina.__file__).resolve().parent
# An installed abbina carries a copy, and a source tree has the pages themselves.
HOME = _PACKAGE / "manual" if (_PACKAGE / "manual").is_dir() else _PACKAGE.parents[1]

# Under a heading, this names the desk's templates whose "Manual" link leads there.
_SCREENS = re.compile(r"^<!-- screens: (.*?) -->$", re.MULTILINE)
_HEADING = re.compile(r"^(#+) (.*)$", re.MULTILINE)


class ManualPage(NamedTuple):
    """One Markdown file."""

    path: Path

    @property
    def text(self) -> str:
        return self.path.read_text(encoding="utf-8")

    @property
    def title(self) -> str:
        return self.text.partition("\n")[0].strip("# ").replace("`", "")

    @property
    def url(self) -> str:
        return address(self.path)

    def headings(self) -> list[tuple[str, str]]:
        """The anchor and the words of each main heading."""
        return [
            (anchor(text), text) for level, text in _HEADING.findall(self.text) if level == "##"
        ]

    def screens(self) -> list[tuple[str, str]]:
        """Each screen that the page describes, with the address of that part."""
        found, url = [], self.url
        for line in self.text.splitlines()[1:]:
            if heading := _HEADING.match(line):
                url = f"{self.url}#{anchor(heading[2])}"
            elif marker := _SCREENS.match(line):
                found += [(screen, url) for screen in marker[1].split()]
        return found

    def html(self) -> Markup:
        """All but the title."""
        return self._html(self.text.partition("\n")[2], "", _on_the_desk)

    def html_among(self, pages: list["ManualPage"]) -> Markup:
        """The whole of it, for a single sheet that holds all these pages."""

        def link(path: Path, part: str) -> str:
            if ManualPage(path) not in pages:
                return _on_the_desk(path, part)
            return f"#{path.stem}--{part}" if part else f"#{path.stem}"

        return self._html(self.text, f"{self.path.stem}--", link)

    def _html(self, text: str, prefix: str, link: Callable[[Path, str], str]) -> Markup:
        from markdown_it import MarkdownIt

        reader = MarkdownIt("commonmark", {"html": False}).enable("table")
        tokens = reader.parse(_SCREENS.sub("", text))
        for token, following in pairwise(tokens):
            if token.type == "heading_open":
                token.attrSet("id", prefix + anchor(following.content))
            if token.attrs.pop("style", "") == "text-align:right":  # no inline style is allowed
                token.attrSet("class", "num")
        for token in (child for one in tokens for child in one.children or ()):
            for key in token.attrs.keys() & {"href", "src"}:
                name, _, part = str(token.attrs[key]).partition("#")
                if ":" not in name:
                    path = (self.path.parent / name).resolve() if name else self.path
                    token.attrSet(key, link(path, part))
        return Markup(reader.renderer.render(tokens, reader.options, {}))


def anchor(heading: str) -> str:
    """As GitHub makes it."""
    return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")


def address(path: Path) -> str:
    if path.parent.parent == HOME / "docs" and path.parent.name in LANGUAGES:
        return f"/manual/{path.parent.name}/{'' if path.stem == 'index' else path.stem}"
    return f"/manual/{path.relative_to(HOME).as_posix()}"


def _on_the_desk(path: Path, part: str) -> str:
    return address(path) + (f"#{part}" if part else "")


def file_at(url: str) -> Path | None:
    """Only what is listed here can be read, whatever the address says."""
    files = HOME / "README.md", *HOME.glob("docs/**/*.*"), *HOME.glob("samples/*.toml")
    return next((path for path in files if address(path) == url), None)


def index(language: str) -> ManualPage:
    return ManualPage(HOME / "docs" / language / "index.md")


def contents(language: str) -> dict[str, list[ManualPage]]:
    """The index is the only list of pages: each of its headings, with the pages listed under it."""
    first, parts = index(language), {}
    for part in first.text.split("\n## ")[1:]:
        if names := re.findall(r"^- \[.*?\]\(([\w-]+\.md)\)", part, re.MULTILINE):
            parts[part.partition("\n")[0]] = [
                ManualPage(first.path.with_name(name)) for name in names
            ]
    return parts


def in_order(language: str) -> list[ManualPage]:
    return [page for pages in contents(language).values() for page in pages]
