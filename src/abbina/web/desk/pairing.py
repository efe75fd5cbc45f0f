"""A round before it is played: the draft, changes by hand, publication, and the reasons."""

from collections.abc import Sequence
from itertools import zip_longest

from flask import redirect, request

from abbina.errors import InputError
from abbina.event import Change, Section, manual, progress, rounds
from abbina.event.reasons import changed_since, history_of, history_under, own_account
from abbina.event.state import Side, as_played
from abbina.explanation.record import as_compared
from abbina.messages import Message
from abbina.pairing import system_of
from abbina.pairing.comparison import applicable, compare_systems
from abbina.reports import comparison
from abbina.reports.explanations import card_table, differences_table
from abbina.reports.pairings import bye_name, sheet
from abbina.reports.players import alphabetical
from abbina.reports.table import Table
from abbina.web.desk.acting import act_at_leisure
from abbina.web.desk.form import number, numbers, required
from abbina.web.desk.long_rounds import at_work_on, worked_out
from abbina.web.desk.page import SECTION, Reply, place, routes, show
from abbina.web.desk.results import results_page
from abbina.web.progress import last_round

ROUND = f"{SECTION}/round/<int:round>"
# A browser takes many seconds over more players, so their menus and boards come on request.
_LARGE = 1000


@routes.get(ROUND)
def round_page(round: int) -> Reply:
    at = place()
    section, draft = at.section, at.section.draft
    if 1 <= round <= section.published:
        return results_page(round)
    last = last_round(section)
    if round != last:
        return redirect(at.url(f"round/{last}"))
    if at_work_on(at.url(f"round/{round}")):
        return redirect(at.url("progress"))
    overview, unchecked = progress.overview(section), "unchecked" in request.args
    verdict, differences = ([], None) if unchecked else _checked(section, round)
    return show(
        "pairing.html",
        round=round,
        overview=overview,
        playing=_menu(overview.playing),
        per_page=_LARGE // 2,
        skipped=number("skip") or 0,
        draft=draft,
        sheet=draft
        and sheet(section.tournament.with_round(as_played(section.tournament, draft.round)), round),
        verdict=verdict,
        differences=differences,
        unchecked=unchecked,
        bye_name=bye_name,
    )


def _menu(players: Sequence[Side]) -> Sequence[Side] | None:
    """The players to choose among or, if they are too many to be sent unasked, None."""
    return alphabetical(players) if len(players) <= _LARGE or "menus" in request.args else None


def _checked(section: Section, round: int) -> tuple[list[Message], Table | None]:
    """The verdict on a draft made by hand, and its boards beside those that the rules give."""
    now, draft = section.tournament, section.draft
    if draft is None or not draft.by_hand:
        return [], None

    def check() -> tuple[list[Message], Table | None]:
        verdict = manual.verdict(section)
        return verdict, differences_table(now, rounds.vetted(now, draft.round)) if verdict else None

    return worked_out("draft", (now, draft), check, place().url(f"round/{round}?unchecked=yes"))


@routes.post(f"{ROUND}/<any(draft, afresh, discard, force, publish):verb>")
def change_draft(round: int, verb: str) -> Reply:
    forced = _forced_pairs()

    def action(section: Section) -> Change:
        if verb == "publish":
            return rounds.publish(section, round)
        _require(round == section.published + 1)
        if verb == "force":
            return manual.force(section, forced)
        if verb == "discard":
            return rounds.discard_draft(section)
        return rounds.draft(section, () if verb == "afresh" else None)

    return act_at_leisure(action, f"round/{round}", what=Message("slow.what.pairing"))


@routes.post(f"{ROUND}/<any(swap, colours, seat, unseat, unpublish):verb>")
def change_boards(round: int, verb: str) -> Reply:
    """A swap or a change of colours is made in the draft, if there is one."""
    fields = {"swap": ("first", "second"), "colours": ("board",)}.get(verb, ())
    given, players = [required(name) for name in fields], numbers("player")

    def action(section: Section) -> Change:
        in_draft = verb in ("swap", "colours") and section.draft
        if in_draft and round == section.published:
            raise InputError(Message("action.draft_in_the_way", round=round + 1))
        _require(round == section.published + bool(in_draft))
        if verb == "swap":
            return manual.swap(section, *given)
        if verb == "colours":
            return manual.swap_colours(section, *given)
        if verb == "unpublish":
            return rounds.unpublish(section)
        return (manual.seat if verb == "seat" else manual.unseat)(section, players)

    return act_at_leisure(action, f"round/{round}")


def _require(still_current: bool) -> None:
    if not still_current:
        raise InputError(Message("web.error.round_moved"))


def _forced_pairs() -> list[tuple[int, int | None]]:
    """An opponent of 0 stands for the bye."""
    firsts, seconds = numbers("first"), numbers("second")
    if len(firsts) != len(seconds):
        raise InputError(Message("web.error.incomplete"))
    return [(first, second or None) for first, second in zip(firsts, seconds, strict=True)]


@routes.get(f"{ROUND}/repair")
def repair_page(round: int) -> Reply:
    section = place().section
    if round != section.published:
        return redirect(place().url(f"round/{round}"))
    paired, everyone = (
        section.pairing(round).paired,
        alphabetical(section.tournament.competitors.values()),
    )
    seated = [player for player in everyone if player.id in paired]
    waiting = [player for player in everyone if player.id not in paired]
    return show("repair.html", round=round, seated=seated, waiting=waiting)


@routes.get(f"{ROUND}/why")
def why_page(round: int) -> Reply:
    """With `not`, why the player didn't get that opponent or, for 0, the bye.

    With `system`, it is about the round that this system would have made.
    """
    section, other = place().section, number("not")
    player, rival = section.competitor(required("player")), other and section.competitor(other)
    supposed, history = request.args.get("system"), history_of(section, round)

    def explain() -> tuple[set[int], dict[str, object]]:
        with own_account(history_under(history, supposed) if supposed else history) as asked:
            answer, picture = asked.shown(player.id, other)
        games = enumerate(asked.round.games, 1)
        board, game = next(((n, g) for n, g in games if player.id in g.players), (None, None))
        shown = [player.id, other] if other else game.players if game else [player.id]
        return asked.round.paired, {
            "board": board,
            "pair": game and [section.competitor(id) for id in game.players],
            "answer": answer,
            "since": [] if supposed else changed_since(section, asked.before),
            "picture": picture,
            "supposed": supposed and system_of(asked.before),
            "cards": [card_table(asked.before, id) for id in shown] if round > 1 else [],
        }

    now = section.tournament  # the answer also tells what has been corrected since
    given = history, supposed, player.id, other, now.competitors, now.rounds[: round - 1]
    paired, told = worked_out("why", given, explain, place().url(f"round/{round}"))
    others = _menu([one for one in now.competitors.values() if one.id in paired])
    return show("why.html", round=round, player=player, other=rival, others=others, **told)


@routes.get(f"{ROUND}/compare")
def comparison_page(round: int) -> Reply:
    """The round as each system would pair it. Nothing here changes the event."""
    before, recorded, *_ = history_of(place().section, round)
    given = as_compared(before, recorded), request.args.getlist("system")
    back = place().url(f"round/{round}")
    compared = worked_out("comparison", given, lambda: compare_systems(*given), back)
    return show(
        "comparison.html",
        round=round,
        offered=applicable(before),
        trials=compared.trials,
        costs=comparison.costs_table(compared),
        verdicts=comparison.verdicts(compared, recorded),
        rows=zip_longest(*(trial.boards.items() for trial in compared.trials)),
        names=comparison.short_names(before),
        marks=comparison.MARKS,
    )
