"""A recorded or hand-made round beside the rules' own."""

from dataclasses import replace

from abbina.errors import NoLegalPairing
from abbina.explanation.explainer import Explainer
from abbina.explanation.reasons import Reason, Verdict, reason
from abbina.messages import Message
from abbina.model import Game, Result, Round, Tournament
from abbina.pairing.checking import boards, compare, ready_to_check

_COLOURS_EXPLAINED = 5


def as_implied(then: Tournament, whole: Tournament) -> Tournament:
    """The data before a round, with the settings and the draws that the whole record implies."""
    implied, number = ready_to_check(whole), then.next_round
    inferred = {key: value for key, value in implied.options.items() if key not in whole.options}
    settled = ready_to_check(then.with_round(implied.round(number)))
    return replace(
        then,
        rounds=settled.rounds[:-1],
        options={**inferred, **then.options},
        initial_colour=then.initial_colour or implied.initial_colour,
        planned_rounds=max(then.planned_rounds or implied.planned_rounds or 0, number),
    )


def as_attended(before: Tournament, round_: Round) -> Tournament:
    """The event with just those present whom the round pairs, so that like is compared with like.

    Of several pairing byes, the first is taken to be the real one.
    """
    booked, holder = before.booked.get(before.next_round, {}), round_.pairing_bye
    playing = {player for game in round_.games for player in game.players}
    if holder is not None and not (playing and booked.get(holder) is Result.PAIRING_BYE):
        playing.add(holder)  # unless it was given by hand, before the others were paired
    out = {}
    for player in before.competitors.keys() - playing:
        result = round_.byes.get(player, booked.get(player, Result.ABSENT))
        out[player] = Result.ABSENT if result is Result.PAIRING_BYE and player != holder else result
    if out == booked:
        return before
    return replace(before, booked={**before.booked, before.next_round: out})


def as_compared(before: Tournament, round_: Round | None) -> Tournament:
    """The event from which other systems pair a round: with those who were really paired in it."""
    if before.format.swiss and round_ and (paired := before.as_paired(round_)).paired:
        return as_attended(before, paired)
    return before


def judge(explainer: Explainer, before: Tournament, round_: Round) -> Verdict:
    if explainer.by_hand:
        faults = explainer.breaches(round_)
        return Verdict(round_, tuple(faults), legal=not faults)
    broken = _attendance(explainer, before, round_) if explainer.swiss else []
    # In a fixed schedule the games say it all; files mark its free round in various ways.
    round_ = round_ if explainer.swiss else Round(round_.games)
    try:
        expected = explainer.pairing.round
    except NoLegalPairing as error:
        text = Message("explain.deadlock", cause=error.message.fields["cause"])
        reasons = *broken, *explainer.breaches(round_), reason("deadlock", "", text)
        return Verdict(None, reasons, legal=False, extra=tuple(boards(round_)))
    round_ = round_.coloured_like(expected)
    _, missing, extra, _ = compare(expected, round_)
    only_here = set(extra)
    changed = tuple(game for game in round_.games if game.players in only_here)
    broken += explainer.breaches(Round(changed, round_.byes))
    legal = all(breach.rule == "absent" for breach in broken)  # C.04.2, 4.4 admits latecomers
    if not legal:
        found = []
    elif set(map(frozenset, missing)) != set(map(frozenset, extra)):
        found = [explainer.worse(round_)]
    else:
        found = [_reversed(explainer, game) for game in changed[:_COLOURS_EXPLAINED]]
    return Verdict(expected, (*broken, *found), legal, tuple(missing), tuple(extra))


def _attendance(explainer: Explainer, before: Tournament, round_: Round) -> list[Reason]:
    """Who is in the round and shouldn't be, or the reverse."""
    booked, paired = before.booked.get(explainer.number, {}), round_.paired
    left_out = sorted(before.competitors.keys() - booked.keys() - paired - round_.byes.keys())
    away = [p for p in booked if p in paired and booked[p] is not round_.byes.get(p)]
    holders = [p for p, result in round_.byes.items() if result is Result.PAIRING_BYE]
    found = []
    for rule, article, players in (
        ("unpaired", "C.04.1, 3", left_out),
        ("absent", "C.04.2, 3.3", away),
        ("byes", "C.04.1, 3", holders if len(holders) > 1 else []),
    ):
        if players:
            text = Message(
                f"explain.broken.{rule}", players=explainer.names(players), count=len(players)
            )
            found.append(reason(rule, article, text, players))
    return found


def _reversed(explainer: Explainer, game: Game) -> Reason:
    why = explainer.why_colours(Game(game.black, game.white))
    names = {"white": explainer.name(game.white), "black": explainer.name(game.black)}
    return why._replace(message=Message("explain.reversed", why=why.message, **names))
