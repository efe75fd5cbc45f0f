"""The figures for FIDE's forms: a norm's certificate (IT1) and the tournament report (IT3)."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from abbina.errors import InputError
from abbina.messages import Message
from abbina.model import Player, Tournament
from abbina.model.dates import day_first
from abbina.rating.norms.articles import HOLDERS, NO_FEDERATION, opponents
from abbina.rating.norms.candidates import Candidacy, Norms
from abbina.rating.speed import rate_of_play
from abbina.reports.cells import titled
from abbina.reports.norms import answer, columns, games_table, remarks
from abbina.reports.table import Cell, Table


class Certificate(NamedTuple):
    """IT1's fields. One that the event doesn't know stays blank, to be written in."""

    title: Message
    about: Table  # the player and the event
    mix: Table
    games: Table
    result: Table
    signatures: Table


def certificate(norms: Norms, one: Candidacy) -> Certificate:
    """The certificate of a result that meets the requirements. Any other is refused."""
    player, made, details = one.player, one.verdict, norms.tournament.details
    if not made.norm:
        why = answer(norms, one)
        raise InputError(
            Message("norms.no_certificate", player=player, title=made.title.name, why=why)
        )
    met, guests = opponents(made.games), norms.guests
    dates = " – ".join(map(day_first, filter(None, (details.start_date, details.end_date))))
    about = _fields(
        name=player.name,
        fide_id=player.fide_id,
        federation=player.federation,
        event=details.name,
        place=", ".join(filter(None, (details.city, details.federation))),
        dates=dates,
        arbiter=details.chief_arbiter,
        games=len(made.games),
        rate=rate_of_play(details),
    )
    mix = _fields(
        federations=_federations(met),
        foreign=sum(p.federation not in (player.federation, *NO_FEDERATION) for p in met),
        rated=sum(bool(p.rating) for p in met),
        hosts=_hosts(norms.tournament, met),
        titled=sum(p.title in HOLDERS for p in met),
        each=", ".join(
            f"{sum(p.title == title for p in met)}\N{NO-BREAK SPACE}{title}" for title in HOLDERS
        ),
        guest_federations=guests.federations or None,
        guests=guests.rated or None,
        titled_guests=guests.titled or None,
    )
    result = _fields(
        average=made.average,
        required=made.required,
        score=made.score,
        excess=made.score - (made.required or 0),
        performance=made.performance,
    )
    signatures = _fields(signed=None, confirming=details.federation, countersigned=None, day=None)
    return Certificate(
        Message("norms.certificate", title=made.title.name),
        about,
        mix,
        games_table(norms, one._replace(outlook=None)),  # it supposes no result
        replace(result, notes=tuple(remarks(norms, made))),
        replace(signatures, notes=(Message("norms.certificate_note"),)),
    )


def counts_table(tournament: Tournament) -> Table:
    """The tournament report's counts, of those who were paired at least once."""
    paired = set().union(*(round_.paired for round_ in tournament.rounds))
    everyone = [player for player in tournament.players if player.id in paired or not paired]
    groups: list[tuple[Cell, list[Player]]] = [
        (Message("norms.group.rated"), [p for p in everyone if p.rating]),
        (Message("norms.group.unrated"), [p for p in everyone if not p.rating]),
        *((title, [p for p in everyone if p.title == title]) for title in HOLDERS),
    ]
    rows = tuple((name, len(g), _federations(g), _hosts(tournament, g)) for name, g in groups)
    title = titled(tournament, Message("norms.counts"))
    return Table(title, columns("group", "players", "federations", "hosts"), rows)


def _fields(**values: Cell) -> Table:
    rows = tuple((Message(f"norms.field.{name}"), value) for name, value in values.items())
    return Table("", columns("field", "value"), rows)


def _federations(players: Iterable[Player]) -> int:
    return len({player.federation for player in players} - {*NO_FEDERATION})


def _hosts(tournament: Tournament, players: Sequence[Player]) -> int | None:
    host = tournament.details.federation
    return sum(player.federation == host for player in players) if host else None
