"""A tournament as immutable facts: who entered, who met whom, and what each result is worth."""

from abbina.model.format import Format
from abbina.model.player import Player, Team, initial_order, plain_letters
from abbina.model.rounds import Colour, Entry, Game, Result, Round, TeamMatch
from abbina.model.scoring import Adjustment, Scoring
from abbina.model.tournament import Details, Forbidden, Tournament, VirtualPoints

__all__ = [
    "Adjustment",
    "Colour",
    "Details",
    "Entry",
    "Forbidden",
    "Format",
    "Game",
    "Player",
    "Result",
    "Round",
    "Scoring",
    "Team",
    "TeamMatch",
    "Tournament",
    "VirtualPoints",
    "initial_order",
    "plain_letters",
]
