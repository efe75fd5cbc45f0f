"""The prize list, its receipts, and why a player was passed over."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction

from abbina.messages import Message, for_teams
from abbina.reports.cells import Filled, column, decimal, filled_table, titled
from abbina.reports.standings import status_notes
from abbina.reports.table import Cell, Column, Table
from abbina.standings import Standing, prize_fund
from abbina.standings.merits import Merit
from abbina.standings.prize_rules import Basis, PrizeList, Sharing
from abbina.standings.prizes import Allotment, Award, in_contention
from abbina.standings.working import position

# Each with the allotment that it belongs to: the event's, or one board's.
_Given = tuple[Allotment, Award]
_Case = tuple[Allotment, PrizeList, Standing]


def prizes_table(
    allotment: Allotment, *, details: bool = True, elsewhere: Mapping[str, Fraction] | None = None
) -> Table:
    """With `details`, for people. Without, for programs: money is a plain number.

    `elsewhere` is what other sections pay in shares of the same takings, by their names.
    """
    given = _given(allotment)
    awards, working = [award for _, award in given], [_how(award, part) for part, award in given]
    filled = [*_award_columns(given, details), (_column("how"), working)]
    if details:
        filled = [(head, cells) for head, cells in filled if any(cells) or not awards]
    total = sum((award.money for award in awards), Fraction(0))
    notes = [Message("prizes.total", money=_money(total, allotment))] if total and details else []
    notes += _items(awards) if details else ()
    notes += _fund(allotment, elsewhere or {}) if details and allotment.rules.by_shares else ()
    return _table(allotment, "list", filled, [award.row for award in awards], notes)


def receipts_table(allotment: Allotment, *, details: bool = True) -> Table:
    """A line for each winner to sign. Nobody signs for the medal that everyone gets."""
    given = [(part, award) for part, award in _given(allotment) if award.place]
    rows = [award.row for _, award in given]
    signatures = ["_" * 30 if details else None] * len(rows)
    filled = [*_award_columns(given, details), (_column("signature"), signatures)]
    return _table(allotment, "receipts", filled, rows)


def passed_over_table(allotment: Allotment) -> Table:
    """For each list, those who could compete for it and stand above one of its winners."""
    cases = [
        (part, prizes, row)
        for part in allotment.parts
        for prizes in part.rules.lists
        if (winners := {award.row.player.id for award in part.winners(prizes)})
        for row in in_contention(part, prizes)
        if row.player.id not in winners | part.obstacles[prizes.name].keys()
    ]
    return _reasons_table(allotment, "passed_over", cases)


def player_table(allotment: Allotment, player: int) -> Table:
    """For each list, what one player won in it or why they didn't. A team's players follow it."""
    row = allotment.standings.rows[position(allotment.standings, player)]
    cases = [(allotment, prizes, row) for prizes in allotment.rules.lists]
    for part in allotment.boards:
        own = [one for one in part.standings.rows if part.results[one.player.id].team.id == player]
        cases += [(part, prizes, one) for prizes in part.rules.lists for one in own]
    return _reasons_table(allotment, "player", cases)


def _given(allotment: Allotment) -> list[_Given]:
    return [(part, award) for part in allotment.parts for award in part.awards]


def _reasons_table(allotment: Allotment, kind: str, cases: Sequence[_Case]) -> Table:
    rows = [row for *_, row in cases]
    filled: list[Filled] = [
        (_column("prize"), [part.name_of(prizes) for part, prizes, _ in cases]),
        *_player_columns(rows),
        (column("reason"), [_reason(*case) for case in cases]),
    ]
    return _table(allotment, kind, filled, rows)


def _reason(allotment: Allotment, prizes: PrizeList, row: Standing) -> Message:
    reason = _outcome(allotment, prizes, row)
    if merit := allotment.merits.get(prizes.name, {}).get(row.player.id):
        return Message("prizes.both", first=_merit(prizes.by, merit), second=reason)
    return reason


def _outcome(allotment: Allotment, prizes: PrizeList, row: Standing) -> Message:
    won = [award for award in allotment.awards if award.row is row]
    own = next((award for award in won if award.prizes is prizes), None)
    if own and not own.place:
        return Message("prizes.reason.rest", prize=own.item)
    if own:
        return Message("prizes.reason.won", place=own.place, prize=_prize(own, allotment))
    if obstacle := allotment.obstacles[prizes.name].get(row.player.id):
        return obstacle.reason
    if prizes.name in allotment.cancelled:
        return Message("prizes.reason.cancelled", minimum=prizes.minimum_entrants)
    other = None if prizes.cumulative else next((a for a in won if not a.prizes.cumulative), None)
    if other and other.place and (prizes.rest or row in in_contention(allotment, prizes)):
        prize = _prize(other, allotment)
        return Message(
            "prizes.reason.other", name=other.prizes.name, place=other.place, prize=prize
        )
    if other and prizes.rest:
        return Message("prizes.reason.other_rest", name=other.prizes.name, prize=other.item)
    ranks = {one.player.id: one.rank for one in allotment.order(prizes)}
    for last in (award.row.player for award in allotment.winners(prizes)[-1:]):
        if ranks[last.id] == ranks[row.player.id]:
            return Message("prizes.reason.level", player=last)
        if ranks[last.id] < ranks[row.player.id]:
            if merit := allotment.merits.get(prizes.name, {}).get(last.id):
                return Message("prizes.reason.behind", player=last, merit=_merit(prizes.by, merit))
            return Message("prizes.reason.below", player=last, rank=ranks[last.id])
    return Message("prizes.reason.empty_place")


def _award_columns(given: Sequence[_Given], details: bool) -> Iterator[Filled]:
    awards = [award for _, award in given]
    rows = [award.row for award in awards]
    money: list[Cell] = [award.money for award in awards]
    if details:
        money = [_money(award.money, part) if award.money else None for part, award in given]
    yield _column("prize"), [part.name_of(award.prizes) for part, award in given]
    yield _column("place", numeric=True), [award.place or None for award in awards]
    yield from _player_columns(rows)
    yield column("points", numeric=True), [part.points(a.row.player.id) for part, a in given]
    yield _column("money", numeric=True), money
    yield _column("item"), [award.item for award in awards]


def _player_columns(rows: Sequence[Standing]) -> Iterator[Filled]:
    yield column("rank", numeric=True), [row.rank for row in rows]
    yield column("id", numeric=True), [row.player.number for row in rows]
    yield column("name"), [row.player.name for row in rows]


def _how(award: Award, allotment: Allotment) -> Message | None:
    """All the working behind an award."""
    prizes, rules = award.prizes, allotment.rules
    merit = allotment.merits.get(prizes.name, {}).get(award.row.player.id)
    said = [_merit(prizes.by, merit)] if merit else []
    if own := allotment.results.get(award.row.player.id):
        said.append(Message("prizes.board.how", team=own.team, points=own.points, games=own.games))
    for share in prizes.shares[award.place - 1 : award.place] if award.place else ():
        raised = prize_fund.fund(rules) * share / 100 < rules.floor
        code = "prizes.how.floor" if raised else "prizes.how.share"
        said.append(Message(code, share=_percentage(share)))
    said += filter(None, [_division(award, on_a_board=bool(allotment.board))])
    if award.extra:
        said.append(Message("prizes.how.extra", money=decimal(award.extra, 2)))
    while said[1:]:
        said[:2] = [Message("prizes.both", first=said[0], second=said[1])]
    return (for_teams(said[0]) if allotment.of_teams else said[0]) if said else None


def _merit(basis: Basis, merit: Merit) -> Message:
    places = {Basis.EXPECTED: 2, Basis.GAIN: 1}.get(basis)
    code = "upset_draw" if basis is Basis.UPSET and merit.points < 1 else basis
    return Message(
        f"prizes.merit.{code}",
        **merit._asdict()
        | {
            "value": decimal(merit.value, places, signed=True) if places else merit.value,
            "expected": decimal(merit.points - merit.value, 2),
        },
    )


def _items(awards: Sequence[Award]) -> list[Message]:
    """How many medals to bring to the table."""
    counts = Counter(award.item for award in awards if not award.place)
    return [Message("prizes.items", item=item, number=count) for item, count in counts.items()]


def _fund(allotment: Allotment, elsewhere: Mapping[str, Fraction]) -> list[Message]:
    """Where the takings go, to the cent."""
    rules, paid = allotment.rules, allotment.paid_in_shares
    fund = prize_fund.fund(rules)
    sums = {"takings": rules.takings, "fund": fund, "step": rules.round_to, "paid": paid}
    money = {name: _money(amount or Fraction(0), allotment) for name, amount in sums.items()}
    notes = [Message("prizes.fund.is", share=_percentage(rules.fund), **money)]
    if rules.floor:
        notes.append(Message("prizes.fund.floor", money=_money(rules.floor, allotment)))
    if elsewhere:  # equal takings may still be two funds, so the sentence says "if"
        total = paid + sum(elsewhere.values())
        code = "prizes.fund.joint_left" if total <= fund else "prizes.fund.joint_short"
        both = {"total": _money(total, allotment), "money": _money(abs(fund - total), allotment)}
        notes.append(Message(code, paid=money["paid"], sections=[*elsewhere], **both))
    elif paid != fund:
        code = "prizes.fund.left" if paid < fund else "prizes.fund.short"
        notes.append(Message(code, paid=money["paid"], money=_money(abs(fund - paid), allotment)))
    return notes


def _percentage(share: Fraction) -> Cell:
    places = next(n for n in (0, 1, 2) if (share * 10**n).denominator == 1)
    return decimal(share, places) if places else int(share)


def _division(award: Award, *, on_a_board: bool) -> Message | None:
    """The sum behind an amount that isn't simply the prize of the place."""
    sharing, listed = award.prizes.sharing, award.prizes.money[award.place - 1 : award.place]
    if (
        award.tied == 1
        or not award.money
        or (sharing is Sharing.TIEBREAK and listed == (award.own,))
    ):
        return None
    if on_a_board and sharing is Sharing.TIEBREAK:  # the usual words would speak of teams
        return Message("prizes.board.level")
    own, pool = decimal(award.own, 2), decimal(award.pool, 2)
    return Message(f"prizes.how.{sharing}", own=own, pool=pool, tied=award.tied)


def _prize(award: Award, allotment: Allotment) -> list[Cell]:
    money = _money(award.money, allotment) if award.money else None
    return [part for part in (money, award.item) if part]


def _money(amount: Fraction, allotment: Allotment) -> Message:
    number, currency = decimal(amount, 2), allotment.rules.currency
    return Message("prizes.money", amount=number, currency=currency) if currency else number


def _column(key: str, *, numeric: bool = False) -> Column:
    return Column(key, Message(f"prizes.column.{key}"), numeric)


def _table(
    allotment: Allotment,
    kind: str,
    filled: Sequence[Filled],
    rows: Sequence[Standing],
    notes: Sequence[Message] = (),
) -> Table:
    standings = allotment.standings
    title = titled(standings.tournament, Message(f"prizes.title.{kind}"))
    title = for_teams(title) if standings.tournament.format.teams else title
    if kind in ("list", "receipts"):
        if standings.final is False:
            notes = [*notes, Message("prizes.not_final", round=standings.after)]
        notes = [*notes, *status_notes(standings)]
    return filled_table(title, filled, notes, [row.player for row in rows])
