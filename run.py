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
    "package": [["python", "-m", "package"]],
}
# All that `abbina pair` and `abbina-engine` import. Neither needs another library.
FOR_PAIR = ("charset-normalizer", "polib")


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


def is_installed(part):
    stamp = ENVIRONMENT / f"installed-{part}"
    return stamp.exists() and stamp.read_text(encoding="ascii") == fingerprint(part)


def fingerprint(part):
    place = bytes(ROOT) if part in TASKS else b""  # abbina still runs, offline, in a moved folder
    return hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + place).hexdigest()


def requirements(part):
    """What pip is asked for: enough for `pair`, all of abbina, or that and a task's tools."""
    if part != "pair":
        return ["--editable", f".[{part}]" if part in TASKS else "."]
    import re
    import tomllib

    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    needed = [line for line in project["dependencies"] if re.match(r"[\w-]+", line)[0] in FOR_PAIR]
    return ["--no-deps", "--editable", ".", *needed]


def install(part):
    """Install one part, unless it or a larger one was installed for this pyproject."""
    enough = [part] if part in TASKS else [part, "abbina", *TASKS]
    usable = environment_is_usable()
    if usable and any(map(is_installed, enough)):
        return
    what = "what `pair` needs" if part == "pair" else "abbina and its libraries"
    print(f"Installing {what} into .venv; this needs the network, once.", file=sys.stderr)
    if not usable:
        make_environment()
    pip = [PYTHON, "-m", "pip", "install", "--disable-pip-version-check"]
    if subprocess.call([*pip, *requirements(part)], cwd=ROOT, stdout=sys.stderr):
        sys.exit("The installation failed. Check the network and run the command again.")
    # pip points to the source by its full path. That fails once the folder has moved, and on
    # Windows it can stop an older Python from starting if the path has an accent.
    for pointer in ENVIRONMENT.glob("**/site-packages/*abbina.pth"):
        pointer.write_text(os.path.relpath(ROOT / "src", pointer.resolve().parent), "utf-8")
    # pip compiles what it installs, but not an editable project; uncompiled, it starts slowly.
    subprocess.call([PYTHON, "-m", "compileall", "-q", ROOT / "src"], stdout=sys.stderr)
    (ENVIRONMENT / f"installed-{part}").write_text(fingerprint(part), encoding="ascii")
    if part == "pair":
        print(
            "Any other command, such as `serve`, will need the network once more.", file=sys.stderr
        )


def command_in(arguments):
    """The first word that isn't the language, which may stand before it."""
    return next((word for word in arguments if word not in ("en", "it") and word[:1] != "-"), None)


def main(arguments):
    if sys.version_info < (3, 11):  # noqa: UP036 (this file is what an old Python meets first)
        sys.exit("abbina needs Python 3.11 or later.")
    if not arguments or arguments[0] not in TASKS:
        install("pair" if command_in(arguments) == "pair" else "abbina")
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
