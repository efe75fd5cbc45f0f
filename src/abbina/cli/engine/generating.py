"""`-g`: a random event, from a configuration file or in the likeness of a model event."""

from dataclasses import replace
from random import Random

from abbina.cli.engine.checklist import write_checklist
from abbina.cli.engine.configuration import configured
from abbina.cli.engine.request import EngineCall
from abbina.cli.engine.rounds import open_event
from abbina.errors import NoLegalPairing
from abbina.formats.files import about_file, write_bytes
from abbina.formats.trf import trf_text
from abbina.generator import in_teams, play, rates_of
from abbina.messages import Message, located
from abbina.model import Details, Tournament

# bbpPairings' generator names its system in record 092.
_DESCRIPTIONS = {"dutch": "FIDE_DUTCH_2025", "burstein": "FIDE_BURSTEIN"}


def generate(request: EngineCall) -> None:
    configuration, seed = request.flags["-g"] or None, request.number("-s")
    if request.javafo and configuration and configuration.isdecimal():
        configuration, seed = None, request.number("-g")
    if seed is None:
        seed = Random().randrange(2**31)
    random = Random(seed)
    output = request.beside(request.flags["-o"], request.source or configuration)
    checklist = request.checklist_path(output)
    if request.source:
        model = open_event(request, request.source)
        field, rates = _before_the_start(model), rates_of(model)
    else:
        field, rates = configured(configuration, random, javafo=request.javafo)
    system = request.system or field.format.system
    description = "" if request.javafo else _DESCRIPTIONS.get(system, "")
    details = Details(name=f"AutoTest Tournament {seed}", description=description)
    field = replace(field, system=system, details=details, baku=field.baku or "-b" in request.flags)
    field = replace(field, options={**field.options, **request.options})
    if field.format.teams and not field.teams:
        field = in_teams(field, field.format.boards)
    with about_file(request.source or configuration or output):
        tournament, dead_end = play(field, rates, random)

    if not request.javafo:
        write_bytes(output, trf_text(tournament).replace("\r\n", "\r").encode())
    elif not dead_end:
        write_bytes(
            output, trf_text(tournament, edition=2026 if field.format.by_matches else 16).encode()
        )
    if checklist:
        rounds = enumerate(tournament.rounds, 1)
        tables = ((f"Round #{n}.\n", tournament.before(n), round_) for n, round_ in rounds)
        write_checklist(checklist, tables, javafo=request.javafo)
    if dead_end:
        message = Message("engine.dead_end", round=tournament.next_round, reason=dead_end)
        raise NoLegalPairing(located(message, output))


def _before_the_start(model: Tournament) -> Tournament:
    """The model's players and rules, for as many rounds as it has played."""
    rounds = len(model.rounds) or model.planned_rounds
    return replace(
        model,
        rounds=(),
        planned_rounds=rounds,
        initial_colour=None,
        booked={},
        adjustments=(),
        match_adjustments=(),
        remarks=(),
    )
