"""A team event, and one of two games a round, through the desk."""

import io
import re
import zipfile

from playwright.sync_api import expect

from abbina.event import EventFile, matches
from tests.corpus import ROOT
from tests.web.arbiter import upload
from tests.web.browsing import glance, type_results
from tests.web.test_scoresheets import act, archive


def enter_teams(arbiter, count):
    arbiter.do("/new", name="Coppa", system="scuola", rounds="3")
    arbiter.do("settings", {"first-colour": "white"})
    for team in "ABCDE"[:count]:
        members = "\n".join(f"{team}{team.lower() * n}, Ugo" for n in range(1, 6))
        arbiter.do("add", name=f"Liceo {team}", members=members)
    arbiter.do("round/1/publish")


def require_every_page(arbiter):
    hall = f"/hall/{arbiter.base.split('/')[2]}/en/"
    pages = arbiter.crawl(arbiter.base, arbiter.base) | arbiter.crawl(hall, hall)
    assert {url: r.status_code for url, r in pages.items() if r.status_code != 200} == {}
    return pages


def test_a_sheet_is_previewed_and_imported(arbiter):
    arbiter.do("/new", name="Coppa", system="cis")
    sheet = upload("squadre.csv", (ROOT / "samples" / "squadre.csv").read_bytes())
    assert "Teams entered: 15" in arbiter.do("import", file=sheet)
    assert not arbiter.section.teams
    assert "15 teams" in arbiter.do(arbiter.location)
    assert arbiter.section.format.round_robin


def test_every_page_of_a_team_event(arbiter):
    enter_teams(arbiter, 5)
    team = arbiter.section.team(arbiter.section.pairing(1).games[0].white)
    boards = {f"boards-{team.id}": list(team.roster[:4])}
    arbiter.do("round/1/match/1/line-ups", boards, team=team.id, rest=team.roster[1])
    assert arbiter.section.round(1).matches[0].white_line_up == (team.roster[0], *team.roster[2:])
    arbiter.finish(1)
    arbiter.do("round/2/publish")
    arbiter.do("round/2/match/1", result="0F-1F")
    arbiter.do("round/2/match/2", result="2-2")
    arbiter.do("round/3/draft")
    pages = require_every_page(arbiter)
    for kind in ("slips", "forms", "line-ups", "board-prizes", "individual"):
        assert team.name in pages[f"{arbiter.base}print/{kind}"].text
    site = zipfile.ZipFile(io.BytesIO(arbiter.get("export/site").data))
    assert team.name in site.read(f"it/1-player-{team.roster[4]}.html").decode()


def test_every_page_of_two_games_a_round(arbiter):
    arbiter.begin(3, system="double-swiss", rounds="2")
    arbiter.finish(1)
    assert "1-1" in arbiter.read("round/1")
    arbiter.do("round/2/draft")
    require_every_page(arbiter)


def test_an_individual_event_says_nothing_of_teams(arbiter):
    arbiter.begin(2)
    arbiter.do("round/1/publish")
    for page in ("players", "round/1", "print", "settings", "export", "standings"):
        text = arbiter.get(page).text.lower()
        assert "team" not in text and "matches.css" not in text, page


def test_keys_enter_boards_and_scores(arbiter, page):
    enter_teams(arbiter, 4)
    arbiter.do("round/1/match/2", result="1F-0F")
    page.goto(f"{arbiter.base}round/1")
    type_results(page, "1150")
    expect(page.locator("#match-1 .result")).to_have_text("2½-1½")
    played = arbiter.section.round(1).games
    assert [game.white_result.value for game in played] == ["1", "0", "=", "1"]
    glance(page)
    type_results(page, "g2\n0,5\n")
    expect(page.locator("#match-2 output")).to_have_text("½-3½")
    section = arbiter.section
    assert matches.written(section, 1, section.pairing(1).games[1]) == "½-3½"


def test_a_team_game_is_typed_as_any_other(arbiter):
    enter_teams(arbiter, 2)
    arbiter.do("settings", city="Arco", federation="ITA", start="2026-05-02", end="2026-05-02")
    arbiter.finish(1)
    act(arbiter, 2, "paste", "e4 e5 Bc4 Nc6 Qh5 Nf6 Qxf7")
    assert "1.2 Bbb, Ugo – Aaa, Ugo" in arbiter.read("scoresheets", round=1)
    typed = next(game for game in archive(arbiter).split("[Event ") if "Qxf7#" in game)
    assert '[WhiteTeam "Liceo B"]' in typed and '[Board "2"]' in typed


def test_a_rating_correction_names_the_first_team_s_side_first(arbiter):
    enter_teams(arbiter, 4)
    arbiter.finish(1)
    arbiter.do("round/2/publish")
    arbiter.finish(2)
    file = EventFile(next(arbiter.folder.glob("*.abbina")))
    was = arbiter.section.round(1).games[1].turned()  # on board 2 the first team has Black
    new = "0-1" if was.white_result == "1" else "1-0"
    file.apply(lambda event: matches.enter(event.sections[0], {"1.2": new}, 1), confirmed=True)
    assert f"Rating report only: {new}" in arbiter.read("round/1")


def test_a_performance_says_when_it_rests_on_fewer_games(arbiter, abbina):
    enter_teams(arbiter, 4)
    file = next(arbiter.folder.glob("*.abbina"))
    assert abbina("players", "edit", file, "Aa, Ugo", "--rating", "1800").code == 0
    arbiter.finish(1)
    assert "Perf. games" not in arbiter.read("print/individual")
    arbiter.finish(2)
    for kind in ("individual", "board-prizes"):
        page = arbiter.read(f"print/{kind}")
        assert "only games against rated players" in page
        assert re.search(r"Ugo Liceo [BCD] (\S+ )?2 \S+ \S+ \d{4} 1 ", page)
