"""The ranks in a report file, beside those that its own tie-breaks give."""

from collections.abc import Mapping
from itertools import pairwise, takewhile
from typing import NamedTuple

from abbina import limits
from abbina.errors import InputError
from abbina.formats.files import FilePath, read_bytes
from abbina.formats.text import decode
from abbina.formats.trf.counted import as_counted
from abbina.formats.trf.players import read_rows
from abbina.formats.trf.records import Records
from abbina.messages import Message
from abbina.model import Tournament
from abbina.standings import Standing, Standings, parse_tiebreak, rank
from abbina.standings.codes import LOTS, OTHER, PLAY_OFF


class RankCheck(NamedTuple):
    after: int  # the round
    faults: list[Message]
    summary: Message


def recorded_ranks(path: FilePath, *, of_teams: bool = False) -> dict[int, int]:
    """The ranks that the file states, by pairing number: the teams', if `of_teams`."""
    records = Records(decode(read_bytes(path, limits.TRF_BYTES)), path)
    if of_teams:
        stated = ((line.columns(5, 8), line.columns(68, 72)) for line in records.take("310"))
        return {int(n): int(at) for n, at in stated if n.isdecimal() and at.isdecimal() and int(at)}
    rows = read_rows(records)
    return {number: row.rank for number, row in rows.items() if row.rank}


def ranks_by_own_list(tournament: Tournament) -> Mapping[int, int] | None:
    """The ranks by the tie-breaks that the event names; None if they can't be worked out."""
    try:
        return rank(as_counted(tournament)).ranks
    except InputError:
        return None


def check_ranks(tournament: Tournament, recorded: Mapping[int, int]) -> RankCheck:
    """Where the recorded order breaks the tie-breaks. Level players may stand either way."""
    if not recorded:
        return RankCheck(0, [], Message("ranks.none"))
    known = list(takewhile(lambda code: _can_tell(tournament, code), tournament.tiebreaks))
    standings = rank(tournament, known or ["PTS"])
    faults = _faults(standings, recorded) if standings.after else []
    # While a round is being played, many programs keep the ranks of the one before.
    if faults and not tournament.round(standings.after).finished:
        earlier = rank(tournament, known or ["PTS"], standings.after - 1)
        faults = faults if _faults(earlier, recorded) else []
    order = ", ".join(item.code for item in standings.order)
    summary = Message("ranks.broken" if faults else "ranks.agree", order=order)
    if unknown := tournament.tiebreaks[len(known) :]:
        summary = Message("ranks.in_part", summary=summary, code=unknown[0][:40])
    return RankCheck(standings.after, faults, summary)


def _can_tell(tournament: Tournament, code: str) -> bool:
    """Whether the file holds all that a tie-break needs."""
    try:
        name = parse_tiebreak(code).name
    except InputError:
        return False
    needed = {PLAY_OFF: "play-off", LOTS: "lots", OTHER: "tiebreak-values"}.get(name)
    return needed is None or bool(tournament.options.get(needed))


def _faults(standings: Standings, recorded: Mapping[int, int]) -> list[Message]:
    """Any wrong order shows between two players who are next to each other in the file."""

    def stated(row: Standing) -> int:
        return recorded[row.player.number]

    rows = sorted((row for row in standings.rows if row.player.number in recorded), key=stated)
    faults = []
    for above, below in pairwise(rows):
        if above.rank > below.rank or (above.rank < below.rank and stated(above) == stated(below)):
            better, worse = sorted((above, below), key=lambda row: row.rank)
            items = zip(standings.order, better.values, worse.values, strict=True)
            item, more, less = next(one for one in items if one[1] != one[2])
            faults.append(
                Message(
                    "ranks.fault",
                    better=better.player,
                    better_rank=stated(better),
                    worse=worse.player,
                    worse_rank=stated(worse),
                    tiebreak=item.title,
                    values=["–" if value is None else value for value in (more, less)],
                )
            )
    return faults
