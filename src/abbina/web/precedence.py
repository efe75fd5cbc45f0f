"""The arbiter goes first. Python runs one thread at a time, so the hall's would slow the desk's."""

import threading
import time

from flask import Flask, request

_LONGEST = 1.0  # seconds: a slower page of the desk shares its time, or the hall would stand still
_SENDING = 0.01  # seconds for the desk's answer to leave, before the crowd is let in


class Precedence:
    """Holds the hall's requests at the door while one of the desk's is being answered."""

    def __init__(self, app: Flask) -> None:
        self._until: dict[int, float] = {}  # for each thread that is answering the desk
        self._changed = threading.Condition()
        app.before_request(self._enter)
        app.teardown_request(self._leave)

    def _enter(self) -> None:
        with self._changed:
            if request.blueprint == "desk":
                self._until[threading.get_ident()] = time.monotonic() + _LONGEST
            if request.blueprint != "hall" or not self._until:
                return
            left = max(self._until.values()) - time.monotonic()
            waited = self._changed.wait_for(lambda: not self._until, left)
        if waited:
            time.sleep(_SENDING)

    def _leave(self, error: BaseException | None) -> None:
        with self._changed:
            if self._until.pop(threading.get_ident(), None):
                self._changed.notify_all()
