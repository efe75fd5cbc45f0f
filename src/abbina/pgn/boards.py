"""A tournament's boards as PGN tags, and the board that a game of a file belongs to."""

from collections import defaultdict
from functools import cache
from itertools import takewhile
from typing import NamedTuple

from abbina.model import Colour, Player, Result, Team, Tournament, chess960
from abbina.model.dates import is_day
from abbina.model.names import alike, spellings, words
from abbina.model.rounds import FORFEITS
from abbina.pgn.context import Kind
from abbina.pgn.countries import country_of_team, letters, valid_code
from abbina.pgn.game import BYE, PLAYERS, SEVEN_TAGS, PgnGame, unknown
from abbina.pgn.people import abbreviates
from abbina.pgn.places import site_parts
from abbina.pgn.values import DOUBLE_FORFEIT, pgn_result, round_number

_NOBODY = ("bye", "nn", "riposo")


class TaggedBoard(NamedTuple):
    """A game of the tournament. Without `black`, it's a bye."""

    round: int
    number: int
    white: Player
    black: Player | None
    result: str  # `*` also where PGN can't say it, as for ½-0
    forfeit: bool
    teams: tuple[Team, ...] = ()  # White's and Black's
    seat: int = 0  # the board within a team match

    @property
    def key(self) -> tuple[int, int]:
        return self.round, self.number

    @property
    def names(self) -> tuple[str, str]:
        return str(self.white), str(self.black or BYE)

    @property
    def archived(self) -> bool:
        """Whether the file should have it. Rest rounds and requested byes may be there or not."""
        return self.result != DOUBLE_FORFEIT and (self.forfeit or self.black is not None)


class Placement(NamedTuple):
    board: TaggedBoard
    players: dict[str, Player | None]  # by the file's own colours
    swapped: bool
    sure: bool  # false where a name was only similar


def rating(player: Player) -> int | None:
    return player.rating or player.national_rating


def is_nobody(name: str) -> bool:
    return unknown(name) or letters(name) in _NOBODY


def kind_of(tournament: Tournament) -> Kind:
    """Unless the event says which, its teams are nations if all are named after one."""
    if not tournament.format.teams:
        return Kind.INDIVIDUAL
    stated = tournament.option("team-kind")
    named = all(country_of_team(team.name) for team in tournament.teams)
    nations = stated == "nations" if stated else named
    return Kind.NATIONAL_TEAMS if nations else Kind.CLUB_TEAMS


class Boards:
    def __init__(self, tournament: Tournament) -> None:
        self.tournament, self.kind = tournament, kind_of(tournament)
        self.by_round = {number: self._round(number) for number in range(1, tournament.next_round)}
        self._by_player: dict[int, list[TaggedBoard]] = defaultdict(list)
        for board in (board for boards in self.by_round.values() for board in boards):
            for player in filter(None, (board.white, board.black)):
                self._by_player[player.id].append(board)
        self._by_fide_id = {player.fide_id: player for player in tournament.players}
        self._by_word: dict[str, list[Player]] = defaultdict(list)
        for player in tournament.players:
            for key in {*spellings(str(player)), *words(player.name)[:1]}:
                self._by_word[key].append(player)
        self._called = cache(self._players_called)

    def day(self, number: int) -> str:
        """The scheduled date of a round, or nothing."""
        details = self.tournament.details
        dates = [_pgn_date(date) for date in details.round_dates[number - 1 : number]]
        one_day = details.start_date == details.end_date
        return "".join(dates) or (_pgn_date(details.start_date) if number == 1 or one_day else "")

    def date(self, number: int) -> str:
        """A round's Date tag. Without a schedule, it has what the first and last days share."""
        details = self.tournament.details
        ends = (_pgn_date(date).split(".") for date in (details.start_date, details.end_date))
        known = [a for a, _ in takewhile(lambda p: p[0] and p[0] == p[1], zip(*ends, strict=False))]
        return self.day(number) or ".".join([*known, *SEVEN_TAGS["Date"].split(".")[len(known) :]])

    def years(self) -> set[int]:
        """The calendar years in which the tournament is played, as far as its dates tell."""
        details = self.tournament.details
        dates = details.start_date, details.end_date, *details.round_dates
        return {int(date[:4]) for date in dates if is_day(date)}

    def event_tags(self) -> dict[str, str]:
        details = self.tournament.details
        named = not details.city or site_parts(details.city).country
        site = details.city if named else f"{details.city} {details.federation}".strip()
        tags = {"Event": details.name, "Site": site, "EventDate": self.day(1)}
        return {tag: value for tag, value in tags.items() if value}

    def tags(self, board: TaggedBoard) -> dict[str, str]:
        """A board's tags, not yet in the archive's style."""
        tags = SEVEN_TAGS | dict(zip(PLAYERS, board.names, strict=True))
        tags |= {"Round": str(board.round), "Result": board.result}
        tags["Date"] = self.date(board.round)
        pair = zip(PLAYERS, (board.white, board.black), strict=True)
        sides = [(side, player) for side, player in pair if player]
        tags |= {f"{side}Elo": str(rating(player)) for side, player in sides if rating(player)}
        tags |= self.event_tags() | ({"Board": str(board.number)} if board.black else {})
        tags |= self._team_tags(board) if board.teams else {}
        if (start := chess960.position(self.tournament, board.round)) is not None:
            tags |= {"Variant": "Chess960", "SetUp": "1", "FEN": chess960.fen(start)}
        return tags | {f"{side}FideId": player.fide_id for side, player in sides if player.fide_id}

    def _team_tags(self, board: TaggedBoard) -> dict[str, str]:
        """Only national teams have the board in Round, and their countries in Annotator."""
        tags = {f"{side}Team": team.name for side, team in zip(PLAYERS, board.teams, strict=True)}
        tags["Board"] = str(board.seat)
        if self.kind is Kind.NATIONAL_TEAMS:
            tags["Round"] = f"{board.round}.{board.seat}"
            codes = [country_of_team(t.name) or valid_code(t.federation) for t in board.teams]
            if all(codes):
                tags["Annotator"] = "-".join(filter(None, codes))
        return tags

    def match(self, game: PgnGame) -> Placement | None:
        """The one board that fits best, if there is one."""
        called = [self._called(game[side], game[f"{side}FideId"].strip()) for side in PLAYERS]
        number = round_number(game["Round"])
        boards = {b.key: b for ids in called for id_ in ids for b in self._by_player[id_]}
        fitting: dict[tuple[bool, ...], list[Placement]] = defaultdict(list)
        for board in boards.values():
            pairs = (board.white, board.black), (board.black, board.white)
            for swapped, pair in enumerate(pairs):
                players = dict(zip(PLAYERS, pair, strict=True))
                exact = [
                    player.id in ids if player else is_nobody(game[side])
                    for (side, player), ids in zip(players.items(), called, strict=True)
                ]
                if all(exact) or (any(exact) and _nearly(game, board, players, exact)):
                    match = Placement(board, players, bool(swapped and board.black), all(exact))
                    fitting[match.sure, board.round == number, not match.swapped].append(match)
        best = fitting[max(fitting)] if fitting else []
        return best[0] if len({match.board.key for match in best}) == 1 else None

    def _players_called(self, name: str, fide_id: str) -> frozenset[int]:
        player = self._by_fide_id.get(fide_id) if fide_id else None
        if player and may_be(name, player.name):
            return frozenset({player.id})
        named = [
            p for p in self._by_word.get(letters(name), ()) if letters(name) in spellings(str(p))
        ]
        near = (p for word in words(name)[:1] for p in self._by_word.get(word, ()))
        return frozenset(p.id for p in named or (p for p in near if abbreviates(name, p.name)))

    def _round(self, number: int) -> list[TaggedBoard]:
        round_, players = self.tournament.round(number), self.tournament.by_id
        boards = []
        for index, game in enumerate(round_.games, 1):
            forfeit, result = game.white_result in FORFEITS, pgn_result(game.results)
            if result is None or (result == DOUBLE_FORFEIT and not forfeit):
                result = "*"
            white, black = players[game.white], players[game.black]
            boards.append(TaggedBoard(number, index, white, black, result, forfeit))
        for player, kind in round_.byes.items():
            won = kind in (Result.PAIRING_BYE, Result.FORFEIT_WIN)
            boards.append(
                TaggedBoard(
                    number, len(boards) + 1, players[player], None, "1-0" if won else "*", won
                )
            )
        if self.tournament.format.teams:
            self._seat_in_matches(number, boards)
        return boards

    def _seat_in_matches(self, number: int, boards: list[TaggedBoard]) -> None:
        """Give the games their teams, and add each win against an empty board as a bye."""
        now = self.tournament
        for score in now.contest.scores[number - 1]:
            teams = tuple(now.teams_by_id[id] for id in score.match.teams)
            for seat, board in enumerate(score.boards, 1):
                first, second = board.players
                if board.game is not None:
                    sides = teams if board.colour is Colour.WHITE else teams[::-1]
                    boards[board.game] = boards[board.game]._replace(teams=sides, seat=seat)
                elif alone := first or second:
                    won = now.by_id[alone], None, "1-0", True, teams if first else teams[::-1]
                    boards.append(TaggedBoard(number, len(boards) + 1, *won, seat))


def may_be(name: str, other: str) -> bool:
    """An id or a board counts only if the name doesn't speak against it: ids get mistyped too."""
    shared = any(len(word) > 3 and word in words(other) for word in words(name))
    return shared or unknown(name) or alike(name, other)


def _nearly(
    game: PgnGame, board: TaggedBoard, players: dict[str, Player | None], exact: list[bool]
) -> bool:
    """One name is right. Is the other a misspelling, or a `bye` for someone who didn't turn up?"""
    side = PLAYERS[exact.index(False)]
    name, player = game[side], players[side]
    if player is None or round_number(game["Round"]) not in (board.round, None):
        return False
    if is_nobody(name):
        return board.forfeit or unknown(name)
    return may_be(name, player.name)


def _pgn_date(date: str) -> str:
    return date.replace("/", ".") if is_day(date) else ""
