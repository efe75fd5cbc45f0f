"""What settles a tie away from the games: a play-off (3), lots (4.2), or values typed in."""

from collections.abc import Sequence

from abbina.standings.codes import Tiebreak
from abbina.standings.sheet import Measure, Sheet, Tally

_UNIT = 10_000  # a typed value has at most four decimals


def play_off(sheet: Sheet, _: Tiebreak, group: Sequence[int]) -> dict[int, int]:
    """Places within a tied group. Those who weren't in the play-off follow those who were."""
    finish = sheet.settings.play_off
    numbers = {sheet.competitors[player].number: player for player in group}
    played = [numbers[number] for number in finish if number in numbers]
    if len(group) == 1 or not played:
        return dict.fromkeys(group, 0)
    return dict.fromkeys(group, len(played) + 1) | {p: n for n, p in enumerate(played, 1)}


def typed_values(sheet: Sheet, _: Tiebreak) -> Measure:
    """A tie-break of the organiser's own, computed elsewhere. Whoever has no value comes last."""
    given = {number: int(value * _UNIT) for number, value in sheet.settings.own_values}
    return Measure({p: Tally(given.get(one.number)) for p, one in sheet.competitors.items()}, _UNIT)


def lots(sheet: Sheet, _: Tiebreak, group: Sequence[int]) -> dict[int, int]:
    seed, by_id = sheet.settings.lots, sheet.competitors
    if len(group) == 1 or not seed:
        return dict.fromkeys(group, 0)
    drawn = sorted(group, key=lambda player: ticket(seed, by_id[player].number))
    return {player: place for place, player in enumerate(drawn, 1)}


def ticket(seed: str, number: int) -> str:
    """A player's lot; the lowest wins. Anyone can check it, with no need to trust this program."""
    from hashlib import sha256

    return sha256(f"{seed}:{number}".encode(errors="replace")).hexdigest()
