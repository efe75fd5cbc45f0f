"""Small events that end in a given order."""

import csv
import io
from dataclasses import replace

from abbina.formats.trf import write_trf
from abbina.model import Details, Game, Player, Result, Round, Tournament


def player(name, **details):
    return Player(0, 0, name, **details)


def known(name, **details):
    """Somebody whom an id identifies."""
    return player(name, fide_id=str(int.from_bytes(name.encode()) % 99_999_989), **details)


def stage(path, order, *, day="", draws=()):
    """One round, whose file ranks the players in that order. The boards in `draws` are drawn.

    The pairing numbers run the other way, so the ranks show that ties were broken.
    """
    field = [known(one) if isinstance(one, str) else one for one in order]
    field += [known(f"Last, {path.stem}")] * (len(field) % 2)
    ids, half = range(len(field), 0, -1), len(field) // 2
    players = [replace(one, id=id, number=id) for one, id in zip(field, ids, strict=True)]
    won, drawn = (Result.WIN, Result.LOSS), (Result.DRAW, Result.DRAW)
    games = [Game(ids[n], ids[-1 - n], *(drawn if n + 1 in draws else won)) for n in range(half)]
    event = Tournament(
        tuple(players[::-1]),
        (Round(tuple(games)),),
        planned_rounds=1,
        details=Details(name=path.stem, start_date=day, national_federation="ITA"),
    )
    write_trf(event, path, ranks={id: rank for rank, id in enumerate(ids, 1)})
    return path


def placed(tag, size, **places):
    """An order with these people in these places, and others who play nowhere else."""
    by_place = {place: name for name, place in places.items() if place}
    return [by_place.get(n, f"Other {tag} {n}") for n in range(1, size + 1)]


def rows(text):
    return list(csv.DictReader(io.StringIO(text)))
