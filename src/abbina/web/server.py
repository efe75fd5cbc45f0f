"""Serves the application with waitress."""

import gc
import logging
import socket
import sys
import threading
from collections.abc import Sequence
from ipaddress import IPv4Address

from waitress.server import create_server

from abbina import limits
from abbina.errors import InputError
from abbina.formats.files import FilePath
from abbina.messages import Message
from abbina.web.app import create_app
from abbina.web.guard import LOOPBACK, Guard

USUAL_PORTS = range(8064, 8084)


class Server:
    """The desk on loopback, and the hall on its own addresses.

    Each address has its own queue and threads, so a crowd of phones never stands before the
    arbiter. The process serves from `start` until it ends.
    """

    def __init__(
        self, folder: FilePath, language: str, port: int | None, hall: Sequence[str] = ()
    ) -> None:
        self.guard = Guard(tuple(hall))
        self._app = create_app(folder, language, self.guard)
        self._sockets = _listen(list(dict.fromkeys([LOOPBACK, *hall])), port)
        self.port: int = self._sockets[0].getsockname()[1]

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
        for listener in self._sockets:
            at_desk = listener is self._sockets[0]
            server = create_server(
                self._app,
                sockets=[listener],
                threads=6 if at_desk else 3,
                connection_limit=450,  # select() takes 512 sockets on Windows
                channel_timeout=15,  # an idle phone gives its connection back soon
                cleanup_interval=5,
                asyncore_use_poll=True,
                max_request_body_size=limits.MEGABYTE + (limits.UPLOAD_BYTES if at_desk else 0),
                # In memory, not in temporary files: on a full disk they would cut the connection.
                inbuf_overflow=limits.MEGABYTE + limits.UPLOAD_BYTES,
                outbuf_overflow=sys.maxsize,
                ident="abbina",
            )
            threading.Thread(target=server.run, daemon=True).start()


def local_addresses() -> list[str]:
    """This computer's addresses on private networks, the likeliest for a hall's Wi-Fi first."""
    import ifaddr

    named = (ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips)
    found = {IPv4Address(ip) for ip in named if isinstance(ip, str)}
    usable = (ip for ip in found if ip.is_private and not (ip.is_loopback or ip.is_link_local))
    # Virtual machines' networks are mostly in 172.16/12, and give this computer the address .1.
    ranked = sorted(usable, key=lambda ip: (ip.packed[0] == 172, ip.packed[3] == 1, ip))
    if not ranked:
        raise InputError(Message("serve.no_network"))
    return [str(ip) for ip in ranked]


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
            reason = (error.strerror or str(error)).partition(" (while")[0]
            failure = Message("serve.no_port", address=address, port=candidate, reason=reason)
            for opened in sockets:
                opened.close()
    raise InputError(failure)
