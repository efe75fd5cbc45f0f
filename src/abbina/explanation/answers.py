"""The questions that can be asked about a round, in any system."""

from collections.abc import Iterable, Iterator, Sequence
from importlib import import_module

from abbina.errors import InputError
from abbina.explanation.explainer import Explainer
from abbina.explanation.names import colour_name
from abbina.explanation.reasons import Explanation, Reason, Verdict, reason
from abbina.explanation.record import as_attended, judge
from abbina.messages import Message
from abbina.model import Result, Round, Tournament
from abbina.pairing import system_of
from abbina.pairing.systems import require_ready


def vet(before: Tournament, round_: Round, system: str | None = None) -> Verdict:
    """Judge a recorded or hand-made round.

    The reasons are every absolute rule that it breaks; or else the first criterion on which it
    is worse than the rules' round, or the order of candidates; or else the colours.
    """
    if not round_.paired:
        return Verdict(round_)
    return judge(_explainer(before, round_, system), before, round_)


def explain_round(
    before: Tournament, round_: Round | None = None, system: str | None = None
) -> Explanation:
    """The round, group by group. `round_` is the one recorded, if there is one."""
    explainer = _explainer(before, round_, system)
    departures, reasons = _departures(explainer, before, round_), explainer.method()
    return _answer(explainer, departures, reasons, reasons[0])._replace(
        groups=tuple(explainer.groups())
    )


def explain_player(
    before: Tournament, round_: Round | None, player: int, system: str | None = None
) -> Explanation:
    """Why this opponent, this colour, this float or this bye."""
    return next(explain_players(before, round_, [player], system))


def explain_players(
    before: Tournament, round_: Round | None, players: Iterable[int], system: str | None = None
) -> Iterator[Explanation]:
    """The same for several players, at the cost of pairing the round once."""
    explainer = _explainer(before, round_, system)
    departures = _departures(explainer, before, round_)
    games = {player: game for game in explainer.pairing.round.games for player in game.players}
    for player in players:
        if away := _away(explainer, player):
            yield _answer(explainer, departures, [away], away)
        else:
            reasons = [*_fixture(explainer, player), *explainer.why(player)]
            colours = [explainer.why_colours(games[player])] if player in games else []
            yield _answer(explainer, departures, reasons + colours, reasons[-1])


def explain_against(
    before: Tournament,
    round_: Round | None,
    player: int,
    other: int | None,
    system: str | None = None,
) -> Explanation:
    """Why not that opponent or, if `other` is None, why not the bye."""
    if player == other:
        raise InputError(Message("explain.error.same_player"))
    explainer = _explainer(before, round_, system)
    departures = _departures(explainer, before, round_)
    if away := _away(explainer, player) or (other is not None and _away(explainer, other)):
        return _answer(explainer, departures, [away], away)
    if explainer.pairing.round.entry(player).opponent == other:
        reasons = [*_fixture(explainer, player), *explainer.why(player)]
        return _answer(explainer, departures, reasons, reasons[-1]._replace(rule="paired"))
    reasons = explainer.why_not(player, other)
    return _answer(explainer, departures, reasons, reasons[-1])


def _explainer(before: Tournament, round_: Round | None, system: str | None) -> Explainer:
    chosen = system_of(before, system)
    require_ready(before, chosen)
    if chosen.swiss and round_ is not None and round_.paired:
        before = as_attended(before, round_)
    module = import_module(f"abbina.explanation.systems.{chosen.module}")
    explainer: Explainer = module.explainer(before)
    return explainer


def _departures(
    explainer: Explainer, before: Tournament, round_: Round | None
) -> tuple[Reason, ...]:
    return judge(explainer, before, round_).reasons if round_ and round_.paired else ()


def _answer(
    explainer: Explainer,
    departures: tuple[Reason, ...],
    reasons: Sequence[Reason],
    decisive: Reason,
) -> Explanation:
    ours, warnings = explainer.pairing
    return Explanation(ours, departures, tuple(reasons), decisive, warnings=warnings)


def _fixture(explainer: Explainer, player: int) -> list[Reason]:
    _, opponent, colour = explainer.pairing.round.entry(player)
    if opponent is None or colour is None:
        return []
    names = {"player": explainer.name(player), "other": explainer.name(opponent)}
    text = Message("explain.fixture", round=explainer.number, colour=colour_name(colour), **names)
    return [reason("paired", "", text, (player, opponent))]


def _away(explainer: Explainer, player: int) -> Reason | None:
    """The reason of someone whom a Swiss pairing never considered."""
    if player not in explainer.before.by_id:
        raise InputError(Message("explain.error.no_player", player=player))
    booked = explainer.before.booked.get(explainer.number, {}).get(player)
    if booked is None or not explainer.swiss:
        return None
    kind = {Result.ABSENT: "absent", Result.PAIRING_BYE: "by_hand"}.get(booked, "requested")
    text = Message(f"explain.away.{kind}", player=explainer.name(player), round=explainer.number)
    article = {"absent": "C.04.2, 2.4, 3.2, 3.3", "requested": "C.04.2, 3.3"}.get(kind, "")
    return reason("absent", article, text, [player])
