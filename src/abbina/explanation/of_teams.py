"""An answer about teams has the same reasons as one about players, in other words."""

from typing import Any, TypeVar

from abbina.explanation.summaries import Summary
from abbina.messages import AboutTeams, Message
from abbina.model import Tournament

T = TypeVar("T")


def worded_for(event: Tournament, answer: T) -> T:
    """An explanation, a verdict or a picture, which speaks of teams if the event has them."""
    reworded: T = _about_teams(answer) if event.format.teams else answer
    return reworded


def _about_teams(part: Any) -> Any:
    if isinstance(part, Summary):
        return Summary(_about_teams(part.versions))
    if isinstance(part, Message):
        return AboutTeams(part.code, **part.fields)
    if isinstance(part, list | tuple):
        rebuilt: Any = getattr(part, "_make", type(part))
        return rebuilt(map(_about_teams, part))
    return part
