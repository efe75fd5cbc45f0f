"""Every round of the reference events for teams and for the Double-Swiss."""

import pytest

from abbina import read_trf
from abbina.pairing.checking import check_round
from tests.corpus import CORPUS, needs_corpus


@needs_corpus
@pytest.mark.parametrize(("folder", "files"), [("teams", 161), ("double-swiss", 80)])
def test_every_round_is_reproduced(folder, files):
    paths = sorted((CORPUS / folder).rglob("*.trf"))
    assert len(paths) == files
    for path in paths:
        event, warnings = read_trf(path)
        assert not warnings, path.name
        assert len(event.rounds) == event.planned_rounds
        for number, round_ in enumerate(event.rounds, 1):
            assert not check_round(event.before(number), round_), (path.name, number)
