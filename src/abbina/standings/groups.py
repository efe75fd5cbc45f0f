"""Standings within groups: the joint standings filtered, with no tie-break worked out again."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from abbina.errors import InputError
from abbina.messages import Message
from abbina.model import Player, Result
from abbina.standings.divisions import PlayerGroup, crossed, divide
from abbina.standings.group_rules import Division, GroupRules
from abbina.standings.membership import Obstacle
from abbina.standings.ranking import Standing, Standings

UNKNOWN = "unknown"  # the key of the group of those whom the data can't place
_SHOWS_PRESENCE = (Result.FORFEIT_WIN, Result.PAIRING_BYE)


class RankedGroup(NamedTuple):
    """One group. Its `standings` have only its own rows, ranked among themselves."""

    key: str
    title: Message | str
    standings: Standings


class Title(NamedTuple):
    group: RankedGroup
    holders: Sequence[Standing]  # several if no tie-break parts them
    passed_over: Sequence[tuple[Player, Obstacle]]  # ahead of them, but unable to take it

    @property
    def unsettled(self) -> bool:
        """Whether someone was passed over only because their data falls short."""
        return any(obstacle.missing_data for _, obstacle in self.passed_over)


def players_of(standings: Standings) -> list[Player]:
    if standings.tournament.format.teams:
        raise InputError(Message("groups.not_for_teams"))
    return [standings.tournament.by_id[row.player.id] for row in standings.rows]


def took_part(standings: Standings, player: int) -> bool:
    now = standings.tournament
    matches = (round_.entries[player] for round_ in now.pairings if player in round_.entries)
    card = matches if now.format.teams else now.card(player)
    return any(entry.played or entry.result in _SHOWS_PRESENCE for entry in card)


def within(standings: Standings, ids: Collection[int]) -> Standings:
    """Those players alone. Whoever shared a rank in the joint standings still does."""
    places: dict[int, int] = {}
    rows = (row for row in standings.rows if row.player.id in ids)
    ranked = (
        row._replace(rank=places.setdefault(row.rank, place), decided_by=None)
        for place, row in enumerate(rows, 1)
    )
    return replace(standings, rows=tuple(ranked), unranked=())


def by_group(standings: Standings, by: Division, rules: GroupRules) -> list[RankedGroup]:
    """The groups that have a player, and last those players who lack what would place them."""
    players = players_of(standings)
    # One way at a time, since crossing them first would make thousands of empty groups.
    ways = [divide([way], players, rules.bands) for way in by]
    members: dict[tuple[int, ...], set[int]] = defaultdict(set)
    unknown = set()
    for player in players:
        found = [_place(player, groups, rules.year) for groups in ways]
        if all(isinstance(at, int) for at in found):
            members[tuple(at for at in found if isinstance(at, int))].add(player.id)
        elif all(isinstance(at, int) or at.missing_data for at in found):
            unknown.add(player.id)
    ranked = []
    for places, ids in sorted(members.items()):
        group = crossed([groups[at] for groups, at in zip(ways, places, strict=True)])
        ranked.append(RankedGroup(group.key, group.title, within(standings, ids)))
    if unknown and "women" not in by:  # which leaves most of the field out anyway
        ranked.append(RankedGroup(UNKNOWN, Message("groups.unknown"), within(standings, unknown)))
    return ranked


def _place(player: Player, groups: Sequence[PlayerGroup], year: int) -> int | Obstacle:
    """The index of the player's group, or else why there is none."""
    obstacle = Obstacle(Message("groups.unknown"), missing_data=True)
    for at, group in enumerate(groups):
        if not (found := group.who.obstacle(player, player.strength, year)):
            return at
        obstacle = found
    return obstacle


def titles(
    groups: Iterable[RankedGroup], rules: GroupRules, guests: Collection[int] = ()
) -> Iterator[Title]:
    """Each group's best player among those who may take a title."""
    for group in groups:
        if group.key == UNKNOWN:
            continue
        holders: list[Standing] = []
        passed_over = []
        for row, player in zip(group.standings.rows, players_of(group.standings), strict=True):
            if holders and row.rank > holders[0].rank:
                break
            if not took_part(group.standings, player.id):
                continue
            if player.id in guests:
                passed_over.append((player, Obstacle(Message("groups.title.guest"))))
            elif obstacle := rules.hosts.obstacle(player, player.strength, rules.year):
                passed_over.append((player, obstacle))
            else:
                holders.append(row)
        yield Title(group, holders, passed_over)
