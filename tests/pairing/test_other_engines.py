"""Small events with generated players and results, whose rounds another engine paired.

`dutch-2017_*` are by bbpPairings 5.0.1, except the fifth, which its checker confirmed. They were
chosen for the float rules: each of C.12 to C.19 decides a round, as do paid and unpaid byes.

The others are by py4swiss 0.3.1, apart from Burstein's seeding rounds. It departs from the text in
places (see docs/systems), so these are events in which it doesn't.
"""

from pathlib import Path

import pytest

from abbina import read_trf
from abbina.pairing.checking import check_round

DATA = Path(__file__).parent / "data"
EVENTS = {"dutch-2017": 5, "dubov": 1, "burstein": 3}


@pytest.mark.parametrize(
    ("system", "number"), [(s, n + 1) for s, count in EVENTS.items() for n in range(count)]
)
def test_every_round_is_paired_as_the_other_engine_paired_it(system, number):
    event = read_trf(DATA / f"{system}_{number}.trf").tournament
    assert len(event.rounds) == event.planned_rounds
    rounds = enumerate(event.rounds, 1)
    assert [n for n, recorded in rounds if check_round(event.before(n), recorded, system)] == []
