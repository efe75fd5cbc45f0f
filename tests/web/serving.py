"""The real command in a process of its own, on loopback."""

import os
import re
import subprocess
import sys
from contextlib import contextmanager

from tests.corpus import ROOT

_ABBINA = [sys.executable, "-m", "abbina"]


def _environment():
    return os.environ | {"PYTHONPATH": str(ROOT / "src")}


def command(*arguments):
    """Run a command as a second program would, while the desk is open."""
    subprocess.run([*_ABBINA, *map(str, arguments)], env=_environment(), check=True)


@contextmanager
def serving(folder, *options):
    """Gives the address that the command printed, and its process."""
    serve = [*_ABBINA, "serve", str(folder), "--no-browser", "--port", "0", *options]
    with subprocess.Popen(serve, stdout=subprocess.PIPE, env=_environment()) as process:
        try:
            yield re.search(r"http://\S+", process.stdout.readline().decode())[0], process
        finally:
            process.kill()
