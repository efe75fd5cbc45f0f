"""The hand-in packet: one zip with all that is sent in when an event ends."""

import zipfile
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from io import BytesIO
from typing import NamedTuple

from abbina.errors import InputError
from abbina.event import exports, groups, months, packet_gaps, packet_lists, report, saved
from abbina.event.exports import Export
from abbina.event.saved.scoresheets import Scoresheets
from abbina.event.state import Section
from abbina.formats.files import file_stem
from abbina.language import sentence
from abbina.messages import Message
from abbina.model.calendar import month_text
from abbina.rating.norms.candidates import Norms
from abbina.reports.cells import titled
from abbina.reports.document import as_html
from abbina.reports.norm_forms import counts_table
from abbina.reports.norms import summary_table
from abbina.reports.table import Column, Table
from abbina.reports.xlsx import as_xlsx


class _File(NamedTuple):
    name: str
    holds: Message
    made: Export | None  # None if the event can't be written that way
    warnings: Sequence[Message] = ()  # beyond what `packet_gaps` finds


def packet(
    sections: Sequence[Section],
    language: str = "en",
    *,
    sheets: Scoresheets | None = None,
    provisional: bool = False,
) -> Export:
    """The zip, and what it lacks. That is also its first file. Several sections have a folder each.

    It waits for adjourned games unless it is `provisional`. The PGN has the moves of `sheets`.
    """
    entered = [section for section in sections if section.players]
    if not entered:
        raise InputError(Message("packet.nobody"))
    files: dict[str, bytes] = {}
    lacking: dict[Message, list[str]] = {}  # each gap, with the sections that have it
    for section, folder in zip(entered, _folders(entered), strict=True):
        if not provisional:
            report.require_no_adjourned(section)
        made = [*_files(section, language, sheets)]
        lacks = [*packet_gaps.missing(section), *(said for one in made for said in one.warnings)]
        lacks = [*dict.fromkeys(lacks)]
        sheet = _sheet(section, lacks, made, language)
        files[f"{folder}{_name('sheet', language)}.html"] = sheet.encode()
        files |= {folder + one.name: one.made.data for one in made if one.made}
        for gap in lacks:
            lacking.setdefault(gap, []).append(section.name)
    gaps = [
        Message("packet.in_sections", sections=names, count=len(names), gap=gap)
        if entered[1:]
        else gap
        for gap, names in lacking.items()
    ]
    if gaps:
        files = {f"{_name('missing', language)}.txt": _listed(gaps, language), **files}
    archive = BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as zipped:
        for name, data in files.items():
            zipped.writestr(name, data)
    return Export(archive.getvalue(), gaps, tags=[_name("packet", language)])


def left_out(section: Section, language: str = "en") -> list[Message]:
    """The files that can't be made, and why. It is quick enough to ask before the zip is."""
    tried = _results(section, language, None, trial=True)
    return [said for one in tried if not one.made for said in one.warnings]


def sheet_tables(section: Section, gaps: Sequence[Message]) -> list[Table]:
    """The report sheet: what is missing, the event's data, and the lists."""
    makers = packet_lists.event_table, *packet_lists.LISTS.values()
    tables = [replace(table, title=table.label) for table in (make(section) for make in makers)]
    return [Table(Message("handin.gaps"), (), (), tuple(gaps)), *tables] if gaps else tables


def _files(section: Section, language: str, sheets: Scoresheets | None) -> Iterator[_File]:
    yield from _results(section, language, sheets)
    for name, table_of in packet_lists.LISTS.items():
        book = Export(as_xlsx([table_of(section)], language))
        yield _File(f"{_name(name, language)}.xlsx", Message(f"packet.list.{name}"), book)
    yield from _norms(section, language)


def _results(
    section: Section, language: str, sheets: Scoresheets | None, *, trial: bool = False
) -> Iterator[_File]:
    """The files that can fail. A `trial` writes no workbook and no PGN, which take the time."""
    gaps = cache(lambda: report.gaps(section))

    def exported(name: str, holds: str, format: str, table: str | None = None) -> _File:
        what = Message(f"packet.holds.{holds}")
        format = "csv" if trial and table else format
        try:
            made = exports.export(
                section, format, language, table=table, provisional=True, sheets=sheets
            )
        except InputError as error:
            return _left_out(name, what, error)
        known = gaps() if made.warnings else ()
        new = [said for said in made.warnings if said not in known]
        if any(gap.code == "action.lacks.round_dates" for gap in known):  # asked for already
            new = [said for said in new if said.code != "pgn.export_dates"]
        return _File(name, what, made, new)

    stem, monthly = file_stem(section.details.name or section.name), packet_gaps.by_month(section)
    if section.published:
        whole = f"{stem}-{_name('whole', language)}" if monthly else stem
        yield from _monthly(section, stem, language)
        yield exported(f"{whole}.trf", "whole" if monthly else "trf", "trf")
        if not monthly:
            yield exported(f"{stem}-trf16.trf", "trf16", "trf16")
        if not trial:
            yield exported(f"{stem}.pgn", "pgn", "pgn")
        for table in ("standings", "crosstable", *["individual"] * section.format.teams):
            yield exported(f"{_name(table, language)}.xlsx", table, "xlsx", table)
        yield from _by_group(section, language, trial=trial)


def _norms(section: Section, language: str) -> Iterator[_File]:
    """The norms that were made, and the counts that FIDE's report asks for with them."""
    found = Norms(section.tournament, section.settings.get("norm-event"))
    if found.possible and (made := [one for one in found.everyone() if one.verdict.norm]):
        tables = (
            replace(summary_table(found, made), label=Message("norms.title")),
            replace(counts_table(section.tournament), label=Message("norms.counts")),
        )
        book = Export(as_xlsx(tables, language))
        yield _File(f"{_name('norms', language)}.xlsx", Message("packet.holds.norms"), book)


def _by_group(section: Section, language: str, *, trial: bool) -> Iterator[_File]:
    """The standings by group, the titles, the qualifiers and the clubs, if the section has any."""
    name, holds = f"{_name('groups', language)}.xlsx", Message("packet.holds.groups")
    try:
        if (tables := groups.tables(section)) and not trial:
            yield _File(name, holds, Export(as_xlsx(tables, language)))
    except InputError as error:
        yield _left_out(name, holds, error)


def _left_out(name: str, holds: Message, error: InputError) -> _File:
    """One file that can't be made mustn't hold up the others."""
    return _File(name, holds, None, [Message("packet.left_out", file=name, why=error.message)])


def _monthly(section: Section, stem: str, language: str) -> Iterator[_File]:
    """The reports that have been made, in both forms."""
    for month in sorted(section.all(saved.SENT)):
        text = month_text(month)
        for form, ending in (("month", ""), ("separate", f"-{_name('separate', language)}")):
            name = f"{stem}-{text}{ending}.trf"
            holds = Message(f"packet.holds.{form}", month=text)
            try:
                made = months.report_file(section, month, separate=bool(ending))
            except InputError as error:
                yield _left_out(name, holds, error)
            else:
                yield _File(name, holds, made)


def _sheet(section: Section, gaps: Sequence[Message], files: Sequence[_File], language: str) -> str:
    tables = sheet_tables(section, gaps)
    if rows := tuple((one.name, one.holds) for one in files if one.made):
        columns = tuple(Column(key, Message(f"packet.column.{key}")) for key in ("file", "holds"))
        tables.append(Table(Message("packet.list.files"), columns, rows))
    title = titled(section.tournament, Message("packet.sheet"))
    return as_html(title, Message("packet.sheet_text"), tables, language)


def _listed(gaps: Sequence[Message], language: str) -> bytes:
    """With the mark and the line ends that every Notepad understands."""
    said = (f"- {sentence(gap, language)}" for gap in gaps)
    lines = Message("handin.gaps").text(language), "", *said
    return "".join(f"{line}\r\n" for line in lines).encode("utf-8-sig")


def _folders(sections: Sequence[Section]) -> list[str]:
    """Numbered, since "U10 F" and "U10/F" would otherwise share one."""
    if len(sections) == 1:
        return [""]
    return [f"{n}-{file_stem(section.name)}/" for n, section in enumerate(sections, 1)]


def _name(kind: str, language: str) -> str:
    return Message(f"packet.file.{kind}").text(language)
