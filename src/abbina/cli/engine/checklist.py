"""`-l`: everyone's score, colours, floats and opponents, in the layout of either engine."""

import os
from collections.abc import Iterable

from abbina import __version__
from abbina.formats.files import write_bytes
from abbina.formats.trf.records import points_field
from abbina.model import Round, Tournament
from abbina.pairing.cards import DOWN, UP, Card, Preference, Strength
from abbina.pairing.dutch_2017 import EDITIONS, TODAY


def write_checklist(
    path: str, rounds: Iterable[tuple[str, Tournament, Round | None]], *, javafo: bool
) -> None:
    """For each round: a heading, the event before it, and its pairing if one exists."""
    tables = [heading + _table(before, round_, javafo) for heading, before, round_ in rounds]
    text = "".join(tables) + f"abbina-engine {__version__}"
    write_bytes(path, text.replace("\n", os.linesep).encode())


def _table(before: Tournament, round_: Round | None, javafo: bool) -> str:
    cards = EDITIONS.get(before.format.system, TODAY).cards(before)
    if before.format.upfloaters:
        from abbina.pairing.upfloaters.rules import MatchField

        cards = MatchField(before).all_cards
    round_ = round_ and before.as_paired(round_)
    out = before.booked.get(before.next_round, {})
    present = sorted((card for card in cards.values() if card.id not in out), key=lambda c: c.rank)
    heading, row_of = (_javafo_heading, _javafo_row) if javafo else (_bbp_heading, _bbp_row)
    rows = [["ID", "Pts", *heading(len(before.rounds))]]
    for card in present:
        score = points_field(cards.in_points(card.score)).strip()
        rows.append([str(card.id), score, card.colours, *row_of(card, before, round_)])
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    first, *others = (
        "".join(f"{cell:>{width}}\t" for cell, width in zip(row, widths, strict=True))
        for row in rows
    )
    lines, previous = [first] if javafo else ["", first], None
    for card, line in zip(present, others, strict=True):
        lines += [line] if card.score == previous else ["", line]
        previous = card.score
    return "\n".join(lines) + "\n\n\n"


def _bbp_heading(played: int) -> list[str]:
    rounds = (f"R{number}" for number in range(1, played + 1))
    return ["-" * (played + 1), "Pref", "C2", "C14", "C16", "Cur", "", *rounds]


def _bbp_row(card: Card, before: Tournament, round_: Round | None) -> list[str]:
    colour, strength = str(card.preference.colour), card.preference.strength
    return [
        ("A ", f"{colour.lower()} ", f"({colour})", f"{colour} ")[strength],
        "Y" if card.may_have_bye else "N",
        *_floats(card, before).replace("-", " "),
        _current(card, round_, "(bye)"),
        "",
        *(str(entry.opponent) if entry.played else "" for entry in before.card(card.id)),
    ]


def _javafo_heading(played: int) -> list[str]:
    return ["-" * played, "Pref", "-1R", "-2R", "Cur", *(f"G-{n}" for n in range(played, 0, -1))]


def _javafo_row(card: Card, before: Tournament, round_: Round | None) -> list[str]:
    games = [""] * card.unplayed + [str(opponent) for opponent in card.opponents]
    if not card.may_have_bye:
        games[0] = "[X]"  # whoever is barred has missed a game, so this column is free
    arrows = ({UP: "▲ ", DOWN: "▼ "}.get(move, "") for move in _floats(card, before))
    return [_javafo_preference(card.preference), *arrows, _current(card, round_, "(pab)"), *games]


def _floats(card: Card, before: Tournament) -> str:
    return EDITIONS.get(before.format.system, TODAY).floats(card)


def _current(card: Card, round_: Round | None, bye: str) -> str:
    if round_ is None:
        return ""
    _, opponent, colour = round_.entry(card.id)
    return f"({opponent}{colour})" if opponent else bye


def _javafo_preference(preference: Preference) -> str:
    colour = str(preference.colour)
    if preference.strength is not Strength.ABSOLUTE:
        return ("A", f"({colour.lower()})", f"({colour})")[preference.strength]
    if preference.difference > 1:
        return colour * (3 if preference.repeated else 2)
    return colour + "1" * preference.difference
