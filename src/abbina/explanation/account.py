"""The account of a round as it was really played: the rules' part in it, and the arbiter's.

A board that the arbiter never touched is explained from the round in which the rules made it.
One that was set by hand, or repaired after publication, is told as the arbiter's work.
"""

from collections.abc import Callable
from functools import cached_property, lru_cache, wraps
from threading import RLock
from typing import Concatenate, NamedTuple, ParamSpec, TypeVar

from abbina.errors import AbbinaError, InputError, NoLegalPairing
from abbina.explanation.answers import Answers, explainer_of
from abbina.explanation.explainer import Explainer
from abbina.explanation.names import Names, colour_name
from abbina.explanation.of_teams import worded_for
from abbina.explanation.pictures import Picture, Pictures
from abbina.explanation.reasons import Explanation, Reason, reason
from abbina.explanation.summaries import Summary, shorter
from abbina.messages import Message
from abbina.model import Colour, Round, Tournament
from abbina.pairing.checking import boards
from abbina.pairing.systems import ForcedPair

_REPAIRS = "C.04.2, 4.4"
P = ParamSpec("P")
T = TypeVar("T")


class RoundRepair(NamedTuple):
    """A change to a published round."""

    summary: Message
    round: Round  # as it was afterwards


class RoundHistory(NamedTuple):
    before: Tournament  # the data when the round was paired
    posted: Round | None  # as first published, or the draft; None if it isn't paired yet
    imposed: tuple[ForcedPair, ...] | None = None  # None unless the draft was changed by hand
    repairs: tuple[RoundRepair, ...] = ()
    system_known: bool = True  # false for a round played before a knockout began


class _Lot(NamedTuple):
    """What a round gives a player: a game, the bye or nothing."""

    kind: str
    opponent: int | None = None
    colour: Colour | None = None

    @staticmethod
    def of(round_: Round, player: int) -> "_Lot":
        entry = round_.entry(player)
        if entry.opponent is not None:
            return _Lot("game", entry.opponent, entry.colour)
        return _Lot("bye" if round_.pairing_bye == player else "out")

    def is_like(self, other: "_Lot") -> bool:
        """Whether the two differ in colour at most."""
        return (self.kind, self.opponent) == (other.kind, other.opponent)


def _arbiters_last(story: list[Reason]) -> Reason:
    return [told for told in story if told.rule in ("repair", "by-hand")][-1]


def _worded(
    answering: Callable[Concatenate["RoundAccount", P], T],
) -> Callable[Concatenate["RoundAccount", P], T]:
    """The answer in the words that suit the event."""

    def worded(account: "RoundAccount", /, *given: P.args, **named: P.kwargs) -> T:
        return worded_for(account.before, answering(account, *given, **named))

    return wraps(answering)(worded)


class RoundAccount:
    """The round is paired once, however many ask. Players are given by id."""

    def __init__(self, history: RoundHistory) -> None:
        self.before, posted, self._imposed, made, self._system_known = history
        self._posted = posted and self.before.as_paired(posted)
        repairs = [RoundRepair(summary, self.before.as_paired(round_)) for summary, round_ in made]
        rounds = [self._posted or Round(), *(repair.round for repair in repairs)]
        self.round = rounds[-1]  # as it stands
        steps = zip(rounds, repairs, strict=False)
        self._repairs = [(was, r) for was, r in steps if set(boards(was)) != set(boards(r.round))]
        self._names = Names(self.before)
        self._latest = lru_cache(4)(self.player)  # a page is often asked for in both languages
        self._working = RLock()  # pages are served by several threads

    @_worded
    def changes(self) -> list[Reason]:
        """What the arbiter did to the round, in order."""
        by_hand = [self._note("by_hand")] if self._imposed is not None else []
        return by_hand + [self._repair(was, repair) for was, repair in self._repairs]

    @_worded
    def whole(self) -> Explanation:
        """The round, group by group, after the arbiter's changes."""
        with self._working:
            answer, told = self._free.whole(), self.changes()
            if self._repairs and not answer.departures:
                told.append(self._note("groups"))
            summary = answer.summary
            if told:
                changed = Message("summary.arbiter.round")
                summary = Summary(
                    (changed, *own[bool(answer.departures) :]) for own in summary.versions
                )
            return answer._replace(reasons=(*told, *answer.reasons), summary=summary)

    @_worded
    def player(self, player: int) -> Explanation:
        """Why this player has the opponent and the colour that they really have, or no game."""
        with self._working:
            if story := self._story(player):
                return self._told(player, story)
            answer = self._rules.player(player)
            answer = answer._replace(reasons=(*answer.reasons, *self._untouched()))
            if answer.departures and _Lot.of(answer.round, player) != _Lot.of(self.round, player):
                real = self._lot("stands", self.round, player)
                ruled = self._lot("would", answer.round, player)
                summary = Summary([(Message("summary.departs"), *real.briefly, *ruled.briefly)])
                return answer._replace(departures=(*answer.departures, real), summary=summary)
            return answer

    @_worded
    def against(self, player: int, other: int | None) -> Explanation:
        """Why not that opponent or, if `other` is None, why not the bye."""
        with self._working:
            answer = self._rules.against(player, other)
            asked = _Lot("bye") if other is None else _Lot("game", other)
            stories = [r for p in (player, other) if p is not None for r in self._story(p)]
            if not stories:
                return answer._replace(reasons=(*self._basis(), *answer.reasons))
            if _Lot.of(self.round, player).is_like(asked):
                answer = self.player(player)
                return answer._replace(decisive=answer.decisive._replace(rule="paired"))
            reasons = [*dict.fromkeys(stories)]
            if answer.decisive.rule in ("paired", "absent", "by-hand"):  # the stories say it all
                summary = self._sum_up(self._story(player) or stories)
                return Explanation(
                    self.round, (), tuple(reasons), reasons[-1], amended=True, summary=summary
                )
            reasons += *self._basis(), *answer.reasons
            summary = answer.summary
            if not answer.departures:
                summary = summary.after((Message("summary.arbiter.before"),))
            return answer._replace(reasons=tuple(reasons), summary=summary)

    @_worded
    def shown(self, player: int, other: int | None = None) -> tuple[Explanation, Picture | None]:
        """An answer for a page, and the picture of the player's group if the system has groups.

        With `other`, it is why not that opponent or, for 0, the bye. Without, there is an answer
        even in a round that the rules can't pair.
        """
        with self._working:
            if other is not None:
                return self._shown_against(player, other or None)
            try:
                answer, pictures = self._latest(player), self._pictures
                return answer, pictures.of(player, answer.decisive) if pictures else None
            except AbbinaError as error:
                lot = self._lot("now", self.round, player)
                failure = Reason("deadlock", "", error.message)
                summary = Summary([(*lot.briefly, Message("summary.unexplained"))])
                return Explanation(self.round, (), (lot, failure), failure, summary=summary), None

    def _shown_against(self, player: int, other: int | None) -> tuple[Explanation, Picture | None]:
        """The alternative is drawn only if its players have the boards that the rules gave them."""
        answer, pictures = self.against(player, other), self._pictures
        if pictures is None:
            return answer, None
        named = (player, other, *(p for pair in answer.decisive.gist.instead for p in pair))
        lots = ((_Lot.of(r, p) for r in (self.round, answer.round)) for p in named if p)
        if answer.amended or not all(real.is_like(ruled) for real, ruled in lots):
            return answer, pictures.of(player, answer.decisive)
        return answer, pictures.against(player, other, answer.decisive)

    # The rules' part.

    @cached_property
    def _pictures(self) -> Pictures | None:
        return self._rules.explainer.pictures(self.round)

    @cached_property
    def _free(self) -> Answers:
        if not self._system_known:
            raise InputError(Message("explain.error.before_knockout", round=self.before.next_round))
        return Answers(self.before, self._posted)

    @cached_property
    def _rules(self) -> Answers:
        """The rules' own round or, where imposed pairs moved others, the one made around them."""
        if self._imposed is None or self._posted is None:
            return self._free
        by_hand = {player for both in self._imposed for player in both if player is not None}
        others = self._posted.paired - by_hand
        free = self._unaided
        if free and all(_Lot.of(free, p).is_like(_Lot.of(self._posted, p)) for p in others):
            return self._free.unjudged()
        return Answers(self.before, self._posted, imposed=self._imposed).unjudged()

    @cached_property
    def _as_it_stands(self) -> Explainer:
        return explainer_of(self.before, self.round)

    @cached_property
    def _unaided(self) -> Round | None:
        """The round that the rules alone give, if there is one."""
        try:
            return self._free.explainer.pairing.round
        except NoLegalPairing:
            return None

    def _untouched(self) -> list[Reason]:
        """The note for a player whose board is the rules' work, while others are the arbiter's."""
        notes = [self._note("others_by_hand")] if self._imposed is not None else []
        return notes + ([self._note("others_repaired")] if self._repairs else [])

    def _basis(self) -> list[Reason]:
        """The note that the reasons which follow aren't about the round as it stands."""
        notes = [self._note("by_hand")] if self._imposed is not None else []
        return notes + ([self._note("as_published")] if self._repairs else [])

    # The arbiter's part.

    def _story(self, player: int) -> list[Reason]:
        """A player's game and what the arbiter did to it. Nothing, if it is the rules' work."""
        if self._posted is None:
            return []
        story = self._by_hand(self._posted, player)
        if _Lot.of(self.round, player) != _Lot.of(self._posted, player):
            story.append(self._lot("was", self._posted, player))
            story += [
                self._repair(was, repair)
                for was, repair in self._repairs
                if _Lot.of(was, player) != _Lot.of(repair.round, player)
            ]
        return [self._lot("now", self.round, player), *story] if story else []

    def _by_hand(self, posted: Round, player: int) -> list[Reason]:
        if self._imposed is None or not posted.was_paired(player):
            return []
        lot, ruled = (_Lot.of(r, player) for r in (posted, self._rules.explainer.pairing.round))
        if any(player in both for both in self._rules.imposed) or not lot.is_like(ruled):
            told = [self._note(f"set_{lot.kind}", player)]
        elif lot != ruled:
            return [self._note("set_colours", player)]
        else:
            return []
        if self._unaided and not _Lot.of(self._unaided, player).is_like(lot):
            told.append(self._lot("would", self._unaided, player))
        return told

    def _told(self, player: int, story: list[Reason]) -> Explanation:
        """A story, with the rules' reasons for an opponent who is still theirs, and any breach."""
        decisive, summary = _arbiters_last(story), self._sum_up(story)
        lot, imposed = _Lot.of(self.round, player), self._rules.imposed
        kept = lot.kind == "game" and not any(player in both for both in imposed)
        rules = self._rules.explainer
        if kept and self._unaided and _Lot.of(rules.pairing.round, player).is_like(lot):
            story += rules.why(player)
        games = tuple(game for game in self.round.games if player in game.players)
        own = Round(games, {player: self.round.byes[player]} if lot.kind == "bye" else {})
        story += self._as_it_stands.breaches(own)
        by_hand = any(told.rule == "by-hand" for told in story) and not self._repairs
        departures = tuple(r for r in self._free.departures if r not in story) if by_hand else ()
        return Explanation(
            self.round, departures, tuple(story), decisive, amended=True, summary=summary
        )

    def _sum_up(self, story: list[Reason]) -> Summary:
        """The game as it is, what the arbiter did, and the game that it would otherwise be."""
        told = (*story[0].briefly, *_arbiters_last(story).briefly)
        earlier = [s for r in story if r.rule == "earlier" for s in r.briefly]
        return Summary([(*told, *earlier[-1:]), told])

    def _repair(self, was: Round, repair: RoundRepair) -> Reason:
        known = self.before.competitors.keys()  # an entry may have been cancelled since
        joined = sorted(known & (repair.round.paired - was.paired))
        left = sorted(known & (was.paired - repair.round.paired))
        if joined or left:
            kind = "joined" if joined else "left"
        else:
            pairs = [set(map(frozenset, boards(round_))) for round_ in (was, repair.round)]
            kind = "colours" if pairs[0] == pairs[1] else "boards"
        players = joined or left
        fields = {"players": self._names.some(players), "count": len(players)}
        why = Message(f"explain.repair.{kind}", **fields)
        text = Message("explain.repair", why=why, summary=repair.summary)
        short = shorter(why, player=self._names.one(players[0]) if players else None)
        return reason("repair", _REPAIRS, text, players).in_short(short)

    def _lot(self, tense: str, round_: Round, player: int) -> Reason:
        """A sentence on what a round gives a player: `now`, as it `stands`, `was` or `would`."""
        kind, opponent, colour = _Lot.of(round_, player)
        text = Message(
            f"explain.lot.{tense}.{kind}",
            round=self.before.next_round,
            player=self._names.one(player),
            other=None if opponent is None else self._names.one(opponent),
            colour=colour and colour_name(colour),
        )
        rule = "paired" if tense in ("now", "stands") else "earlier"
        return reason(rule, "", text, [player] if opponent is None else [player, opponent])

    def _note(self, topic: str, player: int | None = None) -> Reason:
        name = None if player is None else self._names.one(player)
        text = Message(f"explain.arbiter.{topic}", player=name)
        return (
            reason("method", "", text) if player is None else reason("by-hand", "", text, [player])
        )
