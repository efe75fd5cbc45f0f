"""A youth championship's standings by band, and who goes to the final, as tables."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from abbina.messages import Message
from abbina.model import Player
from abbina.reports.cells import Filled, aligned, column, filled_table, titled
from abbina.reports.groups import named, own_column, unfinished
from abbina.reports.standings import status_notes
from abbina.reports.table import Column, Table
from abbina.standings import Standings
from abbina.standings.group_rules import GroupRules
from abbina.standings.groups import players_of
from abbina.standings.qualifying import Admission, Quota, minimum
from abbina.standings.youth import AgeGroup, age_groups


def band_notes(standings: Standings, rules: GroupRules) -> Iterator[Message]:
    """The year that ages are counted in, and who is in no band, or in one by default."""
    yield rules.year_doubt or Message("groups.year.stated", year=rules.year)
    players = players_of(standings)
    groups = age_groups(players, rules, {})
    yield from unplaced([(player, groups[player.id]) for player in players], "ranked")


def unplaced(placed: Sequence[tuple[Player, AgeGroup | None]], stage: str) -> Iterator[Message]:
    """What becomes of those with no band or no sex, as they are "entered" or "ranked"."""
    doubtful = {
        f"youth.no_birth.{stage}": [p for p, _ in placed if not p.birth_year],
        f"youth.too_old.{stage}": [p for p, group in placed if p.birth_year and not group],
        "youth.no_sex": [p for p, group in placed if group and not p.sex],
    }
    for code, who in doubtful.items():
        if who:
            yield Message(code, players=named(who), count=len(who))


def decisions_table(standings: Standings, quotas: Sequence[Quota], rules: GroupRules) -> Table:
    """Every player of every list, with whether they qualify and why."""
    rows = [(quota.group, decision) for quota in quotas for decision in quota.decisions]
    decisions = [decision for _, decision in rows]
    players = [decision.player for decision in decisions]
    answer = Column("qualifies", Message("youth.column.qualifies"), for_programs=True)
    filled: list[Filled] = [
        (own_column("group"), [group.key for group, _ in rows]),
        (column("rank", numeric=True), [decision.rank for decision in decisions]),
        (column("id", numeric=True, for_programs=True), [player.number for player in players]),
        (column("name"), [player.name for player in players]),
        (own_column("points", numeric=True), aligned(d.points for d in decisions)),
        (own_column("played", numeric=True), aligned(d.played for d in decisions)),
        (answer, [decision.admission.value for decision in decisions]),
        (
            answer._replace(for_programs=False, for_people=True),
            [Message(f"youth.admission.{decision.admission}") for decision in decisions],
        ),
        (Column("reason", Message("youth.column.reason")), [d.reason for d in decisions]),
    ]
    notes = [
        *(_places(quota, rules) for quota in quotas),
        *_readings(standings, rules, quotas),
        *band_notes(standings, rules),
        *unfinished(standings),
        *status_notes(standings),
    ]
    title = Message("youth.title.decisions")
    table = filled_table(titled(standings.tournament, title), filled, notes, players)
    return replace(table, label=title)


def qualifiers_table(standings: Standings, quotas: Sequence[Quota]) -> Table:
    """Only those who take a place, and no reasons: this one is for the wall."""
    wanted = Admission.QUALIFIES, Admission.UNDECIDED
    rows = [
        (quota.group, decision)
        for quota in quotas
        for decision in quota.decisions
        if decision.admission in wanted and quota.places is not None
    ]
    players = [decision.player for _, decision in rows]
    level = Message("youth.admission.undecided")
    filled: list[Filled] = [
        (own_column("group"), [group.title for group, _ in rows]),
        (column("name"), [player.name for player in players]),
        (own_column("club"), [player.club for player in players]),
        (own_column("points", numeric=True), aligned(decision.points for _, decision in rows)),
        (Column("status", ""), [level if d.admission is wanted[1] else None for _, d in rows]),
    ]
    notes = [*unfinished(standings)]
    if any(quota.places is None for quota in quotas):
        notes.append(Message("youth.why.no_quota"))
    if any(d.admission is Admission.OTHERWISE for quota in quotas for d in quota.decisions):
        notes.append(Message("youth.others_admitted"))
    title = Message("youth.title.qualifiers")
    table = filled_table(titled(standings.tournament, title), filled, notes, players)
    return replace(table, label=title).without_blanks("group", "name", "points")


def _places(quota: Quota, rules: GroupRules) -> Message:
    assert rules.youth
    if quota.places is None:
        return Message("youth.no_quota", group=quota.group.key, base=quota.base)
    share, group = rules.youth.quota, quota.group.key
    return Message("youth.places", group=group, base=quota.base, share=share, count=quota.places)


def _readings(
    standings: Standings, rules: GroupRules, quotas: Sequence[Quota]
) -> Iterator[Message]:
    """The rules in force where regulations differ, so that the paper can be checked by itself."""
    youth = rules.youth
    assert youth
    code = "youth.minimum.lowered" if youth.byes_lower_minimum else "youth.minimum.fixed"
    yield Message(code, share=youth.minimum, points=minimum(standings, youth))
    if youth.outside:
        yield Message("youth.outside", categories=youth.outside)
        if not any(player.category for player in standings.tournament.players):
            yield Message("youth.no_categories")
    groups = {quota.group for quota in quotas}
    if any(group.girls and group.open in groups for group in groups):
        yield Message("youth.mixed.both" if youth.girls_in_open else "youth.mixed.apart")
