"""The build's places, and the other programs that it runs."""

import shutil
import subprocess
import sys
import time
from pathlib import Path

from abbina import __version__

ROOT = Path(__file__).resolve().parent.parent
SCRIPTS = ROOT / "package" / "windows"
BUILD = ROOT / "build" / "windows"
STAGE = BUILD / "stage"  # what the installer and the zip have in common
INSTALLER = ROOT / "dist" / f"abbina-{__version__}-setup.exe"
PORTABLE = ROOT / "dist" / f"abbina-{__version__}-portable.zip"
PYTHON = "3.13"
_STARTED = time.monotonic()


def say(step: str) -> None:
    print(f"[{time.monotonic() - _STARTED:4.0f} s] {step}", flush=True)


def require(*programs: str) -> None:
    if missing := [program for program in programs if not shutil.which(program)]:
        sys.exit(f"Install {' and '.join(missing)} first: see docs/packaging.md.")


def call(*command: object) -> None:
    """Run a program, which is heard only if it fails."""
    words = [str(word) for word in command]
    ran = subprocess.run(words, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    if ran.returncode:
        sys.exit(f"{ran.stdout.decode(errors='replace')}\nThis failed: {' '.join(words)}")


def pip(*arguments: object) -> None:
    call(sys.executable, "-m", "pip", "--disable-pip-version-check", *arguments)


def install_wheels(site: Path, *requirements: object) -> None:
    windows = "--platform", "win_amd64", "--python-version", PYTHON, "--only-binary", ":all:"
    pip("install", "--no-compile", "--target", site, *windows, *requirements)


def emptied(folder: Path) -> Path:
    remove(folder)
    folder.mkdir(parents=True)
    return folder


def remove(path: Path) -> None:
    if path.is_dir():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)


def files_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if path.is_file())
