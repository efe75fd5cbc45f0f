"""Results corrected for the rating only (C.04.2, 4.3), in a file that has one for each game.

The players' records hold the result that is rated, and a remark holds the one that counted.
"""

import re
from collections.abc import Iterator
from dataclasses import replace

from abbina.messages import Message
from abbina.model import Game, Tournament
from abbina.model.results import read_result, result_text

_REMARK = "abbina counted: round {round}, {white} v {black}, {result}"  # players by number
_PATTERN = _REMARK.format(
    round=r"(\d{1,3})", white=r"(\d{1,4})", black=r"(\d{1,4})", result=r"(\S+)"
)


def as_reported(tournament: Tournament) -> Tournament:
    """The tournament as a file has it: with the rated results, and a remark for each."""
    remarks = list(tournament.remarks)
    for number, counted, _ in _corrections(tournament):
        white, black = (tournament.by_id[player].number for player in counted.players)
        result = result_text(counted.results).replace("½", "1/2")
        remarks.append(_REMARK.format(round=number, white=white, black=black, result=result))
    return replace(tournament.as_rated, remarks=tuple(remarks))


def as_counted(tournament: Tournament) -> Tournament:
    """The reverse of `as_reported`, for a tournament whose players' ids are their numbers."""
    played, remarks, rated_as = list(tournament.rounds), [], {}
    for remark in tournament.remarks:
        found = re.fullmatch(_PATTERN, remark)
        outcome = found and read_result(found[4])
        number, white, black = map(int, found.groups()[:3]) if found else (0, 0, 0)
        games = list(played[number - 1].games) if 1 <= number <= len(played) else []
        boards = [index for index, game in enumerate(games) if {*game.players} == {white, black}]
        boards.sort(key=lambda index: games[index].white != white)  # the two may meet twice
        if not outcome or not boards:
            remarks.append(remark)
            continue
        rated = games[boards[0]]
        games[boards[0]] = Game(white, black, *outcome, rated.table)
        played[number - 1] = replace(played[number - 1], games=tuple(games))
        rated_as[number, white, black] = rated
    if not rated_as:
        return tournament
    return replace(tournament, rounds=tuple(played), remarks=tuple(remarks), rated_as=rated_as)


def notes(tournament: Tournament) -> Iterator[Message]:
    """What to tell someone who would expect the results of the players' records."""
    for number, *both in _corrections(tournament):
        counted, rated = (
            Message(
                "trf.game_with_result",
                white=tournament.by_id[game.white],
                black=tournament.by_id[game.black],
                result=result_text(game.results),
            )
            for game in both
        )
        yield Message("trf.rating_only", round=number, counted=counted, rated=rated)


def _corrections(tournament: Tournament) -> Iterator[tuple[int, Game, Game]]:
    for number, round_ in enumerate(tournament.rounds if tournament.rated_as else (), 1):
        for game in round_.games:
            if rated := tournament.rated_as.get((number, *game.players)):
                yield number, game, rated
