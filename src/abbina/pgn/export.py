"""A tournament's boards as PGN headers, ready for live boards, with any moves that were typed."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from abbina.errors import InputError
from abbina.messages import Message
from abbina.model import Tournament
from abbina.pgn.boards import Boards, TaggedBoard
from abbina.pgn.evidence import Evidence
from abbina.pgn.findings import Repair
from abbina.pgn.game import PLAYERS, PgnGame, Score
from abbina.pgn.places import built_in_places
from abbina.pgn.rules import RULES
from abbina.pgn.rules.file import sort_key
from abbina.pgn.rules.unit import ERROR, Fault
from abbina.pgn.values import known_part
from abbina.pgn.writer import game_text

_STYLED = ("event", "site", "name", "annotator")  # the tags that hold what somebody typed
_TRIALS = [(r, tag) for r in RULES if r.id.partition(".")[0] in _STYLED for tag in r.tags]
_REPEATS = 4  # one repair may bring another rule into play
_NAMED = 5  # players whom a warning lists

Meeting = tuple[int, int, int]  # White, Black, and which of their games with those colours it is


class Headers(NamedTuple):
    text: str
    games: int
    warnings: list[Message]  # what the archive would object to, and only the arbiter can supply


def export_pgn(tournament: Tournament, round_number: int | None = None) -> str:
    """One round's games or all of them, without moves, in the archive's style and order."""
    return export_headers(tournament, round_number).text


def export_headers(
    tournament: Tournament,
    round_number: int | None = None,
    scores: Mapping[Meeting, Score] | None = None,
) -> Headers:
    """The text of `export_pgn`, with what it still lacks. `scores` are legal games to put in it."""
    boards = Boards(tournament)
    if not boards.by_round:
        raise InputError(Message("pgn.no_rounds"))
    if round_number is not None and round_number not in boards.by_round:
        raise InputError(Message("pgn.no_round", round=round_number, last=len(boards.by_round)))
    rounds = [round_number] if round_number else list(boards.by_round)
    typed = (
        {b.key: scores.get(meeting) for meeting, b in meetings(boards).items()} if scores else {}
    )
    archived = (board for n in rounds for board in boards.by_round[n] if board.archived)
    games = [_game(boards.tags(board), typed.get(board.key)) for board in archived]
    facts = Evidence(built_in_places(), boards)
    facts.event.years = boards.years()
    facts.event.given_kind = boards.kind if tournament.format.teams else None
    facts.event.given_first = False  # an entry list puts the surname first
    warnings: dict[Message, None] = {}
    names: dict[str, None] = {}
    for game in games:
        for tag, fault, why in _styled(game, facts):
            if tag not in PLAYERS:
                warnings[Message("pgn.export_tag", tag=tag, value=game[tag], why=why)] = None
            elif fault.severity is ERROR:
                names[game[tag]] = None
    if names:
        warnings[Message("pgn.export_names", count=len(names), names=list(names)[:_NAMED])] = None
    if undated := [number for number in rounds if not known_part(boards.date(number))]:
        warnings[Message("pgn.export_dates", rounds=undated, count=len(undated))] = None
    text = "".join(f"{game_text(game)}\n\n" for game in sorted(games, key=sort_key))
    return Headers(text, len(games), list(warnings))


def meetings(boards: Boards) -> dict[Meeting, TaggedBoard]:
    """Each game by its players, which stay the same however its round and board are numbered."""
    met, found = Counter[tuple[int, int]](), {}
    for board in (board for round_ in boards.by_round.values() for board in round_):
        if board.black:
            met[players := (board.white.id, board.black.id)] += 1
            found[*players, met[players]] = board
    return found


def _game(tags: dict[str, str], score: Score | None) -> PgnGame:
    if not (score and score.moves):
        return PgnGame(tags=tags)
    from abbina.pgn.replay import read_score

    opening = read_score(" ".join(score.moves), 0, {}, respell=False).opening
    return PgnGame(tags=tags | {"ECO": opening, "PlyCount": str(len(score.moves))}, score=score)


def _styled(game: PgnGame, facts: Evidence) -> list[tuple[str, Fault, Message]]:
    """The faults that are left once the game's tags have been put in the archive's style."""
    for _ in range(_REPEATS):
        left, before = [], dict(game.tags)
        for rule, tag in _TRIALS:
            if not isinstance(fault := rule.test(game, tag, facts), Fault):
                continue
            # A guess that mends a certain error beats leaving it: nothing is lost in a new file.
            # The season and the teams are no guess here, since the tournament is known.
            certain = fault.severity is ERROR or rule.id in ("event.season", "event.teams")
            if fault.repair is Repair.SAFE or (fault.value and certain):
                fault.mend(game, tag)
            else:
                left.append((tag, fault, fault.why or rule.statement))
        if game.tags == before:
            break
    return left
