"""The breaches of pairing integrity, and the `###` comments that tell FIDE of them.

An entry names players and teams by id, as `{7}`, since their numbers may change before the report
is made.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from abbina import limits
from abbina.errors import InputError
from abbina.event import saved
from abbina.event.change import Change
from abbina.event.fide import differences, mode
from abbina.event.saved import LogEntry, Logged
from abbina.event.state import Section
from abbina.language import decimal_text
from abbina.messages import Message
from abbina.model import Game, Result, Round, Tournament
from abbina.model.rounds import FORFEITS, LineUp
from abbina.model.teams import MatchScore
from abbina.pairing import system_of
from abbina.pairing.checking import Board, boards, check_round, ready_to_check
from abbina.standings import default_order

_EXIT = "### FIDE mode exited @ Round "
_BYES = {Result.PAIRING_BYE: "PAB", Result.FULL_BYE: "FPB", Result.HALF_BYE: "HPB"}
_OF_A_PAIRING = Logged.BY_HAND, Logged.IMPORT, Logged.CONFIGURATION
_OF_A_ROUND = saved.ROUND, saved.RESULT, saved.SCORE, saved.LINE_UP, saved.TURNED


class Compared(Message):
    """A finding about an imported round, with the boards that only the rules or the file have."""

    __slots__ = ("extra", "missing")
    missing: Sequence[Board]
    extra: Sequence[Board]


def comments(section: Section) -> list[str]:
    """The report file's lines. An imported file's own are passed on, and aren't repeated here."""
    if not section.get(saved.FIDE_MODE) or not (mode.is_on(section) or mode.left_at(section)):
        return []
    now = section.tournament
    numbers = {str(player.id): str(player.number) for player in now.players}
    numbers |= {str(team.id): f"T{team.number}" for team in now.teams}
    lines = []
    for kind, number, details in sorted((*kept(section), *_in_the_record(now)), key=_by_round):
        said = re.sub(r"\{(\d+)\}", lambda found: numbers.get(found[1], "0"), details)
        whole = said.encode("ascii", "replace").decode()
        # Only a field of thousands needs a second line.
        parts = re.findall(rf"(.{{1,{limits.TRF_LINE_CHARACTERS - 99}}})(?: |$)", whole)
        lines += [f"### {kind} @ Round {number}: {part}" for part in parts]
    if left := mode.left_at(section):
        lines.append(f"{_EXIT}{left}")
    return [line for line in lines if line not in now.other_records]


def exit_in_file(section: Section) -> int | None:
    """The round at which an imported event had left the mode, if its file says so."""
    lines = section.get(saved.OTHER_RECORDS) or ()
    found = (re.match(rf"{_EXIT}(\d{{1,3}})", line) for line in lines)
    return next((max(int(one[1]), 1) for one in found if one), None)


def kept(section: Section) -> Sequence[LogEntry]:
    return section.get(saved.FIDE_LOG) or ()


def still_true(old: Section, new: Section) -> list[LogEntry]:
    """The log without what it said about the pairing of a round that is gone or made anew."""
    redone = {n for n in (old.published, new.published) if _is_paired_anew(old, new, n)}
    return [e for e in kept(old) if not (e.round in redone and e.kind in _OF_A_PAIRING)]


def of_import(section: Section, change: Change) -> Iterator[LogEntry]:
    """The imported rounds that differ from the engine's, unless the file itself owns up to it."""
    doubted = {d.fields["round"]: d for d in change.doubts if d.code == "action.imported_round"}
    checked = ready_to_check(section.tournament) if doubted else Tournament()
    for number, round_ in enumerate(checked.rounds, 1):
        told = tuple(f"### {kind} @ Round {number}:" for kind in _OF_A_PAIRING)
        if number not in doubted or any(r.startswith(told) for r in checked.other_records):
            continue
        if not isinstance(found := doubted[number], Compared):
            yield from _departure(Logged.IMPORT, checked.before(number), round_)
        elif found.missing or found.extra:
            yield LogEntry(Logged.IMPORT, number, _instead(found.missing, found.extra))


def boards_in(entry: LogEntry) -> int:
    """How many boards differ, in an entry about a round's pairing."""
    return max(len(side.split()) for side in entry.details.split(" => "))


def of_change(old: Section, new: Section, change: Change) -> Iterator[LogEntry]:
    """What the change adds to the log."""
    last = new.published
    if change.warnings and _is_paired_anew(old, new, last) and last >= old.published:
        yield from _departure(Logged.BY_HAND, new.before(last), new.round(last))
    if new.format.swiss:
        for number in rounds_touched(old, new, change):
            yield from _corrections(old, new, number) if number < old.published else ()
    if change.kind == "renumber" and new.format.swiss:
        yield from _renumbering(old, new)
    if 0 < last == old.published and not old.agrees(new, saved.SETTING, saved.DEFAULT):
        yield from _settings(old, new)


def rounds_touched(old: Section, new: Section, change: Change) -> list[int]:
    """The rounds, published both before and after, whose pairing or results the change sets."""
    keys = filter(None, map(saved.key_of, change.facts.get(new.id, ())))
    about = (key for key in keys if key.kind in _OF_A_ROUND)
    numbers = {key.about if key.kind is saved.ROUND else key.about[0] for key in about}
    return sorted(number for number in numbers if number <= min(old.published, new.published))


def _is_paired_anew(old: Section, new: Section, number: int) -> bool:
    was, now = (one.get(saved.ROUND[number]) or Round() for one in (old, new))
    return set(boards(was)) != set(boards(now))


def _departure(kind: Logged, before: Tournament, round_: Round) -> Iterator[LogEntry]:
    from abbina.explanation.record import as_attended  # slow to import, and seldom needed

    try:
        found = check_round(as_attended(before, before.as_paired(round_)), round_)
    except InputError:  # imported games that fit no schedule; the arbiter has been told
        return
    if found:
        yield LogEntry(kind, before.next_round, _instead(found.missing, found.extra))


def _instead(missing: Iterable[Board], extra: Iterable[Board]) -> str:
    return f"{_all(missing)} => {_all(extra)}"


def _corrections(old: Section, new: Section, number: int) -> Iterator[LogEntry]:
    for before, game in differences.games(old, new, number):
        if before.finished or before.players != game.players:
            yield LogEntry(Logged.CORRECTION, number, _correction(before, game))
        elif game.finished and game.results != (Result.DRAW, Result.DRAW):
            yield LogEntry(Logged.ADJOURNMENT, number, f"{_board(game.players)} {_result(game)}")
    for was, now in differences.matches(old, new, number):
        yield from (LogEntry(Logged.CORRECTION, number, said) for said in _of_a_match(was, now))
    for player in differences.byes(old, new, number):
        kinds = (one.tournament.pairings[number - 1].entry(player).result for one in (old, new))
        yield LogEntry(Logged.CORRECTION, number, " => ".join(_bye(player, k) for k in kinds))


def _of_a_match(was: MatchScore, now: MatchScore) -> Iterator[str]:
    first, second = (_board(one.match.teams) for one in (was, now))
    if differences.counts_otherwise(was, now):
        colours = f"{second}: " if first != second else ""
        yield f"{first}: {_score(was)} => {colours}{_score(now)}"
    former = dict(zip(was.match.teams, was.match.line_ups, strict=True))
    for team, line_up in zip(now.match.teams, now.match.line_ups, strict=True):
        if line_up and former[team] and line_up != former[team]:
            yield f"{{{team}}}: {_seats(former[team])} => {_seats(line_up)}"


def _renumbering(old: Section, new: Section) -> Iterator[LogEntry]:
    """A number is itself what changes here, so it is written as it was on the day."""
    before = old.tournament.competitors
    moved = [(one.number, new.competitor(id).number) for id, one in before.items()]
    moved = [(was, now) for was, now in moved if was != now]
    by_rating = new.get(saved.NUMBERING) is saved.Numbering.RATING
    # Teams have no equals to exchange: their order is for the event's own rules (C.04.6, 1.1).
    recomputed = new.format.teams or (by_rating and old.agrees(new, saved.EQUALS.kind))
    if moved and (old.published or not recomputed):
        details = " => ".join(" ".join(map(str, side)) for side in zip(*moved, strict=True))
        kind = Logged.REGENERATION if recomputed else Logged.EXCHANGE
        yield LogEntry(kind, mode.round_now(new), details)


def _settings(old: Section, new: Section) -> Iterator[LogEntry]:
    was, now = old.tournament, new.tournament
    if old.planned and old.planned != new.planned:
        yield LogEntry(Logged.ROUNDS, old.published, f"{old.planned} => {new.planned}")
    first, second = (",".join(one.tiebreaks or default_order(one)) for one in (was, now))
    if first != second:
        yield LogEntry(Logged.TIEBREAKS, old.published, f"{first} => {second}")
    own = system_of(now).options
    alike = all(was.option(key) == now.option(key) for key in own)
    if not alike or was.initial_colour not in (None, now.initial_colour):
        doubted = range(1, old.published + 1)
    elif old.planned != new.planned and old.published in (old.planned, new.planned):
        doubted = range(old.published, old.published + 1)  # the last round has its own rules
    else:
        return
    for number in doubted:
        then, round_ = old.before(number), old.round(number)
        anew = replace(
            then, planned_rounds=new.planned, options=now.options, initial_colour=now.initial_colour
        )
        found = [*_departure(Logged.CONFIGURATION, anew, round_)]
        if found != [*_departure(Logged.CONFIGURATION, then, round_)]:
            yield from found


def _in_the_record(now: Tournament) -> Iterator[LogEntry]:
    """What FIDE wants pointed out, though it breaches nothing."""
    for number, round_ in enumerate(now.rounds, 1):
        for player, bye in now.pairings[number - 1].byes.items():
            if bye is Result.FULL_BYE:
                yield LogEntry(Logged.FULL_BYE, number, _bye(player, bye))
        if now.rated_as:
            for counted, rated in differences.between(round_, now.as_rated.round(number)):
                yield LogEntry(Logged.RATING_ONLY, number, _correction(counted, rated))


def _by_round(entry: LogEntry) -> int:
    return entry.round


def _correction(was: Game, now: Game) -> str:
    if was.players == now.players:
        return f"{_board(was.players)}: {_result(was)} => {_result(now)}"
    if was.turned().results == now.results:
        return f"{_board(was.players)} => {_board(now.players)}"
    return " => ".join(f"{_board(game.players)}: {_result(game)}" for game in (was, now))


def _all(some: Iterable[Board]) -> str:
    return " ".join(map(_board, some)) or "none"


def _board(board: Board) -> str:
    white, black = board
    return _bye(white, Result.PAIRING_BYE) if black is None else f"{{{white}}}-{{{black}}}"


def _bye(player: int, kind: Result) -> str:
    return f"{{{player}}}={_BYES.get(kind, 'ZPB')}"


def _result(game: Game) -> str:
    return "-".join(game.results)


def _score(match: MatchScore) -> str:
    if match.pending or match.results[0] in FORFEITS:
        return "-".join(match.results)
    return "-".join(map(decimal_text, match.game_points))


def _seats(line_up: LineUp) -> str:
    return " ".join(f"{{{player}}}" if player else "0" for player in line_up)
