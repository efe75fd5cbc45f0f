"""Who has which Berger number: the pairing numbers say, or else the first rounds show."""

from collections.abc import Iterator

from abbina.model import Round, Tournament

Seats = list[int | None]  # player ids by Berger number; an odd field's last seat is empty
Board = tuple[int | None, int | None]


def seating(tournament: Tournament) -> Seats | None:
    """None if the games of the first cycle fit no Berger table."""
    first_cycle = tournament.pairings[: tournament.cycle_length]
    for seats in _seatings(tournament):
        if all(_in_table(round_, seats) for round_ in first_cycle):
            return seats
    return None


def by_number(tournament: Tournament) -> Seats:
    seats: Seats = list(tournament.competitors)
    if tournament.format.teams and tournament.switched_on("clubmates-first"):
        from abbina.pairing.round_robin.clubmates import with_clubmates_first

        seats = list(with_clubmates_first(tournament.teams))
    return seats + [None] * (len(seats) % 2)


def _in_table(round_: Round, seats: Seats) -> bool:
    """Within a round of the table, the two seats of every board add up alike round the ring."""
    ring = len(seats) - 1
    index = {player: seat for seat, player in enumerate(seats)}
    boards = (sorted((index[game.white], index[game.black])) for game in round_.games)
    return len({(low + (low if high == ring else high)) % ring for low, high in boards}) < 2


def _seatings(tournament: Tournament) -> Iterator[Seats]:
    """The pairing numbers; then, for a file numbered otherwise, the draws that it may have had."""
    everyone = by_number(tournament)
    yield everyone
    # Round 1 seats each player opposite his opponent; round 2 then gives his neighbour.
    first, second = (opponents(round_, everyone) for round_ in [*tournament.pairings, Round()][:2])
    whites = [white for white, _ in _boards(tournament.pairings[0], everyone)]
    if len(first) < len(everyone):
        return
    if len(tournament.pairings) == 1:
        top = sorted(whites, key=lambda white: first[white] is not None)  # seat 1 rests first
        yield top + [first[player] for player in reversed(top)]
    elif len(second) == len(everyone):
        for last in [None] if None in first else [first[white] for white in whites]:
            top = [first[last], second[first[last]]]
            while 2 * len(top) < len(everyone):
                top.append(second[first[top[-1]]])
            seats = top + [first[player] for player in reversed(top)]
            if len(set(seats)) == len(seats):
                yield seats


def _boards(round_: Round, everyone: Seats) -> list[Board]:
    """If just two seats had no game, they would have faced each other."""
    boards: list[Board] = [(game.white, game.black) for game in round_.games]
    busy = set().union(*boards)
    idle = [player for player in everyone if player not in busy]
    return [*boards, (idle[0], idle[1])] if len(idle) == 2 else boards


def opponents(round_: Round, everyone: Seats) -> dict[int | None, int | None]:
    boards = _boards(round_, everyone)
    return dict(boards) | {black: white for white, black in boards}
