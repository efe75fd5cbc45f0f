"""How explanations name players, points and colours."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cache

from abbina.messages import Message, first_few
from abbina.model import Colour, Tournament
from abbina.pairing.cards import Preference

_NAMES_SHOWN = 5


class Names:
    def __init__(self, event: Tournament) -> None:
        self._players = event.competitors
        self._teams = event.format.teams
        self._said: dict[int, str] = {}
        self._by_surname: dict[str, list[str]] = {}
        for player in self._players.values():
            surname, given = self._parts(str(player))
            self._by_surname.setdefault(surname.casefold(), []).append(given)

    def _parts(self, name: str) -> tuple[str, str]:
        """A team's name is said whole."""
        return (name, "") if self._teams else name.partition(",")[::2]

    def one(self, player: int) -> str:
        """A name as one says it aloud: the surname, and more only if two players share it."""
        if player not in self._said:
            self._said[player] = self._say(player)
        return self._said[player]

    def _say(self, player: int) -> str:
        who = self._players[player]
        surname, given = self._parts(str(who))
        namesakes = self._by_surname[surname.casefold()]
        if surname and len(namesakes) == 1:
            return surname.strip()
        name = f"{given.strip()} {surname}".strip()
        return name if namesakes.count(given) == 1 else f"{name} [{who.number}]"

    def some(self, players: Sequence[int], one: Callable[[int], str] | None = None) -> list[object]:
        """A list short enough to read out. `one` names those who aren't given by id."""
        one = one or self.one
        listed = first_few(players, _NAMES_SHOWN, "pairing.others")
        return [one(item) if isinstance(item, int) else item for item in listed]


def points_name(points: Fraction) -> Message:
    return Message("explain.points", points=points, count=1 if 0 < points <= 1 else 2)


def colour_name(colour: Colour) -> Message:
    return Message(f"explain.colour.{colour.name.lower()}")


@cache
def due_label(preference: Preference) -> Message | None:
    """The colour that a player is due, for a table."""
    colour, strength, _, _ = preference
    if colour is None:
        return None
    side = Message(f"rounds.column.{colour.name.lower()}")
    return Message(f"explain.strength.{strength.name.lower()}", colour=side)
