import random
from dataclasses import replace

import pytest

from abbina.formats.lists import find_entered, find_similar, read_entry_list
from abbina.model import Player
from tests.corpus import ROOT
from tests.lists.made import codes

HEADER = "Nominativo;Nascita;ID FSI;Elo;Note\n"
FIELD = read_entry_list(ROOT / "samples" / "iscrizioni.csv").players


def test_a_duplicate_completes_the_first_row(sheet):
    entries = sheet(HEADER + "Zanfrè Ada;2006;;;bye\nADA ZANFRE';03/03/2006;880001;1722;paga")
    (entrant,) = entries.entrants
    assert (entrant.player.birth, entrant.player.rating) == ("2006/03/03", 1722)
    assert entrant.notes == "bye; paga"
    assert [(again.line, first) for again, first in entries.duplicates] == [(3, 2)]


@pytest.mark.parametrize(
    "rows, doubts",
    [
        ("Rossi Mario;1971\nRossi Mario;2009", []),
        ("Rossi Mario;;;1850\nRossi Mario;;;1500", ["namesake"]),
        ("Rossi Mario;;880001\nRossi Mario;;880002", ["namesake"]),
        ("Rossi Mario;1971;880001\nRossi Mario;2009;880001", ["shared_id"]),
        ("Rossi Agnese;;880001\nRossi Tommaso;;880001", ["shared_id"]),
        ("Rossi Mario;01/01/2010\nRossi Maria;01/01/2010", []),
    ],
)
def test_two_people(sheet, rows, doubts):
    first, second = sheet(HEADER + rows).entrants
    assert (codes(first), codes(second)) == ([], doubts)


@pytest.mark.parametrize("seed", range(20))
def test_a_newer_copy_doubles_nobody(seed):
    chance = random.Random(seed)
    bare = [replace(player, fide_id="", national_id="") for player in FIELD]
    entered = chance.sample(chance.choice([FIELD, bare]), 30)
    newer = chance.sample(chance.choice([FIELD, bare]), len(FIELD))
    newer[0] = replace(newer[0], name=newer[0].name[:2] + newer[0].name[3:])
    newer[1] = replace(newer[1], birth="1930" + newer[1].birth[4:])
    newer[2] = replace(newer[2], name=" ".join(reversed(newer[2].name.upper().split(","))))
    newer[3] = replace(newer[3], rating=1600, club="")
    known = {player.id for player in entered}
    sure = find_entered(newer, entered)
    similar = find_similar(newer, [player for player in entered if player not in sure])
    found = [one or other for one, other in zip(sure, similar, strict=True)]
    assert sure[2:] == found[2:]  # only a slip in a name or a date leaves a doubt
    assert [old and old.id for old in found] == [p.id if p.id in known else None for p in newer]


def test_a_late_namesake_or_twin_is_a_new_player():
    father = next(player for player in FIELD if player.name == "Malagambi, Elio")
    namesake = Player(1, 1, father.name, birth="1999/01/02")
    twin = Player(2, 2, "Malagambi, Elia", birth=father.birth)
    assert find_entered([namesake, twin], FIELD) == [None, None]


def test_twins_with_one_id_copied_down_stay_two(sheet):
    rows = "Rossi Mario;M;01/01/2010;880001\nRossi Maria;F;01/01/2010;880001"
    entries = sheet("Nominativo;Sesso;Nascita;ID FSI\n" + rows)
    assert [codes(entrant) for entrant in entries.entrants] == [[], ["shared_id"]]


def test_namesakes_without_ids_keep_their_places():
    first, second = Player(1, 1, "Rossi, Mario", 1850), Player(2, 2, "Rossi, Mario", 1500)
    assert find_entered([second, first], [first, second]) == [second, first]
