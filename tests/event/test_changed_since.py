"""An explanation uses the data of its round's pairing, and says so when that isn't today's."""

from abbina.event import players, results
from abbina.event.reasons import changed_since, reasons_of
from tests.event.hall import codes


def test_a_correction_and_a_late_entry_are_named(hall):
    def notes():
        return changed_since(hall.section, reasons_of(hall.section, 2).before)

    hall.play(2)
    assert notes() == []
    hall.do(results.enter, {1: "0-1"}, 1, override=True)
    [note] = notes()
    assert {player.id for player in note.fields["players"]} == set(hall.boards(1)[0])
    hall.do(players.add, {"name": "Neri, Ugo", "rating": "2210"})
    assert codes(notes()) == ["since.points", "since.numbers"]


def test_later_rounds_and_the_report_file_point_to_a_correction(hall, abbina, tmp_path):
    hall.play(1)
    hall.pair()
    hall.do(results.enter, {1: "0-1"}, 1)
    hall.finish()
    hall.play(1)
    assert codes(changed_since(hall.section, reasons_of(hall.section, 3).before)) == [
        "since.floats"
    ]
    abbina("export", hall.path, "-o", report := tmp_path / "report.trf")
    for command in (("check", report), ("explain", report, "--round", 2)):
        assert "comments record irregular steps" in abbina(*command).err
