"""The visible sheets of an XLSX, XLS or ODS workbook, as rows of text."""

import io
import json
import os
import re
import subprocess
import sys
import zipfile

from abbina import limits
from abbina.formats.files import too_large
from abbina.formats.lists import workbook_process
from abbina.formats.lists.source import DAMAGE, Source
from abbina.messages import Message, located

_ROW_END = re.compile(rb"</(?:\w+:)?(?:table-)?row>")
_ROW_START = re.compile(rb"<(?:\w+:)?(?:table-)?row\b")
_UNSEEN = {
    "hidden": re.compile(rb'<row [^>]{0,400}hidden="(?:1|true)"|-row [^>]{0,400}table:visibility'),
    "struck": re.compile(rb'<strike(?: val="(?:1|true)")? ?/>|text-line-through-style="solid"'),
}
_LAYOUT_PARTS = ("xl/styles.xml", "xl/workbook.xml")


def read_workbook(
    source: Source, wanted: str | None, most_rows: int
) -> dict[str, list[tuple[int, list[str]]]]:
    """The numbered rows of each sheet, without the empty ones, and at most `most_rows` in all."""
    data = source.read(limits.ENTRY_LIST_BYTES + 1)
    if len(data) > limits.ENTRY_LIST_BYTES:
        raise too_large(source.path, limits.ENTRY_LIST_BYTES)
    try:
        data = _unpacked(source, data) if data.startswith(b"PK") else data
    except (*DAMAGE, ValueError):
        source.refuse(Message("lists.damaged"))
    unseen = (name for name, mark in _UNSEEN.items() if mark.search(data))
    source.warnings = tuple(located(Message(f"lists.unseen.{m}"), source.path) for m in unseen)
    asked = {
        "wanted": wanted and wanted[: limits.TEXT_CHARACTERS],
        "rows": most_rows,
        "columns": limits.LIST_COLUMNS,
        "characters": limits.LIST_CELL_CHARACTERS,
        "memory": limits.WORKBOOK_MEMORY_BYTES,
    }
    try:
        done = subprocess.run(
            [sys.executable, "-P", workbook_process.__file__, json.dumps(asked)],
            input=data,
            capture_output=True,
            timeout=limits.WORKBOOK_SECONDS,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path), "RUST_BACKTRACE": "0"},
        )
    except subprocess.TimeoutExpired:
        source.past_limit("lists.slow_workbook", limits.WORKBOOK_SECONDS)
    if done.returncode == workbook_process.DAMAGED:
        source.refuse(Message("lists.damaged"))
    if done.returncode == workbook_process.NO_LIBRARY:
        source.refuse(Message("lists.no_workbook_reader"))
    if done.returncode:
        source.past_limit("lists.vast_workbook", limits.WORKBOOK_MEMORY_BYTES // limits.MEGABYTE)
    return dict(json.loads(done.stdout))


def _unpacked(source: Source, data: bytes) -> bytes:
    """The workbook without compression, so that no part can swell beyond its stated size."""
    output = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as packed, zipfile.ZipFile(output, "w") as plain:
        members = {member.filename: member for member in packed.infolist()}
        if sum(member.file_size for member in members.values()) > limits.ENTRY_LIST_BYTES:
            raise too_large(source.path, limits.ENTRY_LIST_BYTES)
        for name, member in members.items():
            if member.compress_type > zipfile.ZIP_DEFLATED:
                source.refuse(Message("lists.damaged"))
            if name in _LAYOUT_PARTS and member.file_size > limits.WORKBOOK_STYLE_BYTES:
                megabytes = limits.WORKBOOK_STYLE_BYTES // limits.MEGABYTE
                source.past_limit("lists.many_styles", megabytes)
            with packed.open(member) as part:
                content = part.read(member.file_size)
            long = (row for row in _ROW_END.split(content) if len(row) > limits.LIST_ELEMENT_BYTES)
            if any(map(_ROW_START.search, long)):
                source.past_limit("lists.long_row", limits.LIST_ELEMENT_BYTES // limits.MEGABYTE)
            # The library would give an error such as #REF! as an empty cell, which hides it.
            plain.writestr(name, content.replace(b' t="e"', b' t="str"'))
    return output.getvalue()
