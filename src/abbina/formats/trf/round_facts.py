"""What a report file can't say about a round: its boards, tables, notes and kinds of absence."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from abbina.formats.trf.boards import in_table_order
from abbina.formats.trf.values import typed
from abbina.model import Game, Result, Round, Tournament

# A TRF writes these as a zero-point bye.
_UNPAIRED = {"absent": Result.ABSENT, "rest": Result.REST}
_BYES = (*_UNPAIRED.values(), *map(Result, "UFHZ"))
ROUND_FACTS = (*_UNPAIRED, "booked", "boards", "tables", "adjourned", "notes", "no_line_ups")


def round_facts(wanted: Tournament, found: Tournament, number: int) -> Iterator[tuple[str, object]]:
    """The facts that `found` lacks, by name. A game is named by its White."""
    if number > len(wanted.rounds):
        out, read = wanted.booked[number], found.booked.get(number, {})
        yield "booked", {player: result for player, result in out.items() if player not in read}
        out = {player: result for player, result in out.items() if player in read}
    else:
        round_, as_read = (_tables_of(event, number) for event in (wanted, found))
        out = {player: round_.entry(player).result for player in as_read.byes}
        whites = [game.white for game in round_.games]
        if whites != [game.white for game in as_read.games]:
            yield "boards", whites
        yield "tables", {g.white: g.table for g in round_.games if g.table is not None}
        games = wanted.round(number).games
        yield "adjourned", [game.white for game in games if game.white_result is Result.ADJOURNED]
        yield "notes", round_.notes
        forfeits = (match for match in wanted.round(number).matches if len(match.absent) == 1)
        yield "no_line_ups", [match.white for match in forfeits if not any(match.line_ups)]
    for name, kind in _UNPAIRED.items():
        yield name, sorted(player for player, result in out.items() if result is kind)


def _tables_of(event: Tournament, number: int) -> Round:
    """The round whose boards and byes the facts name. In a team event those are the teams'."""
    return event.pairings[number - 1] if event.format.teams else event.round(number)


def with_round_count(event: Tournament, count: int) -> Tournament:
    """A last round without games looks just like the byes booked for the next one."""
    while len(event.rounds) < count:
        out = _present(event.booked.get(event.next_round, {}))
        event = event.with_round(Round(team_byes=out) if event.format.teams else Round((), out))
    if len(event.rounds) == count + 1 and not (event.rounds[-1].games or event.teams):
        booked = {count + 1: event.rounds[-1].byes, **event.booked}
        event = replace(event, rounds=event.rounds[:-1], booked=booked)
    return event


def with_round_fact(event: Tournament, number: int, name: str, value: Any) -> Tournament:
    """A fact about a game or a bye that is no longer in the file has no effect."""
    if number <= len(event.rounds):
        rounds = list(event.rounds)
        of_teams = event.format.teams and name != "adjourned"
        rounds[number - 1] = (_refined_matches if of_teams else _refined)(
            rounds[number - 1], name, value
        )
        return replace(event, rounds=tuple(rounds))
    out = dict(event.booked.get(number, {}))
    if name == "booked":
        added = typed(value, Mapping[int, Result])
        if not all(p in event.competitors and result in _BYES for p, result in added.items()):
            raise KeyError
        out = added | out
    elif name in _UNPAIRED:
        out |= dict.fromkeys(_with_zero_bye(out, value), _UNPAIRED[name])
    return replace(event, booked={**event.booked, number: out}) if out else event


def _present(byes: Mapping[int, Result]) -> dict[int, Result]:
    """In a round that has been paired, an absent player has no entry."""
    return {player: result for player, result in byes.items() if result is not Result.ABSENT}


def _with_zero_bye(byes: Mapping[int, Result], value: Any) -> set[int]:
    return {p for p in typed(value, frozenset[int]) if byes.get(p) is Result.ZERO_BYE}


def _refined_matches(round_: Round, name: str, value: Any) -> Round:
    if name == "no_line_ups":
        whites = typed(value, frozenset[int])
        kept = (
            m._replace(white_line_up=(), black_line_up=()) if m.absent and m.white in whites else m
            for m in round_.matches
        )
        return replace(round_, matches=tuple(kept))
    games = tuple(Game(*match.teams, table=match.table) for match in round_.matches)
    paired = _refined(Round(games, round_.team_byes, round_.notes), name, value)
    round_ = in_table_order(round_, (game.players for game in paired.games))
    both = zip(round_.matches, paired.games, strict=True)
    matches = tuple(match._replace(table=game.table) for match, game in both)
    return replace(round_, matches=matches, team_byes=paired.byes, notes=paired.notes)


def _refined(round_: Round, name: str, value: Any) -> Round:
    games: list[Game] = list(round_.games)
    if name == "notes":
        return replace(round_, notes=typed(value, Mapping[str, str]))
    if name in _UNPAIRED:
        byes = {**round_.byes, **dict.fromkeys(_with_zero_bye(round_.byes, value), _UNPAIRED[name])}
        return replace(round_, byes=_present(byes))
    if name == "boards":
        boards = {white: board for board, white in enumerate(typed(value, tuple[int, ...]))}
        games.sort(key=lambda game: boards.get(game.white, boards.get(game.black, len(boards))))
    elif name == "tables":
        tables = typed(value, Mapping[int, int])
        games = [game._replace(table=tables.get(game.white)) for game in games]
    elif name == "adjourned":
        whites, adjourned = typed(value, frozenset[int]), Result.ADJOURNED
        games = [
            game._replace(white_result=adjourned, black_result=adjourned)
            if game.white in whites and not game.finished
            else game
            for game in games
        ]
    return replace(round_, games=tuple(games))
