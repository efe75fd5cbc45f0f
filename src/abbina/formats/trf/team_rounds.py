"""A team event's matches, which a report file leaves to be worked out from the players' games.

Records 300, 320, 330 and 240 add what the games don't show. The summary 802 is read only for a
match that has no game: one known by its score alone, or one still without line-ups.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction

from abbina import limits
from abbina.errors import InputError
from abbina.formats.trf.games import Byes, games_by_round, requested_byes
from abbina.formats.trf.players import PlayerLine
from abbina.formats.trf.records import Line, Records
from abbina.messages import Message
from abbina.model import Colour, Game, Result, Round, Team, TeamMatch
from abbina.model.rounds import LineUp
from abbina.model.teams import TeamRules

BYE_CODES = {
    "PAB": Result.PAIRING_BYE,
    "FPB": Result.FULL_BYE,
    "HPB": Result.HALF_BYE,
    "ZPB": Result.ZERO_BYE,
}
FIRST_SUMMARY, SUMMARY_WIDTH = 28, 13  # of a round in record 802, counted from 0
_ABSENT_SIDES = {"+-": (False, True), "-+": (True, False), "--": (True, True)}
_PAID_BYES = {code: Result(code) for code in "UFH"}


class TeamChart:
    def __init__(
        self, records: Records, rows: Mapping[int, PlayerLine], teams: Mapping[int, Team]
    ) -> None:
        self.records, self.rows, self.teams = records, rows, teams
        self.team_of = {player: team.id for team in teams.values() for player in team.roster}
        # These are all by round, then by team.
        self.matches: dict[int, dict[int, TeamMatch]] = defaultdict(dict)
        self.line_ups: dict[int, dict[int, LineUp]] = defaultdict(dict)
        self.byes: Byes = defaultdict(dict)
        self.games: dict[int, dict[int, Game]] = defaultdict(dict)  # by player
        self.colourless: dict[int, frozenset[int]] = {}
        for number, round_ in enumerate(games_by_round(records, rows), 1):
            self.colourless[number] = round_.colourless
            self.games[number] = {p: game for game in round_.games for p in game.players}

    def apparent_colours(self) -> str:
        """The White team's colours in the fullest match, or none if no game has been played."""
        fullest = ""
        for number, games in self.games.items():
            for team in self.teams:
                seated = self._seated(number, team)
                had = ("WB"[games[p].black == p] if p in games else "-" for p in seated)
                colours = "".join(had)
                if (len(colours), "-" not in colours) > (len(fullest), "-" not in fullest):
                    fullest = colours if colours.startswith("W") else fullest
        return ("WB" * len(fullest))[: len(fullest)] if "-" in fullest else fullest

    def rounds(self, rules: TeamRules, *, round_robin: bool) -> tuple[list[Round], Byes]:
        """The rounds that have been paired, in no order of tables yet, and the byes ahead."""
        byes_listed = bool(self.records.peek("320"))
        self._read_forfeits()
        stated = list(self._read_line_ups(rules.boards))
        for number in list(self.games):
            self._note_games(number)
        self._read_byes()
        self._read_summaries(round_robin)
        for line, number, team, other in stated:
            self._note(line, number, TeamMatch(team, other))
        last = max((number for number, matches in self.matches.items() if matches), default=0)
        rounds = []
        for number in range(1, last + 1):
            self._account_for_the_idle(number, round_robin, byes_listed)
            noted = dict.fromkeys(self.matches[number].values())
            matches = tuple(self._fielded(number, match, rules) for match in noted)
            games = self.games[number]
            boards = (games[p] for match in matches for p in match.white_line_up if p in games)
            rounds.append(Round(tuple(boards), matches=matches, team_byes=self.byes[number]))
        return rounds, {n: out for n, out in sorted(self.byes.items()) if n > last and out}

    # Who met whom.

    def _note(self, line: Line, number: int, match: TeamMatch) -> None:
        """Keep a match, unless an earlier source has it. A team has one opponent in a round."""
        known = self.matches[number]
        for team, other in (match.teams, match.teams[::-1]):
            had = known.setdefault(team, match)
            if team == other or other not in had.teams or team in self.byes[number]:
                raise self._twice(line, number, team)

    def _twice(self, line: Line, number: int, team: int) -> InputError:
        message = Message("trf.team_twice", team=self.teams[team], round=number)
        return self.records.error(line, message)

    def _note_games(self, number: int) -> None:
        known, team_of = self.matches[number], self.team_of
        for player, game in self.games[number].items():
            if player not in team_of:
                message = Message("trf.no_roster", number=player, round=number)
                raise self.records.error(self.rows[player].line, message)
            if player == game.black:
                white, black = team_of[game.white], team_of[player]
                had = known.get(white)
                if had is None or had is not known.get(black) or white == black:
                    self._note(self.rows[player].line, number, TeamMatch(white, black))
                elif had.absent and game.played:
                    message = Message("trf.forfeit_played", team=self.teams[white], round=number)
                    raise self.records.error(self.rows[player].line, message)

    def _team(self, line: Line, text: str) -> int:
        named = self.records.players(line, text, self.teams)
        if len(named) != 1:
            raise self.records.bad_field(line, text, "team")
        return named[0]

    def _round(self, line: Line, text: str) -> int:
        if not (number := self.records.round_number(line, text)):
            raise self.records.bad_field(line, text, "round")
        return number

    def _read_forfeits(self) -> None:
        for line in self.records.take("330"):
            if line.columns(5, 6) not in _ABSENT_SIDES:
                raise self.records.bad_field(line, line.columns(5, 6), "forfeit")
            teams = self._team(line, line.columns(11, 14)), self._team(line, line.columns(15))
            sides = zip(teams, _ABSENT_SIDES[line.columns(5, 6)], strict=True)
            match = TeamMatch(*teams, absent=frozenset(team for team, away in sides if away))
            self._note(line, self._round(line, line.columns(7, 10)), match)

    def _read_line_ups(self, boards: int) -> Iterator[tuple[Line, int, int, int]]:
        for line in self.records.take("300"):
            number = self._round(line, line.columns(4, 7))
            team, other = (self._team(line, line.columns(n, n + 3)) for n in (8, 12))
            players = [self.records.whole(line, w, "player") for w in line.columns(16).split()]
            named = [player for player in players if player]
            strangers = [player for player in named if self.team_of.get(player) != team]
            if strangers or len(set(named)) < len(named) or any(players[boards:]):
                fields = {"team": self.teams[team], "count": boards}
                raise self.records.error(line, Message("trf.bad_line_up", **fields))
            if team in self.line_ups[number]:
                raise self._twice(line, number, team)
            self.line_ups[number][team] = _padded([p or None for p in players], boards)
            yield line, number, team, other

    def _read_byes(self) -> None:
        given = list(requested_byes(self.records, self.teams))
        for line in self.records.take("320"):
            for number, start in enumerate(range(15, len(line.text) + 1, 4)[: limits.ROUNDS], 1):
                named = self.records.players(line, line.columns(start - 1, start + 2), self.teams)
                given += [(line, number, team, Result.PAIRING_BYE) for team in named]
        for line, number, team, bye in given:
            if team in self.matches[number] or self.byes[number].setdefault(team, bye) is not bye:
                raise self._twice(line, number, team)

    def _read_summaries(self, round_robin: bool) -> None:
        cells: dict[tuple[int, int], tuple[Line, str]] = {}
        for line in self.records.take("802"):
            team = self._team(line, line.columns(5, 7))
            starts = range(FIRST_SUMMARY, len(line.text), SUMMARY_WIDTH)[: limits.ROUNDS]
            for number, start in enumerate(starts, 1):
                if team not in self.matches[number] and team not in self.byes[number]:
                    cells[number, team] = line, line.text[start : start + SUMMARY_WIDTH].upper()
        for (number, team), (line, cell) in cells.items():
            if cell[:3] in BYE_CODES and not round_robin:
                self.byes[number][team] = BYE_CODES[cell[:3]]
            elif cell[:3].strip().isdecimal():
                other = self._team(line, cell[:3])
                reply = cells.get((number, other), (line, ""))[1]
                if reply[:3].strip().lstrip("0") != str(team) or {cell[4:5], reply[4:5]} != {*"WB"}:
                    raise self._twice(line, number, other)
                if cell[4] == Colour.WHITE:
                    self._note(line, number, self._summed(line, {team: cell, other: reply}))

    def _summed(self, line: Line, cells: Mapping[int, str]) -> TeamMatch:
        (white, black), written = cells, [cell[6:10].strip() for cell in cells.values()]
        if not any(written):
            return TeamMatch(white, black)
        ours, theirs = (self.records.points(line, text) for text in written)
        if all(cell[10:11] != "F" for cell in cells.values()):
            return TeamMatch(white, black, score=(ours, theirs))
        points: dict[int, Fraction] = {white: ours, black: theirs}
        return TeamMatch(white, black, absent=frozenset(t for t in points if not points[t]))

    def _account_for_the_idle(self, number: int, round_robin: bool, byes_listed: bool) -> None:
        """What the teams had of which no record speaks."""
        byes, idle = self.byes[number], []
        for team in self.teams.values():
            if team.id not in self.matches[number] and team.id not in byes:
                marks = {self._mark(player, number) for player in team.roster}
                if not round_robin and (paid := [c for c in _PAID_BYES if c in marks]):
                    byes[team.id] = _PAID_BYES[paid[0]]
                else:
                    idle.append(team)
        if len(idle) == 1 and round_robin:
            byes[idle[0].id] = Result.REST
        elif len(idle) == 1 and not byes_listed and Result.PAIRING_BYE not in byes.values():
            byes[idle[0].id] = Result.PAIRING_BYE
            self.records.warn(None, Message("trf.bye_assumed", team=idle[0], round=number))

    # Who sat where.

    def _mark(self, player: int, number: int) -> str:
        """The result's column of a player's cell."""
        return self.rows[player].cells[10 * number - 3 : 10 * number - 2].upper()

    def _seated(self, number: int, team: int) -> list[int]:
        """Those who have a game or a win against an empty board, in the roster's order."""
        games = self.games[number]
        return [p for p in self.teams[team].roster if p in games or self._mark(p, number) == "+"]

    def _fielded(self, number: int, match: TeamMatch, rules: TeamRules) -> TeamMatch:
        """The match with its line-ups, and with the colours that its games show."""
        games, stated = self.games[number], self.line_ups[number]
        seated = {team: self._seated(number, team) for team in match.teams}
        for team, players in seated.items():
            if len(players) > rules.boards:
                fields = {"team": self.teams[team], "round": number, "count": rules.boards}
                line = self.rows[players[-1]].line
                raise self.records.error(line, Message("trf.too_many_seated", **fields))
        ups = {
            team: stated.get(team) or (_padded(players, rules.boards) if players else ())
            for team, players in seated.items()
        }
        if any(player in games for player in seated[match.white]):
            lead, other = sorted(match.teams, key=lambda t: (t not in stated, -len(seated[t])))
            if not set(seated[lead]) <= set(ups[lead]):
                fields = {"team": self.teams[lead], "round": number}
                raise self.records.error(None, Message("trf.not_in_line_up", **fields))
            ups[lead] = tuple(player if player in seated[lead] else None for player in ups[lead])
            ups[other] = _facing(ups[lead], games, seated[other], ups[other])
            if not match.absent and self._has_black(number, ups[match.white], rules.colours):
                match = TeamMatch(match.black, match.white)
        return TeamMatch(
            *match.teams, ups[match.white], ups[match.black], match.score, match.absent
        )

    def _has_black(self, number: int, line_up: LineUp, colours: Sequence[Colour]) -> bool:
        """Whether this is the Black team, by the top board that has colours (C.04.6, 1.6)."""
        games, colourless = self.games[number], self.colourless[number]
        for player, colour in zip(line_up, colours, strict=True):
            if player in games and games[player].white not in colourless:
                return (games[player].white == player) != (colour is Colour.WHITE)
        return False


def _padded(players: Sequence[int | None], boards: int) -> LineUp:
    return (*players, *[None] * boards)[:boards]


def _facing(lead: LineUp, games: Mapping[int, Game], seated: list[int], given: LineUp) -> LineUp:
    """The other line-up: each opposite his opponent, and the unopposed on the empty boards."""
    line_up = [games[p].opponent_of(p) if p and p in games else None for p in lead]
    if unopposed := [player for player in seated if player not in games]:
        empty = [board for board, player in enumerate(lead) if player is None]
        empty.sort(key=lambda board: given[board] not in unopposed)
        chosen = sorted(empty[: len(unopposed)])
        unopposed.sort(key=lambda player: given.index(player) if player in given else len(given))
        for board, player in zip(chosen, unopposed, strict=False):
            line_up[board] = player
    return tuple(line_up)
