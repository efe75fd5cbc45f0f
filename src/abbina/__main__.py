"""The `abbina` command."""


def run() -> None:
    from abbina.cli import main  # a worker process loads this module too, and needs no command

    main.run()


if __name__ == "__main__":
    run()
