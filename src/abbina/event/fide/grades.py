"""The warning level of each irregularity. The numbers are those of FIDE's check-list.

Each rule compares a section before and after, so it holds whichever action made the change.
An action's own warning is of level 3 unless it is graded here.
"""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import pairwise

from abbina.event import results, saved
from abbina.event.change import Caution, Change, WarningLevel
from abbina.event.fide import differences, log, mode
from abbina.event.progress import overview
from abbina.event.registry import SETTINGS
from abbina.event.saved import LogEntry, Logged
from abbina.event.state import Section
from abbina.messages import Message
from abbina.model import Result, Scoring, Tournament
from abbina.standings.cautions import BUCHHOLZ
from abbina.standings.order import own_order

_OWN_WARNINGS = {"action.full_bye": WarningLevel.ACKNOWLEDGE}  # 178
_LOGGED: dict[str, tuple[WarningLevel, str]] = {
    Logged.IMPORT: (WarningLevel.CONFIRM, "fide.imported"),  # 55
    Logged.CONFIGURATION: (WarningLevel.CONFIRM, "fide.now_wrong"),  # 61
    Logged.EXCHANGE: (WarningLevel.CONFIRM, "fide.exchanged"),  # 150
    Logged.ROUNDS: (WarningLevel.CONFIRM_TWICE, "fide.rounds"),  # 58
    Logged.TIEBREAKS: (WarningLevel.CONFIRM_TWICE, "fide.tiebreaks"),  # 201
}
_TIEBREAK_RULES = (
    "option-tiebreak-edition",
    "option-tiebreak-rating",
    "option-unrated-rating",
    "option-skip-unrated",
)
_OF_TEAMS = "option-primary", "forfeit-penalty", "board-penalty"  # they decide the points too
_CLASSIC = Fraction(1), Fraction(1, 2), Fraction(0)


def of_warnings(change: Change) -> WarningLevel:
    levels = (_OWN_WARNINGS.get(w.code, WarningLevel.CONFIRM) for w in change.warnings)
    return max(levels, default=WarningLevel.INFORM)


def of_entries(entries: Iterable[LogEntry]) -> Iterator[Caution]:
    """The cautions for the entries that no action warns of by itself."""
    for entry in entries:
        if entry.kind in _LOGGED:
            level, code = _LOGGED[entry.kind]
            size = {"count": log.boards_in(entry)} if entry.kind == Logged.IMPORT else {}
            yield Caution(level, Message(code, round=entry.round, **size))


def of_play(old: Section, new: Section) -> Iterator[Caution]:
    """The cautions that leave no entry in the log."""
    if new.published > old.published and new.format.swiss:  # 168
        rounds = {game.round for game in overview(old).adjourned if game.round < old.published}
        if rounds:
            yield Caution(WarningLevel.ACKNOWLEDGE, Message("fide.long_open", round=min(rounds)))
    if 0 < old.published == new.published and _differing(old, new, *_TIEBREAK_RULES):
        yield Caution(WarningLevel.CONFIRM_TWICE, Message("fide.tiebreaks"))


def forbidden_rules(section: Section) -> Iterator[Message]:
    """The settings that FIDE mode never has."""
    now = section.tournament
    scale = now.scoring
    if any(2 * one.draw > one.win + one.loss for one in _scales(now)):  # 74
        yield Message("fide.two_draws")
    classic = (scale.win, scale.draw, scale.loss) == _CLASSIC
    if classic and now.format.swiss and scale.points(Result.PAIRING_BYE) not in _CLASSIC:  # 83
        yield Message("fide.odd_bye")
    if now.format.round_robin and any(item.name in BUCHHOLZ for item in own_order(now)[0]):  # 105
        yield Message("fide.buchholz")


def forbidden_changes(old: Section, new: Section, change: Change) -> Iterator[Message]:
    """What can be done only by leaving the mode."""
    if not old.agrees(new, saved.SETTING, saved.DEFAULT) or saved.EVENT in change.facts:
        yield from forbidden_rules(new)
        yield from _fixed_in_play(old, new) if old.published else ()
    if change.kind == "renumber" and new.format.swiss and not new.format.teams:  # 148
        strengths = [player.strength or 0 for player in new.players]
        if any(first < second for first, second in pairwise(strengths)):
            yield Message("fide.seeding")
    if old.published and len(new.bans) > len(old.bans):  # 196
        yield Message("fide.new_ban")
    for number in log.rounds_touched(old, new, change) if new.format.swiss else ():
        if _rewrites_the_past(old, new, number):  # 189, 191
            yield Message("fide.closed_round", round=number)


def _fixed_in_play(old: Section, new: Section) -> Iterator[Message]:
    for name in _differing(old, new, "system", "acceleration", *_OF_TEAMS):  # 93, 109, 110
        yield Message("fide.fixed", setting=SETTINGS[name].mention)
    was, now = ([(s.values, s.with_black) for s in _scales(one.tournament)] for one in (old, new))
    if was != now:  # 75, 85
        yield Message("fide.points_fixed")
    lots = saved.SETTING["option-lots"]
    drawn = mode.ever(old, lots)
    if drawn and new.get(lots) not in (old.get(lots), drawn[-1]):
        yield Message("fide.lots_again")  # 206


def _rewrites_the_past(old: Section, new: Section, number: int) -> bool:
    """Whether what counts changes in a round whose next round has ended (C.04.2, 4.3)."""
    if not results.too_late(old, number):
        return False
    return (
        any(was.finished for was, _ in differences.games(old, new, number))
        or any(differences.counts_otherwise(*one) for one in differences.matches(old, new, number))
        or bool(differences.byes(old, new, number))
    )


def _scales(now: Tournament) -> list[Scoring]:
    """That of a game and, for teams, those of a match."""
    return [now.scoring, *(now.contest.rules.scales.values() if now.format.teams else ())]


def _differing(old: Section, new: Section, *names: str) -> list[str]:
    return [name for name in names if old.in_force.get(name) != new.in_force.get(name)]
