"""Ready-made settings for Italy's team events. `docs/teams.md` says how far each is known."""

from collections.abc import Mapping

from abbina.messages import Message

_BOTH = {"federation": "ITA", "option-boards": "4", "option-match-points": "2 1 0"}
_CIS = _BOTH | {"board-order": "roster", "tiebreaks": "PTS,MPvGP,EDE,EMGSB"}

PRESETS: Mapping[str, Mapping[str, str]] = {
    "cis": {"system": "team-round-robin", "option-clubmates-first": "yes", **_CIS},
    "cis-swiss": {"system": "team-swiss", "rounds": "5", **_CIS},
    "scuola": {
        "system": "team-swiss",
        "rounds": "5",
        "speed": "rapid",
        "board-order": "category",
        "reserves": "2",
        **_BOTH,
    },
}


def title(preset: str) -> Message:
    return Message(f"matches.preset.{preset}")


def with_preset(preset: str | None, wanted: Mapping[str, str]) -> dict[str, str]:
    """The settings of a preset, if one is named, under those that the arbiter has typed."""
    return {**(PRESETS[preset] if preset else {}), **wanted}
