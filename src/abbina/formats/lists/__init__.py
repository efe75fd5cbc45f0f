"""Lists of players: entry lists, the FIDE and FSI rating lists, and Vega's player file."""

from abbina.formats.lists.completion import Update, complete, last_membership, refresh
from abbina.formats.lists.entrants import Doubt, Entrant, EntryList, Listed
from abbina.formats.lists.entry_list import read_entry_list
from abbina.formats.lists.headings import FIELDS
from abbina.formats.lists.identity import find_entered, find_similar
from abbina.formats.lists.index import RatingIndex
from abbina.formats.lists.rating_list import open_rating_list
from abbina.formats.lists.store import LoadedList
from abbina.formats.lists.values import section_name
from abbina.formats.lists.vega import vega_players

Change = Update  # its name in the first release

__all__ = [
    "FIELDS",
    "Change",
    "Doubt",
    "Entrant",
    "EntryList",
    "Listed",
    "LoadedList",
    "RatingIndex",
    "Update",
    "complete",
    "find_entered",
    "find_similar",
    "last_membership",
    "open_rating_list",
    "read_entry_list",
    "refresh",
    "section_name",
    "vega_players",
]
