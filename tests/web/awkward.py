"""Events that are hard to lay out: long names, seven tie-breaks, byes and a large bracket."""

from dataclasses import replace
from random import Random

from abbina import Colour, Details, Player, Result, Tournament, pair, write_trf
from abbina.cli.main import main

TITLE = "XXXVII Festival Scacchistico Internazionale Città di Castelnuovo di Garfagnana"
LONG_NAMES = (
    "Wolfeschlegelsteinhausenberger, M",  # a report file has room for 33 letters
    "Venkatanarasimharajuvaripeta, Sri",
    "Mastrogiacomantonio, Massimiliano",
    "De' Medici di Ottajano, Maria Pia",
)
SURNAMES = ("Bo", "Rossini", "D'Orsogni", "Castelvetri", "Pontremolini", "Ibáñez Soleda", "Neri")
GIVEN = ("Ugo", "Niccolò", "Anna Chiara", "Lavinia", "Gioacchino", "Elia", "Remo", "Ada", "Jörg")
CLUB = "Associazione Sportiva Dilettantistica Accademia Scacchi"
PRIZES = """currency = "EUR"
[[prize]]
name = "Classifica assoluta del torneo principale"
money = [1200, 800, 500, 300, 200]
"""
_RESULTS = ((Result.WIN, Result.LOSS), (Result.DRAW, Result.DRAW), (Result.LOSS, Result.WIN))


def name_of(number):
    """The first four have the longest names, so they meet at the top of every table."""
    usual = f"{SURNAMES[number % len(SURNAMES)]}, {GIVEN[number % len(GIVEN)]}"
    return LONG_NAMES[number - 1] if number <= len(LONG_NAMES) else usual


def played(system, count, rounds, **more):
    """A tournament with so many rounds played, mostly won by the favourites."""
    players = tuple(
        Player(n, n, name_of(n), 2500 - 15 * n, "WGM" * (n < 4), federation="ITA")
        for n in range(1, count + 1)
    )
    days = tuple(f"2027/03/{1 + day:02}" for day in range(rounds))
    details, chance = Details(TITLE, round_dates=days), Random(1)
    now = Tournament(players, system=system, details=details, initial_colour=Colour.WHITE, **more)
    for _ in range(rounds):
        round_, games = pair(now).round, []
        for game in round_.games:
            (results,) = chance.choices(
                _RESULTS, (7, 2, 1)[:: 1 if game.white < game.black else -1]
            )
            games.append(game._replace(white_result=results[0], black_result=results[1]))
        now = now.with_round(replace(round_, games=tuple(games)))
    return now


def save_events(folder):
    """Write `open`, `double` and `cup` into a folder."""
    byes = {number: {3: Result.HALF_BYE, 9: Result.ZERO_BYE} for number in (3, 11)}
    order = ("PTS", "DE", "BH/C1", "BH", "SB", "ARO/C1", "TPR", "WIN")
    events = {
        "open": played("dutch", 45, 11, planned_rounds=11, booked=byes, tiebreaks=order),
        "double": played("round-robin", 13, 26, planned_rounds=26, options={"cycles": "2"}),
        "cup": played("knockout", 40, 8, options={"stages": "1,A", "third-place": "yes"}),
    }
    for name, tournament in events.items():
        write_trf(tournament, folder / f"{name}.trf")
        _run("new", folder / f"{name}.abbina", "--from", folder / f"{name}.trf")
    (folder / "prizes.toml").write_text(PRIZES, encoding="utf-8")
    _run("set", folder / "open.abbina", "--prizes", folder / "prizes.toml")
    edit = "players", "edit", folder / "open.abbina"
    _run(*edit, 1, "--club", CLUB, "--note", CLUB)
    _run(*edit, 4, "--name", "De' Medici di Ottajano Sanseverino, Maria Pia Francesca")
    _run(*edit, 45, "--estimate", 1800, "--yes")


def _run(*arguments):
    assert main([str(argument) for argument in arguments]) == 0
