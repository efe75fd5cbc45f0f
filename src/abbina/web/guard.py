"""Who may ask for what. The hall's pages are public; all the others are the arbiter's."""

import re
import secrets
from dataclasses import dataclass, field

from flask import Response, make_response, redirect, request
from flask.typing import ResponseReturnValue

from abbina.errors import AbbinaError
from abbina.messages import Message

LOOPBACK = "127.0.0.1"
FROM_NETWORK = "abbina.from_network"  # marks a request that came by one of the hall's sockets
_OTHER_SITES = ("cross-site", "same-site")  # the latter is another port of this computer
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'self'; "
        "frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class Refused(AbbinaError):
    """The request doesn't come from the arbiter's own pages."""


@dataclass
class Guard:
    """With `hall` addresses, the desk opens only to a browser that was given the `secret`."""

    hall: tuple[str, ...] = ()
    secret: str = field(default_factory=lambda: secrets.token_urlsafe(16))
    token: str = field(default_factory=lambda: secrets.token_urlsafe(16))  # in every form

    def check(self) -> ResponseReturnValue | None:
        # Another site's name pointed at this computer would make its scripts our own.
        if request.host.partition(":")[0].lower() not in ("localhost", LOOPBACK, *self.hall):
            raise Refused(Message("web.error.host"))
        if request.endpoint == "static" or request.blueprint == "hall":
            return None
        if request.headers.get("Sec-Fetch-Site") in _OTHER_SITES and request.path != "/":
            raise Refused(Message("web.error.origin"))
        if not self.from_arbiter():
            return self._admit()
        if request.method not in ("GET", "HEAD"):
            self._require_own_form()
        elif "key" in request.args:
            return redirect(own_page(request.args.get("then", "")))
        return None

    def from_arbiter(self) -> bool:
        # A phone's request may still be on its way when the hall is switched off.
        locked = self.hall or from_network()
        return not locked or _same(request.cookies.get(self._cookie), self.secret)

    def give_key(self, response: ResponseReturnValue) -> Response:
        """The browser that gets this response is the arbiter's from now on."""
        keyed = make_response(response)
        keyed.set_cookie(self._cookie, self.secret, httponly=True, samesite="Lax")
        return keyed

    @property
    def _cookie(self) -> str:
        return f"desk-{request.host.partition(':')[2]}"  # cookies know nothing of ports

    def _admit(self) -> ResponseReturnValue:
        if request.method != "GET" or request.path != "/":
            raise Refused(Message("web.error.secret"))
        if not _same(request.args.get("key"), self.secret):
            return redirect("/hall/")
        return self.give_key(redirect(own_page(request.args.get("then", ""))))

    def _require_own_form(self) -> None:
        own = f"http://{request.host}"
        if request.headers.get("Origin", own) != own:
            raise Refused(Message("web.error.origin"))
        if not _same(request.form.get("token"), self.token):
            raise Refused(Message("web.error.token"))


def own_page(address: str) -> str:
    """The address if it stays on this desk, or else the first page's."""
    return address if re.fullmatch(r"/\w[ -~]*", address) else "/"


def from_network() -> bool:
    return FROM_NETWORK in request.environ


def with_safe_headers(response: Response) -> Response:
    response.headers.update(_HEADERS)
    response.headers.setdefault("Cache-Control", "no-store")
    return response


def _same(given: str | None, wanted: str) -> bool:
    return secrets.compare_digest((given or "").encode(errors="replace"), wanted.encode())
