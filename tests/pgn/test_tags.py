import random

import pytest

from abbina.errors import InputError
from tests.pgn.games import check, game, repair, rules, values


def test_a_clean_game_has_no_findings_and_stays_as_it_is():
    assert rules(game()) == {}
    assert repair(game(), accept=True)[0] == game()


RIGHT = {
    "Event": [
        "Open 1600",
        "Serie A1",
        "C.to 1999-00",
        "100 anni del circolo",
        "50° anniversario del circolo",
        "Memorial Primo Levi",
        "Prima Categoria",
        "Summer Camp",
        "Match Tessarolo - Brolo",
        "24 ore lampo",
        "IX HIT Open B",
        "Open 12-13 maggio",
        "Torneo Under 1600",
        "1ª Categoria",
        "2004 Open",
        "1° Maggio Rapid",
        "Torneo del 1° Maggio",
        "25 Aprile Open",
    ],
    "Site": [
        "Forlì ITA",
        "Forli' ITA",
        "Bolzano ITA",
        "Saint-Vincent ITA",
        "L'Aia NED",
        "Manama BRN",
        "Wijk aan Zee NED",
        "Torshavn FRO",
        "Novi Sad SCG",
        "San Marino SMR",
        "Paris USA",
    ],
    "White": [
        "Bye, Anders",
        "McShane, Luca",
        "D'Amico, Jean-Pierre",
        "Müller, Eva",
        "Neri-Bianchi, Ada",
        "Hou, Yi",
    ],
    "Round": ["10", "?"],
}


@pytest.mark.parametrize(("tag", "value"), [(t, v) for t, right in RIGHT.items() for v in right])
def test_right_values_pass(tag, value):
    assert rules(game(**{tag: value})) == {}


@pytest.mark.parametrize(
    ("rule", "tag", "wrong", "right"),
    [
        ("event.roman", "Event", "49º Open", "XLIX Open"),
        ("event.roman", "Event", "103rd Open", "CIII Open"),
        ("event.roman", "Event", "3^Open", "III Open"),
        ("event.roman", "Event", "IV° Open", "IV Open"),
        ("event.place", "Event", "V Open Città di Riva del Garda", "V Open"),
        ("event.under", "Event", "C.to u-10 e Under12", "C.to U10 e U12"),
        ("event.campionato", "Event", "X CAMPIONATO Sociale", "X C.to Sociale"),
        ("event.season", "Event", "Coppa 1999/2000", "Coppa 1999-00"),
        ("event.season", "Event", "Coppa 04/05", "Coppa 2004-05"),
        ("site.country", "Site", "Kassel DEU", "Kassel GER"),
        ("site.country", "Site", "Arco (ITA)", "Arco ITA"),
        ("site.exonym", "Site", "London ENG", "Londra GBR"),
        ("site.exonym", "Site", "München GER", "Monaco di Baviera GER"),
        ("site.comune", "Site", "RIVA DEL GARDA ITA", "Riva del Garda ITA"),
        ("date.format", "Date", "2004-8-3", "2004.08.03"),
        ("date.format", "Date", "8/8/2004", "2004.08.08"),
        ("date.format", "Date", "3 agosto 2004", "2004.08.03"),
        ("date.format", "Date", "??.08.2004", "2004.08.??"),
        ("eventdate.format", "EventDate", "2004.1", "2004.01.??"),
        ("round.format", "Round", "", "?"),
        ("round.board", "Round", "09.1.1", "9"),
        ("name.accent", "White", "CALABRO\u0300, NICCOLÒ", "Calabro', Niccolo'"),
        ("name.case", "Black", "dell'orco, gian-luca", "Dell'Orco, Gian-Luca"),
        ("name.hyphen", "White", "van-den-brolo ,Ad", "Van Den Brolo, Ad"),
        ("name.initial", "White", "Tessarolo,U", "Tessarolo, U."),
        ("result.value", "Result", "½-½", "1/2-1/2"),
        ("result.forfeit", "Result", "0-1F", "0-1"),
        ("eco.format", "ECO", "b42", "B42"),
        ("eco.subline", "ECO", "B21y", "B21"),
        ("elo.unknown", "BlackElo", "0", None),
        ("plycount.value", "PlyCount", "0", "5"),
        ("plycount.value", "PlyCount", None, "5"),
        ("file.tags", "Round", None, "?"),
    ],
)
def test_safe_repairs(rule, tag, wrong, right):
    text = game(**{tag: wrong})
    assert rules(text)[rule] == "error"
    assert values(repair(text)[0], tag) == ([right] if right else [])


@pytest.mark.parametrize(
    ("rule", "tag", "wrong", "likely"),
    [
        ("event.roman", "Event", "16 Festival", "XVI Festival"),
        ("event.roman", "Event", "Terzo Memorial Alfa", "III Memorial Alfa"),
        ("event.roman", "Event", "Ventunesima Coppa Alfa", "XXI Coppa Alfa"),
        ("event.roman", "Event", "Open 3a edizione", "Open III edizione"),
        ("event.roman", "Event", "Open, seconda edizione", "Open, II edizione"),
        ("event.roman", "Event", "Open edizione 12", "Open edizione XII"),
        ("event.campionato", "Event", "Camp. Provinciale", "C.to Provinciale"),
        ("event.name", "Event", "Open A: Tessarolo, Ugo - Brolo, Marta", "Open A"),
        ("site.country", "Site", "Budapest", "Budapest HUN"),
        ("site.country", "Site", "Madrid", "Madrid ESP"),
        ("site.country", "Site", "Amsterdam", "Amsterdam NED"),
        ("site.country", "Site", "Lugano", "Lugano SUI"),
        ("site.country", "Site", "Reykjavík", "Reykjavík ISL"),
        ("date.format", "Date", "04.08.23", "2004.08.23"),
        ("eventdate.format", "EventDate", "04.08.20", "2004.08.20"),
        ("name.format", "White", "Mario Rossi", "Rossi, Mario"),
        ("name.format", "White", "Giuseppe De Luchetti", "De Luchetti, Giuseppe"),
        ("name.format", "White", "Aristide TESSAROLO", "Tessarolo, Aristide"),
        ("name.format", "White", "U. Tessarolo", "Tessarolo, U."),
        ("name.format", "White", "Tessarolo U", "Tessarolo, U."),
        ("name.case", "White", "Alfa, AL", "Alfa, Al"),
        ("name.case", "White", "Alfa, SP", "Alfa, S. P."),
        ("name.case", "White", "Alfa, LE.", "Alfa, L. E."),
        ("event.place", "Event", "Open di Arco 2004", "Open 2004"),
        ("site.country", "Site", "Arco", "Arco ITA"),
        ("site.country", "Site", "Arco (TN)", "Arco ITA"),
        ("site.country", "Site", "Riva del garda", "Riva del Garda ITA"),
        ("site.country", "Site", "Vienna, Austria", "Vienna AUT"),
        ("site.country", "Site", "Douglas IOM", "Douglas IMN"),
        ("site.comune", "Site", "Reggio Emilia ITA", "Reggio nell'Emilia ITA"),
        ("site.comune", "Site", "Bozen ITA", "Bolzano ITA"),
        ("site.frazione", "Site", "Mestre ITA", "Mestre - Venezia ITA"),
        ("site.frazione", "Site", "Venezia-Mestre ITA", "Mestre - Venezia ITA"),
        ("date.format", "Date", "05.08.2004", "2004.08.05"),
        ("date.format", "Date", "23/8/04", "2004.08.23"),
        ("round.format", "Round", "Turno 3", "3"),
        ("name.format", "White", "DE ROSSI Anna Maria", "De Rossi, Anna Maria"),
        ("eco.format", "ECO", "C6", "C60"),
        ("eco.missing", "ECO", "?", "C60"),
    ],
)
def test_guesses_are_made_only_on_request(rule, tag, wrong, likely):
    text = game(**{tag: wrong})
    assert rule in rules(text)
    assert values(repair(text)[0], tag) != [likely]
    assert values(repair(text, accept=True)[0], tag) == [likely]


@pytest.mark.parametrize(
    ("rule", "severity", "tag", "wrong"),
    [
        ("event.name", "error", "Event", "?"),
        ("event.name", "error", "Event", "Round 1: Neri, Ada - Zanni, Ugo"),
        ("event.name", "error", "Event", "Turno 3"),
        ("event.name", "error", "Event", "Tessarolo, Ugo - Brolo, Marta"),
        ("event.campionato", "warning", "Event", "Campionati Europei"),
        ("date.format", "error", "Date", "26.05.02"),
        ("name.format", "error", "White", "Tessarolo Aristide"),
        ("name.official", "warning", "White", "Adams, Mi"),
        ("name.official", "warning", "White", "Adams, Mich."),
        ("name.official", "warning", "White", "Adams, M. J."),
        ("event.under", "warning", "Event", "Torneo giovanile"),
        ("event.section", "warning", "Section", "Open B"),
        ("site.country", "error", "Site", "Arco XYZ"),
        ("site.country", "warning", "Site", "https://example.org/1"),
        ("site.country", "warning", "Site", "Riga URS"),
        ("site.comune", "warning", "Site", "Borgoscacco ITA"),
        ("site.multi", "error", "Site", "ITA"),
        ("date.format", "error", "Date", "????.??.??"),
        ("date.format", "error", "Date", "0000.00.00"),
        ("date.valid", "error", "Date", "2004.02.30"),
        ("date.valid", "error", "Date", "2003.12.31"),
        ("name.format", "error", "White", "Tessarolo"),
        ("result.value", "error", "Result", "2-0"),
        ("result.star", "warning", "Result", "*"),
    ],
)
def test_what_needs_a_person_is_left_alone(rule, severity, tag, wrong):
    text = game(**{tag: wrong})
    assert rules(text) == {rule: severity}
    assert values(repair(text, accept=True)[0], tag) == [wrong]


def test_the_other_names_of_an_event_show_where_the_surname_is():
    for other, right in (
        ("Marta Brolo", "Tessarolo, Aristide"),
        ("Brolo Marta", "Aristide, Tessarolo"),
    ):
        fixed = repair(game(White="Aristide Tessarolo", Black=other), accept=True)[0]
        assert values(fixed, "White") + values(fixed, "Black") == [right, "Brolo, Marta"]


def test_three_letters_are_a_cut_name_only_among_initials():
    for other, cut in (("Brolo, Marta", []), ("Brolo, M.", ["White", "Black"])):
        assert [f.tag for f in check(game(White="Meier, Geo", Black=other)).findings] == cut


def test_a_guessed_date_follows_a_right_one_and_leaves_it_alone():
    text = game(Round="1", Date="26.05.02", EventDate="2026.05.02")
    fixed, report = repair(text, accept=True)
    assert values(fixed, "Date") == values(fixed, "EventDate") == ["2026.05.02"]
    assert not report.repairs and not report.consequences


def test_what_follows_from_a_guess_is_a_guess():
    text = game(Round="1", Date="05.08.2004", EventDate=None, PlyCount="0") + game(EventDate=None)
    fixed, report = repair(text, accept=True)
    assert values(fixed, "EventDate") == ["2004.08.05"] * 2
    assert [finding.rule for finding in report.repairs] == ["plycount.value"]
    assert [(f.rule, f.repair) for f in report.consequences] == [("eventdate.first", "guess")] * 2
    assert values(repair(text)[0], "EventDate") == []


def test_misnamed_tags_are_renamed():
    text = game().replace("[Result ", "[Results ").replace("[White ", "[white ")
    assert repair(text)[0] == game()


@pytest.mark.parametrize(
    ("tags", "kind"),
    [
        ({}, "individual"),
        ({"WhiteTeam": "Arco", "BlackTeam": "Riva"}, "club-teams"),
        ({"WhiteTeam": "France", "BlackTeam": "Italia B"}, "national-teams"),
        ({"Annotator": "ita-fra"}, "national-teams"),
    ],
)
def test_an_inferred_kind_is_stated_and_causes_no_error(tags, kind):
    checked = check(game(Round="8.2.1", **tags), kind=None)
    [note] = [finding for finding in checked.findings if finding.rule == "file.kind"]
    assert f"inferred as {kind}" in str(note.message)
    assert checked.clean and "round.board" in {finding.rule for finding in checked.findings}


def test_a_lichess_broadcast_has_its_event_and_its_date_in_other_tags():
    lichess = {"BroadcastName": "26° Festival | Open A", "UTCDate": "2004.08.23"}
    text = game(Event="Round 2: Tessarolo, Ugo - Brolo, Marta", Date=None, **lichess)
    fixed = repair(text, accept=True)[0]
    assert values(fixed, "Event") + values(fixed, "Date") == ["XXVI Festival Open A", "2004.08.23"]
    assert rules(game(**lichess)) == {}


def test_national_teams():
    text = game(Round="8", Board="3", WhiteTeam="France", BlackTeam="Italy", Event="Coppa 2004")
    fixed = repair(text, accept=True, kind="national-teams")[0]
    assert [values(fixed, tag) for tag in ("Round", "Annotator", "Event")] == [
        ["8.3"], ["ITA-FRA"], ["Coppa a squadre 2004"],
    ]  # fmt: skip
    for written, right in {
        "deu-smr": "SMR-GER",
        "SMR-ITA": "SMR-ITA",
        "ENG-FRA": "ENG-FRA",
    }.items():
        fixed = repair(game(Annotator=written), kind="national-teams")[0]
        assert values(fixed, "Annotator") == [right]


def test_a_league_over_two_years_and_two_towns():
    league = {"Event": "C.to a squadre", "EventDate": "2003.11.02"}
    text = game(Site="Lione FRA", Date="2003.11.02", Round="1", **league) + game(
        Site="Nizza FRA", **league
    )
    fixed = repair(text, accept=True, kind="club-teams")[0]
    assert values(fixed, "Site") == ["Francia FRA"] * 2
    assert values(fixed, "Event") == ["C.to a squadre 2003-04"] * 2


def test_eventdate_comes_from_the_first_round_of_the_same_event():
    first = game(Round="1", Date="2004.08.20", EventDate=None)
    text = first + game(EventDate="2004.08.23") + game(Site="Pola CRO", EventDate="2004.08.22")
    assert values(repair(text)[0], "EventDate") == ["2004.08.20", "2004.08.20", "2004.08.22"]


def test_users_extend_the_places(tmp_path):
    table = tmp_path / "places.toml"
    table.write_text('[frazioni]\nMassone = "Arco"\n[cities.POL]\nPosnania = ["Poznan"]\n')
    text = game(Site="Massone ITA") + game(Site="Poznań POL", Event="Open")
    fixed = repair(text, accept=True, places=table)[0]
    assert values(fixed, "Site") == ["Massone - Arco ITA", "Posnania POL"]
    for bad in ("frazioni = 3", "[towns]", "[cities]\nPOL = 1", "no toml"):
        table.write_text(bad)
        with pytest.raises(InputError, match=r"places\.toml: this is no table of places"):
            check(game(), places=table)


PIECES = {
    "Event": [
        "16°",
        "3",
        "Campionato",
        "under 16",
        "03-04",
        "2003/2004",
        "citta' di",
        "Arco",
        "Open",
        "-",
    ],
    "Site": ["Arco", "Bratto", "-", "ITA", "ENG", "London", "di", "Trento", ",", "Francia", "FRA"],
    "White": ["ROSSI", "de-", "nicolò", ",", "A", "'", "McDONALD", "bye", "ß", "ć", "NN"],
    "Date": ["2004.08.23", "2003.12.01", "1.2.04", "?", "2004"],
    "Round": ["1", "01", "2.1", "-", "3.1.2", "?"],
    "Result": ["1-0", "X", "*", "+/-", "0-0"],
}


@pytest.mark.parametrize("seed", range(40))
def test_repairs_leave_nothing_to_repair(seed):
    rng = random.Random(seed)

    def value(tag):
        words = rng.randint(1, 4) if tag in ("Event", "Site", "White") else 1
        return " ".join(rng.choices(PIECES[tag], k=words))

    shared = {tag: value(tag) for tag in ("Event", "Site")}
    text = "".join(game(**{tag: value(tag) for tag in PIECES} | shared) for _ in range(6))
    kind = rng.choice([None, "individual", "club-teams", "national-teams"])
    runs = [repair(text, accept, kind) for accept in (False, True)]
    for fixed, _ in runs:
        assert check(fixed, kind).findings.count(repair="safe") == 0
    assert list(runs[0][1].repairs) == list(runs[1][1].repairs)


@pytest.mark.parametrize(
    ("tag", "written", "safely", "guessed"),
    [
        ("Event", "16esimo Festival", "XVI Festival", None),
        ("Event", "3.Open", None, "III Open"),
        ("Event", "C.to under 16F", "C.to U16F", None),
        ("Site", "Berlin ger", "Berlino GER", None),
        ("Site", "Arco Italy", None, "Arco ITA"),
        ("Date", "2004.00.00", None, "2004.??.??"),
        ("Event", "3° Maggio Scacchistico", "III Maggio Scacchistico", None),
        ("Event", "Open dell'Arco", None, "Open"),
        ("Event", "Natale ad Arco", None, "Natale"),
        ("Site", "Palau", None, "Palau ITA"),
        ("Site", "Arco - TN", None, "Arco ITA"),
        ("Site", "Reggio Emilia (RE)", None, "Reggio nell'Emilia ITA"),
        ("White", "GM Neri, Ugo", None, "Neri, Ugo"),
        ("Date", "2004-08-23 15:00", "2004.08.23", None),
        ("Round", "Turno III", None, "3"),
        ("Round", "?.3", None, "?"),
    ],
)
def test_values_as_people_type_them(tag, written, safely, guessed):
    text = game(**{tag: written})
    assert values(repair(text)[0], tag) == [safely or written]
    assert values(repair(text, accept=True)[0], tag) == [guessed or safely]


@pytest.mark.parametrize(
    ("event", "site", "rounds"),
    [
        ("Open", "Arco", "12"),
        ("Open", "Arco di Trento ITA", "12"),
        ("Open", "?", "12"),
        ("Open", "Roma ITA", "21"),
        ("Coppa a squadre", "Roma ITA", "12"),
    ],
)
def test_which_games_are_of_one_event(event, site, rounds):
    text = game(Event=event, Site=site, EventDate=None) + game(Event=event, Round="1")
    assert values(repair(text, kind=None)[0], "Round") == list(rounds)


DISAGREEMENTS = {
    "Event": ["Open", "Open", "Open di Arco", "Coppa a squadre", "Open 2004", "Open 04-05", "?"],
    "Site": ["Arco ITA", "Arco", "Roma ITA", "?", "Pola CRO", "Zara CRO", "ITA"],
    "Round": ["1", "1", "2", "3", "?", "1.2"],
    "Date": ["2004.12.30", "2004.12.31", "2005.01.02", "2005.??.??", "2003.12.30", "????.??.??"],
    "EventDate": [None, None, "2004.12.30", "2004.12.31", "2004.??.??", "2003.12.30"],
    "White": ["Abate, Eva", "Neri, Ugo", "ZANNI,Ada"],
}


@pytest.mark.parametrize("seed", range(3))
def test_a_second_run_changes_nothing_however_the_games_disagree(seed):
    rng = random.Random(seed)
    for _ in range(25):
        pools = {tag: rng.choices(pool, k=rng.randint(1, 4)) for tag, pool in DISAGREEMENTS.items()}
        text = "".join(
            game(
                rng.choice([None, None, "1. e5 1-0"]),
                **{tag: rng.choice(pool) for tag, pool in pools.items()},
            )
            for _ in range(7)
        )
        kind = rng.choice([None, "individual", "club-teams", "national-teams"])
        tags = rng.choice([None, None, None, {"Site": "Roma"}, {"EventDate": "2004.12.29"}])
        assert repair(text, rng.random() < 0.7, kind, tags)[1].games == 7


@pytest.mark.parametrize(
    ("wrong", "right"),
    [
        ("torneo di natale", "Torneo di Natale"),
        ("TORNEO DI NATALE", "Torneo di Natale"),
        ("Trofeo Unita", "Trofeo Unità"),
    ],
)
def test_an_event_written_in_two_ways_is_a_warning_with_a_guess(wrong, right):
    names = zip((wrong, wrong, right), ("Abate", "Bruni", "Conti"), strict=True)
    text = "".join(game(Event=event, White=f"{name}, Eva") for event, name in names)
    assert rules(text) == {"event.spelling": "warning"}
    assert values(repair(text)[0], "Event") == [wrong, wrong, right]
    assert values(repair(text, accept=True)[0], "Event") == [right] * 3


def test_sections_that_differ_by_a_sign_are_not_one_name():
    assert not rules(game(Event="Open +1600", White="Abate, Eva") + game(Event="Open -1600"))


def test_an_added_tag_takes_its_usual_place():
    assert repair(game(ECO=None), accept=True)[0] == game()
    assert repair(game(ECO=None, PlyCount=None), accept=True)[0] == game()


@pytest.mark.parametrize("broken_first", [False, True])
def test_a_fault_is_listed_once_though_one_of_its_games_is_broken(broken_first):
    both = [game(Site="Arco"), game("1. e4 e5 2. Ke3 1-0", Site="Arco", Black="Neri, Ida")]
    groups = check("".join(both[::-1] if broken_first else both)).findings.groups()
    assert [group.games for group in groups if group.first.tag == "Site"] == [2]
    assert [group.games for group in groups if group.first.rule == "moves.legal"] == [1]
