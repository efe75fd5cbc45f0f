"""Opens a list, zipped or not, and tells its format."""

import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from datetime import date
from pathlib import Path, PurePosixPath
from typing import IO, NoReturn

from abbina import limits
from abbina.errors import InputError, LimitError
from abbina.formats.files import FilePath, access_error, too_large
from abbina.formats.text import decode, pieces
from abbina.messages import Message, located

_LIST_ENDINGS = (".txt", ".xml", ".csv", ".xls", ".xlsx", ".ods")
_HARD_SPACE = re.compile("\xa0(?<!Ã\xa0)")  # after Ã it is half of a misread à, mended later
# What `zipfile` raises for a cut, altered or encrypted archive.
DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, UnicodeDecodeError)


@dataclass
class Source:
    path: FilePath
    stream: IO[bytes]
    name: str  # of the file itself, or of the one inside the archive
    size: int  # unpacked
    saved: date
    limit: int
    container: str = ""  # fide-txt, fide-xml, workbook or csv
    position: int = 0
    ends_mid_line: bool = False  # known once the last line is reached
    empty_rows: int = 0
    warnings: tuple[Message, ...] = ()  # about the whole file, such as a workbook's hidden rows

    def refuse(self, message: Message, line: int | None = None) -> NoReturn:
        raise InputError(located(message, self.path, line))

    def past_limit(self, code: str, limit: int, line: int | None = None) -> NoReturn:
        raise LimitError(located(Message(code, limit=limit), self.path, line))

    def count_empty_row(self) -> None:
        self.empty_rows += 1
        if self.empty_rows > limits.LIST_EMPTY_ROWS:
            self.past_limit("lists.too_many_empty_rows", limits.LIST_EMPTY_ROWS)

    def read(self, count: int) -> bytes:
        try:
            data = self.stream.read(count)
        except OSError as error:
            raise access_error(self.path, error) from error
        except DAMAGE:
            self.refuse(Message("lists.damaged"))
        self.position += len(data)
        if self.position > self.limit:
            raise too_large(self.path, self.limit)
        return data

    def chunks(self) -> Iterator[str]:
        """The text, a piece at a time, with every line end as a line feed."""
        held = ""
        for text in map(decode, pieces(self.read)):
            text = held + _HARD_SPACE.sub(" ", text)
            held = "\r" if text.endswith("\r") else ""
            yield text.removesuffix("\r").replace("\r\n", "\n").replace("\r", "\n")

    def lines(self) -> Iterator[str]:
        rest, count = "", 0
        for text in self.chunks():
            lines = (rest + text).split("\n")
            longest = max(lines, key=len)
            if len(longest) > limits.LIST_LINE_CHARACTERS:
                line = count + lines.index(longest) + 1
                self.past_limit("lists.long_line", limits.LIST_LINE_CHARACTERS, line)
            rest = lines.pop()
            count += len(lines)
            yield from lines
        if rest:
            self.ends_mid_line = True
            yield rest


@contextmanager
def open_source(path: FilePath, limit: int) -> Iterator[Source]:
    with ExitStack() as stack:
        try:
            file = stack.enter_context(Path(path).open("rb"))
            status = Path(path).stat()
            saved = date.fromtimestamp(status.st_mtime)
            source = Source(path, file, Path(path).name, status.st_size, saved, limit)
            if source.size <= limit and file.peek(4).startswith(b"PK\x03\x04"):
                _unpack(source, stack.enter_context(zipfile.ZipFile(file)), stack)
            if source.size > limit:
                raise too_large(path, limit)
            if not source.container:
                source.container = _container(source, source.stream.peek(4096))  # type: ignore[attr-defined]
        except OSError as error:
            raise access_error(path, error) from error
        except (*DAMAGE, ValueError) as error:
            raise InputError(located(Message("lists.damaged"), path)) from error
        yield source


def _unpack(source: Source, archive: zipfile.ZipFile, stack: ExitStack) -> None:
    """Point the source at the one list in an archive, unless the archive is a workbook."""
    names = archive.namelist()
    if "[Content_Types].xml" in names or "mimetype" in names:
        is_ods = "mimetype" in names and b"spreadsheet" in archive.open("mimetype").read(100)
        if not is_ods and not any(name.startswith("xl/") for name in names):
            source.refuse(Message("lists.other_format"))
        source.stream.seek(0)
        source.container = "workbook"
        return
    members = [
        member
        for member in archive.infolist()
        if member.filename.lower().endswith(_LIST_ENDINGS)
        and not PurePosixPath(member.filename).name.lower().startswith((".", "readme", "leggimi"))
    ]
    # Other methods can't be unpacked a little at a time.
    if len(members) != 1 or members[0].compress_type > zipfile.ZIP_DEFLATED:
        source.refuse(Message("lists.unpack"))
    member = members[0]
    source.stream = stack.enter_context(archive.open(member))
    source.name, source.size = PurePosixPath(member.filename).name, member.file_size
    year, month, day = member.date_time[:3]
    if year > 1980 and month and day:  # 1980 stands for "no date"
        source.saved = date(year, month, day)


def _container(source: Source, start: bytes) -> str:
    if start.startswith((b"\xd0\xcf\x11\xe0", b"PK\x03\x04")):
        return "workbook"
    text = decode(start).replace("\xa0", " ").lstrip("\ufeffï»¿ \t\r\n")
    if text.startswith("<") and re.search("<player", text):
        return "fide-xml"
    if re.search(r"(?im)^\s*ID Number {2,}Name  ", text):
        return "fide-txt"
    if (
        text.startswith(("<?", "<!", "<html", "<table", "%PDF", "{"))
        or text.rstrip("\0").count("\0") > 4
    ):
        source.refuse(Message("lists.other_format"))
    if re.match(r"(###.*\s+)*0[01]2 \S.*\s+\d\d\d |\[Event ", text):
        source.refuse(Message("lists.not_a_list"))
    return "csv"
