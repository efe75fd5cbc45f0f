"""A circuit's stages: which files they are, and how everybody finished in each."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import count, pairwise, takewhile
from pathlib import Path, PureWindowsPath
from typing import NamedTuple

from abbina import limits
from abbina.circuit.rules import CircuitRules, StageRules
from abbina.errors import InputError, LimitError
from abbina.event import EventFile
from abbina.formats.databases import is_saved_event
from abbina.formats.files import FilePath, about_file, same_file
from abbina.formats.trf import read_trf
from abbina.formats.trf.counted import as_counted
from abbina.formats.trf.ranks import recorded_ranks
from abbina.messages import Message, located
from abbina.model import Player
from abbina.model.dates import day_first
from abbina.standings import Standings, rank
from abbina.standings.groups import took_part


class StageFinish(NamedTuple):
    """How one player ended one section."""

    player: Player
    rank: int
    score: Fraction


@dataclass(frozen=True, eq=False)
class StageSection:
    source: str  # the file's name without its ending, and the section's where it has several
    name: str  # the section's, where the stage has several
    event: str  # the event's name
    day: str
    finishes: tuple[StageFinish, ...]  # from the first place down
    over: bool
    by_score: bool  # a knockout's places don't follow the scores


@dataclass(frozen=True, eq=False)
class CircuitStage:
    number: int
    rules: StageRules
    sections: tuple[StageSection, ...] = ()  # none, if it is yet to be played

    @property
    def name(self) -> str:
        """Of "Open - A" and "Open - B", it is "Open"."""
        own = [section.event or section.source for section in self.sections]
        parts = zip(*(name.split(" - ") for name in own), strict=False)
        shared = (alike[0] for alike in takewhile(lambda part: len(set(part)) == 1, parts))
        return self.rules.name or " - ".join(shared) or next(iter(own), "")

    @property
    def day(self) -> str:
        return min(filter(None, (section.day for section in self.sections)), default="")


def read_stages(
    rules: CircuitRules, folder: Path, files: Sequence[FilePath] = ()
) -> tuple[list[CircuitStage], list[Message]]:
    """Every stage of the season, played or not, and what is to be said about their files.

    Without `files`, they are those that the rules name, beside the rules in `folder`.
    """
    stages: dict[int, CircuitStage] = {}
    warnings: list[Message] = []
    results = 0
    for number, (own, paths) in sorted(numbered(rules, folder, files, warnings).items()):
        said: list[Message] = []
        sections = [one for path in paths for one in read_sections(path, rules, own, said)]
        results += sum(len(section.finishes) for section in sections)
        if results > limits.CIRCUIT_RESULTS:
            raise LimitError(Message("circuit.too_many_results", most=limits.CIRCUIT_RESULTS))
        if len(paths) > 1:
            sections = [replace(one, name=one.source) for one in sections]
        stages[number] = CircuitStage(number, own, tuple(sections))
        for note in said:
            name = stages[number].name or Path(paths[0]).stem
            warnings.append(Message("circuit.in_stage", number=number, name=name, message=note))
    season = range(1, max(rules.stages, *stages, 0) + 1)
    listed = [stages.get(number, CircuitStage(number, StageRules())) for number in season]
    within = [stage for stage in listed if _in_season(stage, rules, warnings)]
    return within, [*warnings, *_repeated(within)]


def numbered(
    rules: CircuitRules, folder: Path, files: Sequence[FilePath], warnings: list[Message]
) -> dict[int, tuple[StageRules, list[FilePath]]]:
    """Each stage's rules and files. One that states no number takes the first that is free."""
    named = [own for own in rules.special if own.file]
    given = list(files) or [folder / name for own in named for name in own.file]
    if len(given) > limits.CIRCUIT_FILES:
        raise LimitError(Message("circuit.too_many_files", most=limits.CIRCUIT_FILES))
    found: dict[object, tuple[StageRules | None, list[FilePath]]] = {}
    for at, path in enumerate(given):
        if any(same_file(path, earlier) for earlier in given[:at]):
            raise InputError(located(Message("circuit.file_twice"), path))
        own = _naming(path, named, folder)
        found.setdefault(own or at, (own, []))[1].append(path)
    for own in (own for own in named if own not in found):
        warnings.append(Message("circuit.not_given", file=own.file[0]))
        found[own] = own, []
    stated = {own.number: own for own in rules.special if own.number}
    free = (number for number in count(1) if number not in stated or not stated[number].file)
    stages: dict[int, tuple[StageRules, list[FilePath]]] = {n: (o, []) for n, o in stated.items()}
    for own, paths in found.values():
        number = (own and own.number) or next(n for n in free if not (own and n in stated))
        stages[number] = own or stated.get(number, StageRules()), paths
    if max(stages, default=0) > limits.CIRCUIT_STAGES:
        raise LimitError(Message("circuit.too_many_stages", most=limits.CIRCUIT_STAGES))
    return stages


def _naming(path: FilePath, named: Sequence[StageRules], folder: Path) -> StageRules | None:
    """The stage whose rules name this file: by its path or, failing that, by its name alone."""
    listed = [(own, name) for own in named for name in own.file]
    by_path = (own for own, name in listed if same_file(path, folder / name))
    by_name = (own for own, name in listed if PureWindowsPath(name).name == Path(path).name)
    return next(by_path, None) or next(by_name, None)


def read_sections(
    path: FilePath, rules: CircuitRules, own: StageRules, warnings: list[Message]
) -> list[StageSection]:
    """Those sections of a saved event or a report file that have results and count.

    The warnings leave it to the caller to name the stage.
    """
    saved = is_saved_event(path)
    if saved:
        event = EventFile(path).read()
        with about_file(path):
            chosen = {event.section(name).id for name in own.sections}
        sections = [one for one in event.sections if one.id in chosen or not chosen]
        tournaments = {one.name if event.sections[1:] else "": one.tournament for one in sections}
    else:
        tournament, notes = read_trf(path, by_date=False)
        warnings.extend(Message(n.code, **{**n.fields, "file": Path(path).name}) for n in notes)
        tournaments = {"": as_counted(tournament)}
    read = []
    for name, tournament in tournaments.items():
        source = f"{Path(path).stem} {name}".strip()
        if tournament.format.teams:
            raise InputError(located(Message("circuit.of_teams"), path))
        with about_file(path):
            standings = rank(tournament)
        said, ranks = list[Message](), standings.ranks
        if not standings.after:
            said.append(Message("circuit.no_results"))
        elif not saved:
            ranks = _places(path, standings, rules.ranks, said)
        if standings.after and standings.final is False:
            said.append(Message("circuit.unfinished"))
        warnings.extend(located(note, source) if name or own.file[1:] else note for note in said)
        if not standings.after:
            continue
        title, day = tournament.details.name, tournament.details.first_day or ""
        finishes = sorted(_finishes(standings, ranks), key=lambda finish: finish.rank)
        over, by_score = standings.final is not False, not tournament.format.knockout
        read.append(StageSection(source, name, title, day, tuple(finishes), over, by_score))
    return read


def _finishes(standings: Standings, ranks: Mapping[int, int]) -> Iterator[StageFinish]:
    event = standings.tournament
    for id in (row.player.id for row in standings.rows):
        if took_part(standings, id):
            yield StageFinish(event.by_id[id], ranks[id], standings.points(id))


def _places(
    path: FilePath, standings: Standings, choice: str, warnings: list[Message]
) -> Mapping[int, int]:
    """A report file's own ranks are those that its players saw, if its program broke the ties."""
    stated = {} if choice == "tiebreaks" else recorded_ranks(path)
    players = [row.player for row in standings.rows]
    if any(player.number not in stated for player in players):
        if choice == "file":
            warnings.append(Message("circuit.ranks.none"))
        return standings.ranks
    players.sort(key=lambda player: (stated[player.number], player.number))
    own = {player.id: stated[player.number] for player in players}
    order = [(-standings.points(player.id), player.number) for player in players]
    follow_scores = all(above[0] <= below[0] for above, below in pairwise(order))
    ties_broken = order != sorted(order)  # by anything but the pairing numbers
    agree = all(standings.ranks[a.id] <= standings.ranks[b.id] for a, b in pairwise(players))
    if choice == "file" or (follow_scores and ties_broken):
        if choice != "file" and not agree:
            warnings.append(Message("circuit.ranks.kept"))
        return own
    if agree:
        return standings.ranks
    codes = ", ".join(item.code for item in standings.order)
    warnings.append(Message("circuit.ranks.worked_out", order=codes))
    return standings.ranks


def _in_season(stage: CircuitStage, rules: CircuitRules, warnings: list[Message]) -> bool:
    if not stage.sections or not (rules.first_day or rules.last_day):
        return True
    if not stage.day:
        warnings.append(Message("circuit.no_day", stage=stage.name))
    elif not rules.first_day <= stage.day <= (rules.last_day or stage.day):
        warnings.append(Message("circuit.outside", stage=stage.name, day=day_first(stage.day)))
        return False
    return True


def _repeated(stages: Sequence[CircuitStage]) -> Iterator[Message]:
    """An event may have been given twice: once saved, and once as its report file."""
    seen: dict[object, StageSection] = {}
    for section in (section for stage in stages for section in stage.sections):
        results = frozenset((one.player.name, one.score) for one in section.finishes)
        first = seen.setdefault((section.day, results), section)
        if first is not section:
            yield Message("circuit.same_results", first=first.source, second=section.source)
