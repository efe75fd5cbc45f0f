"""An action worked out before the file is locked, so that a long pairing holds nobody up."""

from collections.abc import Callable

from abbina.event.change import Change, StaleError
from abbina.event.saved import EVENT
from abbina.event.state import Event
from abbina.messages import Message


class PreparedAction:
    """`EventFile.apply` takes it as an action, and saves it only on the data it was made from."""

    def __init__(self, event: Event, action: Callable[[Event], Change], *sections: int) -> None:
        """`sections` are those that the action reads. Those that it changes needn't be named."""
        from abbina.event.guard import reviewed  # slow to import

        self._event, self._sections = event, sections
        self._change = reviewed(event, action(event))

    def fits(self, event: Event) -> bool:
        return same_data(self._event, event, *self._sections, *self._change.facts)

    def __call__(self, event: Event) -> Change:
        if not self.fits(event):
            raise StaleError(Message("saved.stale", step=event.steps[-1].summary))
        return self._change


def same_data(then: Event, now: Event, *sections: int) -> bool:
    """Whether the event still has the facts of these sections, and the shared ones."""
    return now is then or all(then.facts.get(id) == now.facts.get(id) for id in {EVENT, *sections})
