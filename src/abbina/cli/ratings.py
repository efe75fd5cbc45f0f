"""`abbina ratings`: load or download the rating lists, see their dates, and search them."""

import argparse
from collections.abc import Callable
from datetime import date
from functools import partial

from abbina.cli import console
from abbina.cli.console import words
from abbina.errors import InputError
from abbina.formats.lists import LoadedList, RatingIndex
from abbina.messages import Message
from abbina.reports.lists import list_name, loaded_table, search_table


def configure(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", required=True)

    def action(name: str, help: str = "") -> argparse.ArgumentParser:
        summary = words(help or f"lists.help.{name}")
        options = actions.add_parser(name, help=summary, description=summary)
        options.add_argument("--data", metavar="FOLDER", help=words("lists.help.data"))
        return options

    load = action("load")
    load.add_argument("files", nargs="+", metavar="FILE", help=words("lists.help.files"))
    load.add_argument("--date", type=_date, metavar="YYYY-MM-DD", help=words("lists.help.date"))
    action("download", "rating.help.download")
    search = action("search")
    search.add_argument("text", nargs="+", metavar="TEXT", help=words("lists.help.text"))
    search.add_argument(
        "--limit", type=_count, default=20, metavar="N", help=words("lists.help.limit")
    )
    console.add_format(search)
    console.add_format(action("list"))


def _date(text: str) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise argparse.ArgumentTypeError(words("lists.bad_date")) from None


def _count(text: str) -> int:
    if not text.isdecimal() or not int(text):
        raise argparse.ArgumentTypeError(words("lists.bad_limit"))
    return int(text)


def run(arguments: argparse.Namespace) -> int:
    index = RatingIndex(arguments.data)
    if arguments.action == "load":
        for file in arguments.files:
            _report(_with_bar(partial(index.load, file, day=arguments.date)))
    elif arguments.action == "download":
        from abbina.formats.lists.download import download

        _report(_with_bar(partial(download, index)))
    elif arguments.action == "search":
        _search(index, " ".join(arguments.text), arguments.limit, arguments.format)
    else:
        lists = index.lists()
        if lists or arguments.format != "table":
            console.show(loaded_table(lists), arguments.format)
        code = "lists.kept_in" if lists else "lists.none_loaded"
        console.inform(Message(code, folder=str(index.folder)))
    return 0


def _with_bar(load: Callable[..., LoadedList]) -> LoadedList:
    from tqdm import tqdm

    layout = "{desc} {percentage:3.0f}% |{bar}| {remaining}"
    label = words("lists.loading")
    # `disable=None` shows the bar only on a terminal.
    with tqdm(total=1, desc=label, bar_format=layout, disable=None, leave=False) as bar:

        def progress(share: float) -> None:
            bar.update(share - bar.n)

        return load(progress=progress)


def _report(loaded: LoadedList) -> None:
    console.warn(loaded.warnings)
    name, day = list_name(loaded), loaded.date.isoformat()
    console.say(Message("lists.loaded", list=name, date=day, count=loaded.players))
    if loaded.skipped:
        console.say(Message("lists.loaded_skipped", count=loaded.skipped))


def _search(index: RatingIndex, text: str, limit: int, format: str) -> None:
    if not index.lists():
        raise InputError(Message("lists.none_loaded", folder=str(index.folder)))
    people = index.search(text, limit + 1)
    if people or format != "table":
        console.show(search_table(people[:limit]), format)
    if not people:
        console.inform(Message("lists.not_found", text=text))
    elif len(people) > limit:
        console.inform(Message("lists.more"))
