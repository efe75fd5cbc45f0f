"""The page on FIDE's check-list answers every question, names real tests, and adds up."""

import re

from tests.corpus import ROOT

PAGE = (ROOT / "docs" / "fide-checklist.md").read_text("utf-8")
ROWS = [
    [cell.strip(" *") for cell in line.split("|")[1:-1]]
    for line in re.findall(r"^\| \d.*", PAGE, re.MULTILINE)
]


def numbers(text):
    ranges = re.findall(r"(\d+)(?:-(\d+))?", text)
    return [n for first, last in ranges for n in range(int(first), int(last or first) + 1)]


def cost(*answers):
    """The hard fails and the percentage of the rows with these answers."""
    costs = [cost for _, _, answer, cost, _ in ROWS if answer in answers]
    return costs.count("H"), sum(int(cost) for cost in costs if cost != "H")


def test_every_question_is_answered_once():
    assert sorted(n for row in ROWS for n in numbers(row[0])) == list(range(1, 226))
    for questions, _, answer, cost, _ in ROWS:
        assert answer in (("yes?", "partly", "no") if cost else ("yes", "skipped")), questions


def test_every_yes_names_tests_that_exist():
    source = "".join(path.read_text("utf-8") for path in (ROOT / "tests").rglob("test_*.py"))
    existing = set(re.findall(r"^def test_(\w+)", source, re.MULTILINE))
    for questions, _, answer, _, tests in ROWS:
        named = set(re.findall(r"`(\w+)`", tests))
        assert named <= existing and (named or answer in ("no", "skipped")), questions


def test_the_totals_add_up_and_every_doubt_is_explained():
    assert "Hard fails: {}. Penalties: {}%.".format(*cost("no", "partly")) in PAGE
    assert "put {1}% more at risk, and {0} hard fails".format(*cost("yes?")) in PAGE
    explained = numbers(" ".join(re.findall(r"\*\*([\d, -]+)\.?\*\*", PAGE.partition("\n|")[0])))
    assert sorted(explained) == sorted(n for row in ROWS if row[3] for n in numbers(row[0]))
