"""The records that describe the event: 012 to 222, XXR and XXC."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from abbina import __version__, limits
from abbina.formats.trf.dates import normal_date, round_date
from abbina.formats.trf.players import FIRST_CELL
from abbina.formats.trf.records import Line, Records, one_line
from abbina.formats.trf.scoring import SCORING_RECORDS
from abbina.messages import Message
from abbina.model import Colour, Details, Tournament
from abbina.model.dates import is_day, month_comes_first

_TEXTS = {
    "012": "name",
    "022": "city",
    "032": "federation",
    "042": "start_date",
    "052": "end_date",
    "092": "description",
    "102": "chief_arbiter",
    "122": "time_control",
    "222": "time_control_code",
}
_SEEDINGS = ("FIDE", "NRO", "FIDON", "NIDOF", "HBFN", "LBFN", "OTHER")
_COLOURS = dict.fromkeys(("W", "WHITE", "WHITE1"), Colour.WHITE) | dict.fromkeys(
    ("B", "BLACK", "BLACK1"), Colour.BLACK
)
PROGRAM = f"182 abbina {__version__}"


def read_details(records: Records) -> Details:
    start, end = _event_dates(records)
    texts: dict[str, Any] = {field: records.text(code) for code, field in _TEXTS.items()}
    texts |= {"start_date": start, "end_date": end}
    dates: tuple[str, ...] = ()
    for line in records.take("132"):
        dates = tuple(round_date(text, start) for text in _round_dates(line))
    deputies = tuple(line.value for line in records.take("112") if line.value)
    details = Details(**texts, round_dates=dates, deputy_arbiters=deputies)
    for line in records.take("182"):
        if not line.value.startswith("abbina "):
            records.keep(line)
    # Some programs leave the federation out of record 172, or the whole record.
    words = records.text("172").upper().split()
    seeding = words.pop() if words and words[-1] in _SEEDINGS else ""
    national = words[0] if words else details.federation.upper()
    if not is_federation(national) or not (words or records.peek(national)):
        national = ""
    return replace(details, seeding=seeding, national_federation=national)


def _event_dates(records: Records) -> tuple[str, str]:
    """In 04/05/2026 the day comes first, unless the other date shows that it doesn't."""
    lines = records.peek("042", "052")
    order = month_comes_first(line.value for line in lines)
    dates = {line.code: normal_date(line.value, month_first=bool(order)) for line in lines}
    for line in lines:
        in_doubt = order is None and "." not in line.value  # nobody writes 05.04 for May 4
        if in_doubt and normal_date(line.value, month_first=True) != normal_date(line.value):
            records.warn(line, Message("trf.day_first", text=line.value, date=dates[line.code]))
            break
    return dates.get("042", ""), dates.get("052", "")


def _round_dates(line: Line) -> list[str]:
    """By their columns, which can leave a round without a date, or else word by word."""
    cells = line.text[FIRST_CELL : FIRST_CELL + 10 * limits.ROUNDS]
    if line.columns(4, FIRST_CELL) or cells[9::10].strip():
        return line.value.split()[: limits.ROUNDS]
    return [cells[start : start + 10].strip() for start in range(0, len(cells), 10)]


def is_federation(code: str) -> bool:
    """Whether a national rating record can start with this."""
    letters = len(code) == 3 and code.isascii() and code.isalpha() and code.isupper()
    return letters and not code.startswith(("XX", "DDD")) and code not in SCORING_RECORDS


def read_planned_rounds(records: Records) -> int | None:
    planned = None
    for line in records.take("142", "XXR", "TNR"):
        number = records.round_number(line, line.value)
        if number and planned not in (None, number):
            records.warn(line, Message("trf.stated_twice", record=line.code))
        planned = number or planned
    return planned


def read_start(records: Records) -> tuple[Colour | None, bool]:
    """The initial colour, and whether the order of the lines seeds the players."""
    colour, by_lines = None, False
    for line in records.take("152", "XXC"):
        for word in line.value.upper().split():
            if word == "RANK":
                by_lines = True
            elif word not in _COLOURS:
                raise records.bad_field(line, word, "colour")
            else:
                if colour not in (None, _COLOURS[word]):
                    records.warn(line, Message("trf.stated_twice", record=line.code))
                colour = _COLOURS[word]
    return colour, by_lines


def read_tiebreaks(records: Records) -> tuple[str, ...]:
    after_points, whole = (records.text(code).replace(",", " ").split() for code in ("202", "212"))
    if after_points and after_points[0] != "PTS":
        after_points.insert(0, "PTS")
    return tuple(whole or after_points)


def detail_records(tournament: Tournament) -> Iterator[str]:
    """The records that both editions have."""
    details, players = tournament.details, tournament.players
    values = {code: getattr(details, field) for code, field in _TEXTS.items() if code != "222"}
    values |= {"062": str(len(players)), "072": str(sum(bool(p.rating) for p in players))}
    lines = [*values.items(), *(("112", deputy) for deputy in details.deputy_arbiters)]
    for code, value in sorted(lines, key=lambda line: line[0]):
        if one_line(value) or code == "012":
            yield f"{code} {one_line(value)}"
    if any(map(is_day, details.round_dates)):
        dates = (date[2:] if is_day(date) else " " * 8 for date in details.round_dates)
        yield ("132".ljust(FIRST_CELL) + "  ".join(dates)).rstrip()


def with_system_named(tournament: Tournament) -> Tournament:
    """The event with its system in record 092 (C.04.2, 1.3), unless it has a description."""
    description = tournament.details.description or _system_named(tournament)
    return replace(tournament, details=replace(tournament.details, description=description))


def without_system_named(tournament: Tournament) -> Tournament:
    """The event without such a description, which a change of system would make untrue."""
    if tournament.details.description == _system_named(tournament):
        return replace(tournament, details=replace(tournament.details, description=""))
    return tournament


def _system_named(tournament: Tournament) -> str:
    system, swiss = tournament.system, "Swiss-System " * tournament.format.swiss
    if tournament.format.teams:
        return "Team: Swiss-System" if swiss else "Team: Round-Robin"
    return f"Individual: {swiss}{system.title()}" if system else ""


def national_federation(tournament: Tournament) -> str:
    """The code that the national rating records are written under; empty if there are none."""
    details = tournament.details
    needed = details.seeding or any(p.national_id or p.national_rating for p in tournament.players)
    code = details.national_federation or (details.federation if needed else "")
    return code if is_federation(code) else ""


def setting_records(tournament: Tournament) -> Iterator[str]:
    """The settings as TRF 2026 has them."""
    details = tournament.details
    if tournament.planned_rounds:
        yield f"142 {tournament.planned_rounds}"
    if tournament.initial_colour:
        yield f"152 {tournament.initial_colour}"
    if federation := national_federation(tournament):
        unstated = "OTHER" if any(p.seeding_rating for p in tournament.players) else "FIDE"
        yield f"172 {federation} {details.seeding if details.seeding in _SEEDINGS else unstated}"
    if tournament.tiebreaks:
        yield "212 " + one_line(",".join(tournament.tiebreaks))
    if code := one_line(details.time_control_code):
        yield f"222 {code}"


def engine_setting_records(tournament: Tournament) -> Iterator[str]:
    """The settings as JaVaFo and bbpPairings add them to TRF16."""
    if tournament.planned_rounds:
        yield f"XXR {tournament.planned_rounds}"
    if tournament.initial_colour:
        yield f"XXC {'white1' if tournament.initial_colour is Colour.WHITE else 'black1'}"
