"""Prints what a check or a repair found, one line for each fault."""

import json
import sys

from abbina.cli import console
from abbina.messages import Message
from abbina.pgn import Checked, Findings, Group, Repair, Repaired, Severity
from abbina.pgn.findings import gravity, told_once
from abbina.reports.render import printable


def print_checked(checked: Checked, singly: bool) -> None:
    _print(checked.findings, singly)
    games = Message("pgn.games", count=checked.games)
    console.say(
        Message("pgn.checked", games=games, plies=checked.plies, found=_tally(checked.findings))
    )
    safe, likely = (checked.findings.count(repair=repair) for repair in (Repair.SAFE, Repair.GUESS))
    if safe or likely:
        console.say(Message("pgn.repairable", safe=safe, likely=likely))
    if checked.findings.mendable:
        console.say(Message("mend.suggested"))


def print_repairs(repaired: Repaired, singly: bool) -> None:
    if repaired.repairs:
        console.say(Message("pgn.repairs_made"))
        _print(repaired.repairs, singly, made=True)
    if guesses := [guess for guess in repaired.guesses if guess.accepted]:
        console.say(Message("pgn.guesses_made"))
        for guess in guesses:
            for group in map(Group, guess.findings) if singly else [guess.group]:
                console.say(_line(group, made=True))
    if repaired.consequences:
        console.say(Message("pgn.consequences"))
        _print(repaired.consequences, singly, made=True)


def print_remaining(repaired: Repaired, singly: bool) -> None:
    if likely := repaired.remaining.count(repair=Repair.GUESS):
        console.say(Message("pgn.guesses_left", count=likely))
    if repaired.remaining:
        console.say(Message("pgn.remaining", found=_tally(repaired.remaining)))
        _print(repaired.remaining, singly)
        if repaired.remaining.mendable:
            console.say(Message("mend.suggested"))
    else:
        console.say(Message("pgn.nothing_remains"))


def _print(findings: Findings, singly: bool, *, made: bool = False) -> None:
    groups = map(Group, sorted(findings, key=gravity)) if singly else findings.groups()
    for group in told_once(groups) if made else groups:
        console.say(_line(group, made=made))


def _line(group: Group, *, made: bool) -> Message:
    first, message = group.first, group.first.change if made else group.message
    if group.about:
        message = Message("pgn.in_game", game=group.about, message=message)
    if group.games > 1 and not group.tallies_missing:
        code = "pgn.repeated" if group.alike else "pgn.similar"
        message = Message(code, fault=message, games=group.games)
    where = {"file": first.file, "line": first.line, "game": first.game, "rule": first.rule}
    if made:
        return Message("pgn.repair_line", message=message, **where)
    return Message(
        "pgn.finding_line",
        severity=Message(f"pgn.severity.{first.severity}"),
        message=message,
        **where,
    )


def _tally(findings: Findings) -> list[Message]:
    return [
        Message(f"pgn.count.{severity}", count=findings.count(severity)) for severity in Severity
    ]


def print_diff(diff: str) -> None:
    print("\n".join(map(printable, diff.split("\n"))))


def print_json(checked: Checked) -> None:
    """One finding at a time, since there may be hundreds of thousands."""
    sys.stdout.write(f'{{"games": {checked.games}, "plies": {checked.plies}, "findings": [')
    for index, finding in enumerate(checked.findings):
        fields = finding._asdict() | {"message": finding.message.text(console.language)}
        del fields["why"], fields["about"]
        fields |= {key: getattr(finding.about, key, None) for key in ("round", "white", "black")}
        sys.stdout.write(f"{',' if index else ''}\n  {json.dumps(fields, ensure_ascii=False)}")
    sys.stdout.write("\n]}\n")
