"""A circuit's lists, the working of each total, its stages and its open questions, as tables."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import reduce
from itertools import groupby

from abbina.circuit.people import Description, Person, SameOrNot
from abbina.circuit.season import Circuit, CircuitList
from abbina.circuit.stages import CircuitStage
from abbina.circuit.totals import CircuitTotal, Earned, best_count
from abbina.messages import Message
from abbina.model import names
from abbina.model.dates import day_first
from abbina.reports.cells import decimal
from abbina.reports.table import Cell, Column, Table


def _column(key: str, **kind: bool) -> Column:
    return Column(key, Message(f"circuit.column.{key}"), **kind)


def _shown(points: Fraction | int) -> Cell:
    """Whole or with a half, as on a wall chart. An average gets two decimals."""
    return points if points.denominator <= 2 else decimal(Fraction(points), 2)


def title(circuit: Circuit) -> Message | str:
    return circuit.rules.name or Message("circuit.title")


def list_table(circuit: Circuit, listed: CircuitList, *, numbers: bool = False) -> Table:
    """One list for people to read. A dropped result is in brackets, unless `numbers` is set."""
    rules, held = circuit.rules, circuit.held
    alike = Counter(names.key(total.person.player.name) for total in listed.totals)

    def result(total: CircuitTotal, stage: CircuitStage) -> Cell:
        if stage.number not in total.earned:
            return None
        points = _shown(total.earned[stage.number].points)
        in_brackets = stage.number in total.dropped and not numbers
        return Message("circuit.dropped", points=points) if in_brackets else points

    def row(total: CircuitTotal) -> tuple[Cell, ...]:
        player = total.person.player
        apart = alike[names.key(player.name)] > 1 and (player.birth_year or player.fide_id)
        return (
            total.rank or "–",
            f"{player} ({apart})" if apart else str(player),
            player.club,
            _shown(total.total),
            *(result(total, stage) for stage in held),
            _shown(total.presence + total.bonus) or None,
            _dropped(total) if numbers else None,
            *map(_shown, total.ties),
            total.barred,
        )

    columns = (
        _column("rank", numeric=True),
        _column("name"),
        _column("club"),
        _column("total", numeric=True)._replace(key="PTS"),  # set off, like a standings' points
        *(
            Column(f"stage_{s.number}", Message("circuit.stage_short", number=s.number), True)
            for s in held
        ),
        _column("presence", numeric=True),
        _column("dropped"),
        *(_column(f"tie_{tie}", numeric=True) for tie in rules.ties),
        _column("note"),
    )
    heading = Message("circuit.after", title=title(circuit), count=len(held))
    if len(circuit.lists) > 1 or not rules.overall:
        heading = Message("circuit.of_group", title=heading, group=listed.group.title)
    rows = tuple(map(row, listed.totals))
    table = Table(heading, columns, rows, tuple(legend(circuit)), label=listed.group.title)
    return table.without_blanks("rank", "name", "PTS", *(f"stage_{s.number}" for s in held))


def list_tables(circuit: Circuit, lists: Sequence[CircuitList]) -> list[Table]:
    """To be read one after the other, so only the last has the legend."""
    made = [list_table(circuit, listed) for listed in lists]
    bare = [replace(table, notes=()) for table in made[:-1]]
    return [*bare, *made[-1:]] or [Table(Message("circuit.empty"), (), ())]


def _dropped(total: CircuitTotal) -> str:
    return " ".join(map(str, sorted(total.dropped)))


def data_table(circuit: Circuit, lists: Sequence[CircuitList]) -> Table:
    """For CSV and JSON: plain numbers, and every list in one table."""
    rules, held = circuit.rules, circuit.held
    grouped = bool(rules.by or rules.groups)
    keys = ["group"] * grouped + ["rank", "name", "total"]
    keys += [f"stage_{stage.number}" for stage in held]
    keys += ["presence", "dropped", *(f"tie_{tie}" for tie in rules.ties), "fide_id", "birth_year"]
    rows = tuple(
        (
            *[listed.group.key] * grouped,
            total.rank,
            total.person.player.name,
            total.total,
            *(total.earned[s.number].points if s.number in total.earned else None for s in held),
            total.presence + total.bonus,
            _dropped(total),
            *total.ties,
            total.person.player.fide_id,
            total.person.player.birth_year,
        )
        for listed in lists
        for total in listed.totals
    )
    return Table("", tuple(Column(key, key) for key in keys), rows)


def legend(circuit: Circuit) -> Iterator[Message]:
    """The stages and the rules, so that a list on a wall can be checked."""
    rules, stages = circuit.rules, circuit.stages
    if circuit.held:
        yield Message("circuit.legend.stages", stages=[_stage(stage) for stage in circuit.held])
    if rules.points or rules.rest:
        code = "scale" if rules.points else "flat"
        yield Message(f"circuit.legend.{code}", scale=rules.points, rest=rules.rest)
    if rules.places == "group":
        yield Message("circuit.legend.in_group")
    if rules.level == "average":
        yield Message("circuit.legend.average")
    if rules.game_points:
        yield Message("circuit.legend.game_points", points=rules.game_points)
    if rules.best is not None:
        yield Message("circuit.legend.best", count=best_count(rules, stages))
    for stage in stages:
        if marks := list(special(stage)):
            yield Message("circuit.legend.special", number=stage.number, special=marks)
    if rules.presence:
        yield Message("circuit.legend.presence", points=rules.presence)
    for played, points in rules.bonus.items():
        yield Message("circuit.legend.bonus", count=played, points=points)
    if rules.minimum:
        yield Message("circuit.legend.minimum", count=rules.minimum)
    if rules.ties:
        ties = [Message(f"circuit.tie.{tie}") for tie in rules.ties]
        yield Message("circuit.legend.ties", ties=ties)
    if circuit.questions or not all(one.over for stage in stages for one in stage.sections):
        yield Message("circuit.legend.provisional")


def _stage(stage: CircuitStage) -> Message:
    name = f"{stage.name} ({day_first(stage.day)})" if stage.day else stage.name
    return Message("circuit.stage_named", number=stage.number, name=name)


def special(stage: CircuitStage) -> Iterator[Message]:
    if stage.rules.weight != 1:
        yield Message("circuit.special.weight", weight=stage.rules.weight)
    if stage.rules.always:
        yield Message("circuit.special.always")
    if stage.rules.required:
        yield Message("circuit.special.required")
    if not stage.rules.presence:
        yield Message("circuit.special.no_presence")


def workings(circuit: Circuit, person: Person) -> Iterator[Table]:
    """How this person's total comes about: once, unless each list has places of its own."""
    found = circuit.totals_of.get(person, ())
    for _, same in groupby(found, lambda pair: pair[1].earned):
        listed = list(same)
        yield working(circuit, listed[0][1], [_standing(circuit, *pair) for pair in listed])


def working(circuit: Circuit, total: CircuitTotal, notes: Sequence[Message] = ()) -> Table:
    rules = circuit.rules
    rows: list[tuple[Cell, ...]] = []
    for stage in circuit.held:
        if (one := total.earned.get(stage.number)) is None:
            rows.append((_stage(stage), None, None, None, None, Message("circuit.how.absent")))
            continue
        points, dropped = _shown(one.points), stage.number in total.dropped
        parts = [*_how(circuit, one, dropped=dropped)] or [Message("circuit.how.present")]
        how = reduce(lambda a, b: Message("circuit.how.more", first=a, second=b), parts)
        counts = None if dropped else points
        rows.append((_stage(stage), one.place, one.seen.finish.score, points, counts, how))
    if rules.presence:
        how = Message("circuit.how.presence", count=total.played, points=rules.presence)
        label = Message("circuit.column.presence")
        rows.append((label, None, None, None, _shown(total.presence), how))
    for played, bonus in rules.bonus.items():
        if total.played >= played:
            how = Message("circuit.how.bonus", count=played)
            rows.append((Message("circuit.column.bonus"), None, None, None, _shown(bonus), how))
    rows.append((Message("circuit.column.total"), None, None, None, _shown(total.total), None))
    figures = (_column(key, numeric=True) for key in ("place", "score", "points", "counted"))
    columns = (_column("stage"), *figures, _column("how"))
    return Table(str(total.person.player), columns, tuple(rows), tuple(notes))


def _how(circuit: Circuit, one: Earned, *, dropped: bool) -> Iterator[Message]:
    rules, shared, points = circuit.rules, one.shared, _shown(one.for_place)
    if one.seen.section.name:
        yield Message("circuit.how.section", name=one.seen.section.name)
    if len(shared) > 1:
        yield Message("circuit.how.average", first=shared[0], last=shared[-1], points=points)
    elif rules.points or rules.rest:
        yield Message("circuit.how.place", place=one.place, points=points)
    if one.place != one.seen.finish.rank:
        yield Message("circuit.how.in_all", rank=one.seen.finish.rank)
    if rules.game_points:
        yield Message("circuit.how.games", score=one.seen.finish.score, points=rules.game_points)
    yield from special(one.seen.stage)
    if dropped:
        yield Message("circuit.how.dropped", count=best_count(rules, circuit.stages))


def _standing(circuit: Circuit, listed: CircuitList, total: CircuitTotal) -> Message:
    group = listed.group.title
    if total.barred:
        return Message("circuit.stands.barred", group=group, reason=total.barred)
    stands = Message("circuit.stands.at", group=group, rank=total.rank, count=len(listed.totals))
    level = [one for one in listed.totals if one.total == total.total and not one.barred]
    for at, tie in enumerate(circuit.rules.ties):
        if len({one.ties[at] for one in level}) > 1:
            by = Message(f"circuit.tie.{tie}")
            stands = Message("circuit.stands.by", stands=stands, tie=by, own=_shown(total.ties[at]))
            level = [one for one in level if one.ties[at] == total.ties[at]]
    return Message("circuit.stands.shared", stands=stands) if len(level) > 1 else stands


def described(one: Description) -> Message:
    """All that may help to recognise somebody, and where they played."""
    player = one.player
    ids = (f"FIDE {player.fide_id}" if player.fide_id else "", player.national_id)
    rating = f"Elo {player.strength}" if player.strength else ""
    details = " · ".join(
        filter(None, (str(player), day_first(player.birth), *ids, rating, player.club))
    )
    where = [
        Message("circuit.seen", number=seen.stage.number, rank=seen.finish.rank)
        for seen in one.appearances
    ]
    return Message("circuit.described", details=details, where=where)


def asked(question: SameOrNot) -> Message:
    """A question in a sentence, with its cause and with what is done until it is answered."""
    return Message(
        "circuit.ask.one" if question.first is question.second else "circuit.ask.two",
        first=described(question.first),
        second=described(question.second),
        reason=doubt(question),
    )


def doubt(question: SameOrNot) -> Message:
    meanwhile = Message("circuit.ask.joined" if question.joined else "circuit.ask.apart")
    cause = Message(f"circuit.doubt.{question.reason}")
    return Message("circuit.ask.because", cause=cause, meanwhile=meanwhile)


def answers_table(circuit: Circuit) -> Table:
    rows = tuple(
        (one.code, one.first, one.second, Message(f"circuit.is.{'same' if one.same else 'apart'}"))
        for one in circuit.answers.replies
    )
    columns = tuple(map(_column, ("code", "first", "second", "answer")))
    return Table(Message("circuit.answers"), columns, rows)
