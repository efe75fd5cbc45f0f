"""`python run.py package ...`: see docs/packaging.md."""

import argparse
import sys


def main() -> int:
    parser = argparse.ArgumentParser(prog="python run.py package")
    commands = parser.add_subparsers(dest="command", required=True)
    build = commands.add_parser("windows", help="build the installer and the zip into dist/")
    build.add_argument("--quick", action="store_true", help="compress less, for a trial")
    commands.add_parser("wine", help="install, use, upgrade and uninstall them under Wine")
    commands.add_parser("wine-tests", help="run pytest, with any arguments, on the bundled Python")
    options, rest = parser.parse_known_args()
    if options.command == "wine-tests":
        from package.suite import run_suite

        return run_suite(rest)
    parser.parse_args()  # refuses what is left over
    if options.command == "windows":
        from package.downloads import build_downloads

        build_downloads(quick=options.quick)
    else:
        from package.rehearsal import rehearse

        rehearse()
    return 0


if __name__ == "__main__":
    sys.exit(main())
