"""Run abbina from a clone with nothing but Python: `python run.py pair FILE`, `python run.py test`.

The first run makes a private environment in `.venv` and installs what the command needs.
"""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PROGRAMS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")
ENDING = ".exe" if os.name == "nt" else ""
PYTHON = PROGRAMS / f"python{ENDING}"

# Each task is an optional-dependency group and the commands that it runs.
TASKS = {
    "test": [["pytest", "-q", "-n", "auto", "--dist", "worksteal"]],
    "lint": [["ruff", "check"], ["ruff", "format", "--check"], ["mypy"], ["lint-imports"]],
    "benchmark": [["python", "-m", "benchmarks"]],
}


def environment_is_usable():
    """Not if it was left half made, or if the Python that made it has since been removed."""
    if not (PYTHON.exists() and (PROGRAMS / f"pip{ENDING}").exists()):
        return False
    settings = (ENVIRONMENT / "pyvenv.cfg").read_text(encoding="utf-8").splitlines()
    home = next(line.partition("=")[2].strip() for line in settings if line.startswith("home"))
    return Path(home).is_dir() and any(Path(home).glob(f"python*{ENDING}"))


def make_environment():
    if subprocess.call([sys.executable, "-m", "venv", "--clear", ENVIRONMENT], stdout=sys.stderr):
        sys.exit("Python couldn't make the environment. Follow the advice above, and try again.")


def install(extra):
    """Install the project and one group of extras, unless that was done for this pyproject."""
    stamp = ENVIRONMENT / f"installed-{extra or 'abbina'}"
    place = bytes(ROOT) if extra else b""  # abbina itself still runs, offline, in a moved folder
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + place).hexdigest()
    usable = environment_is_usable()
    if usable and stamp.exists() and stamp.read_text(encoding="ascii") == wanted:
        return
    print("Installing into .venv; this needs the network, once.", file=sys.stderr)
    if not usable:
        make_environment()
    pip = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    target = f".[{extra}]" if extra else "."
    if subprocess.call([*pip, "--editable", target], cwd=ROOT, stdout=sys.stderr):
        sys.exit("The installation failed. Check the network and run the command again.")
    # pip points to the source by its full path. That fails once the folder has moved, and on
    # Windows it can stop an older Python from starting if the path has an accent.
    for pointer in ENVIRONMENT.glob("**/site-packages/*abbina.pth"):
        pointer.write_text(os.path.relpath(ROOT / "src", pointer.resolve().parent), "utf-8")
    # pip compiles what it installs, but not an editable project; uncompiled, it starts slowly.
    subprocess.call([PYTHON, "-m", "compileall", "-q", ROOT / "src"], stdout=sys.stderr)
    stamp.write_text(wanted, encoding="ascii")


def main(arguments):
    if sys.version_info < (3, 11):  # noqa: UP036 (this file is what an old Python meets first)
        sys.exit("abbina needs Python 3.11 or later.")
    if not arguments or arguments[0] not in TASKS:
        install(None)
        return subprocess.call([PYTHON, "-m", "abbina", *arguments])
    task, *rest = arguments
    install(task)
    codes = [
        subprocess.call([PROGRAMS / (program + ENDING), *options, *rest], cwd=ROOT)
        for program, *options in TASKS[task]
    ]
    return next((code for code in codes if code), 0)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
