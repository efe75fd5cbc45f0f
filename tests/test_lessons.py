"""What each lesson says is true of its position, and the checker marks the exercises."""

import re
from itertools import product

import pytest

from abbina.explanation import explain_player, explain_round
from abbina.language import LANGUAGES
from abbina.lessons import classroom
from abbina.lessons.course import LESSONS, RESULTS
from abbina.pairing import pair
from abbina.pairing.cards import Cards
from abbina.pairing.checking import boards
from tests.web.arbiter import Arbiter

EXAMPLES = {one.key: (lesson, one) for lesson in LESSONS.values() for one in lesson.examples}

# The pairs that each text names: the lesson's system, then the one beside it; and after the change.
CLAIMS = {
    "halves": ("4-1 2-5 6-3", "", "4-1 2-3 6-5", ""),
    "ten_dutch": ("1-6 7-2 3-8 4-9 5-10", "1-2", "8-2 5-17 1-6", "1-17"),
    "ten_above": ("1-2 3-7 4-8 5-9 6-10", "1-6 7-2", "1-17 6-2", ""),
    "ten_below": ("10-2 9-5 8-4 7-3 6-1", "1-6 7-2", "5-20 9-2", ""),
    "two_lists": ("8-1 6-3 4-5 2-7", "8-3", "6-1 5-3 4-7 2-16", ""),
    "top_bottom": ("10-12 5-8 1-11", "5-10 12-8", "1-12", ""),
    "strict_halves": ("3-1 2-4", "4-1 2-3", "3-1 2-4", "2-1 4-3"),
    "wall_chart": ("5-3 1-7 2-8 4-6", "", "3-1 7-5 8-2", ""),
    "berger": ("1-2 5-3 6-4", "", "6-4 5-3 1-2", ""),
    "bracket": ("4-1 2-3", "", "8-4 2-3", ""),
    "old_bye": ("7-2 5-4 1-3", "6-4 5-3", "5-4 7-3 1-6", ""),
    "from_the_start": ("6-1 2-5 4-3", "4-1 2-5 6-3", "4-1 2-5 6-3", ""),
}


def position(key, *, changed=False):
    lesson, example = EXAMPLES[key]
    results = example.variation if changed else example.position.latest
    return example.position.after(results).tournament(lesson.system)


def pairs(before, system=None):
    return [f"{white}-{black}" for white, black in boards(pair(before, system).round)]


def due(before, colour, players):
    return [player for player in players if Cards(before)[player].preference.colour == colour]


def leaders(before, figure):
    return {player: row[figure] for player, row in explain_round(before).groups[0].rows}


@pytest.mark.parametrize("key", EXAMPLES)
def test_every_pair_that_a_lesson_names_is_the_engines(key):
    lesson, example = EXAMPLES[key]
    for changed, results in enumerate((example.position.latest, example.variation)):
        before, claimed = position(key, changed=changed), CLAIMS[key][2 * changed :]
        ours, theirs = claimed[0].split(), claimed[1].split()
        assert set(ours) <= set(pairs(before))
        assert set(theirs) <= set(pairs(before, example.contrast))
        text = classroom.walk(lesson, example, results).text
        for language in LANGUAGES:
            named = re.findall(r"\d+-\d+", text.text(language).replace("\N{EN DASH}", "-"))
            assert named == ours + theirs


def test_the_reasons_that_the_lessons_give_are_so():
    ten = range(1, 11)
    for key, points in (("ten_dutch", 1), ("ten_above", 1), ("ten_below", 0)):
        before = position(key)
        assert [player for player in before.by_id if before.points(player, 1) == points] == [*ten]
        assert due(before, "B", ten) == [2] and len(due(before, "W", ten)) == 9
    assert due(position("halves"), "B", range(1, 7)) == [1, 3, 5]
    assert due(position("strict_halves"), "B", range(1, 5)) == [1, 3]

    aro = leaders(position("two_lists"), "aro")
    assert sorted(due(position("two_lists"), "W", aro), key=aro.get) == [8, 6, 4, 2]
    assert min(aro, key=aro.get) == 8
    lists = leaders(uneven := position("two_lists", changed=True), "aro")
    assert due(uneven, "B", sorted(lists)) == [1, 3, 5, 7, 16]

    old, new = (leaders(position("top_bottom", changed=c), "buchholz") for c in (False, True))
    assert list(old) == [10, 5, 11, 1, 8, 12] and [*new][::5] == [1, 12]
    assert (new[1] - old[1], new[10] - old[10]) == (1, -1)

    for changed, byes in ((False, [6, 1]), (True, [2, 2])):
        before = position("old_bye", changed=changed)
        assert [pair(before, rules).round.pairing_bye for rules in (None, "dutch")] == byes


def test_the_arithmetic_of_the_berger_lesson_gives_every_round():
    lesson, example = EXAMPLES["berger"]
    for number in range(1, 6):
        before = type(example.position)(6, "111 " * (number - 1)).tournament(lesson.system)
        for white, black in boards(pair(before).round):
            if 6 in (white, black):
                assert (black == 6) == bool(number % 2)
            else:
                assert white + black in (number + 1, number + 6)
                assert (white < black) == bool((white + black) % 2)


@pytest.mark.parametrize("key", EXAMPLES)
def test_a_reader_may_give_every_board_the_same_result_or_change_any_one(key):
    lesson, example = EXAMPLES[key]
    latest = example.position.latest
    changes = [latest[:at] + new + latest[at + 1 :] for at, new in product((0, 2), RESULTS)]
    for results in {*changes, *(key * len(latest) for key in RESULTS)}:
        walk = classroom.walk(lesson, example, results)
        assert walk.paired.boards and classroom.wall_chart(walk.before).rows
        if results not in (latest, example.variation):
            assert "your own results" in str(walk.text)


@pytest.mark.parametrize("system", LESSONS)
def test_the_checker_marks_the_exercise(system):
    before = LESSONS[system].exercise.tournament(system)
    (a, b), (c, d), *rest = right = boards(pair(before).round)
    assert classroom.mark(before, right[::-1]).right
    turned = classroom.mark(before, [(b, a), (c, d), *rest])
    assert turned.wrong == ((b, a),) and "colours are reversed" in str(turned.verdict)
    other = classroom.mark(before, [(a, d), (c, b), *rest])
    assert not other.right and other.reasons and set(other.wrong) == {(a, d), (c, b)}


def test_only_the_boards_that_break_a_rule_are_said_to():
    before = LESSONS["dutch"].exercise.tournament("dutch")
    marking = classroom.mark(before, [(1, 3), (2, 6), (4, 8), (5, 7)])
    assert "breaks a rule" in str(marking.verdict) and marking.verdict.fields["count"] == 2
    assert "Alberti" not in str(marking.verdict)
    assert str(marking.reasons[-1]).startswith("In 1 Alberti – 3 Conti the opponents are right")


def test_the_command(abbina):
    assert all(system in abbina("learn").out for system in LESSONS)
    lesson = abbina("learn", "lim", "--lang", "it").out
    assert "1 Alberti – 2 Bruni" in lesson and "Tocca a te" in lesson
    suggested = re.search(r"abbina (learn lim --example 2 .*)", lesson)[1]
    assert "* 5 Esposti – 20 Valli" in abbina(*suggested.split()).out
    assert abbina("learn", "lim", "--pairs", "2-1", "8-3", "5-4,7-6").code == 0
    rematch = abbina("learn", "dutch", "--pairs", "3-1 2-6 4-8 5-7")
    assert rematch.code == 1 and "breaks a rule" in rematch.out and "Ferri" in rematch.out
    assert "2 Bruni – 8 Hofer" in abbina("learn", "dutch", "--solution").out


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ("--solution", "name the lesson"),
        ("dubov --example 2", "only 1 example"),
        ("dubov --result 9=1-0", "from 1 to 8"),
        ("dubov --result 1=+-", "from 1 to 8"),
        ("dubov --pairs 1-2", "4 games"),
        ("dubov --pairs 1-2 3-4 5-6 7-1", "1 Alberti is named more than once"),
        ("dubov --pairs 1-9", "no number 9"),
        ("dubov --pairs 1x2", "not a pair"),
    ],
)
def test_bad_input_is_explained(abbina, arguments, complaint):
    ran = abbina("learn", *arguments.split())
    assert (ran.code, ran.out) == (2, "") and complaint in ran.err


def test_the_desk_has_the_lessons_without_an_event(tmp_path):
    arbiter = Arbiter(tmp_path, language="it")
    assert 'href="/learn"' in arbiter.get("/").text
    for system in LESSONS:
        assert f'href="/learn/{system}"' in arbiter.get("/learn").text
        assert "Esempio 1" in arbiter.read(f"/learn/{system}")
        assert "La soluzione" in arbiter.read(f"/learn/{system}/exercise")
    assert "6 Ferri – 5 Esposti nuova" in arbiter.read("/learn/dutch/1", results=list("1010=0"))
    summary = explain_player(position("halves"), None, 4).summary
    assert summary.text("it") in arbiter.read("/learn/dutch")
    assert arbiter.get("/learn/dutch/1", results="12").status_code == 400
    assert arbiter.get("/learn/dutch/3").status_code == 404

    def marked(white, black):
        return arbiter.read("/learn/dutch/exercise", white=list(white), black=list(black))

    assert "Esatto" in marked("3245", "1867")
    assert "invertiti in 1 Alberti – 3 Conti" in marked("1245", "3867")
    assert "compare più di una volta" in marked("3245", "1863")
    assert not list(tmp_path.iterdir())
