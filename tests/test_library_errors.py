"""A programmer's slip raises Python's own error, and never gives an answer."""

import pytest

from abbina import crosstable, rank, read_trf, render
from tests.corpus import ROOT


@pytest.fixture(scope="module")
def event():
    return read_trf(ROOT / "samples" / "open.trf")[0]


def test_rounds_are_numbered_from_one(event):
    last = len(event.rounds)
    assert (event.round(1), event.round(last)) == (event.rounds[0], event.rounds[-1])
    for number in (0, -1, last + 1):
        with pytest.raises(IndexError):
            event.round(number)
    assert event.before(0) == event.before(-1) == event.before(1)


def test_an_unknown_format_names_the_known_ones(event):
    with pytest.raises(ValueError, match=r"table.*csv.*json.*not 'html'"):
        render(crosstable(rank(event)), "html", "en")
