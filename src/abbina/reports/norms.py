"""Who meets the requirements of a title norm, what the others need, and the working."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress

from abbina.errors import AbbinaError
from abbina.messages import Message
from abbina.model import Result, Tournament
from abbina.model.dates import is_day
from abbina.pairing import pair
from abbina.rating.norms.articles import NormGame, NormVerdict, Requirement
from abbina.rating.norms.candidates import Candidacy, Norms
from abbina.rating.norms.outlook import Needs, Wanted
from abbina.reports.cells import titled
from abbina.reports.pairings import bye_name
from abbina.reports.table import Cell, Column, Table

ONLY_FIDE = Message("norms.only_fide")
_NEAR = 50  # points of performance, within which a failure is listed too
_SCORES = {Result.DRAW: "½", Result.PENDING: "*", Result.ADJOURNED: "*"}
_NUMBERS = {
    "number", "games", "score", "average", "performance", "required", "round", "rating", "counted",
    "have", "need", "players", "federations", "hosts",
}  # fmt: skip


def norms_of(tournament: Tournament, kind: str | None) -> Norms:
    """The event's norms. A round robin's last opponents are known before they are published."""
    if tournament.format.round_robin and tournament.next_round == tournament.total_rounds:
        with suppress(AbbinaError):  # imported games may fit no schedule
            tournament = tournament.with_round(pair(tournament).round)
    return Norms(tournament, kind)


def columns(*keys: str) -> tuple[Column, ...]:
    return tuple(Column(key, Message(f"norms.column.{key}"), key in _NUMBERS) for key in keys)


def candidates(norms: Norms) -> list[Candidacy]:
    """Those who have a norm or can reach it, and then those whose performance comes near."""

    def near(verdict: NormVerdict) -> bool:
        played = 2 * len(verdict.games) > len(norms.tournament.rounds)
        return played and (verdict.performance or 0) >= verdict.title.performance - _NEAR

    listed = [one for one in norms.everyone() if one.in_reach or near(one.verdict)]
    return sorted(listed, key=lambda one: (not one.verdict.norm, not one.in_reach))


def summary_table(norms: Norms, listed: Sequence[Candidacy]) -> Table:
    rows = tuple(
        (
            *(one.player.number, one.player.name, (made := one.verdict).title.name),
            *(len(made.games), made.score, made.average, made.performance, _required(one)),
            answer(norms, one),
        )
        for one in listed
    )
    keys = "number", "name", "norm", "games", "score", "average", "performance", "required"
    notes = (*([] if rows else [Message("norms.nobody")]), *cautions(norms), ONLY_FIDE)
    title = titled(norms.tournament, Message("norms.title"))
    players = tuple(one.player.id for one in listed)
    return Table(title, columns(*keys, "verdict"), rows, notes, players)


def _required(one: Candidacy) -> Cell:
    """The score required at the end. It depends on the last opponent, who may not be known yet."""
    if one.outlook:
        return one.outlook.decisive.required
    return one.verdict.required if one.wanted is None or one.verdict.norm else None


def answer(norms: Norms, one: Candidacy) -> Message:
    """What to tell the player, in one line."""
    if one.outlook:
        needs, failing = one.outlook.needs, one.outlook.decisive.failing
        return Message(f"norms.needs.{needs}", opponent=one.outlook.opponent, articles=failing)
    if one.verdict.norm:
        return Message("norms.meets")
    if one.wanted:
        ways = [_way(wanted) for wanted in one.wanted]
        for way in ways[1:]:
            ways[0] = Message("norms.or", first=ways[0], second=way)
        return Message("norms.needs.one_of", ways=ways[0])
    if one.wanted is not None:
        return Message("norms.needs.out_of_reach", articles=one.beyond_help)
    over = norms.finished or one.verdict.failing == ["0.3"]
    return Message("norms.fails" if over else "norms.so_far", articles=one.verdict.failing)


def _way(wanted: Wanted) -> Message:
    who = [
        *([Message("norms.who.rated", rating=wanted.rating)] if wanted.rating else []),
        *([Message("norms.who.titled", titles="/".join(wanted.titles))] if wanted.titles else []),
        *([Message("norms.who.foreign", flags="/".join(wanted.barred))] if wanted.barred else []),
    ]
    result = Message(f"norms.result.{wanted.needs}")
    return Message("norms.way", result=result, who=who) if who else result


def cautions(norms: Norms) -> Iterator[Message]:
    """What the event's data leaves in doubt."""
    now = norms.tournament
    if not now.total_rounds and now.apparent_format.swiss:
        yield Message("norms.no_length", rounds=norms.rounds)
    if not now.details.federation:
        yield Message("norms.no_host")
    if norms.event.minutes is None:
        yield Message("norms.no_clock")
    if unknown := sum(not player.federation for player in now.players):
        yield Message("norms.no_federation", count=unknown)
    if max(_rounds_by_day(now).values(), default=0) > 2:
        yield Message("norms.crowded_day")


def working_table(norms: Norms, one: Candidacy) -> Table:
    """Each article, with what the player has, or would have after the last result needed."""
    made = one.outlook.decisive if one.outlook else one.verdict
    rows = tuple(map(_requirement, made.requirements))
    title = Message(
        "norms.working", player=one.player, title=made.title.name, answer=answer(norms, one)
    )
    notes = [*_last_game(one), *remarks(norms, made)]
    return Table(
        title, columns("article", "requirement", "have", "need", "met"), rows, tuple(notes)
    )


def _requirement(one: Requirement) -> tuple[Cell, ...]:
    need = (
        None
        if one.need is None
        else Message("norms.most" if one.at_most else "norms.least", n=one.need)
    )
    state = "waived" if one.waived else "yes" if one.holds else "no"
    return (
        one.article,
        Message(f"norms.ask.{one.name}"),
        one.have,
        need,
        Message(f"norms.met.{state}"),
    )


def _last_game(one: Candidacy) -> Iterator[Message]:
    if one.outlook:
        needs = one.outlook.needs
        yield Message(f"norms.supposing.{'win' if needs is Needs.IMPOSSIBLE else needs}")
        yield Message("norms.no_show." + ("yes" if one.outlook.after["forfeit-win"].norm else "no"))
    if one.wanted:
        yield Message("norms.no_favour")


def remarks(norms: Norms, made: NormVerdict) -> Iterator[Message]:
    """The concessions that a verdict uses, and what an application for the title must know."""
    if made.raised:
        yield Message("norms.raised", player=made.raised, floor=made.title.floor)
    if made.ignored:
        rounds, rule = made.ignored, made.rule.split("+")
        yield Message("norms.ignored", rounds=rounds, count=len(rounds), articles=rule)
    elif made.rule:
        yield Message("norms.eight" if made.rule == "1.4.1c" else "norms.as_loss")
    if not made.norm:
        return
    if made.exemption:
        yield Message("norms.exempt", article=made.exemption)
    if made.exemption == "1.4.3d" and not norms.finished:
        yield Message("norms.guests_may_leave")
    yield Message("norms.counts_as", games=made.counts_as, required=made.required)
    if norms.large_swiss:
        yield Message("norms.large_swiss")
    if (
        made.title.name.endswith("GM")
        and [*_rounds_by_day(norms.tournament).values()].count(1) >= 3
    ):
        yield Message("norms.single_rounds")


def games_table(norms: Norms, one: Candidacy) -> Table:
    """Every round of the player, with the rating that counts in each game that does."""
    made = one.outlook.decisive if one.outlook else one.verdict  # as in `working_table`
    counted = {(game.round, game.opponent) for game in made.games}

    def row(game: NormGame) -> tuple[Cell, ...]:
        if (other := game.opponent) is None:
            return game.round, bye_name(game.result), *[None] * 6
        used = (game.round, other) in counted
        rating = made.counted_rating(game) if used else Message("norms.not_counted")
        score = _SCORES.get(game.result, game.result.value)
        facts = other.fide_id, other.federation, other.title, other.rating
        return game.round, other.name, *facts, rating, score

    keys = "round", "name", "fide_id", "federation", "title", "rating", "counted", "score"
    title = Message("norms.games", player=one.player)
    return Table(title, columns(*keys), tuple(map(row, norms.cards[one.player.id])))


def _rounds_by_day(tournament: Tournament) -> Counter[str]:
    return Counter(filter(is_day, tournament.details.round_dates))
