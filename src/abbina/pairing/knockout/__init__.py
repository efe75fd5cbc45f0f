"""Seeded knockout. One `Round` is one game of every match that is still undecided."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from abbina import limits
from abbina.errors import InputError, LimitError
from abbina.messages import Message
from abbina.model import Colour, Game, Result, Round, Tournament
from abbina.model.match_notes import MatchNotes, MatchTerms
from abbina.model.matches import Match, bracket_rounds, first_round, match_length, read_matches
from abbina.pairing.colours import initial_colour
from abbina.pairing.knockout.ties import NotAKnockout, Tie, row_by_row
from abbina.pairing.schedules import game_between, require_scheduled
from abbina.pairing.systems import ForcedPair, Pairing


class StageGame(NamedTuple):
    """Where a game stands in its match."""

    number: int  # 1 for the match proper, then the tie-breaks
    game: int  # within the stage, from 1
    games: int
    armageddon: bool

    def terms(self, *, conceded: bool = False) -> MatchTerms:
        return MatchTerms(self.games - self.game, self.armageddon, conceded)


def seeds(tournament: Tournament) -> list[int]:
    """The initial order; by score first, if rounds of another kind came before the knockout."""
    order = [player.id for player in tournament.players]
    if (start := first_round(tournament)) > 1:
        scores = tournament.ledger.after[start - 1]
        order.sort(key=lambda player: -scores[player])
    return order


def bracket(tournament: Tournament) -> list[list[Tie]]:
    """The whole bracket as it stands, round by round, with the boxes still to be filled."""
    third_place = tournament.switched_on("third-place")
    return row_by_row(_with_notes(tournament), seeds(tournament), third_place=third_place)


def starting_now(tournament: Tournament) -> Tournament:
    """The event with an empty round that starts a knockout, after rounds of another kind."""
    return tournament.with_round(Round(notes=MatchNotes(starts=True).stored()))


def stage_of(tournament: Tournament, index: int, *, final: bool) -> StageGame:
    """The stage of a match's game, counted from 0. The last stage repeats until it decides."""
    *earlier, last = stages(tournament, final=final).split(",")
    number = 1
    while True:
        stage = earlier[number - 1] if number <= len(earlier) else last
        games = 1 if stage == "A" else int(stage)
        if index < games:
            return StageGame(number, index + 1, games, stage == "A")
        number, index = number + 1, index - games


def stages(tournament: Tournament, *, final: bool = False) -> str:
    return (final and tournament.option("final")) or tournament.option("stages")


def pair(tournament: Tournament, forced: Sequence[ForcedPair] = ()) -> Pairing:
    """A forced pair must be a match of this round: it gives White to the player named first."""
    _require_results(tournament)
    warnings, starts = [], False
    try:
        rounds = bracket(tournament)
        if (
            not (tournament.rounds or tournament.options.get("stages"))
            and match_length(tournament) == 1
        ):
            warnings.append(Message("systems.one_game_matches", count=tournament.planned_rounds))
        tournament = _with_match_length(tournament)
        if tournament.rounds and not MatchNotes.of(tournament.rounds[-1]).boards:
            warnings.append(Message("systems.matches_inferred", stages=stages(tournament)))
    except NotAKnockout:
        if any(MatchNotes.of(round_).boards for round_ in tournament.rounds):
            raise
        starts, rounds = True, bracket(starting_now(tournament))
        warnings.append(Message("systems.knockout_starts"))
    row = next((row for row in rounds if not all(tie.decided for tie in row)), None)
    if row is None:
        raise InputError(Message("systems.knockout_finished"))
    playing = [tie for tie in row if not tie.decided]
    require_scheduled(tournament, forced, (tie.players for tie in row))
    if tournament.forbidden:
        warnings.append(Message("systems.bans_ignored"))
    drawn = initial_colour(tournament)
    if drawn is None:
        warnings.append(Message("pairing.assumed_white"))

    order = seeds(starting_now(tournament) if starts else tournament)
    seed = {player: number for number, player in enumerate(order)}
    opener = min((t for t in rounds[0] if len(t.entrants) == 2), key=lambda t: seed[t.entrants[0]])
    out = tournament.booked.get(tournament.next_round, {})
    games, boards = [], []
    for tie in playing:
        final = tie is rounds[-1][0]
        stage = stage_of(tournament, len(tie.match.legs) if tie.match else 0, final=final)
        if tie.match:
            black, white = _game_to_reverse(tournament, tie.match, final=final).players
        else:  # colours alternate down the bracket and from round to round
            in_step = (tie.round + tie.position - opener.position) % 2 == 1
            better_is_white = in_step == (drawn is not Colour.BLACK)
            white, black = sorted(tie.entrants, key=seed.__getitem__, reverse=not better_is_white)
        if (black, white) in forced:
            white, black = black, white
        games.append(game_between(white, black, out))
        boards.append(stage.terms(conceded=games[-1].finished))
    notes = MatchNotes(tuple(boards), row[0].round, starts).stored()
    waiting = [tie.winner for tie in row if tie.decided and row is not rounds[-1]]
    rests = {player: Result.REST for player in waiting if player is not None and player not in out}
    return Pairing(Round(tuple(games), rests, notes), tuple(warnings))


def _game_to_reverse(tournament: Tournament, match: Match, *, final: bool) -> Game:
    """Colours alternate within a stage, and each stage opens the other way from the last."""
    last = stage_of(tournament, len(match.legs) - 1, final=final)
    return match.legs[-last.games if last.game == last.games else -1].game


def _require_results(tournament: Tournament) -> None:
    for number, round_ in enumerate(tournament.rounds, 1):
        for game in round_.games:
            if not game.finished:
                white, black = tournament.by_id[game.white], tournament.by_id[game.black]
                raise InputError(
                    Message("systems.result_missing", round=number, white=white, black=black)
                )
    if tournament.next_round > limits.ROUNDS:
        raise LimitError(Message("systems.too_many_rounds", most=limits.ROUNDS))


def with_stages(tournament: Tournament) -> Tournament:
    """The event with the options that its games show, so that earlier rounds can be checked."""
    if any(match.third_place for match in read_matches(tournament)):
        tournament = replace(tournament, options={"third-place": "yes", **tournament.options})
    return _with_match_length(tournament)


def _with_match_length(tournament: Tournament) -> Tournament:
    if tournament.options.get("stages"):
        return tournament
    _, tie_breaks = stages(tournament).split(",", 1)
    inferred = f"{match_length(tournament)},{tie_breaks}"
    return replace(tournament, options={**tournament.options, "stages": inferred})


def _with_notes(tournament: Tournament) -> Tournament:
    """A plain file doesn't say whether the latest matches go on, so the stages must."""
    stated = MatchNotes.of(tournament.rounds[-1]) if tournament.rounds else None
    if not stated or stated.boards or stated.starts:
        return tournament
    *earlier, last = tournament.rounds
    staged, final = _with_match_length(tournament), bracket_rounds(len(tournament.players))
    terms = {}
    for match in read_matches(tournament):
        is_final = match.round == final and not match.third_place
        terms[match.legs[-1].game] = stage_of(staged, len(match.legs) - 1, final=is_final).terms()
    noted = replace(last, notes=MatchNotes(tuple(terms[game] for game in last.games)).stored())
    return replace(tournament, rounds=(*earlier, noted))
