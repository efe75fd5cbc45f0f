"""An action worked out before the file is locked, so that a long pairing holds nobody up."""

from collections.abc import Callable

from abbina.event.change import Change, StaleError
from abbina.event.saved import EVENT
from abbina.event.state import Event, Section
from abbina.messages import Message


class PreparedAction:
    """`EventFile.apply` takes it as an action, and saves it only on the data it was made from."""

    def __init__(self, section: Section, action: Callable[[Section], Change]) -> None:
        from abbina.event.guard import reviewed  # slow to import

        self._section = section
        self._change = reviewed(section.event, action(section))

    def fits(self, event: Event) -> bool:
        return same_data(self._section, event, *self._change.facts)

    def __call__(self, event: Event) -> Change:
        if not self.fits(event):
            raise StaleError(Message("saved.stale", step=event.steps[-1].summary))
        return self._change


def same_data(section: Section, event: Event, *others: int) -> bool:
    """Whether the event still has this section's facts, the shared ones, and those of `others`."""
    then, ids = section.event.facts, {EVENT, section.id, *others}
    return event is section.event or all(then.get(id) == event.facts.get(id) for id in ids)
