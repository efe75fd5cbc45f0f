"""Where each game of a round stands within its match, and what the arbiter calls that place."""

from typing import NamedTuple

from abbina.model import Colour, Game, Tournament


class GamePlace(NamedTuple):
    match: int  # the number of its pair in the round
    within: int  # a team match's board, or the first or second game; 0 if the pair has one game
    sides: tuple[int, int]  # the competitors who have White and Black in the game
    turned: bool = False  # Black is named first, since a match keeps each team on its own side

    @property
    def label(self) -> int | str:
        """The board as it is posted and typed: 7, or 3.2 for board 2 of match 3."""
        return f"{self.match}.{self.within}" if self.within else self.match

    def facing(self, game: Game) -> Game:
        """The game with its sides in the order in which they are posted."""
        return game.turned() if self.turned else game


def game_places(tournament: Tournament, number: int) -> list[GamePlace]:
    """The place of each of the round's games, in their order."""
    games = tournament.round(number).games
    if tournament.format.teams:
        found = {}
        for match, score in enumerate(tournament.contest.scores[number - 1], 1):
            for within, board in enumerate(score.boards, 1):
                turned, (first, second) = board.colour is Colour.BLACK, score.match.teams
                sides = (second, first) if turned else (first, second)
                found[board.game] = GamePlace(match, within, sides, turned)
        return [found[index] for index in range(len(games))]
    if tournament.format.games == 1:
        return [GamePlace(board, 0, game.players) for board, game in enumerate(games, 1)]
    matches: dict[frozenset[int], int] = {}
    places = []
    for game in games:
        second_game = (pair := frozenset(game.players)) in matches
        match = matches.setdefault(pair, len(matches) + 1)
        places.append(GamePlace(match, 1 + second_game, game.players))
    return places
