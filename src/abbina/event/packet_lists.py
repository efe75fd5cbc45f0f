"""The lists of the hand-in packet. They hold private data, so they aren't for the hall."""

from collections.abc import Iterable, Sequence

from abbina.event import incidents, players, report, saved, settings
from abbina.event.registry import SETTINGS
from abbina.event.state import Section, Side
from abbina.messages import Message
from abbina.model import Player, plain_letters
from abbina.model.dates import day_first
from abbina.pairing import system_of
from abbina.rating.elo import COMPLETED
from abbina.rating.speed import rate_of_play
from abbina.reports.cells import titled
from abbina.reports.table import Cell, Column, Table

# The settings on the report sheet, in its order.
EVENT_DATA = (
    "name", "event-code", "organiser", "venue", "city", "federation", "start", "end",
    "round-dates", "time-control", "time-control-code", "arbiter", "deputies", "report-notes",
)  # fmt: skip
_OF_A_NEWCOMER = ("sex", "federation", "region", "email", "national_id", "club")


def taking_part(section: Section) -> list[Player]:
    """By name. Once play has begun, not those who were never paired or fielded."""
    seen = {id for line_up in section.all(saved.LINE_UP).values() for id in line_up}
    seen.update(*(round_.paired for round_ in section.tournament.pairings))
    came = (player for player in section.players if player.id in seen or not section.published)
    return sorted(came, key=lambda player: plain_letters(player.name))


def without_fide_id(section: Section) -> list[Player]:
    return [player for player in taking_part(section) if not player.fide_id]


def unchecked(section: Section) -> list[Player]:
    """Those whose membership hasn't been confirmed."""
    return [player for player in taking_part(section) if not section.records[player.id].member]


def newcomers_table(section: Section) -> Table:
    rows = []
    for player in without_fide_id(section):
        surname, _, given = player.name.partition(",")
        record = section.records[player.id]._replace(sex=_sex(player)).fields()
        others = (record.get(field) for field in _OF_A_NEWCOMER)
        rows.append((surname.strip(), given.strip(), day_first(player.birth), *others))
    columns = *_columns("surname", "given_name"), *_fields("birth", *_OF_A_NEWCOMER)
    return _table(section, "newcomers", columns, rows)


def memberships_table(section: Section) -> Table:
    fields = "name", "national_id", "fide_id", "birth", "federation", "region", "club"
    records = (section.records[player.id] for player in unchecked(section))
    shown = (record._replace(birth=day_first(record.birth)).fields() for record in records)
    rows = [tuple(record.get(field) for field in fields) for record in shown]
    return _table(section, "memberships", _fields(*fields), rows)


def forfeits_table(section: Section) -> Table:
    rows = [
        (
            one.round,
            ", ".join(map(str, one.boards)),
            absentee(section, one),
            *_ids([one.who]),
            str(one.opponent or ""),
            incidents.notice_in_words(given=one.notice)
            or (Message("packet.notice.withdrawn") if one.withdrawn else None),
        )
        for one in incidents.forfeits(section)
    ]
    columns = (
        *_columns("round", "board", "absent"),
        *_fields("national_id", "fide_id"),
        *_columns("opponent", "notice"),
    )
    return _table(section, "forfeits", columns, rows)


def absentee(section: Section, forfeit: incidents.Forfeit) -> Message | str:
    if forfeit.empty:
        return Message("packet.empty_boards", team=forfeit.who, count=len(forfeit.boards))
    team = section.team_of(forfeit.who.id)
    return f"{forfeit.who} ({team})" if team else str(forfeit.who)


def penalties_table(section: Section) -> Table:
    rows = [
        (number, one.round, " – ".join(map(str, one.who)), *_ids(one.who), one.what, one.reason)
        for number, one in enumerate(incidents.sanctions(section), 1)
    ]
    columns = (
        *_columns("number", "round", "who"),
        *_fields("national_id", "fide_id"),
        *_columns("penalty", "reason"),
    )
    return _table(section, "penalties", columns, rows)


LISTS = {
    "newcomers": newcomers_table,
    "memberships": memberships_table,
    "forfeits": forfeits_table,
    "penalties": penalties_table,
}


def event_table(section: Section) -> Table:
    """The event's data and its figures. What isn't set has a blank line, to be written by hand."""
    now, came = section.tournament, taking_part(section)
    data: dict[str, Cell] = {name: str(settings.in_words(section, name)) for name in EVENT_DATA}
    data["name"], data["time-control"] = now.details.name, rate_of_play(now.details)
    data["round-dates"] = data["round-dates"] or ", ".join(
        map(day_first, report.round_dates(section))
    )
    games = [game for round_ in now.as_rated.rounds for game in round_.games]
    figures: dict[str, Cell] = {
        "system": system_of(now).title,
        "rounds": section.published,
        **({"teams": len(now.teams)} if now.format.teams else {}),
        "players": len(came),
        "rated": sum(bool(player.rating) for player in came),
        "no_id": len(without_fide_id(section)),
        "federations": ", ".join(sorted({player.federation for player in came} - {""})),
        "games": sum(game.white_result in COMPLETED for game in games),
        "forfeits": len(incidents.forfeits(section)),
    }
    labels = {name: SETTINGS[name].label for name in data}
    labels["time-control"] = labels["time-control-code"]
    labels["time-control-code"] = Message("packet.clock_code")
    rows = [(labels[name], value) for name, value in data.items()]
    rows[-1:-1] = [(Message(f"packet.figure.{name}"), value) for name, value in figures.items()]
    return _table(section, "event", _columns("item", "value"), rows)


def _sex(player: Player) -> str:
    return {"w": "F", "m": "M"}.get(player.sex, "")


def _ids(sides: Sequence[Side]) -> list[str]:
    """The national ids, and the FIDE ones. A team has neither."""
    people = [side for side in sides if isinstance(side, Player)]
    both = [p.national_id for p in people], [p.fide_id for p in people]
    return [" – ".join(id or "?" for id in ids) if any(ids) else "" for ids in both]


def _columns(*keys: str) -> list[Column]:
    return [Column(key, Message(f"packet.column.{key}")) for key in keys]


def _fields(*keys: str) -> list[Column]:
    return [Column(key, players.label(key)) for key in keys]


def _table(
    section: Section, name: str, columns: Iterable[Column], rows: Sequence[tuple[Cell, ...]]
) -> Table:
    label, notes = Message(f"packet.list.{name}"), () if rows else (Message("packet.none"),)
    return Table(titled(section.tournament, label), tuple(columns), tuple(rows), notes, label=label)
