"""The Swiss Team system and the Double-Swiss beside a plain enumeration of their articles."""

from dataclasses import replace
from random import Random

import pytest

from abbina import Game, NoLegalPairing, Tournament, pair
from abbina.explanation import vet
from abbina.explanation.account import RoundAccount, RoundHistory
from abbina.formats.trf import parse_trf, trf_text
from abbina.generator import Rates, in_teams, play, random_bans, random_players
from abbina.pairing.checking import boards
from tests.pairing.naive import matches as naive

MESSY = Rates(forfeits=0.1, double_forfeits=0.02, half_byes=0.04, full_byes=0.02, late_entries=0.1)


def played(system, seed):
    random = Random(seed)
    count, teams = random.randint(6, 11), system.startswith("team")
    options = {
        "boards": "2",
        "primary": random.choice(["MP", "MP", "GP"]),
        "secondary": random.choice(["yes", "no"]),
        "preferences": random.choice(["A", "B", "B", "none"]),
    }
    event = Tournament(
        random_players(count * (3 if teams else 1), random),
        planned_rounds=min(count - 1, 7),
        system=system,
        options=options if teams else {},
    )
    event = in_teams(event, 3) if teams else event
    if event.format.swiss:
        bans = random_bans(list(event.competitors.values()), seed % 3, random)
        event = replace(event, forbidden=bans, baku=options["primary"] == "MP" and seed % 4 == 0)
    return play(event, MESSY, random).tournament


@pytest.mark.parametrize("system", ["team-swiss", "double-swiss"])
def test_every_round_is_the_one_that_enumeration_finds(system):
    for seed in range(14):
        event = played(system, seed)
        for number, round_ in enumerate(event.pairings, 1):
            assert naive.pair(event.before(number)) == set(boards(round_)), (seed, number)
        if len(event.rounds) < event.planned_rounds:
            assert naive.pair(event) is None
            with pytest.raises(NoLegalPairing):
                pair(event)


SYSTEMS = ["team-swiss", "team-round-robin", "double-swiss", "double-dutch"]


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("edition", [2026, 16])
def test_a_report_file_gives_the_event_back(system, edition):
    for seed in (1, 4):
        event = played(system, seed)
        read, warnings = parse_trf(trf_text(event, edition=edition))
        assert (read.pairings, read.game_by_game, warnings) == (
            event.pairings,
            event.game_by_game,
            (),
        )
        assert replace(read, rounds=event.rounds) == event
        assert read.ledger.after == event.ledger.after


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_question_has_an_answer_and_another_round_has_a_fault(system):
    random = Random(system)
    for seed in (1, 2, 3):
        event = played(system, seed)
        number = min(seed + 2, len(event.rounds))
        before, round_ = event.before(number), event.round(number)
        assert not vet(before, round_).reasons
        account = RoundAccount(RoundHistory(before, round_))
        answers = [account.whole()]
        for player in sorted(before.as_paired(round_).paired):
            other = random.choice([0, *(id for id in event.competitors if id != player)])
            for answer, picture in (account.shown(player), account.shown(player, other)):
                assert (
                    picture is not None
                ) == event.format.swiss or answer.decisive.rule == "absent"
                answers.append(answer)
        for message in (m for answer in answers for m in (answer.summary, *answer.messages)):
            words = message.text("en") + message.text("it")
            assert not event.teams or ("player" not in words and "giocator" not in words), words
        if event.format.swiss:
            paired = before.as_paired(round_)
            one, two, *others = paired.games
            swapped = Game(one.white, two.white), Game(one.black, two.black), *others
            other_round = before.contest.as_played(replace(paired, games=swapped))
            assert vet(before, other_round).reasons[0].rule != "colour"
