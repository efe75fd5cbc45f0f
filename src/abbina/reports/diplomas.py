"""Who gets a diploma, and what it says of them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from abbina.messages import Message
from abbina.model import Player, Team
from abbina.model.rounds import AT_THE_BOARD
from abbina.standings import Standing, Standings
from abbina.standings.clubs import Club
from abbina.standings.prizes import Allotment

_PODIUM = 3
_TEAM_RANKS = {
    "diploma.rank": "diploma.team_rank",
    "diploma.shared_rank": "diploma.shared_team_rank",
}


class Honour(NamedTuple):
    who: int  # a player's id, or a team's
    place: int
    words: Message
    numbered: bool = True  # not so the only prize of its list, whose words name no place


class Diploma(NamedTuple):
    name: str  # the given name first
    of: str  # a player's club or team, or a team's players
    honours: list[Message]  # none for someone who took part
    place: int | None  # of the first honour


def honours(standings: Standings, allotment: Allotment | None = None) -> list[Honour]:
    """The first three places, and then the prizes. One that only repeats a rank says the rank."""
    holders = Counter(row.rank for row in standings.rows)

    def placed(row: Standing) -> Honour:
        return _placed(row.player.id, row.rank, shared=holders[row.rank] > 1)

    podium = [row for row in standings.rows if row.rank <= _PODIUM] if standings.after else []
    found = [*map(placed, podium)]
    if not allotment:
        return found
    for award in (award for award in allotment.awards if award.place):
        prizes, who = award.prizes, award.row.player.id
        if prizes is allotment.rules.lists[0] and prizes.is_overall:
            found.append(placed(award.row))
        elif prizes.places == 1 and award.place == 1:
            named = {"premio", "prize"}.intersection(prizes.name.casefold().split())
            code = "diploma.named_prize" if named else "diploma.only_prize"
            found.append(Honour(who, 1, Message(code, name=prizes.name), numbered=False))
        else:
            words = Message("diploma.prize", place=ordinal(award.place), name=prizes.name)
            found.append(Honour(who, award.place, words))
    return [*found, *(one for board in allotment.boards for one in _on_board(board))]


def best_on_board(player: int, board: int) -> Honour:
    return Honour(player, 1, Message("diploma.board", board=board))


def _on_board(allotment: Allotment) -> Iterator[Honour]:
    for award in (award for award in allotment.awards if award.place):
        who, name = award.row.player.id, allotment.name_of(award.prizes)
        rank, board = award.row.rank, allotment.board
        if board and rank == 1:
            yield best_on_board(who, board)
        elif board and rank <= award.place:  # the prize only repeats the rank
            yield Honour(who, rank, Message("diploma.board_rank", place=ordinal(rank), board=board))
        else:
            words = Message("diploma.prize", place=ordinal(award.place), name=name)
            yield Honour(who, award.place, words)


def first_three(ranks: Mapping[int, int], group: Message | str = "") -> list[Honour]:
    """The podium of any list, given each holder's rank in it."""
    holders = Counter(ranks.values())
    top = ((who, rank) for who, rank in ranks.items() if rank <= _PODIUM)
    return [_placed(who, rank, group, shared=holders[rank] > 1) for who, rank in top]


def _placed(who: int, rank: int, group: Message | str = "", *, shared: bool) -> Honour:
    words = Message("diploma.shared_rank" if shared else "diploma.rank", place=ordinal(rank))
    if group:
        code = "diploma.shared_rank_in" if shared else "diploma.rank_in"
        words = Message(code, place=ordinal(rank), group=group)
    return Honour(who, rank, words)


def club_diplomas(clubs: Sequence[Club]) -> list[Diploma]:
    """For the first three clubs or schools, with the players who counted."""
    found = []
    for honour in first_three({at: club.rank for at, club in enumerate(clubs)}):
        club = clubs[honour.who]
        names = " · ".join(as_spoken(player) for player, _ in club.counted)
        found.append(diploma(club.name, names, [honour]))
    return found


def diplomas(
    standings: Standings, won: Iterable[Honour], *, everyone: bool = False, only: int | None = None
) -> list[Diploma]:
    """One for each winner, with all that they won, in the order of the standings.

    For `everyone` there is one for each player who played, and a team's honours are its players'.
    `only` is the id of the one player or team that is wanted.
    """
    now, of = standings.tournament, defaultdict[int, list[Honour]](list)
    for honour in won:
        if honour not in of[honour.who]:
            of[honour.who].append(honour)
    games = now.game_by_game

    def played(player: Player) -> bool:
        return any(entry.result in AT_THE_BOARD for entry in games.card(player.id))

    def candidates(side: Player | Team) -> Iterator[tuple[int, bool, Diploma]]:
        """Each with its id, and whether it is wanted."""
        if isinstance(side, Player):
            wanted = bool(of[side.id]) or (everyone and played(side))
            yield side.id, wanted, diploma(as_spoken(side), side.club, of[side.id])
            return
        members = [player for player in map(now.by_id.__getitem__, side.roster) if played(player)]
        names = " · ".join(map(as_spoken, members))
        yield side.id, bool(of[side.id]) and not everyone, diploma(side.name, names, of[side.id])
        for player in members:
            both = [*map(_with_the_team, of[side.id]), *of[player.id]]
            wanted = everyone or bool(of[player.id])
            yield player.id, wanted, diploma(as_spoken(player), side.name, both)

    every = (one for row in standings.rows for one in candidates(row.player))
    return [made for id, wanted, made in every if (id == only if only else wanted)]


def _with_the_team(honour: Honour) -> Honour:
    """A team's honour on a member's diploma, where it mustn't read as the player's own."""
    if code := _TEAM_RANKS.get(honour.words.code):
        return honour._replace(words=Message(code, place=ordinal(honour.place)))
    return honour._replace(words=Message("diploma.with_team", honour=honour.words))


def as_spoken(player: Player) -> str:
    surname, _, given = player.name.partition(",")
    return f"{given.strip()} {surname.strip()}".strip()


def ordinal(number: int) -> Message:
    last = number % 10 if number % 100 not in (11, 12, 13) else 0
    return Message(f"diploma.ordinal.{last if last <= 3 else 0}", number=number)


def diploma(name: str, of: str, won: list[Honour]) -> Diploma:
    best = sorted(won, key=lambda honour: (not honour.numbered, honour.place))
    return Diploma(name, of, [honour.words for honour in best], best[0].place if best else None)
