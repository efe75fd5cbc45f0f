"""PGN for the Italian federation's archive: check it, repair it, and export headers.

python-chess is imported only once moves are replayed, so `export_pgn` never loads it.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from abbina.pgn.check import Checked, check_pgn
    from abbina.pgn.context import Context, Kind
    from abbina.pgn.export import export_pgn
    from abbina.pgn.findings import Finding, Findings, GameName, Group, Repair, Severity
    from abbina.pgn.fix import Guess, Repaired, repair_pgn
    from abbina.pgn.reader import PgnData

__all__ = [
    "Checked",
    "Context",
    "Finding",
    "Findings",
    "GameName",
    "Group",
    "Guess",
    "Kind",
    "PgnData",
    "Repair",
    "Repaired",
    "Severity",
    "check_pgn",
    "export_pgn",
    "repair_pgn",
]


def __getattr__(name: str) -> object:
    """Load on first use: each worker process imports this package, and needs none of these."""
    if name in __all__:
        for module in ("context", "findings", "reader", "export", "check", "fix"):
            if found := getattr(import_module(f"{__name__}.{module}"), name, None):
                return found
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
