"""Sets of vertices held as integers."""

from random import Random

from abbina.matching.bits import mask_of, members


def test_a_set_gives_its_members_back_however_crowded_it_is():
    lots = Random(1)
    for _ in range(500):
        first, width = lots.randrange(3000), lots.randrange(1, 900)
        vertices = sorted(lots.sample(range(first, first + width), lots.randint(0, min(width, 90))))
        assert members(mask_of(vertices)) == vertices
