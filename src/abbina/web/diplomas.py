"""Diplomas as a file that needs no other, for the command line."""

from collections.abc import Sequence
from importlib.resources import files

from markupsafe import Markup

from abbina.model import Details
from abbina.reports.diplomas import Diploma
from abbina.web.markup import fill


def diplomas_file(
    diplomas: Sequence[Diploma], details: Details, organiser: str, language: str
) -> str:
    style = Markup((files("abbina.web") / "static" / "diploma.css").read_text(encoding="utf-8"))
    values = {"diplomas": diplomas, "details": details, "organiser": organiser, "style": style}
    return fill("print/diplomas_file.html", language, **values)
