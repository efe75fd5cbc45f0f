"""Results in an event of matches: by "3.2" for a board, or by "3" for a whole team match.

In a team match every result names the first team's side first, whatever the board's colours.
"""

import re
from collections.abc import Mapping, Sequence
from fractions import Fraction

from abbina.errors import InputError
from abbina.event import play_off, results, saved
from abbina.event.board_effects import players_of
from abbina.event.change import Change, Edit
from abbina.event.progress import OpenGame, begun, is_over
from abbina.event.state import Section
from abbina.messages import Message
from abbina.model import Game, Result, values
from abbina.model.results import read_result, result_text
from abbina.model.rounds import FORFEITS
from abbina.reports.match_sheets import matches_of
from abbina.reports.pairings import score_text

_OPEN = Result.PENDING, Result.PENDING


def enter(
    section: Section,
    typed: Mapping[str, str],
    round_number: int | None = None,
    *,
    override: bool = False,
) -> Change:
    """Results by the posted name of a board or a match, all or none.

    A whole team match takes a score such as "2.5-1.5" or "2.5", a forfeit, or "*" for neither.
    """
    number = results.current_round(section) if round_number is None else round_number
    edit, boards, said = Edit.of(section), {}, []
    for label, text in typed.items():
        if section.format.teams and label.isascii() and label.isdigit() and len(label) < 6:
            said.append(_enter_match(edit, number, int(label), text))
        else:
            boards[label] = text
    if boards:
        now = edit.section
        by_index = dict(_as_played(now, number, *entry) for entry in boards.items())
        change = results.enter(now, by_index, number, override=override)
        if not said:
            return change
        edit.include(change, said=True)
        said.append(Message("saved.words", words=change.summary.fields["results"]))
    edit.relies_on.append(saved.ROUND[number])
    edit.keep_copy = is_over(edit.section)
    return edit.done("result", Message("action.did.result", round=number, results=said))


def board_called(section: Section, number: int, label: str) -> int:
    """The number, within the round's games, of the board that is posted as "3.2"."""
    labels = [str(place.label) for place in section.places(number)]
    wanted = label.replace(",", ".")
    if wanted not in labels:
        posted = matches_of(section.tournament, number)
        if any(line.label == wanted for match in posted for line in match.lines):
            raise InputError(Message("matches.board_is_empty", board=wanted))
        code = "matches.no_board" if labels else "matches.no_boards"
        ends = {"first": labels[0], "last": labels[-1]} if labels else {}
        raise InputError(Message(code, round=number, board=values.one_line(label[:20]), **ends))
    return labels.index(wanted) + 1


def written(section: Section, number: int, match: Game) -> str:
    """What has been entered for a whole team match, as `enter` reads it."""
    key = number, *match.players
    if score := section.get(saved.SCORE[key]):
        return score_text(score)
    return result_text(section.get(saved.RESULT[key]) or _OPEN)


def match_at(section: Section, number: int, match: int) -> Game:
    """The pair with that number in a published round."""
    pairs = section.pairing(number).games
    if not 1 <= match <= len(pairs):
        raise InputError(Message("matches.no_such_match", round=number, n=match, last=len(pairs)))
    return pairs[match - 1]


def give_up(edit: Edit, competitor: int, waiting: Sequence[OpenGame]) -> None:
    """Forfeit what a competitor still has to play: for a team that hasn't begun, its match."""
    section, lost = edit.section, dict[int, dict[str, str]]()
    for one in waiting:  # a round robin may be published rounds ahead
        label, sides = str(one.place.label), one.place.facing(Game(*one.place.sides)).players
        if section.format.teams and competitor not in begun(section, one.round):
            label = str(one.place.match)
        lost.setdefault(one.round, {})[label] = "0F-1F" if sides[0] == competitor else "1F-0F"
    for number, typed in lost.items():
        edit.include(enter(edit.section, typed, number))


def _as_played(section: Section, number: int, label: str, text: str) -> tuple[int, str]:
    board = board_called(section, number, label)
    first, second = results.parse(text)
    turned = section.places(number)[board - 1].turned
    return board, result_text((second, first) if turned else (first, second))


def _enter_match(edit: Edit, number: int, match: int, text: str) -> Message:
    old = edit.section
    pair = match_at(old, number, match)
    key, outcome, score = (number, *pair.players), read_result(text), None
    if not outcome or outcome[0] not in (*FORFEITS, Result.PENDING):
        outcome, score = _OPEN, _score(edit, text)
    edit.put(saved.RESULT[key], outcome, said=True)
    edit.put(saved.SCORE[key], score, said=True)
    edit.drop_loose_facts(number)
    was, now = written(old, number, pair), written(edit.section, number, pair)
    names = players_of(old.tournament, *pair.players)
    if was != now:
        if number < old.published and old.format.swiss:
            edit.warn("matches.result_afterwards", round=number + 1, game=names)
        elif was != "*":
            edit.tell(Message("matches.replaces", n=match, result=was))
        if not old.tournament.pairings[number - 1].games[match - 1].finished:
            play_off.lapse(edit)
    return Message("matches.match_result", n=match, game=names, result=now)


def _score(edit: Edit, text: str) -> tuple[Fraction, Fraction]:
    """Both teams' game points. One number is the first team's, and the other has the rest."""
    rules = edit.section.tournament.contest.rules
    game = rules.per_game
    whole = rules.boards * game.win
    constant = game.win == 2 * game.draw and not game.loss  # every game hands out the same points
    bad = Message(
        "matches.bad_score",
        score=values.one_line(text[:40]),
        boards=rules.boards,
        example=score_text(
            (whole - game.win + game.loss, game.win + (rules.boards - 1) * game.loss)
        ),
    )
    try:
        points = [
            Fraction(values.points(part)) for part in re.split("[-–:]", "".join(text.split()))
        ]
    except values.BadValue:
        raise InputError(bad) from None
    if len(points) == 1 and constant:
        points.append(whole - points[0])
    if len(points) != 2 or not 0 <= min(points) <= max(points) <= whole:
        raise InputError(bad)
    if constant and (sum(points) > whole or any(one % game.draw for one in points)):
        raise InputError(bad)
    if constant and sum(points) < whole:
        edit.warn("matches.short_score", score=score_text(points), boards=rules.boards)
    return points[0], points[1]
