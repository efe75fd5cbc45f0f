"""Chess960: the start position of each round, by its usual number from 0 to 959."""

from itertools import combinations

from abbina.model.tournament import Tournament

POSITIONS = 960
CLASSICAL = 518


def positions(tournament: Tournament) -> list[int]:
    """Those that have been drawn or typed, from round 1 on."""
    return [int(number) for number in tournament.option("positions").split(",") if number]


def position(tournament: Tournament, round_number: int) -> int | None:
    """None in an event of ordinary chess, and until the round's position is drawn."""
    if not tournament.switched_on("chess960"):
        return None
    return next(iter(positions(tournament)[round_number - 1 :]), None)


def first_rank(number: int) -> str:
    """White's pieces from a1 to h1."""
    number, light = divmod(number, 4)
    number, dark = divmod(number, 4)
    knights, queen = divmod(number, 6)
    pieces = list("RKR")
    for square in list(combinations(range(5), 2))[knights]:
        pieces.insert(square, "N")
    pieces.insert(queen, "Q")
    for square in sorted((2 * light + 1, 2 * dark)):
        pieces.insert(square, "B")
    return "".join(pieces)


def fen(number: int) -> str:
    white = first_rank(number)
    return f"{white.lower()}/pppppppp/8/8/8/8/PPPPPPPP/{white} w KQkq - 0 1"
