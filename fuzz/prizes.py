"""Fuzzes the reader of prize rules. Anything but an `AbbinaError` is a fault."""

from abbina.errors import AbbinaError
from abbina.formats.prizes import parse_prize_rules
from abbina.formats.text import decode
from abbina.model import Details, Game, Player, Result, Round, Tournament
from abbina.reports.prizes import passed_over_table, prizes_table
from abbina.reports.render import as_text
from abbina.standings import rank
from abbina.standings.prizes import allot
from fuzz.driver import SAMPLES

PLAYERS = tuple(Player(n, n, f"P{n}", 2100 - 70 * n, birth=str(1950 + 8 * n)) for n in range(1, 9))
GAMES = tuple(Game(n, n + 4, Result.WIN, Result.LOSS) for n in range(1, 5))
EVENT = Tournament(PLAYERS, (Round(GAMES),), details=Details(start_date="2026/05/01"))
STANDINGS = rank(EVENT, "ARO")


def samples():
    return [(SAMPLES / "prizes.toml").read_bytes()]


def read(data):
    try:
        allotment = allot(STANDINGS, parse_prize_rules(decode(data)))
    except AbbinaError as error:
        error.message.text("it")
        return
    fund = sum(sum(prizes.money) for prizes in allotment.rules.lists)
    assert sum(award.money for award in allotment.awards) <= fund, "more is paid than was offered"
    for table in (prizes_table, passed_over_table):
        as_text(table(allotment), "it").encode()
