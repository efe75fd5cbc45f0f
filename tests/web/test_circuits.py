"""A circuit on the desk, from its form to its papers."""

import html
import re

import pytest
from werkzeug.datastructures import MultiDict

from abbina.circuit.ready_made import READY_MADE
from abbina.circuit.rules_file import parse_circuit_rules
from tests.circuit.stages import known, placed, player, rows, stage
from tests.web.arbiter import upload, words


class Desk:
    def __init__(self, arbiter, scratch, ready_made="places", name="GP"):
        self.arbiter, self.scratch = arbiter, scratch
        made = arbiter.post("/new", kind="circuit", name=name, ready_made=ready_made)
        arbiter.base = made.location.partition("rules")[0]
        (self.path,) = arbiter.folder.glob("*.circuit.toml")

    @property
    def rules(self):
        return parse_circuit_rules(self.path.read_text(encoding="utf-8"))

    def send(self, path, form=None, /, **fields):
        response = self.arbiter.post(path, form, **fields)
        assert response.status_code == 303, words(response)
        return words(self.arbiter.client.get(response.location))

    def report(self, order, day=""):
        """Under the one name that some programs give every report."""
        return upload(
            "fideelo.txt", stage(self.scratch / f"s{day[5:7]}", order, day=day).read_bytes()
        )

    def form(self, **changed):
        """The rules' form as a browser would send it."""
        page, fields = self.arbiter.get("rules").text, MultiDict()
        for tag in re.findall(r"<input [^>]*>|<select .*?</select>", page, re.DOTALL):
            name = re.search('name="([^"]*)"', tag)[1]
            if tag.startswith("<select"):
                options = re.findall("<option[^>]*>[^<]*", tag)
                tag = next((one for one in options if " selected" in one), options[0])
            if "checkbox" not in tag or " checked" in tag:
                value = re.search('value="([^"]*)"|>([^<]*)$', tag)
                fields.add(name, html.unescape(value[1] or value[2] or ""))
        return fields.to_dict(flat=False) | changed

    def totals(self):
        listed = rows(self.arbiter.get("export/csv").text.lstrip("\ufeff"))
        return {row["name"]: row["total"] for row in listed}

    def link(self, name):
        return re.search(f'href="([^"]*)">{name}', self.arbiter.get("").text)[1]


@pytest.fixture
def desk(arbiter, tmp_path):
    return Desk(arbiter, tmp_path)


def test_a_season_of_report_files_gives_the_worked_example_everywhere(desk, abbina):
    places = dict(zip(range(6, 0, -1), (20, 4, 7, 2, 3, 1), strict=True))
    files = [desk.report(placed(n, 20, Anna=p), f"2026/0{n}/10") for n, p in places.items()]
    assert "1. s01 10/01/2026 · 20 players" in desk.send("stages", file=files)
    row = "1 Anna 101 25 17 20 12 15 (1) 12"
    for page in ("", "print", "export/html"):
        assert row in desk.arbiter.read(page)
    assert "place 20 gives 1; dropped" in desk.arbiter.read(desk.link("Anna"))
    assert "6 stages" in desk.arbiter.read("/")
    assert row in " ".join(abbina("circuit", desk.path).out.split())
    diplomas = desk.arbiter.read("diplomas")
    assert "GP awarded to Anna 1st place" in diplomas and "may still change" not in diplomas


def test_a_stage_of_several_sections_has_the_name_that_they_share(desk):
    files = [
        upload(f"{n}.trf", stage(desk.scratch / f"Open - {n}", [n]).read_bytes()) for n in "AB"
    ]
    assert "1. Open 4 players" in desk.send("stages", file=files, number="1")


@pytest.mark.parametrize("name", READY_MADE)
def test_the_form_gives_back_each_ready_made_circuit_unchanged(arbiter, tmp_path, name):
    desk = Desk(arbiter, tmp_path, name)
    before = desk.rules
    desk.send("rules", desk.form())
    assert desk.rules == before


def test_the_form_reads_numbers_as_people_type_them_and_keeps_them(desk):
    own = {"group-name": "Under <1600>", "group-rating_max": "1599", "group-unrated": "false"}
    typed = {"points": "12,5 10; 7½, 5", "best": "3", "bonus": "2=1,5; 4=4", "by": ["age sex"]}
    desk.send("rules", desk.form(**typed, **own, first_day="2026-01-01", senior_ages=""))
    rules = desk.rules
    assert (rules.points, rules.best, rules.bonus) == ((12.5, 10, 7.5, 5), 3, {2: 1.5, 4: 4})
    assert (rules.groups[0].who.rating_max, rules.bands.seniors) == (1599, ())
    desk.send("rules", desk.form())
    assert desk.rules == rules
    desk.send("rules", desk.form(points="25,20,17"))
    assert desk.rules.points == (25, 20, 17)


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ({"points": "10 20"}, "a later place gets more"),
        ({"best": "most"}, 'field "Stages that count'),
        ({"bonus": "2"}, 'field "Bonus'),
        ({"group-under": "12"}, "In your list 1: each group needs a name"),
        ({"version": "old"}, "changed in another window"),
    ],
)
def test_a_bad_form_names_its_field_and_changes_nothing(desk, typed, said):
    before = desk.path.read_bytes()
    assert said in words(desk.arbiter.post("rules", desk.form(**typed)))
    assert desk.path.read_bytes() == before


def test_a_saved_event_is_followed_and_its_loss_leaves_the_stages_in_reach(arbiter, tmp_path):
    arbiter.begin(2, rounds="1")
    event = arbiter.base
    desk = Desk(arbiter, tmp_path, "final")
    circuit = arbiter.base
    desk.send("rules", desk.form(stages="2"))  # the final moves with the season's end
    assert "has no results yet" in desk.send("stages", event="open", number="2")
    arbiter.base = event
    arbiter.finish(1)
    arbiter.base = circuit
    assert sorted(desk.totals().values()) == ["40", "50"]
    assert "already in the circuit" in words(arbiter.post("stages", event="open"))
    desk.send("stages/2", name="Gala", number="1", weight="1,5", presence="yes")
    assert sorted(desk.totals().values()) == ["30", "37.5"]
    (arbiter.folder / "open.abbina").rename(tmp_path / "gone")
    assert "open.abbina" in arbiter.read("") and "Go to the stages" in arbiter.read("")
    assert "Stage 1 is out" in desk.send("stages/1", remove="")
    assert "No stage has results" in arbiter.read("")


def test_a_file_that_cannot_be_a_stage_is_refused_whole(desk):
    good = desk.report(list("AB"))
    assert "notes.txt" in words(desk.arbiter.post("stages", file=[good, upload("notes.txt", "x")]))
    assert [path.name for path in desk.arbiter.folder.iterdir()] == [desk.path.name]
    desk.send("stages", file=desk.report(list("AB")))
    assert "already in" in words(desk.arbiter.post("stages", file=desk.report(list("AB"))))
    assert desk.arbiter.get("/circuit/other/").status_code == 404


def test_a_question_is_answered_and_taken_back(desk):
    for month, name in enumerate(("Rossi, Mario", "Rosi, Mario", "Rossi, Mario"), 1):
        order = [player(name, birth="1980"), player("Neri, Ada")]
        desk.send("stages", file=desk.report(order, f"2026/0{month}/01"))
    assert "2 questions about who is who" in desk.arbiter.read("")
    name, slip = re.findall(r'name="shown" value="(\w+)"', desk.arbiter.get("people").text)
    assert "Who is who (1)" in desk.send("people", {f"answer-{slip}": "same"})
    assert "Provisional" not in desk.send("people", accept="", shown=name)
    assert desk.totals() == {"Rossi, Mario": "81", "Neri, Ada": "66"}
    desk.send("people", forget=slip)
    assert desk.totals()["Rosi, Mario"] == "27"


def test_the_arbiter_can_join_or_part_two_names_and_correct_a_rating(desk):
    desk.send("rules", desk.form(by="rating"))
    for month, one in enumerate((known("Neri, Ada", rating=1700), player("Blu, Ada")), 1):
        desk.send("stages", file=desk.report([one], f"2026/0{month}/01"))
    desk.send(desk.link("Neri"), other=desk.link("Blu").rpartition("/")[2])
    assert desk.totals()["Neri, Ada"] == "54" and "1600–1799" in desk.arbiter.read("")
    assert "1800–1999: rank 1 of 1" in desk.send(desk.link("Neri"), rating="1850")
    desk.send(desk.link("Neri"), part="Blu, Ada")
    assert desk.totals()["Neri, Ada"] == desk.totals()["Blu, Ada"] == "27"


def test_names_stay_text_on_every_page(arbiter, tmp_path):
    hostile = '"><i>x'
    desk = Desk(arbiter, tmp_path, name=hostile)
    desk.send("rules", desk.form(**{"group-name": hostile}))
    for month in (1, 2):
        desk.send("stages", file=desk.report([player(hostile)], f"2026/0{month}/01"))
    desk.send("stages/1", name=hostile, number="1")
    pages = arbiter.crawl(arbiter.base, "/circuit") | {"/": arbiter.get("/")}
    assert len(pages) > 10 and {page.status_code for page in pages.values()} == {200}
    assert [url for url, p in pages.items() if b"<i>x" in p.data and "csv" not in url] == []
