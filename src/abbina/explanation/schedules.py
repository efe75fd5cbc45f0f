"""What round robin and knockout share: the games are fixed in advance, so little is weighed."""

from functools import cached_property
from typing import ClassVar

from abbina.explanation.explainer import Explainer
from abbina.explanation.reasons import Reason, reason
from abbina.explanation.summaries import shorter
from abbina.messages import Message
from abbina.model import Round
from abbina.pairing import Pairing, pair
from abbina.pairing.places import Places


class FixedSchedule(Explainer):
    swiss = False
    system: ClassVar[str]
    article: ClassVar[str] = ""

    @cached_property
    def pairing(self) -> Pairing:
        made = pair(self.before, None if self.before.format.teams else self.system)
        return made._replace(round=self.before.as_paired(made.round))

    def worse(self, round_: Round) -> Reason:
        ours = self.pairing.round
        for white, black in (game.players for game in round_.games):
            if ours.entry(white).opponent != black:
                why = self.why_not(white, black)[-1]
                names = {"player": self.name(white), "other": self.name(black)}
                text = Message("explain.recorded.pair", why=why.message, **names)
                return why._replace(message=text)
        game = next(game for game in ours.games if round_.entry(game.white).opponent is None)
        names = {"player": self.name(game.white), "other": self.name(game.black)}
        return self.cite(Message("explain.schedule.missing", **names), *game.players)

    def method(self) -> list[Reason]:
        text = Message(f"explain.method.{self.system}")
        return [self.cite(text, rule="method").in_short(shorter(text))]

    def cite_briefly(self, text: Message, *players: Places) -> Reason:
        """The reason, for a sentence that has a short twin."""
        return self.cite(text, *players).in_short(shorter(text))

    def cite(self, text: Message, *players: Places, rule: str = "schedule") -> Reason:
        return reason(rule, self.article, text, players)
