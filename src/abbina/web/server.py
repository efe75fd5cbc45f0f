"""Serves the application with waitress."""

import gc
import logging
import socket
import sys
from collections.abc import Iterable, Sequence
from wsgiref.types import StartResponse, WSGIEnvironment

from werkzeug.wsgi import ClosingIterator

from abbina.errors import InputError
from abbina.formats.files import FilePath
from abbina.messages import Message
from abbina.web.app import create_app
from abbina.web.application import Application
from abbina.web.doors import Door, HallSwitch, hall_addresses, refusal
from abbina.web.guard import LOOPBACK, Guard

USUAL_PORTS = range(8064, 8084)


class Server:
    """The desk on loopback and, while its switch is on, the hall on its own addresses.

    The process serves from `start` until it ends.
    """

    def __init__(
        self,
        folder: FilePath,
        language: str,
        port: int | None,
        hall: bool = False,
        address: str | None = None,
        application: Application | None = None,
    ) -> None:
        """`hall` starts with the switch on, and `address` keeps the hall to that one."""
        addresses = hall_addresses(address) if hall else []
        self.guard = Guard(tuple(addresses))
        self._sockets = _listen(list(dict.fromkeys([LOOPBACK, *addresses])), port)
        self.port: int = self._sockets[0].getsockname()[1]
        self.switch = HallSwitch(self.guard, self.port, address)
        self._app = self.switch.app = create_app(
            folder, language, self.guard, self.switch, application
        )

    @property
    def desk_url(self) -> str:
        key = f"?key={self.guard.secret}" if self.guard.hall else ""
        return f"http://{LOOPBACK}:{self.port}/{key}"

    @property
    def hall_urls(self) -> list[str]:
        return [f"http://{address}:{self.port}/hall/" for address in self.guard.hall]

    def start(self) -> None:
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # a queue is no fault
        # Pages make many short-lived objects, and the usual collector spends a third of a large
        # page's time on looking through the long-lived ones again.
        gc.freeze()
        gc.set_threshold(100_000)
        # A thread that comes back from the disk waits this long for one that is computing, and
        # saving a result comes back dozens of times.
        sys.setswitchinterval(0.001)
        Door(self._answer, self._sockets[0])
        if self.guard.hall:
            self.switch.on(self._sockets[1:])

    def _answer(self, environ: WSGIEnvironment, respond: StartResponse) -> Iterable[bytes]:
        return ClosingIterator(self._app(environ, respond), _collect_early)


def _collect_early() -> None:
    """Just after an answer, rather than in the middle of one.

    Python looks through the older objects at every tenth collection. In a large event that stops
    every thread for as long as three saves take.
    """
    _, since_older, since_oldest = gc.get_count()
    if since_older >= 4:
        gc.collect(2 if since_oldest >= 4 else 1)


def _listen(addresses: Sequence[str], port: int | None) -> list[socket.socket]:
    """All on one port: the one asked for, or else the first usual one that is free."""
    for candidate in USUAL_PORTS if port is None else [port]:
        sockets: list[socket.socket] = []
        try:
            for address in addresses:
                sockets.append(socket.create_server((address, candidate)))
                candidate = sockets[0].getsockname()[1]
            return sockets
        except OSError as error:
            reason = refusal(error)
            failure = Message("serve.no_port", address=address, port=candidate, reason=reason)
            for opened in sockets:
                opened.close()
    raise InputError(failure)
