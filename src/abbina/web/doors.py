"""The sockets that the application answers on, and the switch that opens and shuts the hall's."""

import socket
import sys
import threading
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from ipaddress import IPv4Address
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from waitress import wasyncore
from waitress.server import create_server

from abbina import limits
from abbina.errors import InputError
from abbina.messages import Message
from abbina.web.guard import FROM_NETWORK, LOOPBACK, Guard

_WINDOWS_HOTSPOT = IPv4Address("192.168.137.1")


class Door:
    """One address, with its own queue and threads, so that phones never queue with the arbiter."""

    def __init__(self, app: WSGIApplication, listener: socket.socket) -> None:
        at_desk = listener.getsockname()[0] == LOOPBACK
        self._sockets: dict[int, Any] = {}
        server = create_server(
            app,
            map=self._sockets,
            sockets=[listener],
            threads=6 if at_desk else 3,
            connection_limit=450,  # select() takes 512 sockets on Windows
            channel_timeout=15,  # an idle phone gives its connection back soon
            cleanup_interval=5,
            max_request_body_size=limits.MEGABYTE + (limits.UPLOAD_BYTES if at_desk else 0),
            # In memory, not in temporary files: on a full disk they would cut the connection.
            inbuf_overflow=limits.MEGABYTE + limits.UPLOAD_BYTES,
            outbuf_overflow=sys.maxsize,
            ident="abbina",
        )
        self._server: Any = server  # waitress's stubs mistype its channels and its trigger
        self._open = True
        self._thread = threading.Thread(target=self._serve, daemon=True)
        self._thread.start()

    def shut(self) -> None:
        """When this returns, nothing listens and every connection has been cut."""
        self._open = False
        self._server.pull_trigger()
        self._thread.join()
        threading.Thread(target=self._dismiss, daemon=True).start()

    def _serve(self) -> None:
        while self._open:
            wasyncore.loop(timeout=1, use_poll=True, map=self._sockets, count=1)
        for channel in list(self._server.active_channels.values()):
            channel.handle_close()
        wasyncore.dispatcher.close(self._server)

    def _dismiss(self) -> None:
        """A thread that is still making a page will pull the trigger, so that is closed last."""
        self._server.task_dispatcher.shutdown(timeout=sys.maxsize)
        self._server.trigger.close()


class HallSwitch:
    """Lets the hall's phones in, on the desk's port, and shuts them out again."""

    def __init__(self, guard: Guard, port: int, address: str | None = None) -> None:
        """With an `address`, the hall is only ever there."""
        self._guard, self._port, self._address = guard, port, address
        self._doors: dict[str, Door] = {}
        self._lock = threading.Lock()
        self._offered: Sequence[str] = ()  # this computer's addresses when it was turned on
        self.app: WSGIApplication  # which is made with this switch, and so after it
        self.announce: Callable[[], None] = lambda: None  # called whenever it is turned on
        self.reached = False  # whether another device has got through since then

    def on(self, listeners: Iterable[socket.socket] = ()) -> None:
        """Open on the networks that the computer is on now. Some `listeners` may be ready."""
        with self._lock:
            offered, ready = self._addresses(), {s.getsockname()[0]: s for s in listeners}
            if not offered:
                raise InputError(Message("hall.no_network"))
            failure, usable = None, {LOOPBACK, *self._doors, *ready}
            for address in (address for address in offered if address not in usable):
                try:
                    ready[address] = socket.create_server((address, self._port))
                except OSError as error:  # Windows also lists the adapters that are unplugged
                    reason = refusal(error)
                    failure = Message("hall.no_port", address=address, reason=reason)
            hall = tuple(address for address in offered if address in usable or address in ready)
            if failure and not hall:
                raise InputError(failure)
            self._guard.hall, self._offered, self.reached = hall, offered, False
            for address in self._doors.keys() - hall:
                self._doors.pop(address).shut()
            for address, listener in ready.items():
                self._doors[address] = Door(self._answer, listener)
        self.announce()

    def off(self) -> None:
        with self._lock:
            while self._doors:
                self._doors.popitem()[1].shut()
            self._guard.hall = ()

    def network_changed(self) -> bool:
        return bool(self._guard.hall) and set(self._addresses()) != set(self._offered)

    def _addresses(self) -> list[str]:
        with suppress(InputError):
            return hall_addresses(self._address)
        return []

    def _answer(self, environ: WSGIEnvironment, respond: StartResponse) -> Iterable[bytes]:
        environ[FROM_NETWORK] = True
        if environ["REMOTE_ADDR"] not in self._offered:
            self.reached = True
        return self.app(environ, respond)


def hall_addresses(only: str | None) -> list[str]:
    return [only] if only else local_addresses()


def local_addresses() -> list[str]:
    """This computer's addresses on private networks, the likeliest for a hall's Wi-Fi first."""
    import ifaddr

    named = (ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips)
    found = {IPv4Address(ip) for ip in named if isinstance(ip, str)}
    usable = (ip for ip in found if ip.is_private and not (ip.is_loopback or ip.is_link_local))
    # Virtual machines' networks are mostly in 172.16/12, and give this computer the address .1.
    ranked = sorted(
        usable, key=lambda ip: (ip != _WINDOWS_HOTSPOT, ip.packed[0] == 172, ip.packed[3] == 1, ip)
    )
    if not ranked:
        raise InputError(Message("serve.no_network"))
    return [str(ip) for ip in ranked]


def refusal(error: OSError) -> str:
    """Why the system won't listen on an address."""
    return (error.strerror or str(error)).partition(" (while")[0]
