"""The knockout's bracket: who meets whom in each of its rounds, and how far each match has got."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from abbina.errors import InputError
from abbina.messages import Message
from abbina.model import Tournament
from abbina.model.matches import Match, bracket_rounds, read_matches

Line = list[int | None]  # those left in one round, in bracket order; neighbours meet


class Tie(NamedTuple):
    """One box of the bracket. A player is None where there is nobody, or nobody yet."""

    round: int  # of the knockout, from 1
    position: int  # from 1 at the top; its winner goes to position (position + 1) // 2
    players: tuple[int | None, int | None]
    ready: bool = False  # both places are settled, so that a None is a bye
    match: Match | None = None  # the games so far
    winner: int | None = None
    decided: bool = False
    third_place: bool = False

    @property
    def entrants(self) -> list[int]:
        return [player for player in self.players if player is not None]


class NotAKnockout(InputError):
    """The games so far fit no bracket."""


def seed_line(size: int) -> list[int]:
    """Seeds in bracket order, for a power of two: the better two are, the later they meet."""
    line = [1]
    while len(line) < size:
        line = [seed for x in line for seed in (x, 2 * len(line) + 1 - x)]
    return line


def row_by_row(
    tournament: Tournament, seeds: Sequence[int], *, third_place: bool
) -> list[list[Tie]]:
    """Every round up to the final, which a match for third place follows in the same list."""
    count = max(bracket_rounds(len(seeds)), 1)
    recorded: dict[int, list[Match]] = defaultdict(list)
    latest: dict[int, int] = {}  # the last round in which each player has played
    for match in read_matches(tournament):
        recorded[match.round].append(match)
        latest |= dict.fromkeys(match.players, match.round)
    line: Line = [seeds[seed - 1] if seed <= len(seeds) else None for seed in seed_line(2**count)]
    settled = [True] * len(line)
    rounds: list[list[Tie]] = []
    for number in range(1, count + 1):
        played = recorded.pop(number, [])
        extra = [match for match in played if match.third_place and number == count > 1]
        matches = {p: match for match in played if match not in extra for p in match.players}
        _seat_as_played(tournament, line, [match for match in played if match not in extra])
        row = []
        for at in range(0, len(line), 2):
            tie = Tie(number, at // 2 + 1, (line[at], line[at + 1]), all(settled[at : at + 2]))
            found = matches.get(tie.entrants[0]) if tie.entrants else None
            row.append(_with_outcome(tie, found, latest))
        line, settled = [tie.winner for tie in row], [tie.decided for tie in row]
        if number == count > 1 and (third_place or extra):
            row.append(_third_place(rounds[-1], extra[0] if extra else None))
        rounds.append(row)
    for matches_too_many in recorded.values():
        raise _misfit(tournament, matches_too_many[0])
    return rounds


def _with_outcome(tie: Tie, match: Match | None, latest: dict[int, int]) -> Tie:
    if match:
        return tie._replace(match=match, winner=match.winner, decided=match.decided)
    through = [player for player in tie.entrants if latest.get(player, 0) > tie.round]
    if len(through) == 1 or (tie.ready and len(tie.entrants) < 2):  # a walkover or a bye
        return tie._replace(winner=next(iter(through or tie.entrants), None), decided=True)
    return tie


def _third_place(semi_finals: list[Tie], match: Match | None) -> Tie:
    first, second = (
        next((p for p in tie.entrants if p != tie.winner), None) if tie.winner is not None else None
        for tie in semi_finals
    )
    ready = all(tie.decided for tie in semi_finals)
    players = match.players if match else (first, second)
    return _with_outcome(
        Tie(semi_finals[0].round + 1, 2, players, ready, third_place=True), match, {}
    )


def _seat_as_played(tournament: Tournament, line: Line, matches: list[Match]) -> None:
    """Make neighbours of those who met, for a bracket drawn by hand or by another program."""
    seats = {player: seat for seat, player in enumerate(line) if player is not None}
    taken: set[int] = set()
    for match in matches:
        if not all(player in seats and player not in taken for player in match.players):
            raise _misfit(tournament, match)
        taken.update(match.players)
        stays, moves = sorted(match.players, key=lambda p: (seats[p] % 2, seats[p]))
        old, new = seats[moves], seats[stays] ^ 1
        line[old], line[new] = line[new], moves
        seats |= {player: seat for seat in (old, new) if (player := line[seat]) is not None}
    # Moving may have left one box empty and two players who had byes in another.
    boxes = range(0, len(line), 2)
    empty = [at for at in boxes if line[at] is None and line[at + 1] is None]
    idle = [at for at in boxes if None not in line[at : at + 2] and line[at] not in taken]
    if matches and matches[0].round == 1:
        for to, at in zip(empty, idle, strict=False):
            line[to], line[at + 1] = line[at + 1], None


def _misfit(tournament: Tournament, match: Match) -> NotAKnockout:
    players = [tournament.by_id[player] for player in match.players]
    return NotAKnockout(Message("systems.no_bracket", players=players, round=match.rounds[0]))
