"""abbina: a chess arbiter's program. `docs/library.md` describes the names offered here.

Each is imported on first use, so that a command loads only what it needs.
"""

from importlib import import_module

__version__ = "0.1.0"

TYPE_CHECKING = False  # as in `typing`, which is slow to import
if TYPE_CHECKING:
    from abbina.errors import AbbinaError, InputError, NoLegalPairing
    from abbina.explanation import explain_against, explain_player, explain_round, vet
    from abbina.formats.prizes import parse_prize_rules
    from abbina.formats.trf import parse_trf, read_trf, trf_text, write_trf
    from abbina.messages import Message
    from abbina.model import (
        Adjustment,
        Colour,
        Details,
        Forbidden,
        Game,
        Player,
        Result,
        Round,
        Scoring,
        Team,
        TeamMatch,
        Tournament,
        VirtualPoints,
    )
    from abbina.pairing import SYSTEMS, pair
    from abbina.reports.crosstable import crosstable
    from abbina.reports.render import render
    from abbina.standings import rank
    from abbina.standings.prizes import allot

__all__ = [
    "SYSTEMS",
    "AbbinaError",
    "Adjustment",
    "Colour",
    "Details",
    "Forbidden",
    "Game",
    "InputError",
    "Message",
    "NoLegalPairing",
    "Player",
    "Result",
    "Round",
    "Scoring",
    "Team",
    "TeamMatch",
    "Tournament",
    "VirtualPoints",
    "allot",
    "crosstable",
    "explain_against",
    "explain_player",
    "explain_round",
    "pair",
    "parse_prize_rules",
    "parse_trf",
    "rank",
    "read_trf",
    "render",
    "trf_text",
    "vet",
    "write_trf",
]

_HOMES = (
    "messages errors model pairing formats.trf standings explanation "
    "standings.prizes formats.prizes reports.crosstable reports.render"
)

if not TYPE_CHECKING:  # so that a misspelt name is still a type error

    def __getattr__(name):
        if name in __all__:
            modules = (import_module(f"abbina.{home}") for home in _HOMES.split())
            return next(getattr(module, name) for module in modules if hasattr(module, name))
        raise AttributeError(f"module 'abbina' has no attribute {name!r}")

    def __dir__():
        return [*__all__, "__version__"]
