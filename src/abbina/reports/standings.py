"""The standings as a table."""

from collections.abc import Iterator, Sequence

from abbina.messages import Message, for_teams
from abbina.model import Player, Result, Team
from abbina.reports.cells import Filled, aligned, column, filled_table, titled
from abbina.reports.table import Column, Table
from abbina.standings import Standings
from abbina.standings.codes import KNOCKOUT, LOTS, PLAY_OFF, TEAM_SCORES, Tiebreak

_SPELT_OUT = ("PTS", *TEAM_SCORES, PLAY_OFF, LOTS)  # headed by their names, and not by a code
_OUTCOMES = {
    "won": (Result.WIN, Result.FORFEIT_WIN),
    "drawn": (Result.DRAW,),
    "lost": (Result.LOSS, Result.FORFEIT_LOSS),
}


def standings_table(standings: Standings, *, details: bool = True) -> Table:
    """With `details`, for people. Without, for programs: rank, id, name and the asked codes."""
    players = [row.player for row in standings.rows]
    filled = [
        (column("rank", numeric=True), [row.rank for row in standings.rows]),
        *player_columns(players, details=details),
        *(_outcomes(standings) if details and standings.tournament.format.teams else ()),
        *value_columns(standings, details=details),
    ]
    if details and any(player.withdrawn for player in players):
        mark = Message("standings.withdrawn")
        mark = for_teams(mark) if standings.tournament.format.teams else mark
        filled.append((Column("status", ""), [mark if p.withdrawn else None for p in players]))
    notes = [*status_notes(standings), *(legend(standings) if details else ())]
    return filled_table(heading(standings, "standings"), filled, notes, players)


def _outcomes(standings: Standings) -> Iterator[Filled]:
    """The matches won, drawn and lost, as a league table has them."""
    cards = [standings.counted(row.player.id) for row in standings.rows]
    for key, results in _OUTCOMES.items():
        yield column(key, numeric=True), [sum(e.result in results for e in card) for card in cards]


def title_in(standings: Standings, tiebreak: Tiebreak) -> Message:
    """A tie-break's name. In a team event, a score is called by what it counts."""
    if not standings.tournament.format.teams or tiebreak.name not in ("PTS", "MPvGP"):
        return tiebreak.title
    rules = standings.tournament.contest.rules
    score = tiebreak.score or (rules.primary if tiebreak.name == "PTS" else rules.secondary)
    return Message(f"standings.name.{score}TS")


def heading(standings: Standings, kind: str) -> Message:
    state = "final" if standings.final else "provisional" if standings.provisional else "after"
    if not standings.after:
        state = "start"
    title = Message(f"standings.title.{kind}.{state}", round=standings.after)
    return titled(standings.tournament, title)


def player_columns(players: Sequence[Player | Team], *, details: bool) -> Iterator[Filled]:
    """The details are shown only where somebody has them."""
    yield column("id", numeric=True), [player.number for player in players]
    titles = [player.title if isinstance(player, Player) else "" for player in players]
    if details and any(titles):
        yield column("title"), titles
    yield column("name"), [player.name for player in players]
    if details and any(player.rating for player in players):
        yield column("rating", numeric=True), [player.rating for player in players]
    if details and any(player.federation for player in players):
        yield column("federation"), [player.federation for player in players]


def value_columns(standings: Standings, *, details: bool) -> Iterator[Filled]:
    for index, tiebreak in enumerate(standings.order):
        values = [row.values[index] for row in standings.rows]
        if not details:
            if index not in standings.added:
                yield Column(tiebreak.code, tiebreak.code, numeric=True), values
        elif tiebreak.name == KNOCKOUT:
            cells = [standings.stages[row.player.id] for row in standings.rows]
            yield Column(tiebreak.code, tiebreak.title), cells
        else:
            if tiebreak.is_placing:
                values = [value or None for value in values]
            head = title_in(standings, tiebreak) if tiebreak.name in _SPELT_OUT else tiebreak.code
            yield Column(tiebreak.code, head, numeric=True), aligned(values)


def status_notes(standings: Standings) -> Iterator[Message]:
    """What a reader must know to trust the table, in any format."""
    if standings.open_games:
        teams = standings.tournament.format.teams
        code = "standings.provisional_matches" if teams else "standings.provisional"
        yield Message(code, count=standings.open_games)
    if standings.unplayed_round:
        yield Message("standings.provisional_round", round=standings.unplayed_round)
    annulled = [player for player in standings.unranked if player.id in standings.annulled]
    expelled = [player for player in standings.unranked if player.id not in standings.annulled]
    for code, players in (("standings.annulled", annulled), ("standings.expelled", expelled)):
        if players:
            yield Message(code, players=players, count=len(players))


def legend(standings: Standings) -> Iterator[Message]:
    unexplained = (t for t in standings.order if t.name not in (KNOCKOUT, *_SPELT_OUT))
    codes = [
        Message("standings.code", code=t.code, title=t.title) for t in dict.fromkeys(unexplained)
    ]
    if codes:
        yield Message("standings.legend", codes=codes, edition=standings.edition)
    if standings.seed:
        yield Message("standings.seed", seed=standings.seed)
