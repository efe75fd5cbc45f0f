import json
from dataclasses import replace
from datetime import date

import pytest

from abbina.errors import InputError
from abbina.formats.lists import complete, open_rating_list, refresh
from tests.lists.made import FSI, PEOPLE, codes, fide_text, fide_xml, zipped


@pytest.fixture
def loaded(index, saved):
    index.load(saved(fide_text()), day=date(2026, 9, 1))
    index.load(saved(FSI))
    return index


def people(path):
    with open_rating_list(path) as listing:
        return list(listing)


def test_text_and_xml_agree_zipped_or_not(saved):
    expected = people(saved(fide_text()))
    assert [
        (p.title, p.sex, p.standard, p.rapid, p.blitz, p.inactive) for p in expected[1:4:2]
    ] == [
        ("", "m", 1941, None, 1900, True),
        ("WCM", "w", None, 1600, None, False),
    ]
    for content in (fide_xml(), fide_text().encode("utf-16"), zipped({"p.xml": fide_xml()})):
        assert people(saved(content)) == expected


@pytest.mark.parametrize("write", [fide_text, fide_xml])
def test_a_list_longer_than_one_piece(saved, index, write):
    many = [(str(n), f"Zanfrè, È{n}", *PEOPLE[0][2:]) for n in range(1, 5001)]
    shares = []
    assert index.load(saved(write(many)), progress=shares.append).players == len(many)
    assert [p.name for p in people(saved(write(many)))] == [person[1] for person in many]
    assert shares == sorted(shares) and shares[0] < shares[-1] == 1
    assert [person.fide_id for person in index.search("e4999")] == ["4999"]


def test_someone_without_a_name_is_listed_but_no_entrant(sheet, saved):
    text = fide_xml().replace("Eberlinger, Jurgen", "")
    assert len(people(saved(text))) == 5
    assert (len(sheet(text).entrants), sheet(text).skipped) == (4, ((5, "7700005"),))


def test_loose_accents_are_joined(saved):
    assert people(saved(fide_xml().replace("Jurgen", "Ju\u0308rgen")))[-1].name[-6:] == "Jürgen"


def test_columns_padded_by_bytes(saved):
    text = fide_text().replace("Eberlinger, Jurgen ", "Eberlinger, Jürgen")
    last = people(saved(text))[-1]
    assert (last.name, last.federation, last.standard) == ("Eberlinger, Jürgen", "AUT", 2096)


@pytest.mark.parametrize(
    "text, found",
    [
        *((text, ["7700001"]) for text in ("NICOLO'", "Nicolò", "d’ambro", "brogett", "880001")),
        ("elio malag", ["7700002", "7700003"]),
        ("malagambi 2011", ["7700003"]),
        ("decarolesi", ["7700004"]),
        ("7700005", ["7700005"]),
        *((text, []) for text in ("", "%", "' OR 1=1 --", "elio ada", "\0")),
    ],
)
def test_search(loaded, text, found):
    assert [person.fide_id for person in loaded.search(text)] == found


def test_the_lists_are_merged_and_fide_wins(loaded):
    first = loaded.search("880001")[0]
    assert (first.name, first.standard, first.region) == ("D'Ambrogetti, Nicolò", 2301, "PU")
    assert loaded.search("7700004")[0].name == "De Carolesi Neri, Ada"
    assert loaded.search("880006")[0].player().national_rating == 1399


def test_a_single_rating_list_changes_only_its_rating(loaded, saved):
    text = "ID Number Name".replace(" Name", "      Name                  Fed Tit OCT26 K  B-day")
    text += "\n7700001        D'Ambrogetti, Nicolo  ITA FM  2266  20 2003\n"
    about = loaded.load(saved(text, "rapid_rating_list.txt"))
    assert (about.kind, about.date) == ("fide-rapid", date(2026, 10, 1))
    person = loaded.search("7700001")[0]
    assert (person.standard, person.rapid) == (2301, 2266)


@pytest.mark.parametrize(
    "content",
    [
        fide_xml()[:-200],
        fide_text()[:-36],
        zipped({"p.txt": fide_text()})[:-30],
        '<!DOCTYPE p [<!ENTITY a "aaaa">]>' + fide_xml().replace("Elio", "&a;"),
        "Cognome;Nome\nRossi;Mario",
        "",
    ],
    ids=range(6),
)
def test_a_failed_load_keeps_the_old_list(loaded, saved, content):
    before = loaded.lists(), sorted(loaded.folder.rglob("*"))
    with pytest.raises(InputError, match=r"bad\.dat"):
        loaded.load(saved(content, "bad.dat"))
    assert (loaded.lists(), sorted(loaded.folder.rglob("*"))) == before


def test_an_unreadable_row_is_counted_and_named(index, saved):
    about = index.load(saved(fide_text().replace("1941", "19x1")))
    assert (about.players, about.skipped) == (4, 1)
    assert "line 3" in str(about.warnings[0])


def test_an_unreadable_player_of_an_xml_list_is_counted_and_named(index, saved):
    about = index.load(saved("\n" + fide_xml().replace("1941", "19x1")))
    assert (about.players, about.skipped) == (4, 1)
    assert "player number 2" in str(about.warnings[0])


@pytest.mark.parametrize("total", ["Totale", "TOTALE GIOCATORI", "Total: 4", "Somma"])
def test_a_total_is_no_person(saved, total):
    rows = f"{total};7019;;;8080;3520013;;;;;\nSOMMA Ida;1399;NC;0;2001;880007;;0;;AN;2026;\n"
    assert [person.name for person in people(saved(FSI + rows))][3:] == ["Wu, Zihan", "Somma, Ida"]


def test_the_lists_settle_which_kind_an_id_is(index, saved, sheet):
    index.load(saved(fide_text([("812345", *PEOPLE[4][1:])])))
    index.load(saved(FSI))
    text = "Nominativo;ID FIDE o FSI\nEberlinger, Jurgen;812345\nWu, Zihan;880006\nRe, Ugo;123456"
    entrants = complete(sheet(text), index, year=2026).entrants
    assert [(e.player.fide_id, e.player.national_id, codes(e)) for e in entrants] == [
        ("812345", "", []),
        ("", "880006", []),
        ("", "123456", ["either_id", "unknown_id"]),
    ]


def test_a_damaged_index_says_what_to_do(loaded, saved):
    (loaded.folder / "ratings" / "fide.sqlite").write_bytes(b"x" * 5000)
    with pytest.raises(InputError, match="Load the list again"):
        loaded.search("elio")
    loaded.load(saved(fide_text()))
    assert len(loaded.search("elio")) == 2


@pytest.mark.parametrize(
    "row, doubts, field, typed, fixed",
    [
        ("Malagambi;Elio;2011;;;", [], "fide_id", "7700003", "7700003"),
        ("Malagambi;Elio;;1700;;", ["differs"], "rating", 1700, 1711),
        ("Malagambi;Elio;;;;", ["several"], "fide_id", "", ""),
        ("Malagambi;Elio;;;880002;", ["membership_ended"], "rating", 1941, 1941),
        ("Eberlinger;Jürgen;;;;", ["perhaps"], "rating", None, 2096),
        ("Nicolò;D'Ambrogetti;;;880001;", ["swapped"], "rating", 2301, 2301),
        ("D'Ambrogetti;Nicolò;;;7700001;", ["misplaced_id"], "national_id", "7700001", "880001"),
        ("Wu;Zihan;;;;880006", ["misplaced_fsi_id"], "fide_id", "880006", ""),
        ("Verdi;Ugo;;;;7700005", ["others_id"], "rating", None, None),
        ("Verdi;Ugo;;;;7709999", ["unknown_id"], "fide_id", "7709999", "7709999"),
        ("De Carolesi Neri;Ada;;1600;;7700004", ["unrated"], "rating", 1600, None),
    ],
)
def test_completing(loaded, sheet, row, doubts, field, typed, fixed):
    entries = sheet("Cognome;Nome;Nascita;Elo;ID FSI;ID FIDE\n" + row)
    (entrant,) = complete(entries, loaded, year=2026).entrants
    assert codes(entrant) == doubts
    assert (getattr(entrant.player, field), getattr(entrant.fixed().player, field)) == (
        typed,
        fixed,
    )


def test_without_lists_nothing_changes(index, sheet):
    entries = sheet("Cognome;Nome;ID FIDE\nVerdi;Ugo;7700005")
    assert complete(entries, index) == entries
    assert refresh(entries.players[0], index) == []
    assert not index.folder.exists()


def test_refreshing(loaded, saved):
    player = loaded.search("7700004")[0].player()
    assert refresh(player, loaded) == []
    loaded.load(saved(fide_text([(*PEOPLE[3][:6], 1650, 40, *PEOPLE[3][8:])])))
    changes = refresh(player, loaded)
    assert changes == [
        ("rating", None, 1650),
        ("k_factor", None, 40),
        ("national_rating", 1399, None),
    ]
    assert changes[0].message.text("it") == "Elo: – → 1650"
    assert refresh(replace(player, name="Verdi, Ugo"), loaded) == []


def test_the_commands(abbina, saved, tmp_path):
    assert abbina("ratings", "search", "elio").code == 2
    ran = abbina("ratings", "load", saved(fide_text(), "a"), saved(FSI), "--date", "2026-10-01")
    assert "FIDE list of 2026-10-01: 5 players" in ran.out and "1 row" in ran.out
    assert "Lista FSI" in abbina("ratings", "list", "--lang", "it").out
    rows = json.loads(abbina("ratings", "search", "malagambi", "elio", "--format", "json").out)
    assert [(row["birth"], row["region"]) for row in rows] == [("1974/07/21", "AR"), ("2011", "")]
    assert "There are more" in abbina("ratings", "search", "elio", "--limit", "1").err
    assert "no rating list" in abbina("ratings", "list", "--data", tmp_path / "other").err
