"""The engine against a plain enumeration of the articles."""

import pytest

from abbina.errors import NoLegalPairing
from abbina.pairing import pair
from abbina.pairing.checking import boards
from tests.pairing.events import messy_event, positions
from tests.pairing.naive import burstein, dubov, dutch

NAIVE = {"dutch": dutch.pair, "dubov": dubov.pair, "burstein": burstein.pair}


@pytest.mark.parametrize("system", NAIVE)
@pytest.mark.parametrize("batch", range(2))
def test_the_engine_gives_the_round_that_enumeration_gives(system, batch):
    for seed in range(batch * 40, batch * 40 + 40):
        for event in positions(messy_event(seed, system)):
            try:
                ours = set(boards(pair(event).round))
            except NoLegalPairing:
                ours = None
            assert ours == NAIVE[system](event), (seed, event.next_round)
