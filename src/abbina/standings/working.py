"""How one player's values were reached. The numbers are the very ones that ranked the field."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from abbina.errors import InputError
from abbina.messages import Message
from abbina.model import Entry
from abbina.model.rounds import FORFEITS, UNFINISHED
from abbina.rating import elo
from abbina.rating.elo import COMPLETED
from abbina.standings import encounter, rating_based, teams
from abbina.standings.buchholz import opposition_for
from abbina.standings.codes import (
    EXTENDED_SB,
    KNOCKOUT,
    LOTS,
    OTHER,
    PLAY_OFF,
    TEAM_PLACINGS,
    TEAM_SCORES,
    Tiebreak,
)
from abbina.standings.knockout import stages
from abbina.standings.last_resort import ticket
from abbina.standings.own_results import koya_threshold
from abbina.standings.ranking import Standing, Standings
from abbina.standings.sheet import Sheet, Tally

_NAMED = 8  # players listed in one sentence
_BY_OPPONENTS_SCORES = ("BH", "FB", "SB", "SSSC", *EXTENDED_SB)


class Term(NamedTuple):
    """One round's part in a value."""

    round: int
    entry: Entry
    points: Fraction
    opponent_score: Fraction | None  # where the amount depends on it, and isn't it
    amount: Fraction | None  # None if the round gives nothing
    cut: bool
    reasons: tuple[Message, ...]


class Working(NamedTuple):
    tiebreak: Tiebreak
    value: Fraction | None
    terms: tuple[Term, ...]
    remarks: tuple[Message, ...]  # the definition first


def position(standings: Standings, player: int) -> int:
    """The index of a player's row. Raises `InputError`, with the reason, if there is none."""
    for index, row in enumerate(standings.rows):
        if row.player.id == player:
            return index
    left_out = standings.tournament.competitors[player]
    code = "standings.annulled" if player in standings.annulled else "standings.expelled"
    raise InputError(Message(code, players=[left_out], count=1))


def working(standings: Standings, player: int, index: int) -> Working:
    """The working of the item of the order that has this index."""
    tiebreak = standings.order[index]
    sheet = standings._sheet.read_by(tiebreak)
    at = position(standings, player)
    value = standings.rows[at].values[index]
    definition = Message(f"standings.rule.{tiebreak.name}")
    if rating_based.is_dropped(sheet, tiebreak):
        return Working(tiebreak, value, (), (definition, Message("standings.work.dropped")))
    group = [row.player.id for row in tied_before(standings, at, index)]
    if tiebreak.is_placing:
        terms, remarks = _placing(sheet, tiebreak, player, group)
        return Working(tiebreak, value, terms, (definition, *remarks))

    measure = standings._measures[index]
    tally, unit = measure.tallies[player], measure.amount_unit or measure.unit
    taken = sheet.others["GP"] if tiebreak.name == "BC" else sheet.taken_in(tiebreak)
    terms = tuple(
        Term(
            turn // sheet.legs + 1,
            sheet.cards[player][turn],
            taken.points(taken.gains[player][turn]),
            _opponent_score(sheet, tiebreak, player, turn),
            None if amount is None else Fraction(amount, unit),
            turn in tally.cut,
            (
                *_reasons(sheet, tiebreak, player, turn, amount),
                *_cut(sheet, tiebreak, player, turn, tally),
            ),
        )
        for turn, amount in enumerate(tally.amounts)
    )
    remarks = [*_sums(sheet, tiebreak, player, terms, value)]
    if isinstance(sheet, teams.TeamSheet):
        remarks += _team_sums(sheet, tiebreak, player, group, terms)
    return Working(tiebreak, value, terms, (definition, *remarks))


def tied_before(standings: Standings, at: int, index: int) -> Sequence[Standing]:
    """The rows that were level with row `at` when the item with this index came to be applied."""
    rows = standings.rows
    starts = [n for n, r in enumerate(rows) if r.decided_by is not None and r.decided_by < index]
    return next(rows[a:b] for a, b in pairwise([0, *starts, len(rows)]) if a <= at < b)


def _opponent_score(sheet: Sheet, tiebreak: Tiebreak, player: int, turn: int) -> Fraction | None:
    opponent, score = sheet.cards[player][turn].opponent, None
    if tiebreak.name in ("SB", *EXTENDED_SB):
        score = opposition_for(sheet, tiebreak).opponent_scores[player][turn]
    elif tiebreak.name == "KS" and opponent is not None:
        score = sheet.scores[opponent]
    return None if score is None else sheet.points(score)


def _reasons(
    sheet: Sheet, tiebreak: Tiebreak, player: int, turn: int, amount: int | None
) -> Iterator[Message]:
    entry = sheet.cards[player][turn]
    if entry != sheet.ledger.entries[player][turn]:
        yield Message("standings.work.annulled")
    elif tiebreak.name in _BY_OPPONENTS_SCORES:
        yield from _opponent_reasons(sheet, tiebreak, player, turn)
    elif isinstance(sheet, teams.TeamSheet) and tiebreak.name == "BC":
        yield from _by_board(sheet, player, turn)
    elif tiebreak.name == "KS":
        if amount is None and entry.opponent is not None:
            yield Message("standings.work.below_threshold")
    elif amount is None:
        played = entry.result in COMPLETED
        yield Message("standings.work.no_value" if played else "standings.work.no_game")
    elif tiebreak.name in ("ARO", "TPR", "PTP") and entry.opponent is not None:
        opponent = sheet.competitors[entry.opponent]
        listed = sheet.ratings and sheet.ratings.met(turn + 1, player, opponent.id)
        if not (listed or opponent.rating):
            yield Message("standings.work.unrated")
    if entry.result in UNFINISHED:
        yield Message("standings.work.unfinished")


def _opponent_reasons(
    sheet: Sheet, tiebreak: Tiebreak, player: int, turn: int
) -> Iterator[Message]:
    opposition = opposition_for(sheet, tiebreak)
    entry = opposition.cards[player][turn]
    if entry.opponent is not None and opposition.is_game(entry):
        opponent = entry.opponent
        if not entry.played:
            yield Message("standings.work.forfeit_as_game")
        if (
            opposition.scores[opponent] != sheet.scores[opponent]
            or entry != sheet.cards[player][turn]
        ):
            yield Message("standings.work.fore", score=sheet.points(sheet.scores[opponent]))
        if bonus := sheet.bonuses.get(opponent):
            yield Message("standings.work.opponents_bonus", points=sheet.points(bonus))
        draws = opposition.counted_as_draws(opponent)
        if rounds := [n + 1 for n in draws if sheet.gains[opponent][n] != sheet.draw]:
            score = sheet.points(opposition.scores[opponent])
            yield Message("standings.work.adjusted", score=score, rounds=rounds, count=len(rounds))
    elif sheet.fixed_schedule:
        yield Message("standings.work.no_opponent")
    else:
        own, ceiling = opposition.scores[player], opposition.ceiling(entry)
        if ceiling is None or own <= ceiling:
            yield Message("standings.work.dummy", own=sheet.points(own))
        else:
            code = "dummy_bye" if entry.opponent is None else "dummy_forfeit"
            yield Message(
                f"standings.work.{code}",
                own=sheet.points(own),
                ceiling=sheet.points(ceiling),
                rounds=sheet.rounds,
            )


def _cut(sheet: Sheet, tiebreak: Tiebreak, player: int, turn: int, tally: Tally) -> list[Message]:
    if turn not in tally.cut:
        return []
    kind = (
        "weakest" if tiebreak.name.endswith("SB") else "early" if tiebreak.name == "PS" else "low"
    )
    if tally.cut.index(turn) >= tiebreak.low_cuts:
        kind = "high"
    elif tiebreak.name in _BY_OPPONENTS_SCORES:
        kind = "voluntary" if turn in opposition_for(sheet, tiebreak).voluntary[player] else kind
    return [Message(f"standings.cut.{kind}")]


def _sums(
    sheet: Sheet, tiebreak: Tiebreak, player: int, terms: Sequence[Term], value: Fraction | None
) -> Iterator[Message]:
    """The last step, where it isn't a plain sum."""
    name = tiebreak.name
    kept = [term.amount for term in terms if term.amount is not None and not term.cut]
    if name in ("PTS", *TEAM_SCORES) and sheet.bonuses.get(player):
        yield Message("standings.work.bonus", points=sheet.points(sheet.bonuses[player]))
    elif name == "KS":
        yield Message("standings.work.threshold", points=koya_threshold(sheet, tiebreak))
    elif name == KNOCKOUT:
        yield Message("standings.work.reached", stage=stages(sheet)[player].title)
    elif value is None and name != OTHER:
        yield Message("standings.work.no_games")
    elif name in ("AOB", "ARO", "APRO", "APPO"):
        yield Message("standings.work.mean", total=sum(kept), games=len(kept), value=value)
    elif name in ("TPR", "PTP") and value is not None:
        halves = rating_based.rated_score(sheet, player, [term.amount for term in terms])
        yield _performance(name, [int(rating) for rating in kept], halves, int(value))


def _by_board(sheet: teams.TeamSheet, team: int, turn: int) -> Iterator[Message]:
    if boards := sheet.boards[team][turn]:
        yield Message("standings.work.boards", points=_in_turn(boards))
    elif sheet.cards[team][turn].result in COMPLETED:
        yield Message("standings.work.no_boards")


def _in_turn(figures: Sequence[Fraction]) -> object:
    """Not as a list, which would be read out with an "and"."""
    first, *rest = figures or [Fraction(0)]
    return Message("standings.work.in_turn", first=first, rest=_in_turn(rest)) if rest else first


def _team_sums(
    sheet: teams.TeamSheet,
    tiebreak: Tiebreak,
    team: int,
    group: Sequence[int],
    terms: Sequence[Term],
) -> Iterator[Message]:
    if tiebreak.name == "SSSC":
        yield Message(
            "standings.work.sssc",
            secondary=sheet.secondary.points(sheet.secondary.scores[team]),
            buchholz=sum(term.amount or 0 for term in terms),
            k=sheet.divisor(tiebreak),
        )
    elif tiebreak.name == "BC" and not sheet.level_on_game_points(group):
        yield Message("standings.work.unlike_game_points")


def _team_steps(
    sheet: teams.TeamSheet, tiebreak: Tiebreak, team: int, group: Sequence[int]
) -> Iterator[Message]:
    for step in teams.steps(sheet, tiebreak, group):
        order = [member for part in step.parts for member in part]
        if team not in order:
            continue
        if isinstance(step, teams.ScoreStep):
            said = _step(sheet.others[step.score], step.encounter, team)
            yield Message(f"standings.work.in_score.{step.score}", step=said)
        else:
            listed = _listed(sheet, {each: _in_turn(step.figures[each]) for each in order}, team)
            said = Message(f"standings.work.by_boards.{step.name}", teams=listed)
            own = step.name != tiebreak.name
            yield Message("standings.work.own_matches", step=said) if own else said


def _performance(name: str, ratings: Sequence[int], halves: int, value: int) -> Message:
    points, games = Fraction(halves, 2), len(ratings)
    if name == "TPR":
        percent = elo.score_percent(halves, games)
        difference = elo.rating_difference(percent)
        return Message(
            "standings.work.performance",
            points=points,
            games=games,
            percent=percent,
            difference=f"{difference:+}",
            average=value - difference,
            value=value,
        )
    if not halves:
        return Message("standings.work.perfect_zero", lowest=min(ratings))
    enough, short = (
        Fraction(sum(elo.expected_percent(own - rating) for rating in ratings), 100)
        for own in (value, value - 1)
    )
    return Message(
        "standings.work.perfect",
        points=points,
        value=value,
        enough=enough,
        below=value - 1,
        short=short,
    )


def _placing(
    sheet: Sheet, tiebreak: Tiebreak, player: int, group: Sequence[int]
) -> tuple[tuple[Term, ...], list[Message]]:
    by_id, settings = sheet.competitors, sheet.settings
    if len(group) == 1:
        return (), [Message("standings.work.not_tied")]
    if tiebreak.name == PLAY_OFF:
        tied = {by_id[member].number: by_id[member] for member in group}
        finish = [tied[number] for number in settings.play_off if number in tied]
        code = "standings.work.play_off" if finish else "standings.work.no_play_off"
        return (), [Message(code, players=finish)]
    if tiebreak.name == LOTS:
        if not settings.lots:
            return (), []
        tickets = {member: ticket(settings.lots, by_id[member].number)[:8] for member in group}
        players = _listed(sheet, tickets, player)
        return (), [Message("standings.work.lots", seed=settings.lots, players=players)]

    terms = []
    for turn, (entry, gain) in enumerate(
        zip(sheet.cards[player], sheet.gains[player], strict=True)
    ):
        if entry.opponent in group:
            counted, points = encounter.counts(sheet, tiebreak, entry), sheet.points(gain)
            forfeit = entry.result in FORFEITS
            why = Message("standings.work.no_meeting" if forfeit else "standings.work.unfinished")
            amount, reasons = (points, ()) if counted else (None, (why,))
            terms.append(Term(turn + 1, entry, points, None, amount, False, reasons))
    if isinstance(sheet, teams.TeamSheet) and tiebreak.name in TEAM_PLACINGS:
        meetings = () if tiebreak.name in ("TBR", "BBE") else tuple(terms)
        return meetings, list(_team_steps(sheet, tiebreak, player, group))
    steps = encounter.encounters(sheet, tiebreak, group)
    return tuple(terms), [_step(sheet, step, player) for step in steps if player in step.totals]


def _step(sheet: Sheet, step: encounter.Encounter, player: int) -> Message:
    order = [member for part in step.parts for member in part]
    totals = {member: Fraction(step.totals[member], sheet.unit) for member in order}
    if step.best_cases is None:
        code = "standings.work.all_met" if len(step.parts) > 1 else "standings.work.all_level"
        return Message(code, players=_listed(sheet, totals, player))
    ranges = {
        member: Message(
            "standings.work.at_best",
            total=total,
            best=Fraction(step.best_cases[member], sheet.unit),
        )
        for member, total in totals.items()
    }
    placed = [sheet.competitors[member] for member in order[: len(step.parts) - 1]]
    code = "standings.work.out_of_reach" if placed else "standings.work.within_reach"
    return Message(code, players=_listed(sheet, ranges, player), placed=placed, count=len(placed))


def _listed(sheet: Sheet, values: Mapping[int, object], player: int) -> list[Message]:
    """The first few with their values, always with the player whose working this is."""
    listed = [
        Message("standings.work.player", player=sheet.competitors[member], value=value)
        for number, (member, value) in enumerate(values.items())
        if number < _NAMED or member == player
    ]
    more = len(values) - len(listed)
    return [*listed, Message("standings.work.more", count=more)] if more else listed
