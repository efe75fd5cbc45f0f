"""The results that have been typed over, so that a slip of the hand stays in sight."""

from collections import defaultdict

from abbina.event import saved
from abbina.event.state import Section
from abbina.model import Result
from abbina.model.results import Outcome


def replaced_results(section: Section, round_number: int) -> dict[int, Outcome]:
    """By board, the result that a game had before it was changed or cleared.

    Once that result has been put back, the board is left out again.
    """
    games = dict(enumerate(section.round(round_number).games, 1))
    boards = {saved.RESULT[round_number, g.white, g.black].text: n for n, g in games.items()}
    versions = section.versions(round_number)
    posted = versions[0][0].id if versions else 0
    entered: dict[int, list[Outcome]] = defaultdict(list)
    for step in section.event.done:
        for key, fact in step.facts.get(section.id, {}).items() if step.id >= posted else ():
            if fact and key in boards:
                _note(entered[boards[key]], saved.RESULT.read(fact))
    earlier = {n: [one for one in had if one != games[n].results] for n, had in entered.items()}
    return {board: had[-1] for board, had in earlier.items() if had}


def _note(had: list[Outcome], result: Outcome) -> None:
    if result in had:
        del had[had.index(result) + 1 :]
    elif Result.ADJOURNED not in result:  # ending an adjourned game replaces nothing
        had.append(result)
