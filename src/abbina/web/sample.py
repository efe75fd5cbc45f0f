"""An event to try: section A is in its third round, and section B is still at the desk."""

import random
from collections.abc import Callable
from datetime import date, timedelta

from abbina.event import Change, Event, Section, players, results, rounds, sections, settings
from abbina.event.change import Edit
from abbina.event.saved import EVENT
from abbina.messages import Message
from abbina.web.folder import Folder

# All are invented, like the clubs.
_NAMES = """
    Aldrovetti, Tullio; Mirkovanec, Davor; Bellincasa, Ornella; Castelvetri, Amedeo;
    D'Orsogni, Niccolò; Hallweger, Jörg; Ferrantini, Lavinia; Giustacchi, Neri;
    Lanzavetta, Ruggero; Della Quercetta, Gian Maria; Montefusi, Ettore; Nicolassi, Diletta;
    Ottavianelli, Fausto; Ibáñez Soleda, Nuria; Pontremolini, Duccio; Ravagnetti, Silvio;
    Serravallo, Gioacchino; Trevisanti, Remo; Vallombri, Costanza; Zanfretti, Ugo;
    Albertazzoni, Pietro; Borgomanni, Ilaria; Cantalupini, Sergio; De Vitalis, Anna Chiara;
    Falconetti, Tobia; Falconetti, Mirella; Grimaldesi, Walter; Lombardelli, Yari;
    Marzabotti, Viola; Novarino, Attilio; Pellegrotti, Elia; Quintavalli, Rebecca;
    Roccatagli, Samuele; Sabbionetti, Ivano; Terranovi, Matilda; Ventimiglio, Oscar; Xu, Haoran
"""
_CLUBS = ("Alfiere del Borgo", "Torre di Mezzo", "Cavallo Marino", "Pedone Etrusco")
_WOMEN = (2, 6, 11, 13, 18, 21, 23, 25, 28, 31, 34)
_IN_SECTION_A = 20
_PRIZES = """currency = "EUR"

[[prize]]
name = "{overall}"
money = [200, 120, 80]

[[prize]]
name = "Under 18"
under = 18
money = [50]
"""


def create(folder: Folder, language: str) -> str:
    """Make the event in the folder, and return its name there."""
    title = Message("start.sample.name").text(language)
    name, _ = folder.create(title, lambda event: _entered(event, title, language))
    file, chance = folder.file(name), random.Random(4)

    def do(action: Callable[..., Change], *arguments: object) -> Section:
        file.apply(lambda event: action(event.section("A"), *arguments))
        return file.read().section("A")

    for number in (1, 2, 3):
        games = do(rounds.publish, number).round(number).games
        ended = games[:4] if number == 3 else games
        do(results.enter, {n: _result(*game.players, chance) for n, game in enumerate(ended, 1)})
    return name


def _entered(event: Event, title: str, language: str) -> Change:
    edit, chance = Edit(event, EVENT), random.Random(1)
    days = [str(date.today() + timedelta(days)) for days in (-1, 0, 0, 1, 1)]
    wanted = {"name": title, "city": "Perugia", "federation": "ITA", "rounds": "5"}
    wanted |= {"start": days[0], "end": days[-1], "round-dates": ",".join(days)}
    wanted |= {"time-control": "90' + 30\"", "time-control-code": "5400+30"}
    prizes = _PRIZES.format(overall=Message("prizes.page.example").text(language))
    for section in "AB":
        edit.include(sections.add(edit.event, section, wanted | {"prizes": prizes}))
    edit.include(settings.change(edit.event.section("A"), {"first-colour": "white"}))
    for place, name in enumerate(_NAMES.split(";")):
        fields = {
            "name": name,
            "rating": str(2350 - 25 * place - chance.randrange(20)),
            "title": {0: "IM", 1: "FM", 2: "WIM"}.get(place, ""),
            "sex": "w" if place in _WOMEN else "m",
            "federation": {1: "CRO", 5: "AUT", 13: "ESP"}.get(place, "ITA"),
            "fide_id": str(98800301 + place),
            "birth": str(date.today().year - chance.choice((12, 15, 17, 26, 34, 45, 58, 66))),
            "region": "PG",
            "club": chance.choice(_CLUBS),
            "paid": "yes" if place % 9 != 8 else "no",
            "member": "yes" if place % 13 != 12 else "no",
        }
        edit.include(players.add(edit.event.section("AB"[place >= _IN_SECTION_A]), fields))
    return edit.done("section", Message("web.created", name=title))


def _result(white: int, black: int, chance: random.Random) -> str:
    """Ids follow the ratings here, so the lower one is the favourite."""
    weights = (6, 3, 1) if white < black else (2, 3, 5)
    return chance.choices(("1-0", "½-½", "0-1"), weights)[0]
