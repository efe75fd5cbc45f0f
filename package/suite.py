"""The test suite on the bundled Python and the bundled abbina, under Wine."""

import os
import shutil
import subprocess
import sys
import tomllib

from package.downloads import stage
from package.tools import BUILD, ROOT, STAGE, install_wheels, remove, say
from package.wine import Computer


def run_suite(arguments: list[str]) -> int:
    stage()
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    extras = project["optional-dependencies"]
    wanted = [line for line in extras["test"] if not line.startswith("abbina")]  # so without Dask
    tools, stamp = BUILD / "test-tools", BUILD / "test-tools.made"
    if not (stamp.exists() and stamp.read_text() == str(wanted)):
        say("Fetching the tests' own libraries")
        remove(tools)
        install_wheels(tools, *wanted)
        stamp.write_text(str(wanted))
    computer = Computer(BUILD / "suite")
    say("Setting Wine up")
    computer.set_up()
    program = computer.drive / "program"
    shutil.copytree(STAGE / "program", program, copy_function=os.link)
    paths = next(program.glob("*._pth"))
    text = f"{paths.read_text()}{computer.path(tools)}\n"
    paths.unlink()  # it is a link to the package's own
    paths.write_text(text, encoding="utf-8")
    say("Running the tests")
    pytest = program / "python.exe", "-m", "pytest", "-q", "-o", "pythonpath=."
    output = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}  # no console, as in CI
    try:
        tests = computer.start(*pytest, "-p", "no:cacheprovider", *arguments, cwd=ROOT, **output)
        while printed := tests.stdout.read1():
            sys.stdout.buffer.write(printed)
            sys.stdout.flush()
        return tests.wait()
    finally:
        computer.shut_down()
