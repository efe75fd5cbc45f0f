"""The diplomas of a circuit."""

from collections import defaultdict

from abbina.circuit.people import Person
from abbina.circuit.season import OVERALL, Circuit
from abbina.reports.diplomas import Diploma, Honour, as_spoken, diploma, first_three


def podium_diplomas(circuit: Circuit) -> list[Diploma]:
    """One for each person among the first three of any list, with all their places."""
    won: dict[Person, list[Honour]] = defaultdict(list)
    for group, totals in circuit.lists:
        ranks = {at: total.rank for at, total in enumerate(totals) if total.rank}
        for honour in first_three(ranks, "" if group == OVERALL else group.title):
            won[totals[honour.who].person].append(honour)
    return [diploma(as_spoken(who.player), who.player.club, own) for who, own in won.items()]
