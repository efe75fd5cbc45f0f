"""The two files that an arbiter downloads: the installer and the portable zip."""

import os
import shutil
import sys
import zipfile
from pathlib import Path

from abbina import __version__
from package.runtime import compile_beside_source, runtime
from package.tools import (
    BUILD,
    INSTALLER,
    PORTABLE,
    ROOT,
    SCRIPTS,
    STAGE,
    call,
    emptied,
    files_in,
    remove,
    require,
    say,
)

_ICON = BUILD / "abbina.ico"


def build_downloads(*, quick: bool) -> None:
    require("makensis")
    stage()
    INSTALLER.parent.mkdir(exist_ok=True)
    say("Making the zip")
    _make_zip(quick)
    say("Making the installer")
    _nsis("launcher.nsi", STAGE / "abbina.exe")
    make_installer(STAGE, INSTALLER, "SetCompressor " + ("zlib" if quick else "/SOLID lzma"))
    for path in (INSTALLER, PORTABLE):
        say(f"{path.relative_to(ROOT)}: {path.stat().st_size / 1e6:.1f} MB")
    files = files_in(STAGE)
    say(f"Unpacked: {len(files)} files, {sum(p.stat().st_size for p in files) / 1e6:.0f} MB")


def stage() -> None:
    """Today's abbina, as a wheel and as source, on top of the kept runtime."""
    kept = runtime()
    say("Adding abbina")
    remove(STAGE)
    shutil.copytree(kept, STAGE, copy_function=os.link)
    built, site = emptied(BUILD / "abbina"), STAGE / "program" / "site-packages"
    call(sys.executable, "-m", "hatchling", "build", "--directory", built)
    shutil.unpack_archive(next(built.glob("*.whl")), site, "zip")
    compile_beside_source(site / "abbina")
    shutil.copy(next(built.glob("*.tar.gz")), STAGE / "licences" / "source")
    _copy_text(ROOT / "LICENSE", STAGE / "licences" / "abbina.txt")
    _copy_text(SCRIPTS / "licences.txt", STAGE / "licences" / "README.txt")
    for name, module in (("abbina", "__main__"), ("abbina-engine", "cli.engine.main")):
        command = f'@"%~dp0..\\program\\python.exe" -c "from abbina.{module} import run; run()" %*'
        (STAGE / "commands").mkdir(exist_ok=True)
        (STAGE / "commands" / f"{name}.cmd").write_bytes(command.encode())


def make_installer(folder: Path, target: Path, compression: str = "SetCompress off") -> None:
    (BUILD / "removal.nsh").write_text(removal(folder), encoding="utf-8")
    size = sum(path.stat().st_size for path in files_in(folder)) // 1024
    _nsis("installer.nsi", target, STAGE=folder, KILOBYTES=size, COMPRESSION=compression)


def removal(folder: Path) -> str:
    """Names each file and each folder, so that whatever else the user has put there is left."""
    lines = []
    for path in sorted(folder.rglob("*"), reverse=True):  # a folder's files come before it
        name = "\\".join(path.relative_to(folder).parts).replace("$", "$$")
        lines.append(f'{"RMDir" if path.is_dir() else "Delete"} "$INSTDIR\\{name}"\n')
    return "".join(lines)


def _make_zip(quick: bool) -> None:
    own = emptied(BUILD / "portable")
    _nsis("launcher.nsi", own / "abbina.exe", PORTABLE="")
    for name in ("README.txt", "LEGGIMI.txt"):
        _copy_text(SCRIPTS / name, own / name)
    level = 1 if quick else 6
    with zipfile.ZipFile(
        PORTABLE, "w", zipfile.ZIP_DEFLATED, compresslevel=level, strict_timestamps=False
    ) as archive:
        for folder in (own, STAGE):
            for path in files_in(folder):
                archive.write(path, "abbina" / path.relative_to(folder))


def _nsis(script: str, target: Path, **values: object) -> None:
    _draw_icon()
    numbers = [part if part.isdecimal() else "0" for part in f"{__version__}.0.0.0".split(".")[:4]]
    values |= {
        "TARGET": target,
        "BUILD": BUILD,
        "VERSION": __version__,
        "NUMBERS": ".".join(numbers),
    }
    defined = (f"-D{name}={value}" for name, value in values.items())
    call("makensis", "-WX", "-V2", "-INPUTCHARSET", "UTF8", *defined, SCRIPTS / script)


def _copy_text(source: Path, target: Path) -> None:
    target.write_text(source.read_text(encoding="utf-8"), encoding="utf-8-sig", newline="\r\n")


def _draw_icon() -> None:
    """The desk's `icon.svg`, which Windows can't show."""
    from PIL import Image, ImageDraw

    unit = 32
    icon = Image.new("RGBA", (32 * unit, 32 * unit))
    draw = ImageDraw.Draw(icon)
    draw.rounded_rectangle((0, 0, *icon.size), 7 * unit, "#1d5c4b")
    for x in (7, 16):
        for y in (7, 16):
            corners = [side * unit for side in (x, y, x + 9, y + 9)]
            draw.rectangle(corners, "#ffffff" if x == y else "#5f9c8a")
    icon.save(_ICON, sizes=[(side, side) for side in (16, 24, 32, 48, 64, 256)])
