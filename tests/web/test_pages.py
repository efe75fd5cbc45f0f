"""Every page that a link leads to opens, in every state of an event and in both languages."""

import re

import pytest

from tests.corpus import ROOT
from tests.web.arbiter import Arbiter, upload, words

HOSTILE = "<script>alert(1)</script>\"'><i>"


def broken(pages):
    return {url: words(page) for url, page in pages.items() if page.status_code != 200}


@pytest.mark.parametrize("language", ["en", "it"])
def test_every_link_of_the_sample_event_works(folder, language):
    arbiter = Arbiter(folder, language=language)
    arbiter.read("/")
    arbiter.do("/sample")
    arbiter.do("../2/round/1/draft")
    pages = {url: arbiter.get(url) for url in ("/", "/new")}
    pages |= arbiter.crawl(arbiter.base, ("/event", "/new", "/static", "/hall"))
    assert len(pages) > 120
    assert broken(pages) == {}


@pytest.mark.parametrize("system", ["dutch", "round-robin", "knockout"])
@pytest.mark.parametrize("count", [0, 5])
def test_every_link_works_from_the_first_day(arbiter, system, count):
    arbiter.begin(count, system=system)
    assert broken(arbiter.crawl(arbiter.base, ("/event", "/hall"))) == {}
    if count:
        arbiter.finish(1)
        arbiter.do("round/2/draft")
        assert broken(arbiter.crawl(arbiter.base, ("/event", "/hall"))) == {}


def test_the_addresses_that_the_manual_promises_answer(sample):
    """Its table may gain addresses, and never loses one."""
    manual = (ROOT / "docs" / "desk.md").read_text(encoding="utf-8")
    values = {"EVENT": "sample-open", "SECTION": "1", "LANGUAGE": "it", "ID": "4", "N": "2"}
    promised = {"/", "/event/EVENT/SECTION/", "/hall/EVENT/LANGUAGE/"}
    for under, names in re.findall(r"^\| `(/.*?)` \| (.*) \|$", manual, re.MULTILINE):
        for name in re.findall("`(.*?)`", names):
            promised |= {under + name, under + name.partition("?")[0]}
    assert len(promised) >= 46
    urls = (re.sub("[A-Z]+", lambda name: values[name[0]], url) for url in promised)
    assert broken({url: sample.client.get(url, follow_redirects=True) for url in urls}) == {}


def test_a_swiss_without_a_length_asks_for_it_in_place_of_pairing(arbiter):
    arbiter.begin(6, system="")
    page = arbiter.read("round/1")
    assert "How many rounds?" in page and "Pair round 1" not in page
    assert "Pair round 1" in arbiter.do("settings", rounds="3", then="round/1")


def test_a_report_file_s_faults_are_warnings_and_lead_to_their_remedy(arbiter):
    arbiter.begin(6)
    arbiter.do("round/1/draft")
    arbiter.do("round/1/swap", first=1, second=2)
    arbiter.insist("round/1/publish")
    arbiter.finish(1)
    report = arbiter.get("export/trf").text
    endless = re.sub(r"(?m)^(142|XXR) .*\n", "", report)
    response = arbiter.post("/open", file=upload("other.trf", endless))
    assert response.location.partition("?")[0].endswith("/settings")
    page = arbiter.client.get(response.location).text
    good, warnings = page.partition('id="done"')[2].split('class="note warn"')[:2]
    assert "Imported round 1" in warnings and "Imported round 1" not in good
    assert "How many rounds?" in arbiter.read(response.location.split("settings")[0] + "round/2")


def test_the_long_findings_of_an_import_are_folded_but_whole(arbiter):
    def row(n):  # the same boards twice over
        cell = f"{n + 1:4} w 1" if n % 2 else f"{n - 1:4} b 0"
        return (
            f"001 {n:4} m    {f'Player, N{n}':33} 2000{'':28}{n % 2 * 2:4.1f} {n:4}  {cell}  {cell}"
        )

    def unfolded(page):
        return re.sub(r"(?s)</summary>.*?</details>", "", page)

    trf = "\n".join(["142 5", *map(row, range(1, 61))])
    response = arbiter.post("/open", file=upload("other.trf", trf), confirmed="yes")
    page = arbiter.client.get(response.location).text
    assert page.count("Imported round 2") > 30 and unfolded(page).count("Imported round 2") == 1
    arbiter.base = re.match(r"/event/[^/]+/\d+/", response.location)[0]
    history = arbiter.get("history").text
    assert "### Import @ Round 1: 1-31" in unfolded(history)
    assert "59-60" in history and "59-60" not in unfolded(history)


def test_each_kind_of_requested_bye_is_named_once_with_its_total(arbiter):
    arbiter.begin(6)
    for player, bye in ((1, "H"), (2, "Z"), (3, "H")):
        arbiter.do(f"player/{player}/bye", round=1, bye=bye)
    page = arbiter.read("round/1")
    assert "Half-point bye (2) Player 01, Test · Player 03, Test" in page
    assert "Zero-point bye (1) Player 02, Test" in page


def test_a_knockout_waits_for_its_adjourned_game(arbiter):
    arbiter.begin(4, system="knockout")
    arbiter.finish(1, "ADJ")
    page = arbiter.read("round/2")
    assert "once the games listed above" in page and "Pair round 2" not in page


def test_a_step_is_told_in_the_arbiters_words(folder):
    arbiter = Arbiter(folder, language="it")
    arbiter.begin(6, sections="A, B")
    said = arbiter.do("settings", system="lim", federation="ITA")
    assert "Sistema di abbinamento = Lim" in said and "Federazione = ITA" in said
    arbiter.do("round/1/publish")
    late, bye = {"name": "Tardi, Ugo", "from": "seat"}, "Turno 1, bye (vale 1 punto) per Tardi, Ugo"
    assert bye in words(arbiter.post("add", late))
    assert bye in arbiter.do("add", late, confirmed="yes")
    said = arbiter.do("add", {"name": "Tardi, Eva", "from": "seat"}, confirmed="yes")
    assert re.search(r"Turno 1, scacchiera 4: nuova partita, Tardi, \w+ . Tardi", said)
    assert "Annulla: Sezione A · Iscrizione" in arbiter.read("../2/history")


def test_what_users_type_stays_text(arbiter):
    arbiter.do("/new", name=HOSTILE, system="dutch", rounds="3", sections=f"A, {HOSTILE}")
    for number in range(5):
        arbiter.do("add", name=f"{HOSTILE} {number}", club=HOSTILE, note=HOSTILE, category=HOSTILE)
    arbiter.do("apart", player=[1, 2])
    arbiter.finish(1)
    arbiter.do("round/2/draft")
    pages = arbiter.crawl(arbiter.base, ("/event", "/hall")) | {"/": arbiter.get("/")}
    texts = [page.text for page in pages.values() if page.mimetype == "text/html"]
    assert sum("&lt;script&gt;alert" in text for text in texts) > 40
    assert not any("<script>" in text or "<i>" in text for text in texts)


def test_no_page_needs_the_network(sample):
    for page in sample.crawl(sample.base, ("/event", "/hall", "/static")).values():
        if page.mimetype.startswith("text/"):
            assert not re.search(r"""(src=|href=|url\(|from )["']?(https?:)?//""", page.text)


def test_the_language_is_remembered_and_leads_back(sample):
    back = f"{sample.base}standings?after=1"
    assert sample.get("/language/it", back=back).location == back
    assert "Prossimo passo" in sample.read("standings")
    assert sample.get("/language/en", back="//elsewhere.test/").location == "/"
