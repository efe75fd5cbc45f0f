"""The quality criteria of C.04.3, article 2.4, in their order.

C1-C3 decide who is compatible, and C4 and C5 bind every bracket: see `abbina.pairing.dutch`.
A seat's `gap` is 0 for a resident, and a moved-down player's lead over the residents.
"""

from collections.abc import Callable

from abbina.pairing.cards import DOWN, UP, Strength
from abbina.pairing.criteria import (
    Criteria,
    Criterion,
    Seat,
    colour_denied,
    past_floats,
    preferences,
    scores,
)

LAST_ROUND, ROUND_BEFORE = 0, 1


def difference_beyond_two(a: Seat, b: Seat) -> bool:
    """Whether the one who yields goes to three. Only a topscorer's game can come to this (C3)."""
    return colour_denied(a, b) and min(a.preference.difference, b.preference.difference) > 1


def third_colour_running(a: Seat, b: Seat) -> bool:
    """The narrower difference yields (5.2.2); between equals, one who needn't repeat (5.2.3)."""
    yielding = min(a.preference, b.preference, key=lambda p: (p.strength, p.difference, p.repeated))
    return colour_denied(a, b) and yielding.repeated


def strong_colour_denied(a: Seat, b: Seat) -> bool:
    weaker = min(a.preference.strength, b.preference.strength)
    return colour_denied(a, b) and weaker is Strength.STRONG


def resident_down_again(when: int) -> Callable[[Seat], bool]:
    return lambda floater: not floater.gap and floater.floats[when] == DOWN


def opponent_up_again(when: int) -> Callable[[Seat, Seat], bool]:
    return lambda higher, lower: higher.gap > lower.gap and lower.floats[when] == UP


def gap_of_down_again(when: int) -> Callable[[Seat], int]:
    """A paired MDP's gap is the same against any resident, so only Limbo tells candidates apart."""
    return lambda floater: floater.gap * (floater.floats[when] == DOWN)


def gap_of_up_again(when: int) -> Callable[[Seat, Seat], int]:
    return lambda higher, lower: (higher.gap - lower.gap) * (lower.floats[when] == UP)


CRITERIA = Criteria(
    Criterion("C6", "2.4.1", floater=lambda seat: 1),
    Criterion("C7", "2.4.2", floater=lambda seat: seat.gap),
    Criterion("C8", "2.4.3", next_floater=lambda seat: 1),  # C6 in the next bracket
    Criterion("C8", "2.4.3", next_floater=lambda seat: seat.gap + 1),  # and C7 there
    Criterion("C9", "2.4.4", floater=lambda seat: seat.unplayed),
    Criterion("C10", "2.4.5", pair=difference_beyond_two),
    Criterion("C11", "2.4.6", pair=third_colour_running),
    Criterion("C12", "2.4.7", pair=colour_denied),
    Criterion("C13", "2.4.8", pair=strong_colour_denied),
    Criterion("C14", "2.4.9", floater=resident_down_again(LAST_ROUND)),
    Criterion("C15", "2.4.10", pair=opponent_up_again(LAST_ROUND)),
    Criterion("C16", "2.4.11", floater=resident_down_again(ROUND_BEFORE)),
    Criterion("C17", "2.4.12", pair=opponent_up_again(ROUND_BEFORE)),
    Criterion("C18", "2.4.13", floater=gap_of_down_again(LAST_ROUND)),
    Criterion("C19", "2.4.14", pair=gap_of_up_again(LAST_ROUND)),
    Criterion("C20", "2.4.15", floater=gap_of_down_again(ROUND_BEFORE)),
    Criterion("C21", "2.4.16", pair=gap_of_up_again(ROUND_BEFORE)),
    stages={"C6": scores, "C10": preferences, "C14": past_floats},
)
