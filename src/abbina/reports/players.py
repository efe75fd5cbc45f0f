"""The players: their ratings, each one's card, and the list of all with their results."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple, TypeVar

from abbina.messages import Message
from abbina.model import Entry, Player, Result, Team, Tournament, plain_letters
from abbina.reports.cells import Filled, filled_table
from abbina.reports.pairings import BLACK, WHITE, bye_name, requested_byes, result_text, sheet
from abbina.reports.table import Column, Table

Named = TypeVar("Named", bound=Player | Team)

_ON_THE_CARD = {Result.DRAW: "½", Result.PENDING: "", Result.ABSENT: ""}


class CardLine(NamedTuple):
    """One round of one player: a game, or else what they had in its place."""

    round: int
    points: Fraction | None  # None while the game goes on
    board: int | None = None
    table: int | None = None
    colour: Message | None = None
    opponent: Player | None = None
    result: Message | str = ""


def alphabetical(players: Iterable[Named]) -> list[Named]:
    return sorted(players, key=lambda player: plain_letters(player.name))


def rating_source(player: Player) -> Message | None:
    """Where the rating that seeds a player comes from; None if nothing seeds them."""
    if not player.strength:
        return None
    sources = {player.national_rating: "national", player.rating: "fide"}
    return Message(f"paper.source.{sources.get(player.strength, 'estimate')}")


def seeded_otherwise(players: Iterable[Player]) -> bool:
    """Whether anybody is seeded by something other than their FIDE rating."""
    return any(player.strength != player.rating for player in players)


def seeding_columns(players: Sequence[Player], **layout: bool) -> Iterator[Filled]:
    """The rating that seeds, and its source."""
    rating = Column("seeding_rating", Message("paper.column.seeding"), numeric=True, **layout)
    yield rating, [player.strength for player in players]
    source = Column("rating_source", Message("paper.column.source"), **layout)
    yield source, [rating_source(player) for player in players]


def whereabouts(tournament: Tournament) -> dict[int, tuple[int | None, Message]]:
    """Everyone's table and colour in the latest round, or no table and the reason, by their id."""
    if not tournament.rounds:
        return {}
    number = len(tournament.rounds)
    seats = sheet(tournament, number).seats()
    return {
        player.id: (seats[player.id][0].table, seats[player.id][1])
        if player.id in seats
        else (None, _without_game(tournament, player, number))
        for player in tournament.players
    }


def _without_game(tournament: Tournament, player: Player, number: int) -> Message:
    result = tournament.round(number).entry(player.id).result
    if player.withdrawn and result is Result.ABSENT:
        later = tournament.card(player.id)[number:]
        if all(entry.result is Result.ABSENT for entry in later):
            return Message("standings.withdrawn")
    return bye_name(result)


def card(tournament: Tournament, player: int) -> list[CardLine]:
    lines = []
    for number, round_ in enumerate(tournament.rounds, 1):
        opponent = round_.entry(player).opponent
        points = tournament.points(player, number)
        if opponent is None:
            reason = _without_game(tournament, tournament.by_id[player], number)
            lines.append(CardLine(number, points, result=reason))
            continue
        board, game = next((n, g) for n, g in enumerate(round_.games, 1) if player in g.players)
        colour = WHITE if player == game.white else BLACK
        seat = board, game.table or board, colour, tournament.by_id[opponent]
        lines.append(CardLine(number, points if game.finished else None, *seat, result_text(game)))
    return lines


def players_and_results(tournament: Tournament) -> Table:
    """One row for each player, in the order of the pairing numbers."""
    players, points = tournament.players, tournament.ledger.scores()

    def cell(entry: Entry) -> str:
        result = _ON_THE_CARD.get(entry.result, entry.result.value)
        if entry.opponent is None:
            return result
        return f"{tournament.by_id[entry.opponent].number}{str(entry.colour).lower()}{result}"

    filled: list[Filled] = [
        (_column("number", numeric=True), [player.number for player in players]),
        (_column("name"), [player.name for player in players]),
        (_column("title"), [player.title for player in players]),
        (_column("rating", numeric=True), [player.rating for player in players]),
        *(seeding_columns(players, for_people=True) if seeded_otherwise(players) else ()),
        (_column("federation"), [player.federation for player in players]),
        (_column("points", numeric=True), [points[player.id] for player in players]),
    ]
    for number, round_ in enumerate(tournament.rounds, 1):
        cells = [cell(round_.entry(player.id)) for player in players]
        filled.append((Column(f"round_{number}", str(number), numeric=True), cells))
    notes = [Message("rounds.legend")] if tournament.rounds else []
    for number, out in sorted(tournament.booked.items()):
        notes += requested_byes(tournament, number, out)
    title = tournament.details.name or Message("rounds.players")
    return filled_table(title, filled, notes, players)


def _column(key: str, *, numeric: bool = False) -> Column:
    return Column(key, Message(f"rounds.column.{key}"), numeric)
