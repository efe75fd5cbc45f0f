"""The players: their ratings, each one's card, and the list of all with their results."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple, TypeVar

from abbina.messages import Message
from abbina.model import Colour, Entry, Player, Result, Team, Tournament, plain_letters
from abbina.reports.cells import Filled, filled_table
from abbina.reports.match_sheets import matches_of
from abbina.reports.pairings import BLACK, WHITE, bye_name, requested_byes, result_text, sheet
from abbina.reports.table import Column, Table

Named = TypeVar("Named", bound=Player | Team)

_ON_THE_CARD = {Result.DRAW: "½", Result.PENDING: "", Result.ABSENT: ""}


class CardLine(NamedTuple):
    """One round of one player: a game, or else what they had in its place."""

    round: int
    points: Fraction | None  # None while the game goes on
    board: int | None = None
    table: int | str | None = None  # in a team event with the board, as in 3.2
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


def whereabouts(tournament: Tournament) -> dict[int, tuple[int | str | None, Message]]:
    """Everyone's table and colour in the latest round, or no table and the reason, by their id."""
    if not tournament.rounds:
        return {}
    number = len(tournament.rounds)
    if tournament.format.teams:
        seated = _lines_in_matches(tournament, number)
        lines = (
            seated.get(id, [_without_match(tournament, id, number)])[0] for id in tournament.by_id
        )
        return {
            id: (line.table, line.colour or Message("saved.words", words=line.result))
            for id, line in zip(tournament.by_id, lines, strict=True)
        }
    seats = sheet(tournament, number).seats()
    return {
        player.id: (seats[player.id][0].table, seats[player.id][1])
        if player.id in seats
        else (None, _without_game(tournament, player, number))
        for player in tournament.players
    }


def _without_game(tournament: Tournament, player: Player, number: int) -> Message:
    result = tournament.pairings[number - 1].entry(player.id).result
    if player.withdrawn and result is Result.ABSENT:
        later = tournament.card(player.id)[number:]
        if all(entry.result is Result.ABSENT for entry in later):
            return Message("standings.withdrawn")
    return bye_name(result)


def card(tournament: Tournament, player: int) -> list[CardLine]:
    return card_reader(tournament)(player)


def card_reader(tournament: Tournament) -> Callable[[int], list[CardLine]]:
    """Gives any player's card. The rounds are gone through once, however many cards are read."""
    if tournament.format.by_matches:
        rounds = [_lines_in_matches(tournament, n) for n in range(1, tournament.next_round)]
        return lambda player: [
            line
            for number, lines in enumerate(rounds, 1)
            for line in lines.get(player) or [_without_match(tournament, player, number)]
        ]
    boards = [
        {player: board for board, game in enumerate(round_.games, 1) for player in game.players}
        for round_ in tournament.rounds
    ]
    return lambda player: [
        _line(tournament, player, number, seated.get(player))
        for number, seated in enumerate(boards, 1)
    ]


def _line(tournament: Tournament, player: int, number: int, board: int | None) -> CardLine:
    points = tournament.points(player, number)
    if board is None:
        reason = _without_game(tournament, tournament.by_id[player], number)
        return CardLine(number, points, result=reason)
    game = tournament.round(number).games[board - 1]
    colour, opponent = (WHITE, game.black) if player == game.white else (BLACK, game.white)
    seat = board, game.table or board, colour, tournament.by_id[opponent]
    return CardLine(number, points if game.finished else None, *seat, result_text(game))


def _lines_in_matches(tournament: Tournament, number: int) -> dict[int, list[CardLine]]:
    """The games that each player has in a round of matches."""
    found, teams = defaultdict(list), tournament.format.teams
    for match in matches_of(tournament, number):
        for board, line in enumerate(match.lines, 1):
            for side, player in enumerate(line.players):
                if not player:
                    continue
                colour = Colour.WHITE if line.colours[side] is WHITE else Colour.BLACK
                points = tournament.scoring.points(line.game.results[side], colour)
                table = f"{match.pair.table}.{board}" if teams else match.pair.table
                seat = line.number, table, line.colours[side], line.players[1 - side]
                result = result_text(line.game if line.first_is_white else line.game.turned())
                said = result if line.number else Message("matches.unopposed")
                paid = points if line.game.finished else None
                found[player.id].append(CardLine(number, paid, *seat, said))
    return found


def _without_match(tournament: Tournament, player: int, number: int) -> CardLine:
    if tournament.format.teams:
        return CardLine(number, None, result=Message("matches.not_fielded"))
    reason = _without_game(tournament, tournament.by_id[player], number)
    return CardLine(number, tournament.points(player, number), result=reason)


def players_and_results(tournament: Tournament) -> Table:
    """One row for each player, or each team, in the order of the pairing numbers."""
    players, points = list(tournament.competitors.values()), tournament.ledger.scores()
    people = () if tournament.format.teams else tournament.players

    def cell(entry: Entry) -> str:
        result = _ON_THE_CARD.get(entry.result, entry.result.value)
        if entry.opponent is None:
            return result
        return f"{tournament.competitors[entry.opponent].number}{str(entry.colour).lower()}{result}"

    filled: list[Filled] = [
        (_column("number", numeric=True), [player.number for player in players]),
        (_column("name"), [player.name for player in players]),
        *([] if tournament.format.teams else [(_column("title"), [p.title for p in people])]),
        (_column("rating", numeric=True), [player.rating for player in players]),
        *(seeding_columns(people, for_people=True) if seeded_otherwise(people) else ()),
        (_column("federation"), [player.federation for player in players]),
        (_column("points", numeric=True), [points[player.id] for player in players]),
    ]
    for number, round_ in enumerate(tournament.pairings, 1):
        cells = [cell(round_.entry(player.id)) for player in players]
        filled.append((Column(f"round_{number}", str(number), numeric=True), cells))
    notes = [Message("rounds.legend")] if tournament.rounds else []
    for number, out in sorted(tournament.booked.items()):
        notes += requested_byes(tournament, number, out)
    title = tournament.details.name or Message("rounds.players")
    return filled_table(title, filled, notes, players)


def _column(key: str, *, numeric: bool = False) -> Column:
    return Column(key, Message(f"rounds.column.{key}"), numeric)
