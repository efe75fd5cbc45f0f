"""The advisor at work in the background, so that the desk stays free."""

import logging
import threading
from collections.abc import Callable
from typing import TYPE_CHECKING

from abbina.errors import AbbinaError
from abbina.messages import Message

if TYPE_CHECKING:
    from abbina.advice import Advice


class AdvisorRun:
    """A study in a thread of its own, which ends with `advice` or with `failure`."""

    def __init__(self, advise: Callable[..., "Advice"]) -> None:
        self.share = 0.0
        self.advice: Advice | None = None
        self.failure: Message | None = None
        threading.Thread(target=self._run, args=[advise], daemon=True).start()

    def _run(self, advise: Callable[..., "Advice"]) -> None:
        try:
            self.advice = advise(progress=self._note)
        except AbbinaError as error:
            self.failure = error.message
        except Exception:  # or the page would wait for ever
            logging.getLogger(__name__).exception("the advisor failed")
            self.failure = Message("web.error.internal")

    def _note(self, done: int, total: int) -> None:
        self.share = done / total
