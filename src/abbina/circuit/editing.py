"""Changes a circuit's rules file, as the desk does. What is saved has been read back first."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, replace
from decimal import Decimal
from fractions import Fraction
from itertools import count
from pathlib import Path
from typing import Any

from abbina import limits
from abbina.circuit.answers import short_code
from abbina.circuit.rules import StageRules
from abbina.circuit.rules_file import CircuitToml, parse_circuit_rules
from abbina.circuit.stages import numbered, read_sections
from abbina.errors import InputError
from abbina.formats.files import FilePath, access_error, read_bytes, same_file, write_bytes
from abbina.formats.text import read_settings
from abbina.formats.toml_file import toml_text
from abbina.language import decimal_text
from abbina.messages import Message, located

CIRCUIT_ENDING = ".circuit.toml"


def write_rules(path: Path, document: Mapping[str, Any]) -> None:
    general = dict(document)
    tables = {name: general.pop(name, []) for name in ("stage", "group")}
    text = toml_text(general, **tables)
    numbered(parse_circuit_rules(text, path.name), path.parent, (), [])
    write_bytes(path, text.encode())


class CircuitFile:
    """The file as it was when it was opened."""

    def __init__(self, path: Path) -> None:
        text = read_settings(path)
        self.path, self.version = path, short_code([text])
        self.rules = parse_circuit_rules(text, path.name)
        self.document = CircuitToml(text, path.name).document
        found = numbered(self.rules, path.parent, (), [])
        self.stages = {n: replace(own, number=n) for n, (own, _) in sorted(found.items())}

    def stage(self, number: int) -> StageRules:
        return self.stages.get(number, StageRules(number))

    @property
    def season(self) -> list[StageRules]:
        return list(map(self.stage, range(1, max(self.rules.stages, *self.stages, 0) + 1)))

    @property
    def files(self) -> list[str]:
        return [name for own in self.stages.values() for name in own.file]

    def change_rules(self, document: Mapping[str, Any]) -> None:
        """New rules for the same stages. A final that is yet to come stays the last stage."""
        stages, old, new = dict(self.stages), self.rules.stages, document.get("stages")
        if old in stages and not stages[old].file and type(new) is int and new not in stages:
            stages[new] = stages.pop(old)
        self._save(stages, document)

    def change_stage(self, number: int, own: StageRules) -> None:
        """With another number, the stage changes places with the one that has it."""
        for name in own.file:
            read_sections(self.path.parent / name, self.rules, own, [])
        target = own.number or number
        self._save(self.stages | {number: self.stage(target), target: own})

    def remove_files(self, number: int) -> None:
        """The stage is yet to be played again. No file is deleted."""
        emptied = replace(self.stage(number), file=(), name="", sections=())
        self._save(self.stages | {number: emptied})

    def has(self, path: Path) -> bool:
        return any(same_file(path, self.path.parent / name) for name in self.files)

    def add_events(self, paths: Sequence[Path], number: int | None) -> None:
        """Saved events on this computer, which the circuit then follows as they change."""
        days = {}
        for path in paths:
            if self.has(path):
                raise InputError(located(Message("circuit.has_file"), path.name))
            days[path.name if path.parent == self.path.parent else path.as_posix()] = self._day(
                path
            )
        self._add(days, number)

    def add_copies(self, sent: Sequence[tuple[FilePath, str]], number: int | None) -> None:
        """Files from elsewhere, each with the plain name that its copy is to have."""
        here = self.path.parent
        folder = here / f"{self.path.name.removesuffix(CIRCUIT_ENDING)}.stages"
        kept = (here / name for name in self.files if (here / name).is_file())
        known = {hash(read_bytes(path, limits.UPLOAD_BYTES)) for path in kept}
        checked = []
        for path, name in sent:
            if hash(data := read_bytes(path, limits.UPLOAD_BYTES)) in known:
                raise InputError(located(Message("circuit.has_file"), path))
            known.add(hash(data))
            checked.append((Path(name), data, self._day(path)))
        try:
            folder.mkdir(exist_ok=True)
        except OSError as error:
            raise access_error(folder, error, writing=True) from error
        days = {}
        for plain, data, day in checked:  # some programs give every report the same name
            names = (f"{plain.stem}-{n}{plain.suffix}" if n > 1 else plain for n in count(1))
            copy = next(path for name in names if not (path := folder / name).exists())
            write_bytes(copy, data)
            days[f"{folder.name}/{copy.name}"] = day
        self._add(days, number)

    def _day(self, path: FilePath) -> str:
        """Reading it also shows that the file can be a stage."""
        sections = read_sections(path, self.rules, StageRules(), [])
        return min((one.day for one in sections if one.day), default="9999")

    def _add(self, days: Mapping[str, str], number: int | None) -> None:
        """As sections of that stage, or else each as the next stage, the earliest first."""
        stages = dict(self.stages)
        for name in sorted(days, key=days.__getitem__):
            at = number or next(n for n in count(1) if n not in stages or not stages[n].file)
            own = stages.get(at, StageRules())
            stages[at] = replace(own, file=(*own.file, name))
        self._save(stages)

    def _save(
        self, stages: Mapping[int, StageRules], document: Mapping[str, Any] | None = None
    ) -> None:
        tables = ((number, _table(own)) for number, own in sorted(stages.items()))
        listed = [{"number": number, **table} for number, table in tables if table]
        write_rules(
            self.path, {**(self.document if document is None else document), "stage": listed}
        )


def _table(own: StageRules) -> dict[str, Any]:
    usual = asdict(StageRules())
    return {
        key: Decimal(decimal_text(value)) if isinstance(value, Fraction) else value
        for key, value in asdict(replace(own, number=None)).items()
        if value != usual[key]
    }
