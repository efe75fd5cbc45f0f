"""`abbina serve`: the arbiter's desk in a browser."""

import argparse
import sys
import threading
import time
import webbrowser
from ipaddress import IPv4Address
from pathlib import Path

from abbina.cli import console
from abbina.cli.console import words
from abbina.messages import Message


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("folder", nargs="?", default=".", metavar="FOLDER", help=words("serve.help.folder"))
    add("--port", type=_port, metavar="P", help=words("serve.help.port"))
    add("--no-browser", action="store_true", help=words("serve.help.no_browser"))
    add("--hall", action="store_true", help=words("serve.help.hall"))
    add("--address", type=_address, metavar="IP", help=words("serve.help.address"))


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError(words("serve.bad_port"))
    return int(text)


def _address(text: str) -> str:
    try:
        if not IPv4Address(text).is_unspecified:
            return text
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(words("serve.bad_address"))


def run(arguments: argparse.Namespace) -> int:
    from abbina.web.server import Server

    hall = arguments.hall or bool(arguments.address)
    path = Path(arguments.folder).absolute()
    folder = str(path.parent if path.is_file() else path)  # an event stands for its folder
    server = Server(folder, console.language, arguments.port, hall, arguments.address)

    def announce() -> None:
        console.say(Message("serve.desk", url=server.desk_url, folder=folder))
        for url in server.hall_urls:
            console.say(Message("serve.hall", url=url))
        sys.stdout.flush()

    server.start()
    announce()
    server.switch.announce = announce  # from then on, the desk's address needs its key
    console.inform(Message("serve.stop"))
    if not arguments.no_browser:  # some browsers don't return until they are closed
        threading.Thread(target=webbrowser.open, args=[server.desk_url], daemon=True).start()
    try:
        while True:
            time.sleep(3600)  # unlike waiting on a lock, Ctrl+C ends it on Windows too
    except KeyboardInterrupt:
        return 0
