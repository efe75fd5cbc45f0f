"""Print every awkward printout from Firefox, and say what is wrong with the paper.

    python -m tests.web.firefox [FOLDER]

The PDFs are kept in FOLDER. Firefox is driven through Marionette, its own remote control, and
prints as it does for the arbiter: by the page's Print button, with the settings it comes with.
"""

import json
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.web.awkward import save_events
from tests.web.layout import PRINTOUTS, paper_faults
from tests.web.serving import serving

PRINTER = "Mozilla Save to PDF"


def once_written(path, ending=b"", seconds=120):
    deadline = time.monotonic() + seconds
    while not (path.exists() and (data := path.read_bytes().rstrip()) and data.endswith(ending)):
        if time.monotonic() > deadline:
            sys.exit(f"Firefox didn't write {path}")
        time.sleep(0.2)
    return data


@contextmanager
def firefox(profile, pdf):
    """Gives a function that sends a WebDriver command to a Firefox whose printer is that file."""
    printer = f"print.printer_{PRINTER.replace(' ', '_')}"
    preferences = {
        "marionette.port": 0,
        "print.always_print_silent": True,
        "print_printer": PRINTER,
        f"{printer}.print_to_file": True,
        f"{printer}.print_to_filename": str(pdf),
    }
    lines = (f'user_pref("{key}", {json.dumps(value)});\n' for key, value in preferences.items())
    (profile / "user.js").write_text("".join(lines), encoding="utf-8")
    program = shutil.which("firefox") or shutil.which("firefox-esr") or sys.exit("no Firefox")
    command = [program, "--headless", "--marionette", "--no-remote", "--profile", profile]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            port = int(once_written(profile / "MarionetteActivePort"))
            with socket.create_connection(("127.0.0.1", port)) as connection:
                yield remote_control(connection.makefile("rwb"))
        finally:
            process.terminate()


def remote_control(stream):
    def receive():
        return json.loads(stream.read(int(b"".join(iter(lambda: stream.read(1) or b":", b":")))))

    def send(command, **parameters):
        request = json.dumps([0, 1, f"WebDriver:{command}", parameters])
        stream.write(f"{len(request)}:{request}".encode())
        stream.flush()
        _, _, error, result = receive()
        return sys.exit(error["message"]) if error else result.get("value")

    receive()  # its greeting
    send("NewSession")
    return send


def check(scratch, kept):
    """The number of printouts that have a fault."""
    save_events(scratch)
    pdf, faulty = scratch / "printed.pdf", 0
    options = "--lang", "it", "--hall", "--address", "127.0.0.1"
    with serving(scratch, *options) as (url, _), firefox(scratch, pdf) as send:
        send("Navigate", url=url)
        for path, expected in PRINTOUTS.items():
            send("Navigate", url=f"{url.partition('?')[0]}event/{path}")
            script = "setTimeout(() => document.getElementById('print').click());"
            shown = send(
                "ExecuteScript", script=f"{script} return document.querySelector('main').innerText"
            )
            faults = paper_faults(once_written(pdf, b"%%EOF"), shown, *expected)
            shutil.move(pdf, kept / f"{path.replace('/1/print/', '-')}.pdf")
            print(path, faults or "fits")
            faulty += bool(faults)
    return faulty


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        sys.exit(check(Path(folder), Path(sys.argv[1] if sys.argv[1:] else folder)))
