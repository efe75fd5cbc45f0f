"""Allots the prizes: each player takes the best one that is open to them, and only that one."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction

from abbina.errors import InputError
from abbina.messages import Message, for_teams
from abbina.model import Player, Team, Tournament
from abbina.standings import prize_fund
from abbina.standings.board_prizes import OwnResult, board_standings, own_results
from abbina.standings.groups import took_part
from abbina.standings.membership import Membership, Obstacle
from abbina.standings.merits import Merit, merits
from abbina.standings.prize_rules import Basis, PrizeList, PrizeRules, Sharing
from abbina.standings.prize_shares import Award, one_each
from abbina.standings.ranking import Standing, Standings
from abbina.standings.settings import event_year

__all__ = ["Allotment", "Award", "allot", "in_contention"]

_NO_MONEY = Fraction(0)
_IN_ORDER = Basis.RANK, Basis.BOARD  # these go down their allotment's standings


@dataclass(frozen=True)
class Allotment:
    """The awards list by list, and for each list the ids of those who can't compete, and why."""

    standings: Standings
    rules: PrizeRules  # with the money that each share comes to
    awards: tuple[Award, ...]
    obstacles: Mapping[str, Mapping[int, Obstacle]]
    cancelled: frozenset[str]  # the lists with too few entrants
    assumed_year: int | None
    merits: Mapping[str, Mapping[int, Merit]] = field(default_factory=dict)  # by list and player
    # The lists that go by board aren't in `rules`: each board has an allotment of its own.
    boards: tuple["Allotment", ...] = ()
    board: int | None = None  # in such a one, whose `standings` rank that board's players
    results: Mapping[int, OwnResult] = field(default_factory=dict)  # of those players

    @property
    def parts(self) -> tuple["Allotment", ...]:
        return self, *self.boards

    @property
    def of_teams(self) -> bool:
        return self.standings.tournament.format.teams and not self.board

    def name_of(self, prizes: PrizeList) -> Message | str:
        if self.board:
            return Message("prizes.board.name", name=prizes.name, board=self.board)
        return prizes.name

    def points(self, id: int) -> Fraction:
        return self.results[id].points if self.board else self.standings.points(id)

    def entrants(self, prizes: PrizeList) -> list[Standing]:
        barred = self.obstacles[prizes.name]
        return [row for row in self.standings.rows if row.player.id not in barred]

    def winners(self, prizes: PrizeList) -> list[Award]:
        """Those who won one of its places."""
        return [award for award in self.awards if award.prizes is prizes and award.place]

    def order(self, prizes: PrizeList) -> Sequence[Standing]:
        """The standings or, for a special prize, those who have a figure for it, ranked by that.

        Of two with the same figure the lower rated is first, and then the better placed.
        """
        if prizes.by in _IN_ORDER:
            return self.standings.rows
        found = self.merits[prizes.name]

        def key(row: Standing) -> tuple[Fraction, int, int]:
            return -found[row.player.id].value, found[row.player.id].rating or 0, row.rank

        ranks: dict[object, int] = {}
        rows = sorted((row for row in self.standings.rows if row.player.id in found), key=key)
        return [
            Standing(row.player, rank, (Fraction(rank),), 0 if rank == place else None)
            for place, row in enumerate(rows, 1)
            for rank in [ranks.setdefault(key(row), place)]
        ]

    @property
    def paid_in_shares(self) -> Fraction:
        return sum((award.money for award in self.awards if award.prizes.shares), _NO_MONEY)

    @property
    def warnings(self) -> tuple[Message, ...]:
        year = [Message("prizes.assumed_year", year=self.assumed_year)] if self.assumed_year else []
        said = *year, *(w for prizes in self.rules.lists for w in _warnings(self, prizes))
        said = tuple(map(for_teams, said)) if self.of_teams else said
        return *said, *(warning for board in self.boards for warning in board.warnings)


def allot(
    standings: Standings,
    rules: PrizeRules,
    this_year: int | None = None,
    board_order: str = "points",
    board_games: int = 1,
) -> Allotment:
    """Ages are counted in `this_year` if neither the rules nor the event has a year.

    `board_order` and `board_games` are a team event's settings for its board prizes.

    Raises `InputError` if a prize goes by age and nothing says which year it is, or is a share
    of takings that the rules don't state.
    """
    now, rules = standings.tournament, prize_fund.in_money(rules)
    year = rules.year or event_year(now) or this_year or 0
    by_age = any(prizes.by_age for prizes in rules.lists)
    if by_age and not year:
        raise InputError(Message("prizes.no_year"))
    assumed_year = year if by_age and not (rules.year or now.details.first_day) else None
    by_board = replace(rules, lists=tuple(p for p in rules.lists if p.by is Basis.BOARD))
    if by_board.lists and not now.format.teams:
        raise InputError(Message("prizes.board.no_teams", name=by_board.lists[0].name))
    rules = replace(rules, lists=tuple(p for p in rules.lists if p.by is not Basis.BOARD))
    special = [prizes for prizes in rules.lists if prizes.by is not Basis.RANK]
    if special and now.format.teams:
        raise InputError(Message("prizes.not_for_teams", name=special[0].name))
    judged = {prizes.name: merits(standings, rules, prizes, year) for prizes in special}
    barred = {row.player.id: _barred(standings, rules, row.player) for row in standings.rows}

    def obstacle(prizes: PrizeList, side: Player | Team) -> Obstacle | None:
        found = barred[side.id], _outside(now, rules, prizes, side, year)
        every = (*found, judged.get(prizes.name, {}).get(side.id))
        obstacles = (one for one in every if isinstance(one, Obstacle))
        return min(obstacles, key=lambda one: one.missing_data, default=None)

    obstacles = {
        prizes.name: {r.player.id: o for r in standings.rows if (o := obstacle(prizes, r.player))}
        for prizes in rules.lists
    }
    figures = {
        name: {id: one for id, one in found.items() if isinstance(one, Merit)}
        for name, found in judged.items()
    }
    boards = _boards(standings, by_board, year, board_order, board_games) if by_board.lists else ()
    blank = Allotment(
        standings, rules, (), obstacles, frozenset(), assumed_year, figures, (*boards,)
    )
    return _with_unclaimed(_awarded(blank))


def _boards(
    standings: Standings, rules: PrizeRules, year: int, order: str, least_games: int
) -> Iterator[Allotment]:
    """A player competes on one board, whatever their team has won."""
    now = standings.tournament
    results = {one.player.id: one for one in own_results(now, year)}

    def obstacle(prizes: PrizeList, one: OwnResult) -> Obstacle | None:
        player, team = one.player, one.team
        if rules.exclude_withdrawn and (player.withdrawn or team.withdrawn):
            return Obstacle(Message("prizes.no.withdrawn"))
        club, federation = player.club or team.club, player.federation or team.federation
        return _outside(now, rules, prizes, replace(player, club=club, federation=federation), year)

    for board in range(1, now.format.boards + 1):
        rows = board_standings([*results.values()], board, order, least_games)
        own = {row.player.id: results[row.player.id] for row in rows}
        obstacles = {
            prizes.name: {id: o for id, one in own.items() if (o := obstacle(prizes, one))}
            for prizes in rules.lists
        }
        ranked = replace(standings, rows=rows, unranked=())
        yield _awarded(
            Allotment(ranked, rules, (), obstacles, frozenset(), None, board=board, results=own)
        )


def _awarded(blank: Allotment) -> Allotment:
    """The same with its awards, and the lists that are cancelled."""
    rules, obstacles, ranked = blank.rules, blank.obstacles, len(blank.standings.rows)
    held = [p for p in rules.lists if ranked - len(obstacles[p.name]) >= p.minimum_entrants]
    position = {prizes.name: index for index, prizes in enumerate(rules.lists)}
    cancelled = frozenset(position) - {prizes.name for prizes in held}
    rivals = [[p for p in held if not p.cumulative], *([p] for p in held if p.cumulative)]
    awards = [award for lists in rivals for award in _with_the_rest(blank, lists)]
    awards.sort(key=lambda award: (position[award.prizes.name], not award.place, award.place))
    return replace(blank, awards=tuple(awards), cancelled=cancelled)


def _barred(standings: Standings, rules: PrizeRules, side: Player | Team) -> Obstacle | None:
    if side.withdrawn and rules.exclude_withdrawn:
        return Obstacle(Message("prizes.no.withdrawn"))
    if not took_part(standings, side.id):
        return Obstacle(Message("prizes.no.never_played"))
    return None


def _outside(
    now: Tournament, rules: PrizeRules, prizes: PrizeList, side: Player | Team, year: int
) -> Obstacle | None:
    """A team has its own rating, club and federation. All its players must meet the rest."""
    if isinstance(side, Player):
        return prizes.obstacle(side, rules.rating_of(side), year)
    band = prizes.rating_min, prizes.rating_max, prizes.unrated
    whole = Player(0, 0, side.name, side.rating, federation=side.federation, club=side.club)
    of_team = Membership(*band, club=prizes.club, federation=prizes.federation)
    of_each = replace(
        prizes, rating_min=None, rating_max=None, unrated=None, club=(), federation=()
    )
    found = [of_team.obstacle(whole, side.rating, year)]
    for player in map(now.by_id.__getitem__, side.roster):
        if own := of_each.obstacle(player, None, year):
            reason = Message("prizes.no.member", player=player, reason=own.reason)
            found.append(own._replace(reason=reason))
    return min(filter(None, found), key=lambda one: one.missing_data, default=None)


def _with_the_rest(allotment: Allotment, lists: Sequence[PrizeList]) -> list[Award]:
    """The awards of lists that exclude each other, and their items for those who won nothing."""
    awards = _best_of_each(allotment, lists)
    served = {award.row.player.id for award in awards}
    for prizes in (prizes for prizes in lists if prizes.rest):
        for row in allotment.entrants(prizes):
            if row.player.id not in served:
                awards.append(
                    Award(prizes, 0, row, _NO_MONEY, prizes.rest, _NO_MONEY, _NO_MONEY, 1)
                )
                served.add(row.player.id)
    return awards


def _best_of_each(allotment: Allotment, lists: Sequence[PrizeList]) -> list[Award]:
    """The standings and each special prize have their own orders, so one player may lead several.

    Whoever holds the most valuable prize chooses first. All that anyone leaves afterwards is
    worth less, so nobody regrets a choice.
    """
    special = ([p] for p in lists if p.by not in _IN_ORDER)
    orders = [[p for p in lists if p.by in _IN_ORDER], *special]
    orders = [some for some in orders if some]
    rows = [allotment.order(some[0]) for some in orders]
    barred = {prizes.name: set(allotment.obstacles[prizes.name]) for prizes in lists}
    position = {prizes.name: index for index, prizes in enumerate(lists)}
    given = [list(one_each(*both, barred)) for both in zip(rows, orders, strict=True)]
    while True:
        held: dict[int, list[tuple[tuple[Fraction, bool], int, int, int]]] = defaultdict(list)
        for index, awards in enumerate(given):
            for a in awards:
                held[a.row.player.id].append((a.worth, -position[a.prizes.name], -a.place, index))
        several = [id for id, some in held.items() if some[1:]]
        if not several:
            break
        chooser = max(several, key=lambda id: max(held[id]))
        for *_, index in sorted(held[chooser])[:-1]:
            for prizes in orders[index]:
                barred[prizes.name].add(chooser)
            given[index] = list(one_each(rows[index], orders[index], barred))
    placed = {row.player.id: row for row in allotment.standings.rows}
    return [award._replace(row=placed[award.row.player.id]) for some in given for award in some]


def _with_unclaimed(allotment: Allotment) -> Allotment:
    """If the rules say so, the shares that nobody won go to the others' winners, in proportion."""
    rules, paid = allotment.rules, allotment.paid_in_shares
    if rules.unclaimed != "shared" or paid in (
        0,
        sum(sum(p.money) for p in rules.lists if p.shares),
    ):
        return allotment
    left = max(prize_fund.promised(rules) - paid, _NO_MONEY)

    def raised(award: Award) -> Award:
        extra = prize_fund.rounded_down(left * award.money / paid, rules.round_to)
        return award._replace(money=award.money + extra, extra=extra)

    awards = (raised(award) if award.prizes.shares else award for award in allotment.awards)
    return replace(allotment, awards=tuple(awards))


def _warnings(allotment: Allotment, prizes: PrizeList) -> Iterator[Message]:
    name, barred = allotment.name_of(prizes), allotment.obstacles[prizes.name]
    winners = allotment.winners(prizes)
    if prizes.name in allotment.cancelled:
        count, minimum = len(allotment.entrants(prizes)), prizes.minimum_entrants
        yield Message("prizes.cancelled", name=name, count=count, minimum=minimum)
    elif (left := prizes.places - max((award.place for award in winners), default=0)) > 0:
        yield Message("prizes.left_over", name=name, count=left)

    others = (a for a in allotment.awards if not (a.prizes.cumulative or a.prizes is prizes))
    busy = set() if prizes.cumulative else {award.row.player.id for award in others if award.place}
    ranks = {row.player.id: row.rank for row in allotment.order(prizes)}
    rivals = [rank for id, rank in ranks.items() if id not in busy and id not in barred]
    for rank, shown in {ranks[a.row.player.id]: a.row.rank for a in winners if a.item}.items():
        items = [award.item for award in winners if ranks[award.row.player.id] == rank]
        if rivals.count(rank) > len(items) or len(set(items)) > 1:
            code = "prizes.board.undecided" if allotment.board else "prizes.undecided_item"
            yield Message(code, name=name, rank=shown)

    hopeful = allotment.standings.rows if prizes.rest else in_contention(allotment, prizes)
    doubtful = [
        row.player
        for row in hopeful
        if (id := row.player.id) in barred and barred[id].missing_data and id not in busy
    ]
    if doubtful:
        yield Message("prizes.missing_data", name=name, count=len(doubtful), first=doubtful[0])


def in_contention(allotment: Allotment, prizes: PrizeList) -> Sequence[Standing]:
    """Those who stand high enough to win a place in a list; everyone, if a prize is left."""
    winners, order = allotment.winners(prizes), allotment.order(prizes)
    if winners and winners[-1].place >= prizes.places:
        last = next(row for row in order if row.player is winners[-1].row.player)
        shared = winners[-1].money and prizes.sharing is not Sharing.TIEBREAK
        order = [
            r for r in order if r.rank <= last.rank or (shared and r.values[0] == last.values[0])
        ]
    placed = {row.player.id: row for row in allotment.standings.rows}
    return [placed[row.player.id] for row in order] if prizes.places else []
