"""What the explanations are made of."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import NamedTuple

from abbina.explanation.summaries import Summary
from abbina.messages import Message
from abbina.model import Round
from abbina.pairing.checking import Board
from abbina.pairing.places import NOBODY, Places


class Gist(NamedTuple):
    """A reason in a player's words, for the summary and the picture."""

    sentences: tuple[Message, ...] = ()  # versions of it that can stand alone, the fullest first
    cause: Message | None = None  # what is wrong with a supposed pair, as a clause after "but"
    aside: Message | None = None  # a sentence that follows the cause if there is room
    instead: tuple[Board, ...] = ()  # the first few pairs that would then be new
    group: Places = NOBODY  # the residents of the group where others would be worse off
    needed: Message | None = None  # why an earlier group would change, if `cause` is about that

    @property
    def causes(self) -> list[Message]:
        """Versions of the cause, from its beginning, the fullest first."""
        if self.needed is None:
            return [self.cause] if self.cause else []
        return [Message("summary.ruled_out", needed=self.needed, cause=self.cause), self.needed]


class Reason(NamedTuple):
    rule: str  # a criterion such as "C12", or "order", "colour", "bye", ...
    article: str  # "C.04.3, 2.4.7"; empty where no published text has it
    message: Message  # whole sentences, the article included
    players: tuple[int, ...] = ()  # the ids of those whom it is about
    gist: Gist = Gist()

    def in_short(self, *sentences: Message) -> "Reason":
        return self._replace(gist=self.gist._replace(sentences=sentences))

    def because(self, cause: Message, aside: Message | None = None) -> "Reason":
        return self._replace(gist=self.gist._replace(cause=cause, aside=aside))

    @property
    def briefly(self) -> tuple[Message, ...]:
        """Its short sentences or, if it has none, its own words without the article."""
        text = self.message.fields.get("text")
        return self.gist.sentences or (text if isinstance(text, Message) else self.message,)


Figure = int | str | Fraction | Message | None
GroupRow = tuple[int, Mapping[str, Figure]]  # a player's id, and what the system sees of them


class Group(NamedTuple):
    """Players who were paired together, in the system's own order."""

    title: Message
    rows: tuple[GroupRow, ...]
    reasons: tuple[Reason, ...] = ()


class Verdict(NamedTuple):
    """A round beside the rules' own. It has no reasons if the two are the same.

    Here and in an `Explanation`, a round of matches has the form of `Tournament.pairings`.
    """

    expected: Round | None  # None if no legal round exists
    reasons: tuple[Reason, ...] = ()
    legal: bool = True  # it breaks no absolute rule
    missing: tuple[Board, ...] = ()  # the boards that only the rules' round has
    extra: tuple[Board, ...] = ()  # and those that only this one has


class Explanation(NamedTuple):
    """An answer. It is about the rules' own round, whatever was recorded, unless `amended`."""

    round: Round
    departures: tuple[Reason, ...]  # how the recorded round differs, if it does
    reasons: tuple[Reason, ...]
    decisive: Reason  # the one of `reasons` that answers the question
    groups: tuple[Group, ...] = ()
    warnings: tuple[Message, ...] = ()  # what had to be assumed to pair the round
    amended: bool = False  # it is about a board that the arbiter set or repaired
    summary: Summary = Summary([()])  # the decisive reason in at most 40 words

    @property
    def messages(self) -> list[Message]:
        """The paragraphs to read out, in order."""
        reasons, departures = (
            [r.message for r in some] for some in (self.reasons, self.departures)
        )
        if not departures:
            return reasons
        if self.amended:
            return [*reasons, Message("explain.differs"), *departures]
        return [Message("explain.differs"), *departures, Message("explain.what_follows"), *reasons]


def reason(rule: str, article: str, text: Message, players: Iterable[int] = ()) -> Reason:
    """The text, which lacks its last full stop, followed by its source."""
    if not article:
        code = "explain.uncited"
    elif rule[0] == "C" and not article.endswith(rule) and not article.startswith("C.04.1"):
        code = "explain.cited_criterion"
    else:
        code = "explain.cited"
    message = Message(code, text=text, article=article, criterion=rule)
    return Reason(rule, article, message, tuple(players))
