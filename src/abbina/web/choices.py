"""A long list of players to choose from, written once for any number of pages."""

from collections.abc import Iterable
from html import escape

from markupsafe import Markup

from abbina.event.state import Side


class Choices:
    def __init__(self, sides: Iterable[Side]) -> None:
        self._options = {
            side.id: f'<option value="{side.id}">{escape(side.name)} ({side.number})</option>'
            for side in sides
        }

    def options(self, chosen: int | None, but: int) -> Markup:
        options = self._options.copy()
        del options[but]
        if chosen in options:
            options[chosen] = options[chosen].replace(">", " selected>", 1)
        return Markup("".join(options.values()))
