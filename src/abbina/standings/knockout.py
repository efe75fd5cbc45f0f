"""A knockout's standings: by the round reached."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from abbina.messages import Message
from abbina.model import Tournament
from abbina.model.matches import Match, bracket_rounds
from abbina.standings.codes import Tiebreak
from abbina.standings.sheet import Measure, Sheet, Tally

_LAST_ROUNDS = {-1: "winner", 0: "final", 1: "semi_final", 2: "quarter_final"}


class Reached(NamedTuple):
    halves: int  # twice the round reached; one more for those still in, and for third place
    title: Message
    still_in: bool = False


def stages(sheet: Sheet) -> Mapping[int, Reached]:
    # The rounds that aren't counted still show who won a match.
    matches = [m for m in sheet.matches if m.legs[0].round <= sheet.rounds]
    latest = max((match.round for match in matches), default=0)
    final = max(latest, bracket_rounds(len(sheet.cards)))

    def out(number: int) -> Reached:
        name = _LAST_ROUNDS.get(final - number, "round")
        return Reached(2 * number, Message(f"standings.stage.{name}", round=number))

    def still_in(number: int) -> Reached:
        if number > final or number < latest:
            return out(number)
        return Reached(
            2 * number + 1, Message("standings.stage.still_in", stage=out(number).title), True
        )

    # Whoever has no match yet either has a bye into round 2 or never came.
    reached = dict.fromkeys(sheet.cards, still_in(latest + 1) if latest < 2 else out(1))
    for match in matches:
        decided = match.decided and match.legs[-1].round <= sheet.rounds
        for player in match.players:
            if match.third_place:
                if decided and player == match.winner:
                    third = Message("standings.stage.third")
                    reached[player] = Reached(reached[player].halves + 1, third)
            elif not decided:
                reached[player] = still_in(match.round)
            elif player == match.winner:
                reached[player] = still_in(match.round + 1)
            else:
                reached[player] = out(match.round)
    left = [player for player, stage in reached.items() if stage.still_in]
    if len(left) == 1:  # whoever they might have met has withdrawn
        reached[left[0]] = out(final + 1)
    return reached


def is_over(sheet: Sheet) -> bool:
    decided = sheet.complete and all(match.decided for match in sheet.matches)
    return decided and not any(stage.still_in for stage in stages(sheet).values())


def length_in_doubt(event: Tournament, matches: Sequence[Match]) -> bool:
    """After one game, a plain file doesn't show whether its losers are out or have another."""
    if event.planned_rounds or event.options.get("stages") or len(event.rounds) != 1:
        return False
    return any(match.lead and not (match.decided or match.legs[0].terms) for match in matches)


def round_reached(sheet: Sheet, _: Tiebreak) -> Measure:
    return Measure({player: Tally(stage.halves) for player, stage in stages(sheet).items()}, 2)
