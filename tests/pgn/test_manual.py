"""The manual's table comes from the rules. `python -m tests.pgn.test_manual` rewrites it."""

import re

from abbina.pgn.rules import RULES
from tests.corpus import ROOT

MANUAL = ROOT / "docs" / "pgn-reference.md"
TABLE = re.compile(r"^\| Rule \|.*", re.MULTILINE | re.DOTALL)


def table():
    rows = ["| Rule | What it asks | Needs | Repair |", "|---|---|---|---|"]
    for rule in sorted(RULES, key=lambda rule: rule.id):
        statement = str(rule.statement).replace("*", r"\*").replace("$", r"\$")
        name = f"`{rule.id}`" + ("" if rule.fsi else " †")
        cells = name, statement[0].upper() + statement[1:], rule.needs, rule.repairs
        rows.append(f"| {' | '.join(cells)} |")
    return "\n".join(rows) + "\n"


def test_the_table_of_rules_is_current():
    assert TABLE.search(MANUAL.read_text(encoding="utf-8"))[0] == table()


if __name__ == "__main__":
    text = TABLE.sub(lambda _: table(), MANUAL.read_text(encoding="utf-8"))
    MANUAL.write_text(text, encoding="utf-8", newline="\n")
