"""The questions that can be asked about a round, in any system."""

from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from functools import cached_property
from importlib import import_module

from abbina.errors import InputError
from abbina.explanation.explainer import Explainer
from abbina.explanation.names import colour_name
from abbina.explanation.of_teams import worded_for
from abbina.explanation.reasons import Explanation, Reason, Verdict, reason
from abbina.explanation.record import as_attended, judge
from abbina.explanation.summaries import Summary
from abbina.messages import Message
from abbina.model import Game, Result, Round, Tournament
from abbina.pairing import system_of
from abbina.pairing.systems import ForcedPair, require_ready, under


def vet(before: Tournament, round_: Round, system: str | None = None) -> Verdict:
    """The verdict on a recorded or hand-made round.

    The reasons are every absolute rule that it breaks; or else the first criterion on which it
    is worse than the rules' round, or the order of candidates; or else the colours.
    """
    before = under(before, system_of(before, system))
    if not (round_ := before.as_paired(round_)).paired:
        return Verdict(round_)
    return worded_for(before, judge(explainer_of(before, round_, system), before, round_))


def explain_round(
    before: Tournament, round_: Round | None = None, system: str | None = None
) -> Explanation:
    """The round, group by group. `round_` is the one recorded, if there is one."""
    return Answers(before, round_, system).whole()


def explain_player(
    before: Tournament, round_: Round | None, player: int, system: str | None = None
) -> Explanation:
    """Why this opponent, this colour, this float or this bye."""
    return Answers(before, round_, system).player(player)


def explain_players(
    before: Tournament, round_: Round | None, players: Iterable[int], system: str | None = None
) -> Iterator[Explanation]:
    """The same for several players, at the cost of pairing the round once."""
    yield from map(Answers(before, round_, system).player, players)


def explain_against(
    before: Tournament,
    round_: Round | None,
    player: int,
    other: int | None,
    system: str | None = None,
) -> Explanation:
    """Why not that opponent or, if `other` is None, why not the bye."""
    return Answers(before, round_, system).against(player, other)


def explainer_of(
    before: Tournament,
    round_: Round | None,
    system: str | None = None,
    imposed: Sequence[ForcedPair] = (),
) -> Explainer:
    """The system's view of the round, among those whom the recorded one pairs."""
    chosen = system_of(before, system)
    before = under(before, chosen)
    require_ready(before, chosen)
    if chosen.swiss and round_ is not None and (round_ := before.as_paired(round_)).paired:
        before = as_attended(before, round_)
    module = import_module(f"abbina.explanation.systems.{chosen.module}")
    explainer: Explainer = module.explainer(before, imposed)
    return explainer


class Answers:
    """The answers about the rules' own round, which they complete around any imposed pairs."""

    def __init__(
        self,
        before: Tournament,
        recorded: Round | None,
        system: str | None = None,
        imposed: Sequence[ForcedPair] = (),
    ) -> None:
        before = under(before, system_of(before, system))
        recorded = recorded and before.as_paired(recorded)
        self._before, self._recorded, self.imposed = before, recorded, imposed
        self.explainer = explainer_of(before, recorded, system, imposed)

    @cached_property
    def departures(self) -> tuple[Reason, ...]:
        """How the recorded round differs from the rules' own."""
        if not self._recorded or not self._recorded.paired:
            return ()
        return judge(self.explainer, self._before, self._recorded).reasons

    def unjudged(self) -> "Answers":
        """The same answers, without a word on how the recorded round differs."""
        answers = copy(self)
        answers.departures = ()
        return answers

    def whole(self) -> Explanation:
        reasons = self.explainer.method()
        answer = self._answer(reasons, reasons[0], self.explainer.sum_up_round(reasons))
        return answer._replace(groups=worded_for(self._before, tuple(self.explainer.groups())))

    def player(self, player: int) -> Explanation:
        if away := self._away(player):
            return self._answer([away], away)
        why = self.explainer.why(player)
        reasons, summary = [*self._fixture(player), *why], self.explainer.sum_up(player, why)
        game = self._games.get(player)
        colours = [self.explainer.why_colours(game)] if game else []
        return self._answer(reasons + colours, reasons[-1], summary)

    def against(self, player: int, other: int | None) -> Explanation:
        if player == other:
            raise InputError(Message("explain.error.same_player"))
        if away := self._away(player) or (other is not None and self._away(other)):
            return self._answer([away], away)
        if self.explainer.pairing.round.entry(player).opponent != other:
            reasons = self.explainer.why_not(player, other)
            summary = self.explainer.sum_up_against(player, other, reasons)
            return self._answer(reasons, reasons[-1], summary)
        why = self.explainer.why(player)
        summary = self.explainer.sum_up(player, why)
        if other is not None:
            summary = summary.after((Message("summary.do_play"),), ())
        reasons = [*self._fixture(player), *why]
        return self._answer(reasons, reasons[-1]._replace(rule="paired"), summary)

    @cached_property
    def _games(self) -> dict[int, Game]:
        games = self.explainer.pairing.round.games
        return {player: game for game in games for player in game.players}

    def _answer(
        self, reasons: Sequence[Reason], decisive: Reason, summary: Summary | None = None
    ) -> Explanation:
        ours, warnings = self.explainer.pairing
        summary = summary or Summary([decisive.briefly])
        if self.departures:
            summary = summary.after((Message("summary.differs"),))
        answer = Explanation(
            ours, self.departures, tuple(reasons), decisive, warnings=warnings, summary=summary
        )
        return worded_for(self._before, answer)

    def _fixture(self, player: int) -> list[Reason]:
        explainer = self.explainer
        entry = explainer.pairing.round.entry(player)
        if entry.opponent is None or entry.colour is None:
            return []
        text = Message(
            "explain.lot.now.game",
            round=explainer.number,
            player=explainer.name(player),
            other=explainer.name(entry.opponent),
            colour=colour_name(entry.colour),
        )
        return [reason("paired", "", text, (player, entry.opponent))]

    def _away(self, player: int) -> Reason | None:
        """The reason of someone whom a Swiss pairing never considered."""
        explainer = self.explainer
        if player not in explainer.before.competitors:
            raise InputError(Message("explain.error.no_player", player=player))
        booked = explainer.before.booked.get(explainer.number, {}).get(player)
        if booked is None or not explainer.swiss:
            return None
        kind = {Result.ABSENT: "absent", Result.PAIRING_BYE: "by_hand"}.get(booked, "requested")
        name = explainer.name(player)
        text = Message(f"explain.away.{kind}", player=name, round=explainer.number)
        article = {"absent": "C.04.2, 2.4, 3.2, 3.3", "requested": "C.04.2, 3.3"}.get(kind, "")
        return reason("absent", article, text, [player])
