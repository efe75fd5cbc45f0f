"""A tournament as immutable facts: who entered, who met whom, and what each result is worth."""

from abbina.model.format import Format
from abbina.model.player import Player, initial_order, plain_letters
from abbina.model.rounds import Colour, Entry, Game, Result, Round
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
    "Tournament",
    "VirtualPoints",
    "initial_order",
    "plain_letters",
]
