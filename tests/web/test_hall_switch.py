"""The hall's switch on real sockets. A second loopback address stands for the Wi-Fi."""

import gc
import socket
from contextlib import closing
from http.client import HTTPConnection

import pytest

from abbina.errors import InputError
from abbina.messages import Message
from abbina.web import doors, server
from abbina.web.guard import FROM_NETWORK
from tests.web.arbiter import Arbiter, words

WIFI, HOTSPOT = "127.0.0.2", "127.0.0.3"


@pytest.fixture
def network(monkeypatch):
    """The computer's addresses, which a test may change."""
    try:
        socket.create_server((WIFI, 0)).close()
    except OSError:
        pytest.skip("this system has only one loopback address")
    addresses = [WIFI]

    def local_addresses():
        if not addresses:
            raise InputError(Message("serve.no_network"))
        return list(addresses)

    monkeypatch.setattr(doors, "local_addresses", local_addresses)
    return addresses


@pytest.fixture
def start(folder, network, monkeypatch):
    """Starts a server, and gives an arbiter who sits at its computer."""
    started = []
    for setting in ("freeze", "set_threshold"):
        monkeypatch.setattr(gc, setting, lambda *_: None)

    def start(hall=False):
        started.append(running := server.Server(folder, "en", 0, hall))
        running.start()
        arbiter = Arbiter(folder, running.guard, switch=running.switch)
        arbiter.port = running.port
        arbiter.do("/new", name="Open", system="dutch")
        return arbiter

    yield start
    for running in started:
        running.switch.off()


def status(arbiter, address, path, method="GET", **headers):
    """None if nothing listens there."""
    with closing(HTTPConnection(address, arbiter.port, timeout=10)) as phone:
        try:
            phone.request(method, path, headers=headers)
        except ConnectionRefusedError:
            return None
        return phone.getresponse().status


@pytest.mark.parametrize("flag", [True, False])
def test_the_hall_is_guarded_while_on_and_gone_when_off(start, flag):
    arbiter = start(hall=flag)
    page, players = "/hall/open/en/", f"{arbiter.base}players"
    if not flag:
        assert status(arbiter, WIFI, page) is None and "firewall" in arbiter.read("hall")
        assert "No phone has got through" in arbiter.do("hall/on")
    assert status(arbiter, WIFI, page) == 200 and "A phone has got" in arbiter.read("hall")
    assert status(arbiter, WIFI, page, Host="elsewhere.test") == 403
    assert status(arbiter, WIFI, players, Host="localhost") == 403
    assert status(arbiter, WIFI, players) == status(arbiter, "127.0.0.1", players) == 403
    assert status(arbiter, WIFI, "/open", "POST", **{"Content-Length": "2000000"}) == 413

    with closing(HTTPConnection(WIFI, arbiter.port, timeout=10)) as staying:
        staying.request("GET", page)
        staying.getresponse().read()
        assert "Phones are shut out" in arbiter.do("hall/off")
        assert staying.sock.recv(1) == b""
    assert status(arbiter, WIFI, page) is None and status(arbiter, "127.0.0.1", players) == 200
    arbiter.do("hall/on")
    assert status(arbiter, WIFI, page) == 200


def test_a_phones_request_never_works_the_switch_or_outlives_the_lock(start):
    arbiter, by_wifi = start(hall=True), {"environ_base": {FROM_NETWORK: True}}
    form = {"token": arbiter.guard.token}
    assert arbiter.client.post(f"{arbiter.base}hall/off", data=form, **by_wifi).status_code == 404
    arbiter.do("hall/off")
    late = arbiter.app.test_client().get(f"{arbiter.base}players", **by_wifi)
    assert late.status_code == 403


def test_the_public_events_are_chosen_by_their_names(start, folder):
    arbiter = start(hall=True)
    (folder / "damaged.abbina").write_text("not an event")
    arbiter.do("/new", name="Città <b>di</b> Forlì", system="dutch")
    page = arbiter.get("hall").text
    assert "Città &lt;b&gt;di&lt;/b&gt; Forlì <small>" in page
    assert "Open <small>open.abbina" in page
    assert "damaged <small>damaged.abbina" in page


def test_the_hall_follows_the_computer_to_another_network(start, network):
    arbiter = start(hall=True)
    assert "network has changed" not in arbiter.read("hall")
    network[:] = [HOTSPOT]
    assert "network has changed" in arbiter.read("hall")
    assert "network has changed" not in arbiter.do("hall/on")
    assert [status(arbiter, address, "/hall/") for address in (WIFI, HOTSPOT)] == [None, 302]


def test_a_switch_that_cant_open_says_why_and_stays_off(start, network):
    arbiter = start()
    with socket.create_server((WIFI, arbiter.port)):
        assert f"can't be let in on {WIFI}" in words(arbiter.post("hall/on"))
    network.clear()
    assert "no private network" in words(arbiter.post("hall/on"))
    assert "Phones are shut out" in arbiter.read("hall")
