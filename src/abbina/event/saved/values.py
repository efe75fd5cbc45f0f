"""The values that an event keeps, and how each is spelt as JSON.

Every stored name is written out here, so that renaming something in the code changes no file.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from enum import StrEnum
from fractions import Fraction
from typing import Any, NamedTuple

from abbina.event.saved.steps import Facts
from abbina.model import Adjustment, Game, Player, Result, Round, Scoring, VirtualPoints
from abbina.model.calendar import GameKey, Month, MonthRating, game_key
from abbina.model.player import seeding_rating
from abbina.model.results import Outcome

RESULTS = {
    "win": Result.WIN,
    "draw": Result.DRAW,
    "loss": Result.LOSS,
    "unrated-win": Result.UNRATED_WIN,
    "unrated-draw": Result.UNRATED_DRAW,
    "unrated-loss": Result.UNRATED_LOSS,
    "forfeit-win": Result.FORFEIT_WIN,
    "forfeit-loss": Result.FORFEIT_LOSS,
    "pending": Result.PENDING,
    "adjourned": Result.ADJOURNED,
    "pairing-bye": Result.PAIRING_BYE,
    "full-bye": Result.FULL_BYE,
    "half-bye": Result.HALF_BYE,
    "zero-bye": Result.ZERO_BYE,
    "absent": Result.ABSENT,
    "rest": Result.REST,
}
RESULT_NAMES = {result: name for name, result in RESULTS.items()}


class Record(NamedTuple):
    """All that the desk knows of one player or team. It begins with `Player`'s personal fields."""

    name: str = ""
    rating: int | None = None
    title: str = ""
    sex: str = ""
    federation: str = ""
    fide_id: str = ""
    birth: str = ""
    k_factor: int | None = None
    national_id: str = ""
    national_rating: int | None = None
    category: str = ""
    region: str = ""
    club: str = ""
    estimate: int | None = None  # the arbiter's own, for seeding (C.04.2, 2.1)
    email: str = ""
    note: str = ""
    paid: bool = False
    member: bool = False
    no_byes: bool = False  # may not have a half-point bye
    table: int | None = None
    withdrawn_from: int | None = None
    expelled: bool = False
    youth: str = ""  # the special cases of a youth championship, with commas between

    @classmethod
    def of(cls, player: Player) -> "Record":
        personal = (getattr(player, name) for name in cls._fields[:_PERSONAL])
        return cls(*personal)._replace(estimate=player.seeding_rating, expelled=player.expelled)

    @classmethod
    def from_fields(cls, fields: Facts) -> "Record":
        return cls._make([fields.get(name) or blank for name, blank in _BLANK_FIELDS])

    def fields(self) -> dict[str, Any]:
        """The filled fields, by the names that the file, the forms and the options give them."""
        return {name: value for name, value in zip(_FIELDS, self, strict=True) if value}

    def with_fields(self, fields: Facts) -> "Record":
        return self.from_fields({**self.fields(), **fields})

    @property
    def ids(self) -> set[tuple[str, str]]:
        """The player's FIDE and national ids, each with its kind."""
        both = ("fide", self.fide_id), ("national", self.national_id)
        return {(kind, number) for kind, number in both if number}

    def is_out(self, round_number: int) -> bool:
        """Whether the player has withdrawn by that round."""
        return self.withdrawn_from is not None and self.withdrawn_from <= round_number

    def seeding(self, method: str, unrated: int | None = None) -> int | None:
        """The rating that seeds the player, where it isn't FIDE's."""
        listed = seeding_rating(method, self.rating, self.national_rating)
        rating = self.estimate or listed or unrated
        return None if rating == self.rating else rating

    def player(self, id: int, number: int, seeding: int | None = None, out: bool = False) -> Player:
        values: tuple[Any, ...] = (*self[:_PERSONAL], seeding, out, self.expelled)
        return Player(id, number, *values)


# A record's fields as they are stored, in its order.
_FIELDS = (
    "name", "rating", "title", "sex", "federation", "fide_id", "birth", "k_factor", "national_id",
    "national_rating", "category", "region", "club", "estimate", "email", "note", "paid", "member",
    "no_byes", "table", "withdrawn_from", "expelled", "youth",
)  # fmt: skip
_BLANK_FIELDS = tuple(zip(_FIELDS, Record(), strict=True))
_PERSONAL = _FIELDS.index("estimate")


class Presence(StrEnum):
    CHECKED_IN = "checked-in"
    WALKED_IN = "walked-in"  # entered at the desk, which doesn't show that check-in has begun


class Numbering(StrEnum):
    """Where the pairing numbers came from."""

    RATING = "rating"
    DRAW = "draw"
    FILE = "file"


class Logged(StrEnum):
    """The kinds of entry in FIDE mode's log, as the report file spells them."""

    BY_HAND = "MPA"
    IMPORT = "Import"
    CONFIGURATION = "Configuration"
    CORRECTION = "Correction"
    ADJOURNMENT = "Adjournment"
    REGENERATION = "Regeneration"
    EXCHANGE = "Exchange"
    ROUNDS = "Rounds"
    TIEBREAKS = "Tie-breaks"
    # These two are never stored, since the rounds themselves show them.
    RATING_ONLY = "Rating correction"
    FULL_BYE = "FPB"


class LogEntry(NamedTuple):
    kind: str  # one of `Logged`, or a later release's
    round: int
    details: str  # as in the report file, with `{ID}` for a player's number


class Ban(NamedTuple):
    """Players who may not meet. `field` and `value` name their club or federation, if any."""

    players: frozenset[int]
    first: int
    last: int | None = None
    field: str = ""
    value: str = ""
    link: int | None = None  # shared with the same ban in the sections to which some have moved


class Draft(NamedTuple):
    """The next round, paired but not published. Only the arbiter sees it."""

    round: Round
    forced: tuple[tuple[int, int | None], ...] = ()  # pairs made by hand; `None` is the bye
    by_hand: bool = False
    outdated: bool = False  # something that the pairing depends on has changed since
    coloured: tuple[tuple[int, int], ...] = ()  # White and Black, where the arbiter chose them
    number: int = 0  # of the round


class RatingSource(NamedTuple):
    """The list that a rating was taken from. It says nothing once the player has another rating."""

    rating: int
    kind: str  # such as fide-rapid or fsi
    month: Month


class Penalty(NamedTuple):
    """One that the arbiter wrote down for the report. It changes no score."""

    kind: str  # such as warning or expulsion, or a later release's
    round: int | None
    reason: str


def filled(fields: Facts) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value}


def write_record(record: Record) -> Facts:
    return {"name": "", **record.fields()}


def write_presence(presence: Presence) -> object:
    return presence is Presence.CHECKED_IN or presence.value


def read_presence(fact: object) -> Presence:
    return Presence.WALKED_IN if fact == Presence.WALKED_IN.value else Presence.CHECKED_IN


def write_outcome(outcome: Outcome) -> list[str] | None:
    return None if outcome[0] is Result.PENDING else [RESULT_NAMES[result] for result in outcome]


def read_outcome(fact: list[str] | None) -> Outcome:
    white, black = fact or ("pending", "pending")
    return RESULTS[white], RESULTS[black]


def write_pairing(round_: Round) -> Facts:
    """Who meets whom. Results are facts of their own, so that entering one is a small step."""
    return {
        "games": [[game.white, game.black, game.table] for game in round_.games],
        "byes": {str(player): RESULT_NAMES[result] for player, result in round_.byes.items()},
        "notes": dict(round_.notes),
        **filled({"colourless": sorted(round_.colourless)}),
    }


def read_pairing(fact: Facts) -> Round:
    games = tuple(Game(white, black, table=table) for white, black, table in fact["games"])
    byes = {int(player): RESULTS[name] for player, name in fact["byes"].items()}
    return Round(games, byes, fact["notes"], frozenset(fact.get("colourless", ())))


def with_results(
    pairing: Round, number: int, results: Mapping[tuple[int, int, int], Outcome]
) -> Round:
    """A stored pairing with its results, which are given by round, White and Black."""
    games = tuple(
        Game(game.white, game.black, *outcome, game.table)
        if (outcome := results.get((number, game.white, game.black)))
        else game
        for game in pairing.games
    )
    # A game lacks colours only for as long as it stays a forfeit.
    forfeits = (game.white for game in games if not game.played) if pairing.colourless else ()
    return replace(pairing, games=games, colourless=pairing.colourless.intersection(forfeits))


def write_draft(draft: Draft) -> Facts:
    number = draft.number
    results = {f"{number}/{g.white}-{g.black}": write_outcome(g.results) for g in draft.round.games}
    return {
        "pairing": write_pairing(draft.round),
        "results": filled(results),
        "forced": [list(both) for both in draft.forced],
        "by_hand": draft.by_hand,
        "outdated": draft.outdated,
        **filled({"coloured": [list(both) for both in draft.coloured]}),
    }


def read_draft(fact: Facts) -> Draft:
    """The draft without its number, which follows from the section's rounds."""
    pairing = read_pairing(fact["pairing"])
    by_players = {key.partition("/")[2]: outcome for key, outcome in fact["results"].items()}
    results = {
        (0, white, black): read_outcome(by_players.get(f"{white}-{black}"))
        for white, black in (game.players for game in pairing.games)
    }
    forced, coloured = (tuple(map(tuple, fact.get(key, ()))) for key in ("forced", "coloured"))
    round_ = with_results(pairing, 0, results)
    return Draft(round_, forced, fact["by_hand"], fact["outdated"], coloured)


def write_game(game: Game) -> Facts:
    return {"white": game.white, "black": game.black, "result": write_outcome(game.results)}


def read_game(fact: Facts) -> Game:
    return Game(fact["white"], fact["black"], *read_outcome(fact["result"]))


def write_sources(sources: Mapping[str, RatingSource]) -> Facts:
    return {f: {"rating": s.rating, "list": s.kind, "month": s.month} for f, s in sources.items()}


def read_sources(fact: Facts) -> dict[str, RatingSource]:
    return {f: RatingSource(s["rating"], s["list"], s["month"]) for f, s in fact.items()}


def write_month_rating(one: MonthRating) -> Facts:
    return {"rating": one.rating, "title": one.title, "k_factor": one.k_factor, "list": one.source}


def read_month_rating(fact: Facts) -> MonthRating:
    return MonthRating(fact["rating"], fact["title"], fact["k_factor"], fact["list"])


def write_sent(games: Mapping[GameKey, Game]) -> Facts:
    return {"games": [{"round": key[0], **write_game(games[key])} for key in sorted(games)]}


def read_sent(fact: Facts) -> dict[GameKey, Game]:
    return {game_key(g["round"], g["white"], g["black"]): read_game(g) for g in fact["games"]}


def write_penalties(penalties: Sequence[Penalty]) -> list[Facts] | None:
    return [{"kind": p.kind, "round": p.round, "reason": p.reason} for p in penalties] or None


def read_penalties(fact: list[Facts]) -> tuple[Penalty, ...]:
    return tuple(Penalty(one["kind"], one["round"], one["reason"]) for one in fact)


def write_score(score: tuple[Fraction, Fraction]) -> list[str]:
    return [str(points) for points in score]


def read_score(fact: list[str]) -> tuple[Fraction, Fraction]:
    return Fraction(fact[0]), Fraction(fact[1])


def write_ban(ban: Ban) -> Facts:
    group = filled({"field": ban.field, "value": ban.value, "link": ban.link})
    return {"players": sorted(ban.players), **group, "first": ban.first, "last": ban.last}


def read_ban(fact: Facts) -> Ban:
    group = fact.get("field", ""), fact.get("value", ""), fact.get("link")
    return Ban(frozenset(fact["players"]), fact["first"], fact["last"], *group)


def write_virtual_points(given: VirtualPoints) -> Facts:
    return {
        "players": sorted(given.players),
        "points": str(given.points),
        "first": given.first_round,
        "last": given.last_round,
    }


def read_virtual_points(fact: Facts) -> VirtualPoints:
    players = frozenset(fact["players"])
    return VirtualPoints(players, Fraction(fact["points"]), fact["first"], fact["last"])


def write_adjustment(adjustment: Adjustment) -> Facts:
    return {
        "points": str(adjustment.points),
        "players": None if adjustment.players is None else sorted(adjustment.players),
        "round": adjustment.round,
        "result": adjustment.result and RESULT_NAMES[adjustment.result],
    }


def read_adjustment(fact: Facts) -> Adjustment:
    players = None if fact["players"] is None else frozenset(fact["players"])
    return Adjustment(Fraction(fact["points"]), players, fact["round"], RESULTS.get(fact["result"]))


def write_scoring(scoring: Scoring) -> dict[str, str]:
    """A point scale as settings by name. Points are exact fractions, such as "1/2"."""
    values = {"win": scoring.win, "draw": scoring.draw, "loss": scoring.loss}
    values |= {RESULT_NAMES[result]: points for result, points in scoring.special.items()}
    values |= {f"black-{RESULT_NAMES[r]}": points for r, points in scoring.with_black.items()}
    return {f"points-{name}": str(points) for name, points in values.items()}


def read_scoring(settings: Facts, defaults: Facts) -> Scoring:
    """The point scale. A default may name the game that an unplayed round pays like: "win"."""

    def named(facts: Facts, prefix: str = "points-") -> Mapping[Result, str]:
        return {r: facts[prefix + name] for name, r in RESULTS.items() if prefix + name in facts}

    stated = named(settings)
    given = {**named(defaults), **stated}
    scale = {name: Fraction(given.pop(RESULTS[name])) for name in ("win", "draw", "loss")}
    plain = Scoring(scale["win"], scale["draw"], scale["loss"])
    worth = {r: scale[text] if text in scale else Fraction(text) for r, text in given.items()}
    return replace(
        plain,
        special={r: pts for r, pts in worth.items() if r in stated or pts != plain.points(r)},
        with_black={r: Fraction(text) for r, text in named(settings, "points-black-").items()},
    )
