"""FIDE's Tournament Report File: TRF06, TRF16, TRF 2026 and the pairing engines' extensions."""

from collections.abc import Mapping

from abbina.formats.files import FilePath, write_bytes
from abbina.formats.trf.reader import TrfFile, parse_trf, read_trf
from abbina.formats.trf.records import EDITIONS
from abbina.model import Tournament

__all__ = ["EDITIONS", "TrfFile", "parse_trf", "read_trf", "trf_text", "write_trf"]


def trf_text(
    tournament: Tournament, *, edition: int = 2026, ranks: Mapping[int, int] | None = None
) -> str:
    """The report file. `ranks` gives the places by player id.

    Without it, the tie-breaks that the event names decide or, if it names none, points alone.
    Whatever the standard records can't say goes into `###` comments that `read_trf` understands.
    """
    from abbina.formats.trf.writer import report_lines  # most commands only read

    if ranks is None and tournament.tiebreaks:
        from abbina.formats.trf.ranks import ranks_by_own_list

        ranks = ranks_by_own_list(tournament)
    return "".join(f"{line}\r\n" for line in report_lines(tournament, edition, ranks))


def write_trf(
    tournament: Tournament,
    path: FilePath,
    *,
    edition: int = 2026,
    ranks: Mapping[int, int] | None = None,
) -> None:
    """Write `trf_text` as UTF-8, whole or not at all."""
    write_bytes(path, trf_text(tournament, edition=edition, ranks=ranks).encode())
