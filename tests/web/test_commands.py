import re
import socket
from http.client import HTTPConnection
from types import SimpleNamespace
from urllib.parse import urlsplit

import ifaddr
import pytest

from abbina.errors import InputError
from abbina.web.doors import local_addresses
from tests.web.serving import serving


def status(url, path):
    connection = HTTPConnection(urlsplit(url).netloc)
    connection.request("GET", path)
    return connection.getresponse().status


def test_the_desk_is_served_on_loopback(folder):
    with serving(folder) as (url, _):
        assert re.fullmatch(r"http://127\.0\.0\.1:\d+/", url)
        assert status(url, "/new") == 200


def test_hall_mode_prints_the_secret_and_locks_the_desk(folder):
    with serving(folder, "--hall", "--address", "127.0.0.1") as (url, _):
        assert "?key=" in url
        assert (status(url, "/new"), status(url, "/hall/")) == (403, 200)


def test_a_busy_port_and_a_missing_folder_are_explained(abbina, folder):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        ran = abbina("serve", folder, "--no-browser", "--port", taken.getsockname()[1])
    assert ran.code == 2 and "--port" in ran.err
    ran = abbina("serve", folder / "nowhere", "--no-browser", "--port", 0)
    assert ran.code == 2 and "nowhere" in ran.err


def test_the_hall_is_offered_on_private_networks_only(monkeypatch):
    def having(*addresses):
        adapter = SimpleNamespace(ips=[SimpleNamespace(ip=ip) for ip in addresses])
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: [adapter])

    having("127.0.0.1", "172.17.0.1", "192.168.56.1", "192.168.1.20", ("::1", 0, 0))
    assert local_addresses() == ["192.168.1.20", "192.168.56.1", "172.17.0.1"]
    having("192.168.1.20", "192.168.137.1")  # the arbiter has turned on Windows' hotspot
    assert local_addresses()[0] == "192.168.137.1"
    having("127.0.0.1", "100.64.0.7")
    with pytest.raises(InputError, match="no private network"):
        local_addresses()


@pytest.mark.parametrize("source", ["event", "report"])
def test_the_static_site_is_whole(abbina, sample, tmp_path, source):
    file, site = sample.folder / "sample-open.abbina", tmp_path / "site"
    if source == "report":
        (file := tmp_path / "open.trf").write_bytes(sample.get("export/trf").data)
    assert abbina("site", file, "-o", site).code == 0
    for page in site.rglob("*.html"):
        for link in re.findall(r'(?:href|src)="([^"]+)"', page.read_text(encoding="utf-8")):
            assert (page.parent / link).is_file(), (page, link)
    assert "Aldrovetti" in (site / "it" / "1-why-1.html").read_text(encoding="utf-8")
