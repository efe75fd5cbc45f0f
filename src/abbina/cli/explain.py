"""`abbina explain`: why a round, a player or a pair is as it is."""

import argparse
import sys
from dataclasses import replace

from abbina import limits
from abbina.cli import console
from abbina.cli.check import RoundsOnFile, before_round, open_record, paragraph, warn_of_remarks
from abbina.cli.console import words
from abbina.cli.rules import add_rules, whole_number, with_rules
from abbina.cli.source import add_source, find_player
from abbina.errors import InputError
from abbina.explanation import Explanation, Reason
from abbina.explanation.account import RoundAccount, RoundHistory
from abbina.formats.files import about_file
from abbina.messages import Message, located
from abbina.model import Tournament
from abbina.pairing import pair, system_of
from abbina.reports.explanations import card_table, group_tables
from abbina.reports.render import json_text
from abbina.reports.table import Table

_THE_BYE = "bye"


def configure(parser: argparse.ArgumentParser) -> None:
    add_source(parser)
    add = parser.add_argument
    add(
        "--round",
        type=whole_number(1, limits.ROUNDS),
        metavar="R",
        help=words("explain.help.round"),
    )
    add("--player", metavar="N", help=words("explain.help.player"))
    add("--against", metavar="M", help=words("explain.help.against"))
    add_rules(parser)
    console.add_format(parser, ("text", "json"))


def run(arguments: argparse.Namespace) -> int:
    if arguments.against is not None and arguments.player is None:
        raise InputError(Message("explain.error.against_whom"))
    played = open_record(arguments.file, arguments)
    with about_file(arguments.file):
        history = round_asked_for(played, arguments)
        before = history.before
        answer, tables = _answer(played.tournament, RoundAccount(history), arguments)
    console.warn(located(warning, arguments.file) for warning in answer.warnings)
    if answer.departures:
        warn_of_remarks(arguments.file, played)
    if played.section is not None and history.posted is not None:
        from abbina.event.reasons import changed_since

        console.warn(changed_since(played.section, before))
    if arguments.format == "json":
        sys.stdout.write(json_text(_as_data(before, answer, tables), console.language))
        return 0
    title = Message("explain.title", round=before.next_round, system=system_of(before).title)
    if before.next_round == played.draft:
        title = Message("explain.draft.title", title=title)
    opening = [title, answer.summary, Message("summary.in_full")]
    print("\n\n".join(map(paragraph, [*opening, *answer.messages])))
    for table in (table for table in tables if table.rows):
        print()
        console.show(replace(table, notes=()), "table")
        for note in table.notes:
            print(f"\n{paragraph(note)}")
    return 0


def round_asked_for(played: RoundsOnFile, arguments: argparse.Namespace) -> RoundHistory:
    """The round named, else the draft, else the one being played, else the next, else the last."""
    event = with_rules(played.tournament, arguments)
    paired = len(event.rounds)
    number = arguments.round or played.draft or (paired + 1 if _goes_on(event) else paired)
    if number > paired + 1:
        raise InputError(Message("explain.error.too_early", round=number, next=paired + 1))
    if number > paired:
        return RoundHistory(event, None)
    if played.section is None:
        return RoundHistory(before_round(played, number, arguments), event.round(number))
    from abbina.event.reasons import history_of

    history = history_of(played.section, number)
    before = with_rules(history.before, arguments)
    # Under other rules than its own, a round's differences aren't all the arbiter's doing.
    own_rules = not (arguments.system or arguments.option or arguments.initial_colour)
    imposed, known = history.imposed if own_rules else None, history.system_known or not own_rules
    return history._replace(before=before, imposed=imposed, system_known=known)


def _goes_on(event: Tournament) -> bool:
    """Whether there is a next round to pair now."""
    if not event.rounds or not event.rounds[-1].finished:
        return not event.rounds
    if system_of(event).swiss:
        return len(event.rounds) != event.planned_rounds
    try:
        pair(event)
    except InputError as error:
        return not error.message.code.endswith("finished")
    return True


def _answer(
    now: Tournament, account: RoundAccount, arguments: argparse.Namespace
) -> tuple[Explanation, list[Table]]:
    if arguments.player is None:
        answer = account.whole()
        return answer, group_tables(account.before, answer)
    player = find_player(now, arguments.player)
    if arguments.against is None:
        return account.player(player), [card_table(account.before, player)]
    bye = arguments.against.lower() == _THE_BYE
    return account.against(player, None if bye else find_player(now, arguments.against)), []


def _as_data(before: Tournament, answer: Explanation, tables: list[Table]) -> dict[str, object]:
    """Players are pairing numbers here, as everywhere on the command line."""

    def reason(given: Reason) -> dict[str, object]:
        players = [before.competitors[player].number for player in given.players]
        return {
            "rule": given.rule,
            "article": given.article,
            "players": players,
            "text": given.message,
        }

    def rows(table: Table) -> list[dict[str, object]]:
        return [dict(zip((c.key for c in table.columns), row, strict=True)) for row in table.rows]

    data = {
        "round": before.next_round,
        "system": before.system,
        "summary": answer.summary,
        **reason(answer.decisive),
        "text": " ".join(message.text(console.language) for message in answer.messages),
        "differs": bool(answer.departures),
        "departures": [*map(reason, answer.departures)],
        "reasons": [*map(reason, answer.reasons)],
    }
    if not answer.groups:
        return data | {"card": rows(tables[0])} if tables else data
    data["groups"] = [
        {"title": group.title, "players": rows(table), "reasons": [*map(reason, group.reasons)]}
        for group, table in zip(answer.groups, tables, strict=True)
    ]
    return data
