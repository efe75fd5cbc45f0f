"""Random sequences of every action, with undo and reopening."""

import tempfile
from contextlib import redirect_stderr, redirect_stdout, suppress
from io import BytesIO, StringIO, TextIOWrapper
from pathlib import Path

from hypothesis import HealthCheck
from hypothesis import settings as trials
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from abbina.cli.main import main
from abbina.errors import AbbinaError
from abbina.event import (
    Event,
    EventFile,
    attendance,
    forbidden,
    imported,
    manual,
    numbering,
    players,
    report,
    results,
    rounds,
    sections,
    settings,
    tables,
)
from abbina.formats.trf import parse_trf, trf_text
from abbina.model import Result
from abbina.model.results import OUTCOMES
from abbina.pairing import SYSTEMS, pair
from abbina.reports.pairings import by_board
from abbina.reports.render import as_text
from abbina.standings import rank
from tests.event.hall import Hall
from tests.event.naming import unnamed
from tests.explanation.posted import assert_explained

SOME = st.integers(0, 59)
ROUND = st.integers(1, 6)
MAYBE_ROUND = st.none() | ROUND
RATING = st.sampled_from(["", "1500", "2125", "2600"])
SETTING = st.sampled_from(
    [
        *[("rounds", "4"), ("rounds", "6"), ("late-entry", "half"), ("tiebreaks", "SB,DE")],
        *[("points-pairing-bye", "0.5"), ("acceleration", "baku"), ("unrated", "1700")],
        *[("system", "dubov"), ("city", "Forlì"), ("rounds", "3")],
    ]
)


class Weekend(RuleBasedStateMachine):
    @initialize(
        count=st.integers(4, 13),
        system=st.sampled_from(["dutch"] * 5 + list(SYSTEMS)),
        played=st.integers(0, 2),
    )
    def open(self, count, system, played):
        self.folder = tempfile.TemporaryDirectory()
        planned = "5" if SYSTEMS[system].swiss else ""
        self.hall = Hall(Path(self.folder.name, "e.abbina"), count, system=system, rounds=planned)
        self.states, self.undone, self.at = [self.hall.file.read().facts], [], 0
        self.checked = None
        if SYSTEMS[system].by_lot:
            self.do(numbering.draw, 1)
        for _ in range(played):
            self.play_on(1)

    def teardown(self):
        if hasattr(self, "folder"):
            self.folder.cleanup()

    @property
    def section(self):
        every = self.hall.file.read().sections
        return every[self.at % len(every)]

    def who(self, some):
        ids = list(self.section.records) or [1]
        return ids[some % len(ids)]

    def board(self, some, back):
        number = max(self.section.published - back, 1)
        games = self.section.round(number).games if self.section.published else ()
        return number, some % (len(games) or 1) + 1

    def do(self, action, *arguments, **options):
        """An action is saved whole, or refused in words and leaves no trace."""
        old = self.section
        try:
            change = self.hall.file.apply(
                lambda event: action(event.section(old.id), *arguments, **options), confirmed=True
            )
            said = [change.summary, *change.warnings, *change.told]
        except AbbinaError as error:
            change, said = None, [error.message]
        assert all(message.text("it") for message in said)
        event = self.hall.file.read()
        if not change or not change.facts:
            assert event is old.event
            return None
        assert event.facts == old.event.with_facts(change.facts).facts
        self.states, self.undone = [*self.states, event.facts], []
        for was in old.event.sections:
            if new := event.find_section(was.id):
                assert not list(unnamed(was, new, event.steps[-1])), change
        if old.id in [section.id for section in event.sections]:
            self.compare(old, event.section(old.id), change)
        return change

    def compare(self, old, new, change):
        was, now = old.tournament, new.tournament
        assert all(any(w.text() in remark for remark in now.remarks) for w in change.warnings)
        if not change.warnings:  # nothing regular alters a published board
            for before, after in zip(was.rounds, now.rounds, strict=False):
                assert [g[:2] for g in before.games] == [g[:2] for g in after.games]
        if change.kind not in ("result", "colours"):  # and nothing else loses a played game
            assert played(was) == played(now)
        if change.kind != "renumber" and old.published and new.published:
            both = was.by_id.keys() & now.by_id.keys()
            assert [p for p in was.by_id if p in both] == [p for p in now.by_id if p in both]

    @rule(shift=SOME)
    def play_on(self, shift):
        if self.section.published:
            games = enumerate(self.section.tournament.rounds[-1].games, 1)
            usual = ("1-0", "0-1", "=", "1-0", "0F-1F")
            waiting = {b: usual[(b * shift) % 5] for b, g in games if g.white_result == "*"}
            self.do(results.enter, waiting, self.section.published)
        self.publish()

    @rule()
    def publish(self):
        number = self.section.published + 1
        change = self.do(rounds.publish, number)
        if change:
            assert self.do(rounds.publish, number) is None
        if change and not change.warnings:
            again = pair(self.section.before(number)).round
            assert [g[:4] for g in again.games] == [g[:4] for g in self.section.round(number).games]

    @rule(action=st.sampled_from([rounds.draft, rounds.discard_draft, rounds.unpublish]))
    def course(self, action):
        self.do(action)

    @rule(
        some=SOME,
        back=st.integers(0, 2),
        result=st.sampled_from([*OUTCOMES, "colours", "colours", "colours"]),
        override=st.booleans(),
    )
    def result(self, some, back, result, override):
        number, board = self.board(some, back)
        if result == "colours":
            self.do(results.swap_colours, number, board, override=override)
        elif self.do(results.enter, {board: result}, number, override=override):
            counted = self.section.round(number).games[board - 1]
            rated = self.section.rating_only.get((number, board), counted)
            rated = rated if rated.white == counted.white else rated.turned()
            assert results.written(rated) == result

    @rule(rating=RATING, first=MAYBE_ROUND, seat=st.booleans())
    def enter(self, rating, first, seat):
        fields = {"name": f"Zanè, N{len(self.states)}", "rating": rating}
        self.do(*((manual.add_and_seat, fields) if seat else (players.add, fields, first)))

    @rule(some=SOME, rating=RATING, table=st.sampled_from(["", "1", "3", "40"]), kind=SOME)
    def correct(self, some, rating, table, kind):
        who = self.who(some)
        self.do(
            *[
                (players.edit, who, {"rating": rating, "table": table}),
                (players.replace_identity, who, {"name": "Other, One", "rating": rating}),
                (players.remove, who),
                (numbering.renumber,),
                (results.give_points, who, 1, "-0.5"),
            ][kind % 5]
        )

    @rule(some=SOME, number=ROUND, bye=st.sampled_from([None, *map(Result, "HZF")]))
    def bye(self, some, number, bye):
        self.do(attendance.book_bye, self.who(some), number, bye)

    @rule(
        some=SOME,
        first=MAYBE_ROUND,
        posted=st.sampled_from(["keep", "forfeit", "repair"]),
        expel=st.booleans(),
    )
    def withdraw(self, some, first, posted, expel):
        self.do(attendance.withdraw, self.who(some), first, posted=posted, expel=expel)

    @rule(some=SOME, first=MAYBE_ROUND)
    def come_back(self, some, first):
        gone = [id for id, record in self.section.records.items() if record.withdrawn_from]
        self.do(attendance.come_back, gone[some % len(gone)] if gone else 1, first)

    @rule(one=SOME, two=SOME, kind=SOME)
    def by_hand(self, one, two, kind):
        first, second = self.who(one), self.who(two)
        self.do(
            *[
                (manual.force, [(first, second)]),
                (manual.force, [(first, None)]),
                (manual.swap, first, second),
                (manual.swap_colours, one % 3 + 1),
                (manual.seat, [first]),
                (manual.unseat, [first, second]),
            ][kind % 6]
        )

    @rule(one=SOME, two=SOME, kind=SOME, setting=SETTING)
    def at_the_desk(self, one, two, kind, setting):
        both = [self.who(one), self.who(two)]
        self.do(
            *[
                (forbidden.forbid, both),
                (forbidden.lift, 1),
                (attendance.check_in, both),
                (attendance.leave_out_missing,),
                (settings.change, dict([setting])),
            ][kind % 5]
        )

    @rule(some=SOME, kind=SOME)
    def between_sections(self, some, kind):
        def other(section):
            return section.event.sections[self.at % len(section.event.sections) - 1]

        self.do(
            [
                lambda s: sections.split(s, 2100, "B"),
                lambda s: sections.move(s, [self.who(some)], other(s)),
                lambda s: sections.merge(s, other(s)),
            ][kind % 3]
        )
        self.at = some

    @rule(back=st.booleans())
    def undo_or_redo(self, back):
        with suppress(AbbinaError):
            (self.hall.file.undo if back else self.hall.file.redo)()
        if back and len(self.states) > 1:
            self.undone.append(self.states.pop())
        elif not back and self.undone:
            self.states.append(self.undone.pop())

    @rule(some=SOME)
    def look(self, some):
        """Reading, showing and previewing leave the file as it was, to the byte."""
        before, section = self.hall.path.read_bytes(), self.section
        number = some % (section.published or 1) + 1
        at = str(self.hall.path), "--section", section.name
        commands = [("show", *at), ("standings", *at), ("history", *at), ("check", *at)]
        commands += [("result", *at), ("set", *at), ("export", *at, "--provisional")]
        if section.published:
            commands.append(("pair", *at, "--round", str(number), "--system", "dubov"))
        with redirect_stdout(TextIOWrapper(BytesIO())), redirect_stderr(StringIO()):
            for command in commands[some % 2 :: 2]:
                assert main(list(command)) in (0, 1, 2)
        with suppress(AbbinaError):
            self.hall.file.preview(lambda event: rounds.unpublish(event.section(section.id)))
        assert self.hall.path.read_bytes() == before

    @rule()
    def reopen_and_export(self):
        self.hall.file = EventFile(self.hall.path)
        section = self.section
        text = trf_text(report.for_rating(section))
        change = imported.add(Event(), "A", parse_trf(text).tournament, check=False)
        again = Event().with_facts(change.facts).section()
        assert trf_text(report.for_rating(again)) == text
        assert again.rating_only.keys() == section.rating_only.keys()

    @invariant()
    def the_event_is_sound(self):
        event = self.hall.file.read()
        assert event.facts == self.states[-1]
        if event is self.checked:
            return
        self.checked = event
        for section in event.sections:
            now = section.tournament
            assert [p.number for p in now.players] == list(range(1, len(section.records) + 1))
            assert now.by_id.keys() == section.records.keys()
            if section.draft:
                as_text(by_board(now.with_round(section.draft.round), now.next_round), "it")
            if section.draft and not section.draft.outdated:
                out = now.booked.get(now.next_round, {})
                assert set(now.by_id) - set(out) <= section.draft.round.entries.keys() or (
                    now.system == "knockout"
                )
            for round_ in now.rounds:
                placed = [p for game in round_.games for p in game[:2]] + list(round_.byes)
                assert len(placed) == len(set(placed)) and set(placed) <= now.by_id.keys()
                assert list(round_.byes.values()).count(Result.PAIRING_BYE) <= 1
                at = [game.table or board for board, game in enumerate(round_.games, 1)]
                assert len(at) == len(set(at))
            if section.published:
                assert_explained(section, len(event.steps) % section.published + 1)
            assert rank(now).ranks.keys() == now.by_id.keys()
            as_text(tables.players_table(section), "it")
            as_text(tables.forbidden_table(section), "it")


def played(tournament):
    return {
        (number, *game[:4])
        for number, round_ in enumerate(tournament.rounds, 1)
        for game in round_.games
        if game.played and game.finished
    }


TestWeekend = Weekend.TestCase
TestWeekend.settings = trials(
    max_examples=30,
    stateful_step_count=40,
    deadline=None,
    derandomize=True,
    database=None,
    suppress_health_check=list(HealthCheck),
)
