"""The `abbina` command."""

import gc


def run() -> None:
    gc.disable()  # loading modules makes no garbage, and `exit_with` turns the search on again
    from abbina.cli import main

    main.run()


if __name__ == "__main__":
    run()
