"""The advisor at work in the background, so that the desk stays free."""

import logging
import threading
from collections.abc import Mapping
from typing import TYPE_CHECKING

from abbina.errors import AbbinaError
from abbina.messages import Message
from abbina.web.shelf import Upload

if TYPE_CHECKING:
    from abbina.advice import Advice
    from abbina.advice.request import Request


class AdvisorRun:
    """A study in a thread of its own, which ends with `advice` or with `failure`."""

    def __init__(
        self, request: "Request", effort: float, answers: Mapping[str, str], entries: Upload | None
    ) -> None:
        """`answers` is the form as it was filled in, and `entries` the list that it was about."""
        self.request, self.answers, self.entries = request, answers, entries
        self.share = 0.0
        self.advice: Advice | None = None
        self.failure: Message | None = None
        threading.Thread(target=self._run, args=[effort], daemon=True).start()

    def _run(self, effort: float) -> None:
        from abbina.advice import advise

        asked = self.request
        try:
            self.advice = advise(
                asked.field,
                asked.rounds,
                goal=asked.goal,
                rated=asked.rated,
                effort=effort,
                progress=self._note,
                timetable=asked.timetable,
            )
        except AbbinaError as error:
            self.failure = error.message
        except Exception:  # or the page would wait for ever
            logging.getLogger(__name__).exception("the advisor failed")
            self.failure = Message("web.error.internal")

    def _note(self, done: int, total: int) -> None:
        self.share = done / total
