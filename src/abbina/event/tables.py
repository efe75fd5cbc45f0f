"""The desk's own lists, as tables. They hold private data, so they aren't for the hall."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from abbina.event import board_effects, forbidden, players, results, settings
from abbina.event.fide import mode
from abbina.event.progress import overview
from abbina.event.state import Event, Section, Side
from abbina.messages import Message, for_teams
from abbina.model import Player, Result
from abbina.reports.cells import Filled, filled_table
from abbina.reports.match_sheets import with_boards
from abbina.reports.players import seeded_otherwise, seeding_columns
from abbina.reports.table import Cell, Column, Table

# The lists that the registration desk asks for.
SELECTIONS = ("missing", "unpaid", "non-members")


def selected(section: Section, selection: str | None) -> list[Player]:
    """Those not checked in, not marked as paid, or whose membership hasn't been confirmed."""
    if selection == "missing":
        return [p for p in section.players if p.id not in section.present]
    field = {"unpaid": "paid", "non-members": "member", None: ""}[selection]
    return [p for p in section.players if field not in section.records[p.id].fields()]


def status(section: Section, player: Side) -> list[Message]:
    """Check-in, withdrawal, booked byes and a fixed table, in a few words each."""
    record, said = section.entrants.get(player.id) or section.records[player.id], []
    if player.expelled:
        said.append(Message("saved.status.expelled"))
    elif record.withdrawn_from:
        said.append(Message("saved.status.withdrawn", round=record.withdrawn_from))
    elif player.id in section.present and not section.published:
        said.append(Message("saved.status.present"))
    for number, out in sorted(section.tournament.booked.items()):
        if player.id in out and not record.is_out(number):
            said.append(_booking(out[player.id], number))
    if record.table:
        said.append(Message("saved.status.table", table=record.table))
    return [*map(for_teams, said)] if player.id in section.tournament.teams_by_id else said


def players_table(section: Section, selection: str | None = None) -> Table:
    chosen = selected(section, selection)
    records = [section.records[player.id].fields() for player in chosen]

    def fields(*names: str, hidden: bool = False) -> Iterator[Filled]:
        for name in names:
            column = Column(name, players.label(name), name == "rating", hidden)
            yield column, [record.get(name) for record in records]

    homes = {id: team.name for team in section.teams for id in team.roster}
    teams = [homes.get(player.id) for player in chosen]
    number, state = *_columns("number", numeric=True), *_columns("status")
    filled: list[Filled] = [
        (number, [player.number for player in chosen]),
        *fields("name", "title", "rating"),
        *(seeding_columns(chosen, for_people=True) if seeded_otherwise(section.players) else ()),
        *([(Column("team", Message("matches.team")), teams)] if section.format.teams else ()),
        *fields("federation", "fide_id", "national_id", "category", "club"),
        *fields("sex", "birth", "national_rating", "region", "email", "table", hidden=True),
        (state, [_joined(status(section, player), "saved.both") for player in chosen]),
        *fields("note"),
        *seeding_columns(chosen, for_programs=True),  # last, so that no older column moves
    ]
    title = Message("saved.title.players", name=_title(section), count=len(chosen))
    if selection:
        title = Message(f"saved.title.only.{selection}", title=title)
    return filled_table(title, filled, (), chosen)


def teams_table(section: Section) -> Table:
    """The teams by pairing number, each with its roster."""
    section.require_teams()
    rows = tuple(
        (
            team.number,
            team.name,
            team.rating,
            team.club,
            team.federation,
            "; ".join(section.records[id].name for id in team.roster),
            _joined(status(section, team), "saved.both"),
        )
        for team in section.teams
    )
    columns = (
        *_columns("number", numeric=True),
        Column("name", Message("matches.team")),
        *(
            Column(key, players.label(key), key == "rating")
            for key in ("rating", "club", "federation")
        ),
        Column("players", Message("matches.roster")),
        *_columns("status"),
    )
    title = Message("matches.title.teams", name=_title(section), count=len(rows))
    return Table(title, columns, rows).without_blanks("number", "name")


def board_prizes(section: Section) -> list[Table]:
    """The order of the players on each board, by the event's rules."""
    from abbina.reports.team_results import board_tables

    section.require_teams()
    return board_tables(section.tournament, *section.board_prize_rule)


def history_table(event: Event, section: Section | None = None) -> Table:
    """Every step, the undone ones too, oldest first."""
    in_force = {step.id for step in event.done}
    names = {step.section: "" for step in event.steps} | {s.id: s.name for s in event.sections}
    rows: list[tuple[Cell, ...]] = [
        (
            step.id,
            step.time[:19].replace("T", " "),
            names[step.section],
            step.summary.message,
            None if step.id in in_force or step.target else Message("saved.status.undone"),
            _joined((warning.message for warning in step.warnings), "saved.sentences"),
            _joined((effect.message for effect in step.effects), "saved.sentences"),
        )
        for step in event.steps
        if section is None or step.section in (section.id, 0) or section.id in step.facts
    ]
    columns = (
        *_columns("step", numeric=True),
        *_columns("time"),
        *_columns("section", hidden=len(event.sections) == 1),
        *_columns("action", "state", "irregular", "effects"),
    )
    return Table(Message("saved.title.history"), columns, tuple(rows))


def settings_table(section: Section) -> Table:
    def value(name: str) -> Cell:
        text = settings.typed(section, name)
        return Message("saved.lines", count=text.count("\n")) if name == "prizes" and text else text

    rows = tuple((s.name, value(s.name), s.hint) for s in settings.applicable(section))
    notes = tuple(filter(None, [mode.status(section)]))
    return Table(_title(section), _columns("setting", "value", "meaning"), rows, notes)


def forbidden_table(section: Section) -> Table:
    rows = tuple(
        (number, forbidden.who(section, ban), ban.first, ban.last)
        for number, ban in enumerate(section.bans, 1)
    )
    columns = (
        *_columns("number", numeric=True),
        *_columns("players"),
        *_columns("first_round", "last_round", numeric=True),
    )
    return Table(Message("saved.title.forbidden"), columns, rows)


def results_table(section: Section, round_number: int, *, only_open: bool = False) -> Table:
    """A round's boards, with both values where a correction is for the rating report only."""
    rows = []
    if section.format.teams:
        section.round(round_number)
        table = with_boards(section.tournament, round_number, only_open=only_open)
        corrected = () if only_open else board_effects.rated_otherwise(section, round_number)
        return replace(table, notes=(*table.notes, *corrected))
    for board, game in enumerate(section.round(round_number).games, 1):
        late = section.rating_only.get((round_number, board))
        rated = late and Message(
            "saved.rated_as", white=section.player(late.white), result=results.written(late)
        )
        if not (only_open and game.finished):
            white, black = str(section.player(game.white)), str(section.player(game.black))
            place = section.places(round_number)[board - 1]
            rows.append(
                (place.label, game.table or place.match, white, results.written(game), black, rated)
            )
    games = section.round(round_number).games
    columns = (
        *_columns("board", numeric=True),
        *_columns("table", numeric=True, hidden=not any(game.table for game in games)),
        *_columns("white", "result", "black"),
        *_columns("rating_report", hidden=not any(row[-1] for row in rows)),
    )
    return Table(Message("saved.title.results", round=round_number), columns, tuple(rows))


def before_pairing(section: Section) -> list[Message]:
    """Who is out, on a bye or new in the next round."""
    seen = overview(section)
    groups = {"out": seen.out, "byes": [player for player, _ in seen.byes], "new": seen.new}
    return [
        Message(f"saved.before.{name}", players=[f"{p} ({p.number})" for p in group])
        for name, group in groups.items()
        if group
    ]


def _booking(kind: Result, number: int) -> Message:
    name = {Result.HALF_BYE: "half", Result.FULL_BYE: "full", Result.PAIRING_BYE: "pairing"}
    return Message(f"saved.status.bye_{name.get(kind, 'zero')}", round=number)


def _joined(messages: Iterable[Message], code: str) -> Message | None:
    said = list(messages)
    if len(said) < 2:
        return said[0] if said else None
    half = len(said) // 2  # so that a long list doesn't nest deeply
    return Message(code, first=_joined(said[:half], code), second=_joined(said[half:], code))


def _title(section: Section) -> str:
    return section.tournament.details.name or section.name


def _columns(*keys: str, numeric: bool = False, hidden: bool = False) -> tuple[Column, ...]:
    return tuple(Column(key, Message(f"saved.column.{key}"), numeric, hidden) for key in keys)
