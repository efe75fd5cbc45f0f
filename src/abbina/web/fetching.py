"""FIDE's list on its way in the background, so that the desk stays free."""

import logging
import threading

from abbina.errors import AbbinaError
from abbina.formats.lists import LoadedList, RatingIndex
from abbina.messages import Message


class Fetching:
    """One download at a time. Each ends with `loaded` or with `failure`."""

    def __init__(self) -> None:
        self._busy = threading.Lock()
        self.share = 0.0
        self.loaded: LoadedList | None = None
        self.failure: Message | None = None

    @property
    def running(self) -> bool:
        return self._busy.locked()

    def start(self, index: RatingIndex) -> None:
        """A second click joins the download that is running."""
        if self._busy.acquire(blocking=False):
            self.share, self.loaded, self.failure = 0.0, None, None
            threading.Thread(target=self._run, args=[index], daemon=True).start()

    def _run(self, index: RatingIndex) -> None:
        from abbina.formats.lists.download import download

        try:
            self.loaded = download(index, lambda share: setattr(self, "share", share))
        except AbbinaError as error:
            self.failure = error.message
        except Exception:  # or the page would say nothing
            logging.getLogger(__name__).exception("the download failed")
            self.failure = Message("web.error.internal")
        finally:
            self._busy.release()
