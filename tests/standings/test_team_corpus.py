"""Every value of the reference events for the team tie-breaks."""

import csv
from fractions import Fraction

from abbina import rank, read_trf
from tests.corpus import CORPUS, needs_corpus


@needs_corpus
def test_every_value_and_rank_is_reproduced():
    paths = sorted((CORPUS / "team-tiebreaks").rglob("*.trf"))
    assert len(paths) == 23
    for path in paths:
        event = read_trf(path)[0]
        with path.with_suffix(".csv").open(encoding="utf-8") as table:
            expected = {int(row.pop("id")): row for row in csv.DictReader(table)}
        orders = [column for column in expected[1] if column.startswith("rank ")]
        codes = [column for column in expected[1] if column not in orders]
        for row in rank(event, ["PTS", *codes]).rows:
            cells = expected[row.player.number]
            wanted = {code: Fraction(cells[code]) if cells[code] else None for code in codes}
            assert dict(zip(codes, row.values[1:], strict=True)) == wanted, (path.name, row.player)
        for order in orders:
            wanted = {team: int(cells[order]) for team, cells in expected.items()}
            assert rank(event, order.removeprefix("rank ")).ranks == wanted, (path.name, order)
