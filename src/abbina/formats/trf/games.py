"""The rounds in record 001, and the byes that records 240 and XXZ add to them."""

from collections import Counter
from collections.abc import Container, Iterator, Mapping
from dataclasses import replace

from abbina.errors import InputError
from abbina.formats.trf.cells import GAME_ENDINGS, bye_in, cell_text, outcome
from abbina.formats.trf.players import PlayerLine
from abbina.formats.trf.records import Line, Records, number_list
from abbina.messages import Message
from abbina.model import Entry, Game, Result, Round
from abbina.model.rounds import FORFEITS, REQUESTED_BYES

Byes = dict[int, dict[int, Result]]  # by round, then by player


def read_rounds(
    records: Records, rows: Mapping[int, PlayerLine], *, one_bye: bool
) -> tuple[list[Round], Byes]:
    """The rounds that have been paired, their boards in no order yet, and the byes booked ahead."""
    chart = _Chart(records, rows)
    rounds = chart.read_rounds()
    byes = {number: dict(round_.byes) for number, round_ in enumerate(rounds, 1)}
    for number, out in byes.items():
        given = [player for player, result in out.items() if result is Result.PAIRING_BYE]
        if one_bye and len(given) > 1:
            message = Message("trf.several_byes", round=number, players=given[:10])
            records.warn(rows[given[1]].line, message)
    if suspect := _only_forfeits(rounds):
        records.warn(None, Message("trf.only_forfeits", rounds=suspect, count=len(suspect)))
    # A pairing bye alone was given by hand, unless it leaves nobody to pair.
    paired = (
        number
        for number, out in byes.items()
        if rounds[number - 1].games
        or (len(out) == len(rows) and Result.PAIRING_BYE in out.values())
    )
    last = max(paired, default=0)
    _add_requested_byes(chart, byes, last + 1)
    rounds = [replace(round_, byes=byes[n]) for n, round_ in enumerate(rounds[:last], 1)]
    return rounds, {number: out for number, out in sorted(byes.items()) if number > last and out}


def games_by_round(records: Records, rows: Mapping[int, PlayerLine]) -> list[Round]:
    """Every column of the players' lines as it stands, for an event whose byes are the teams'."""
    return _Chart(records, rows).read_rounds()


def _only_forfeits(rounds: list[Round]) -> list[int]:
    """The rounds where so many wins are forfeits that + and - must have been typed for 1 and 0."""
    if all(any(Result.WIN in game.results for game in r.games) for r in rounds if r.games):
        return []
    results = [Counter(r for g in round_.games for r in g.results) for round_ in rounds]
    # A few forfeits among draws are no surprise, unless no game of the event was won either.
    least = 3 if any(counts[Result.WIN] for counts in results) else 1
    suspect = {
        number: counts[Result.FORFEIT_WIN]
        for number, counts in enumerate(results, 1)
        if counts[Result.FORFEIT_WIN] >= least
        and not (counts[Result.WIN] or counts[Result.UNRATED_WIN] or counts[Result.PENDING])
    }
    return list(suspect) if sum(suspect.values()) > 1 else []


class _Chart:
    """The players' cells as a table, which is read one column at a time."""

    def __init__(self, records: Records, rows: Mapping[int, PlayerLine]) -> None:
        self.records, self.rows = records, rows
        self.rounds = max(((len(row.cells) + 9) // 10 for row in rows.values()), default=0)
        self.texts = {p: row.cells.upper().ljust(10 * self.rounds) for p, row in rows.items()}
        self.numbers = {}
        for player in rows:
            digits = str(player)
            self.numbers[digits.rjust(4)] = self.numbers[digits.zfill(4)] = player

    def read_rounds(self) -> list[Round]:
        return [self.read_round(number) for number in range(1, self.rounds + 1)]

    def read_round(self, number: int) -> Round:
        start, middle, end = 10 * number - 10, 10 * number - 6, 10 * number
        cell, named, ending = slice(start, end), slice(start, middle), slice(middle, end)
        numbers, texts, absent = self.numbers, self.texts, Result.ABSENT
        opponents = {p: numbers.get(text[named]) for p, text in texts.items()}
        games, colourless = [], set()
        byes: dict[int, Result] = {}
        for player, opponent in opponents.items():
            if opponent is None:
                if (result := bye_in(texts[player][cell])) is None:
                    raise self.bad_cell(player, number)
                if result is not absent:
                    byes[player] = result
            elif opponents[opponent] != player:
                raise self.bad_game("trf.not_mutual", player, opponent, number)
            elif player <= opponent:
                game = outcome(texts[player][ending], texts[opponent][ending])
                if game is None or player == opponent:
                    raise self.bad_game("trf.contradiction", player, opponent, number)
                as_white, white_result, black_result, colours_known = game
                if not colours_known and white_result in FORFEITS:
                    colourless.add(player)
                elif not colours_known:
                    self.same_colour(player, opponent, number, white_result)
                white, black = (player, opponent) if as_white else (opponent, player)
                games.append(Game(white, black, white_result, black_result))
        return Round(tuple(games), byes, colourless=frozenset(colourless))

    def cell(self, player: int, number: int) -> str:
        return self.texts[player][10 * number - 10 : 10 * number]

    def has_game(self, player: int, number: int) -> bool:
        return self.cell(player, number)[:4] in self.numbers

    def about(self, player: int, number: int) -> dict[str, object]:
        """The fields of a message about one cell."""
        row = self.rows[player]
        cell = row.cells[10 * number - 10 : 10 * number].strip()
        return {"number": player, "player": row.player, "round": number, "cell": cell}

    def bad_cell(self, player: int, number: int) -> InputError:
        cell, code = self.cell(player, number), "trf.bad_cell"
        if cell[:4].lstrip(" 0").isdecimal() and cell[4] == " ":
            if self.numbers.get(cell[:4], player) == player:
                code = "trf.no_opponent"
            elif cell[7] in "UFHZ":
                code = "trf.bye_with_opponent"
        message = Message(code, **self.about(player, number))
        return self.records.error(self.rows[player].line, message)

    def bad_game(self, code: str, player: int, opponent: int, number: int) -> InputError:
        """Two cells that disagree, unless one of them is wrong in itself."""
        for side in (player, opponent):
            ending = self.cell(side, number)[4:]
            if player == opponent or (ending not in GAME_ENDINGS and self.has_game(side, number)):
                return self.bad_cell(side, number)
        other = {f"other_{name}": value for name, value in self.about(opponent, number).items()}
        line = self.rows[opponent].line.number
        both = Message("trf.both_sides", **self.about(player, number), **other, other_line=line)
        return self.records.error(self.rows[player].line, Message(code, both=both))

    def same_colour(self, player: int, opponent: int, number: int, result: Result) -> None:
        """An error, unless the game is still to be played: nothing depends on it until then."""
        error = self.bad_game("trf.same_colour", player, opponent, number)
        if result is not Result.PENDING:
            raise error
        self.records.warnings.append(error.message)


def _add_requested_byes(chart: _Chart, byes: Byes, next_round: int) -> None:
    records = chart.records
    for line, number, player, result in requested_byes(records, chart.rows):
        out = byes.setdefault(number, {})
        if chart.has_game(player, number) or out.setdefault(player, result) is not result:
            records.warn(line, Message("trf.bye_overruled", **chart.about(player, number)))
    for line in records.take("XXZ"):
        for player in records.players(line, line.value, chart.rows):
            byes.setdefault(next_round, {}).setdefault(player, Result.ZERO_BYE)


def requested_byes(
    records: Records, known: Container[int]
) -> Iterator[tuple[Line, int, int, Result]]:
    """Each bye of the records 240: its line, its round, who has it and its kind."""
    for line in records.take("240"):
        result, number = _kind_and_round(records, line)
        for competitor in records.players(line, line.columns(10), known):
            yield line, number, competitor, result


def _kind_and_round(records: Records, line: Line) -> tuple[Result, int]:
    kind = line.columns(5, 6).upper() or "Z"
    if kind not in REQUESTED_BYES:
        raise records.bad_field(line, kind, "bye")
    number = records.round_number(line, line.columns(7, 9))
    if not number or line.columns(10, 10):
        raise records.bad_field(line, line.columns(7, 10), "round")
    return Result(kind), number


def bye_records(booked: Mapping[int, Mapping[int, Result]]) -> Iterator[str]:
    """Record 240, for the rounds not yet paired."""
    for number, out in sorted(booked.items()):
        for kind in "FHZ":
            players = [p for p, result in out.items() if cell_text(Entry(result)).endswith(kind)]
            if players:
                yield f"240 {kind} {number:3}{number_list(sorted(players))}"
