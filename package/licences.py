"""The licence of everything that the package holds, with a list of it all."""

import json
import re
import sys
from collections.abc import Iterable, Iterator
from importlib.metadata import Distribution
from pathlib import Path
from typing import NamedTuple

from package.tools import files_in

_LICENCE_FILE = re.compile(r"licen[cs]e|copying|notice|authors", re.IGNORECASE)
_NSIS_LICENCES = "/usr/share/doc/nsis-common/copyright", "/usr/share/nsis/COPYING"
_NEED_NO_TEXT = ("blessing",)  # SQLite is in the public domain


class Part(NamedTuple):
    name: str
    version: str
    licence: str
    home: str
    texts: list[Path]


def collect(
    folder: Path, python: Path, copied: list[str], libraries: Iterable[Distribution]
) -> None:
    """One text for each part. `copied` names the files that were taken from the `python` folder."""
    nsis = [Path(path) for path in _NSIS_LICENCES if Path(path).exists()]
    launcher = Part("nsis", "3", "zlib, and others", "https://nsis.sourceforge.io", nsis)
    parts = sorted([*_parts_of_python(python, copied), *map(_library, libraries), launcher])
    for part in parts:
        if not part.texts and part.licence not in _NEED_NO_TEXT:
            sys.exit(f"{part.name} comes with no licence text, so it can't be passed on.")
        texts = [b"==== %s ====\n\n%s" % (p.name.encode(), p.read_bytes()) for p in part.texts]
        if texts:
            (folder / f"{part.name}.txt").write_bytes(b"\n\n".join(texts))
    lines = (f"{p.name} {p.version}\n    {p.licence}\n    {p.home}\n" for p in parts)
    (folder / "CONTENTS.txt").write_text("".join(lines), encoding="utf-8", newline="\r\n")


def _parts_of_python(python: Path, copied: list[str]) -> Iterator[Part]:
    for path in python.glob("conda-meta/*.json"):
        record = json.loads(path.read_bytes())
        if any(Path(file).name in copied for file in record["files"]):
            info = Path(record["extracted_package_dir"], "info")
            home = json.loads((info / "about.json").read_bytes()).get("home", "")
            texts = [p for p in files_in(info / "licenses") if p.suffix not in (".RTF", ".DOCX")]
            yield Part(record["name"], record["version"], record["license"], home, texts)


def _library(library: Distribution) -> Part:
    about = library.metadata
    kinds = [
        line.rpartition(" :: ")[2]
        for line in about.get_all("Classifier", [])
        if "OSI Approved ::" in line
    ]
    named = (
        about.get("License-Expression") or ", ".join(kinds) or about.get("License", "See its text")
    )
    links = [line.partition(", ") for line in about.get_all("Project-URL", [])]
    sources = [url for label, _, url in links if re.search("source|repo|code|home", label.lower())]
    texts = [
        Path(file.locate())
        for file in library.files or ()
        if _LICENCE_FILE.search(str(file)) and file.suffix != ".py" and Path(file.locate()).exists()
    ]
    home = next(iter(sources), about.get("Home-page", ""))
    return Part(library.name.lower(), library.version, named.splitlines()[0], home, texts)
