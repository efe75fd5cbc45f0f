"""Runs the rules: `survey` learns about the events from the tags, then `judge` takes each game."""

import hashlib
from collections.abc import Callable, Hashable, Iterable, Mapping
from typing import NamedTuple

from abbina.messages import Message
from abbina.pgn.boards import Boards
from abbina.pgn.context import Context, Kind
from abbina.pgn.corrections import amended, listed
from abbina.pgn.events import Events, PgnEvent
from abbina.pgn.evidence import Evidence
from abbina.pgn.findings import Finding, GameName, Repair
from abbina.pgn.game import PLAYERS, SEVEN_TAGS, PgnGame
from abbina.pgn.people import People
from abbina.pgn.places import Gazetteer, built_in_places
from abbina.pgn.rules import RULES
from abbina.pgn.rules.unit import Fault, Phase, Rule
from abbina.pgn.values import DOUBLE_FORFEIT, misread, plain_result

_REPEATS = 4  # one repair may bring another rule into play
_MOST_TIDIED = 10_000  # games whose early repairs are remembered from the survey

# A guess is one decision for all the games with the same value in one of these tags.
_SHARED_TAGS = ("Event", "Site", "Date", "EventDate", "Round", "Annotator", *PLAYERS)
_WHOLESALE = ("eco.missing", "round.board")  # and for all the games, whatever their values

# A repair to one of these needs only its own rules run again: the others that read it come later.
_SELF_CONTAINED = {"ECO", "PlyCount", "WhiteElo", "BlackElo", *PLAYERS}

_ABOUT_THE_FILE = ("file.order", "board.forfeit")  # mended even beside a game that can't be read
_ABOUT_THE_EVENT = ("board.missing", "board.forfeit", "file.kind")

_Trial = tuple[Rule, str]


class _Case(NamedTuple):
    rule: Rule
    tag: str
    fault: Fault
    guess: str


class _Tidied(NamedTuple):
    """What the early rules made of a game's tags."""

    tags: dict[str, str]
    repaired: list[_Case]
    left: list[_Case]


class Ruling(NamedTuple):
    finding: Finding
    repaired: bool
    guess: str  # the id of the guess, if it is one


class Inspector:
    """Always makes the safe repairs to the game in memory, so that each fault is reported once."""

    def __init__(self, context: Context, settings: Mapping[str, str] | None = None) -> None:
        tournament = context.tournament
        boards = Boards(tournament) if tournament else None
        places = Gazetteer(context.places) if context.places else built_in_places()
        self.facts = Evidence(places, boards, settings=settings or {})
        self.facts.corrections = amended({}, listed(context.corrections))
        self._kind = Kind(context.kind) if context.kind else boards.kind if boards else None
        self._lists = context.players
        self.accepts: Callable[[str], bool] = lambda guess: False  # by a guess's id
        self._events = Events(self._kind)
        self._latest: dict[PgnEvent, PgnGame] = {}
        self._tidied: dict[Hashable, _Tidied] = {}
        removed = {tag for tag, value in self.facts.settings.items() if not value} - {*SEVEN_TAGS}
        steps = [
            (rule, tag)
            for rule in RULES
            for tag in rule.tags
            if tag not in removed and (boards or rule.needs != "tournament")
            if context.corrections or rule.needs != "corrections"
        ]
        self._first = _at(steps, Phase.FIRST)
        self._early = _at(steps, Phase.EARLY)
        self._later = _at(steps, Phase.GAME)
        self._all = _at(steps, Phase.EARLY, Phase.GAME)
        self._sequence = _at(steps, Phase.SEQUENCE)

    def survey(self, games: Iterable[PgnGame]) -> int:
        """Learn afresh what these games say together, before they are judged, and count them."""
        facts, count, names, ids = self.facts, 0, set[str](), set[str]()
        self._events, self._latest, self._tidied = Events(self._kind), {}, {}
        facts.boards_found, facts.first_seen = set(), {}
        for game in games:
            count += 1
            key, tidied = _early_key(game), self._place(game)
            if count <= _MOST_TIDIED:
                self._tidied[key] = tidied
            if plain_result(game["Result"]) != DOUBLE_FORFEIT:
                facts.event.note(game)
            if facts.match:
                facts.boards_found.add(facts.match.board.key)
            if self._lists:
                names.update(game[side] for side in PLAYERS)
                ids.update(game[f"{side}FideId"].strip() for side in PLAYERS)
        self._events.settle()
        if self._lists and not facts.people:  # the lists are too long to read twice
            entered = facts.boards.tournament.players if facts.boards else ()
            facts.people = People(self._lists, names, ids | {p.fide_id for p in entered})
        return count

    def judge(self, game: PgnGame) -> list[Ruling]:
        """Repair a game in memory, and say what was wrong with it."""
        facts, original = self.facts, dict(game.tags)
        _, repaired, left = self._place(game, self._tidied.pop(_early_key(game), None))
        early = len(repaired)
        left += self._pass(game, self._later, repaired)
        left = self._settle(game, self._all, repaired, early, left)
        if game.dropped:
            repaired, left = repaired[-1:], []
        else:
            previous = self._latest.get(facts.event)
            facts.previous = previous if previous and previous.file == game.file else None
            left += self._pass(game, self._sequence, repaired)
            self._latest[facts.event] = game
        name = game.name
        rulings = [_ruling(game, name, original, case, repaired=True) for case in repaired]
        rulings += [_ruling(game, name, original, case, repaired=False) for case in left]
        return sorted(rulings, key=lambda ruling: ruling.finding.line)

    def _place(self, game: PgnGame, tidied: _Tidied | None = None) -> _Tidied:
        """Find a game's board and its event. The early rules are run unless they have been."""
        facts = self.facts
        facts.match = facts.boards.match(game) if facts.boards else None
        if tidied is None:
            repaired = list[_Case]()
            self._pass(game, self._first, repaired)
            left = self._pass(game, self._early, repaired)
            left = self._settle(game, self._early, repaired, 0, left)
            tidied = _Tidied(game.tags, repaired, left)
        game.tags = tidied.tags
        facts.event = self._events.of(game)
        return tidied

    def _settle(
        self,
        game: PgnGame,
        steps: list[_Trial],
        repaired: list[_Case],
        start: int,
        left: list[_Case],
    ) -> list[_Case]:
        """Follow up the repairs from `start` on until nothing changes. Return the faults left."""
        for _ in range(_REPEATS):
            changed, start = {case.tag for case in repaired[start:]}, len(repaired)
            if not changed or game.dropped:
                break
            if changed <= _SELF_CONTAINED:
                left = [case for case in left if case.tag not in changed]
                left += self._pass(game, [step for step in steps if step[1] in changed], repaired)
            else:
                left = self._pass(game, steps, repaired)
        return left

    def _pass(self, game: PgnGame, steps: list[_Trial], repaired: list[_Case]) -> list[_Case]:
        left, facts = list[_Case](), self.facts
        for rule, tag in steps:
            if not (faults := rule.test(game, tag, facts)):
                continue
            if rule.phase is not Phase.FIRST and misread(game[tag]):
                continue  # tidying it would destroy what is left of its letters
            for fault in faults if isinstance(faults, list) else [faults]:
                guess = _guess_id(game, rule, tag, fault) if fault.repair is Repair.GUESS else ""
                accepted = bool(guess and game.readable and self.accepts(guess))
                mended = accepted or fault.repair is Repair.SAFE
                if mended:
                    fault.mend(game, tag)
                (repaired if mended else left).append(_Case(rule, fault.tag or tag, fault, guess))
            if game.dropped:
                break
        return left


def _early_key(game: PgnGame) -> Hashable:
    """All that the early rules can read of a game."""
    tags = game.tags
    return game.readable, "Result" in tags or game.score.closing, *tags, *tags.values()


def _at(steps: list[_Trial], *phases: Phase) -> list[_Trial]:
    return [(rule, tag) for rule, tag in steps if rule.phase in phases]


def _guess_id(game: PgnGame, rule: Rule, tag: str, fault: Fault) -> str:
    """The same in every run."""
    where = () if tag in _SHARED_TAGS else (tag, game.text)
    what = () if rule.id in _WHOLESALE else (game[tag], fault.value, *where)
    return hashlib.sha256(repr((rule.id, *what)).encode()).hexdigest()[:12]


def _ruling(
    game: PgnGame, name: GameName, original: dict[str, str], case: _Case, *, repaired: bool
) -> Ruling:
    rule, tag, fault, guess = case
    # Several repairs may work on one tag. Each shows the value in the file, and the final one.
    expected = game[tag] if repaired and fault.value is not None else fault.value
    line = fault.line or (game.tag_lines.get(tag, game.line) if tag else game.line)
    why, repair = fault.why or rule.statement, fault.repair
    if not game.readable and rule.id not in _ABOUT_THE_FILE:  # it passes through unchanged
        repair, repaired, guess = Repair.NONE, False, ""
    finding = Finding(
        game.file, game.number, line, tag or None, rule.id, fault.severity, repair, why,
        original.get(tag), expected, _absent_game(why) if rule.id in _ABOUT_THE_EVENT else name,
    )  # fmt: skip
    return Ruling(finding, repaired, guess)


def _absent_game(why: Message) -> GameName | None:
    """The game that the file lacks, if the message names one. Its finding stands at a neighbour."""
    parts = (str(why.fields[field]) for field in ("round", "white", "black"))
    return GameName(*parts) if "white" in why.fields else None
