"""Where a round stands in a knockout, in words: the stage, the game, and the special boards."""

from fractions import Fraction
from typing import NamedTuple

from abbina.messages import Message
from abbina.model import Tournament
from abbina.model.match_notes import MatchNotes
from abbina.model.matches import Match, bracket_rounds, read_matches

_LAST_ROUNDS = ("final", "semi_final", "quarter_final")


class RoundStage(NamedTuple):
    title: Message | None  # such as "quarter-final, tie-break 1, game 2"
    marks: dict[int, Message]  # by board: an Armageddon, or the match for third place


def stage_title(tournament: Tournament, number: int) -> Message:
    """The name of a round of the bracket."""
    to_go = bracket_rounds(len(tournament.players)) - number
    name = _LAST_ROUNDS[to_go] if 0 <= to_go < len(_LAST_ROUNDS) else "round"
    return Message(f"standings.stage.{name}", round=number)


def stage(tournament: Tournament, number: int) -> RoundStage:
    """The stage that one round of a knockout's games belongs to."""
    round_ = tournament.round(number)
    matches = {
        leg.game: match
        for match in read_matches(tournament)
        for leg in match.legs
        if leg.round == number
    }
    if not matches:
        return RoundStage(None, {})
    main = min(matches.values(), key=lambda match: match.third_place)
    decisive, marks = MatchNotes.of(round_).armageddons, {}
    for board, game in enumerate(round_.games, 1):
        if matches[game].third_place and not main.third_place:
            marks[board] = _game_title(tournament, matches[game], number)
        elif board in decisive:
            marks[board] = Message("rounds.armageddon")
    return RoundStage(_game_title(tournament, main, number), marks)


def points_in_matches(tournament: Tournament, number: int) -> dict[int, Fraction]:
    """Everyone's points before a round, in the match that they are playing."""
    points = {}
    for match in read_matches(tournament):
        if number in match.rounds:
            earlier = [held_in for held_in in match.rounds if held_in < number]
            for player in match.players:
                points[player] = sum((tournament.points(player, n) for n in earlier), Fraction(0))
    return points


def _game_title(tournament: Tournament, match: Match, number: int) -> Message:
    from abbina.pairing.knockout import stage_of, with_stages

    final = match.round == bracket_rounds(len(tournament.players)) and not match.third_place
    at = stage_of(with_stages(tournament), match.rounds.index(number), final=final)
    title = stage_title(tournament, match.round)
    if match.third_place:
        title = Message("standings.stage.third")
    kind = "armageddon" if at.armageddon else "tie_break" if at.number > 1 else "game"
    return Message(f"rounds.stage.{kind}", stage=title, tie_break=at.number - 1, game=at.game)
