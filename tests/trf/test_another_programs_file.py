"""An invented event, laid out as Windows programs write a report and not as abbina does."""

from pathlib import Path

from abbina import Result, parse_trf, rank, read_trf, trf_text

PATH = Path(__file__).parent / "data" / "another-program.trf"


def test_it_reads_whole_and_without_a_warning():
    event, warnings = read_trf(PATH)
    assert warnings == ()
    assert event.details.name == "3° Trofeo Città di Prova"
    assert (event.details.start_date, event.planned_rounds) == ("2026/03/27", 5)
    people = [(p.name, p.title, p.sex, p.rating, p.fide_id, p.birth) for p in event.players]
    assert people[:3] == [
        ("Müller, Jörg", "GM", "m", 2511, "90000011", "1976/03/13"),
        ("D'Alò, Maria Vittoria", "WIM", "w", 2302, "90000022", "1999"),
        ("Peña Ibáñez, José", "FM", "m", 2288, "90000033", "1988/11/02"),
    ]
    assert people[7] == ("Russo, Gesù", "", "m", None, "", "")
    assert [e.result for e in event.card(7)] == [Result.FORFEIT_LOSS, Result.ABSENT, Result.ABSENT]
    assert event.round(3).byes == {4: Result.HALF_BYE, 8: Result.PAIRING_BYE}
    assert [event.score(p.id) for p in event.players] == [2.5, 2.5, 2, 1.5, 2, 0.5, 0, 1.5, 1]


def test_it_is_ranked_and_rewritten_with_nothing_lost():
    event = read_trf(PATH).tournament
    # Both have 2½ and drew with each other. Their opponents have 2+1½+2½ and ½+2+2½.
    assert [(row.player.id, row.values[1]) for row in rank(event, "BH").rows[:2]] == [
        (1, 6),
        (2, 5),
    ]
    assert parse_trf(trf_text(event)).tournament == event
    assert "013 Circolo di Prova" in trf_text(event)
