"""What FIDE's check-list asks for and few events need."""

from fractions import Fraction
from io import StringIO

import chess
import chess.pgn
import pytest

from abbina.errors import InputError
from abbina.event import attendance, exports, forbidden, manual, players, rounds, settings
from abbina.explanation import vet
from abbina.formats.trf import parse_trf
from abbina.model import chess960
from abbina.reports.pairings import by_board
from abbina.reports.render import as_text
from abbina.reports.standings import standings_table
from abbina.standings import rank
from tests.event.hall import codes


def test_chess960_positions_have_their_usual_numbers():
    for number in range(chess960.POSITIONS):
        assert chess960.fen(number) == chess.Board.from_chess960_pos(number).fen()


def test_a_chess960_round_has_a_position_typed_or_drawn(make):
    hall = make(4, **{"option-chess960": "yes", "option-positions": "0"})
    hall.play()
    assert "position_drawn" in codes(hall.pair().effects)
    typed, drawn = chess960.positions(hall.now)
    title = by_board(hall.now, 1).title
    assert typed == 0 and "no. 0, BBQNNRKR" in title.text("en") and "AADCCTRT" in title.text("it")
    text = exports.export(hall.section, "pgn", round_number=2).data.decode()
    assert chess.pgn.read_game(StringIO(text)).board().chess960_pos() == drawn
    assert chess960.position(parse_trf(exports.export(hall.section, "trf").data)[0], 2) == drawn
    with pytest.raises(InputError):
        hall.do(settings.change, {"option-positions": "960"})


def test_a_round_robin_paired_by_hand_lets_everyone_meet(make):
    hall = make(6, system="round-robin", **{"option-by-hand": "yes"})
    for other in (2, 3, 4, 5, 6):
        hall.do(manual.force, [(1, other)])
        assert "let everyone meet" not in " ".join(map(str, hall.pair().warnings))
        assert hall.now.rounds[-1].entry(1).opponent == other
    assert len({frozenset(both) for number in range(1, 6) for both in hall.boards(number)}) == 15
    text = exports.export(hall.section, "trf").data
    back = parse_trf(text).tournament
    assert b"MPA" not in text and vet(back.before(1), back.round(1)).reasons == ()


def test_a_round_robin_paired_by_hand_warns_of_its_faults(make):
    hall = make(6, system="round-robin", **{"option-by-hand": "yes"})

    def publish(*pairs):
        hall.do(rounds.draft, pairs)
        for board, game in enumerate(hall.section.draft.round.games, 1):
            if game.players not in pairs:
                hall.do(manual.swap_colours, board)
        return " ".join(map(str, hall.pair().warnings))

    assert publish((1, 4), (2, 5), (3, 6)) == ""
    assert "in round 1" in publish((1, 4), (2, 3), (5, 6))
    hall.do(rounds.unpublish)
    assert publish((1, 5), (6, 2), (4, 3)) == ""
    said = publish((1, 6), (2, 4), (3, 5))  # each trio has then met the other, and can't pair up
    assert "Amati has the same colour for the third time" in said and "let everyone meet" in said


def test_tie_break_values_from_elsewhere_stay_with_their_players(make):
    hall = make(4, tiebreaks="OTHER_FAIRPLAY")
    hall.do(settings.change, {"option-tiebreak-values": "2=7.25, 4=7.5 3=-1"})
    hall.do(players.add, {"name": "Primo, Ugo", "rating": "2500"})
    standings = rank(hall.now)
    assert [(row.player.id, row.values[1]) for row in standings.rows] == [
        *((4, Fraction("7.5")), (2, Fraction("7.25")), (3, -1), (5, None), (1, None))
    ]
    assert not standings.warnings


def test_games_against_the_unrated_can_be_left_out_of_the_tie_breaks(make):
    hall = make(3, tiebreaks="ARO,TPR")
    hall.do(players.add, {"name": "Nuovo, Ugo"})
    hall.do(manual.force, [(1, 4)])
    hall.play()
    hall.pair()
    hall.finish("1/2")

    def values():
        return next(row.values[1:] for row in rank(hall.now).rows if row.player.id == 1)

    assert values() == (None, None)
    hall.do(settings.change, {"option-skip-unrated": "yes"})
    rating = hall.now.by_id[hall.now.round(2).entry(1).opponent].rating
    assert values() == (rating, rating)  # the draw alone counts


def test_every_method_of_seeding(make):
    hall = make(0)
    ratings = {"A": ("2000", "1500"), "B": ("1800", "1900"), "C": ("", "1950"), "D": ("1600", "")}
    for name, (fide, national) in ratings.items():
        hall.do(players.add, {"name": name, "rating": fide, "national_rating": national})
    orders = {"FIDE": "ABDC", "NRO": "CBAD", "FIDON": "ACBD", "NIDOF": "CBDA", "LBFN": "CBDA"}
    for method, order in (orders | {"HBFN": "ACBD", "OTHER": "ABDC"}).items():
        hall.do(settings.change, {"seeding": method})
        assert "".join(player.name for player in hall.section.players) == order, method
    hall.do(players.edit, 4, {"estimate": "2100"})
    first = parse_trf(exports.export(hall.section, "trf").data).tournament.players[0]
    assert (first.name, first.rating) == ("D", 1600)  # the official rating stays apart


def test_a_round_by_hand_is_warned_of_each_breach_and_of_wrong_colours(make):
    hall = make(7)
    hall.do(forbidden.forbid, [1, 7])
    hall.play()

    def rules(*pairs, turned=False):
        hall.do(rounds.draft, pairs)
        if turned:
            hall.do(manual.swap_colours, 1)
        assert hall.file.preview(lambda event: rounds.publish(event.section(), 2)).level == 3
        return {reason.rule for reason in vet(hall.now, hall.section.draft.round).reasons}

    assert "C1" in rules((1, 4))
    assert "forbidden" in rules((1, 7))
    assert rules((7, None)) == {"C2"}
    assert rules(turned=True) == {"colour"}


def test_the_standings_mark_a_withdrawal(make):
    hall = make(4)
    hall.play()
    hall.do(attendance.withdraw, 1)
    lines = as_text(standings_table(rank(hall.now)), "en").splitlines()
    assert ["Amati" in line for line in lines if "withdr" in line.lower()] == [True]
