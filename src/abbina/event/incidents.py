"""Forfeits and penalties, as the arbiter reports them. Nothing here changes a score."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from abbina.errors import InputError
from abbina.event import saved
from abbina.event.change import Change, Edit
from abbina.event.saved import Penalty
from abbina.event.state import Section, Side
from abbina.messages import Message
from abbina.model import Game, Result, values
from abbina.model.results import result_text

# The Laws, 12.9, from the lightest. Changes of a game's points are results, and are found there.
PENALTIES = ("warning", "time", "game-lost", "fine", "exclusion", "expulsion")
_LOST = Result.FORFEIT_LOSS
_REDUCED = ("½-0", "0-½", "0-0", "½U-0U", "0U-½U", "0U-0U")


class Forfeit(NamedTuple):
    """All that one player or team forfeited in one round."""

    round: int
    who: Side
    boards: list[int | str]
    opponent: Side | None
    empty: bool  # the team came, and left these boards without a player
    withdrawn: bool  # before that round, so nobody waited for them
    notice: bool | None  # whether they gave notice; None until the arbiter says

    @property
    def unanswered(self) -> bool:
        return self.notice is None and not self.withdrawn


class Sanction(NamedTuple):
    round: int | None
    who: list[Side]
    what: Message
    reason: str = ""
    entry: int | None = None  # its index among those written down for them, if it is one of them


def forfeits(section: Section) -> list[Forfeit]:
    """By round and board. Both games of a double round are one absence."""
    found: dict[tuple[int, int], Forfeit] = {}
    notices = section.all(saved.NOTICE)
    for number in range(1, section.published + 1):
        absences = _in_matches if section.format.teams else _in_games
        for id, board, against, empty in absences(section, number):
            out = id in section.entrants and section.entrants[id].is_out(number)
            opponent = _side(section, against) if against else None
            notice = notices.get((number, id))
            new = Forfeit(number, _side(section, id), [], opponent, empty, out, notice)
            found.setdefault((number, id), new).boards.append(board)
    return list(found.values())


def set_notice(section: Section, round_number: int, id: int, *, given: bool | None) -> Change:
    """Say whether a player or team gave notice of a forfeit. `None` leaves it unsaid."""
    edit, who = Edit.of(section), _side(section, id)
    section.round(round_number)
    if not any((one.round, one.who.id) == (round_number, id) for one in forfeits(section)):
        raise InputError(Message("packet.no_forfeit", who=who, round=round_number))
    edit.put(saved.NOTICE[round_number, id], given, said=True)
    answer = notice_in_words(given=given) or "–"
    summary = Message("packet.did.notice", who=who, round=round_number, answer=answer)
    return edit.done("notice", summary)


def notice_in_words(*, given: bool | None) -> Message | None:
    return None if given is None else Message("packet.notice.yes" if given else "packet.notice.no")


def sanctions(section: Section) -> list[Sanction]:
    """The penalties that were written down, and those that the scores and the entries show."""
    written = section.all(saved.PENALTIES)
    found = [
        Sanction(one.round, [_side(section, id)], penalty_name(one.kind), one.reason, index)
        for id, penalties in written.items()
        if id in section.records or id in section.entrants
        for index, one in enumerate(penalties)
    ]
    for side in section.tournament.competitors.values():
        if side.expelled and all(one.kind != "expulsion" for one in written.get(side.id, ())):
            found.append(Sanction(None, [side], penalty_name("expulsion")))
    found += [*_deductions(section), *_reduced_results(section)]
    return sorted(found, key=lambda one: one.round or section.published + 1)


def penalise(
    section: Section, id: int, kind: str, round_number: int | None = None, reason: str = ""
) -> Change:
    """Write down a penalty. Its reason stays out of the history, like all that is private."""
    edit, who = Edit.of(section), _side(section, id)
    if kind not in PENALTIES:
        raise InputError(Message("packet.which_penalty", who=who))
    if round_number is not None:
        section.round(round_number)
    reason = values.parsed(Message("packet.column.reason"), values.text, reason) or ""
    earlier = section.get(saved.PENALTIES[id]) or ()
    edit.put(saved.PENALTIES[id], [*earlier, Penalty(kind, round_number, reason)], said=True)
    return edit.done("penalty", Message("packet.did.penalty", who=who, what=penalty_name(kind)))


def pardon(section: Section, id: int, index: int) -> Change:
    """Strike out one of the penalties that were written down for a player or team."""
    edit, who = Edit.of(section), _side(section, id)
    penalties = list(section.get(saved.PENALTIES[id]) or ())
    if not 0 <= index < len(penalties):
        raise InputError(Message("packet.no_penalty"))
    what = penalty_name(penalties.pop(index).kind)
    edit.put(saved.PENALTIES[id], penalties, said=True)
    return edit.done("penalty", Message("packet.did.pardon", who=who, what=what))


def penalty_name(kind: str) -> Message:
    return Message(f"packet.penalty.{kind if kind in PENALTIES else 'other'}")


_Absence = tuple[int, int | str, int | None, bool]  # who, the board, against whom, if it was empty


def _in_games(section: Section, number: int) -> Iterator[_Absence]:
    for place, game in zip(section.places(number), _as_rated(section, number), strict=True):
        for id in game.players:
            if game.result_of(id) is _LOST:
                yield id, place.label, game.opponent_of(id), False


def _in_matches(section: Section, number: int) -> Iterator[_Absence]:
    """A team that didn't come is one absence, whatever its line-up says."""
    games = _as_rated(section, number)
    for match, score in enumerate(section.tournament.contest.scores[number - 1], 1):
        for side, team in enumerate(score.match.teams):
            if score.results[side] is _LOST:
                yield team, match, score.match.teams[1 - side], False
                continue
            for within, board in enumerate(score.boards, 1):
                player, label = board.players[side], f"{match}.{within}"
                if player is None:
                    yield team, label, score.match.teams[1 - side], True
                elif board.game is not None and games[board.game].result_of(player) is _LOST:
                    yield player, label, board.players[1 - side], False


def _as_rated(section: Section, number: int) -> list[Game]:
    """A round's games as they really went: with the corrections that came too late to count."""
    games = enumerate(section.round(number).games, 1)
    return [section.rating_only.get((number, board), game) for board, game in games]


def _deductions(section: Section) -> Iterator[Sanction]:
    now = section.tournament
    points = "game_points" if now.format.teams else "points"
    for unit, adjustments in ((points, now.adjustments), ("match_points", now.match_adjustments)):
        for given in adjustments:
            if given.points < Fraction(0) and given.players and given.result is None:
                who = [_side(section, id) for id in sorted(given.players)]
                what = Message(f"packet.deducted.{unit}", points=-given.points)
                yield Sanction(given.round, who, what)


def _reduced_results(section: Section) -> Iterator[Sanction]:
    for number in range(1, section.published + 1):
        for game in _as_rated(section, number):
            if (result := result_text(game.results)) in _REDUCED:
                both: list[Side] = [*map(section.player, game.players)]
                yield Sanction(number, both, Message("packet.reduced", result=result))


def _side(section: Section, id: int) -> Side:
    return section.tournament.teams_by_id.get(id) or section.player(id)
