"""Who plays on which board of a team match, and the event's rule on their order."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations

from abbina.errors import InputError
from abbina.event import saved
from abbina.event.change import Change, Edit
from abbina.event.state import Section
from abbina.messages import Message
from abbina.model import Player, Result, Team, teams
from abbina.model.rounds import LineUp

# The FSI's categories from the top down. FIDE's titles are above them, and no category below.
_CATEGORIES = ("GM", "IM", "FM", "M", "CM", "1N", "2N", "3N")


def change(section: Section, round_number: int, wanted: Mapping[int, LineUp]) -> Change:
    """Set these teams' line-ups in a published round: a player, or None, from board 1 down.

    A board that has a result keeps it, whoever turns out to have played there.
    """
    edit, said = Edit.of(section), []
    for id, given in wanted.items():
        team, key = section.team(id), saved.LINE_UP[round_number, id]
        line_up = _checked(section, round_number, team, given)
        if line_up != section.get(key):
            edit.put(key, line_up, said=True)
            edit.warnings += breaches(section, team, line_up)
            said.append(in_words(section, team, line_up))
    if said:
        edit.drop_loose_facts(round_number)
        _keep_results(edit, section, round_number)
        if round_number < section.published:
            edit.warn("matches.line_up_afterwards", round=round_number)
    edit.relies_on.append(saved.ROUND[round_number])
    return edit.done("line-up", Message("matches.did.line_up", round=round_number, teams=said))


def usual(section: Section, team: Team, resting: Sequence[int] = ()) -> LineUp:
    """The roster's order, moving up past those who rest."""
    for player in resting:
        _require_member(section, team, player)
    return teams.line_up(team.roster, section.tournament.format.boards, resting)


def without(team: Team, line_up: LineUp, resting: int | None) -> LineUp:
    """The line-up once a player rests: those below move up, and the next reserve comes in."""
    if resting is None or resting not in line_up:
        return line_up
    seated = [id for id in line_up if id not in (None, resting)]
    lowest = max(place for place, id in enumerate(team.roster) if id in line_up)
    return tuple([*seated, *team.roster[lowest + 1 :], *[None] * len(line_up)][: len(line_up)])


def give_usual(edit: Edit, number: int) -> None:
    """Give the usual line-up to each team of a round that has a roster and no line-up yet."""
    section = edit.section
    if not section.format.teams or section.rule("match-entry") == "scores":
        return
    paired = [section.team(id) for game in section.pairing(number).games for id in game.players]
    for team in paired:
        if team.roster and not section.get(key := saved.LINE_UP[number, team.id]):
            edit.put(key, usual(section, team), said=True)
            edit.notices += breaches(section, team, usual(section, team))
    if short := [t for t in paired if 0 < len(t.roster) < section.tournament.format.boards]:
        edit.advise("matches.short_of_players", teams=short, count=len(short))
    if bare := [team for team in paired if not team.roster]:
        edit.advise("matches.without_players", teams=bare, count=len(bare))


def breaches(section: Section, team: Team, line_up: LineUp) -> Iterator[Message]:
    """How a line-up, or a whole roster, goes against the event's rule on the board order."""
    rule, margin = section.rule("board-order"), section.rule("rating-margin")
    seated = [section.player(id) for id in line_up if id is not None]

    def out_of_order(upper: Player, lower: Player) -> bool:
        if rule == "rating":
            return bool((lower.strength or 0) - (upper.strength or 0) > margin)
        if rule == "category":
            return _category(upper) > _category(lower)
        return bool(rule == "roster" and team.roster.index(upper.id) > team.roster.index(lower.id))

    for upper, lower in combinations(seated, 2):
        if out_of_order(upper, lower):
            yield Message(f"matches.order.{rule}", team=team, upper=upper, lower=lower)
            break
    if rule != "free" and None in line_up[: len(seated)]:
        yield Message("matches.gap", team=team, board=line_up.index(None) + 1)


def in_words(section: Section, team: Team, line_up: LineUp) -> Message:
    seats = (f"{n}. {section.player(id) if id else '–'}" for n, id in enumerate(line_up, 1))
    return Message("matches.line_up_of", team=team, players="; ".join(seats))


def _category(player: Player) -> int:
    known = [
        _CATEGORIES.index(one) for one in (player.title, player.category) if one in _CATEGORIES
    ]
    return min(known, default=len(_CATEGORIES))


def _checked(section: Section, number: int, team: Team, given: LineUp) -> LineUp:
    """The line-up with a place for every board. One that can't be is refused."""
    boards = section.tournament.format.boards
    if section.pairing(number).entry(team.id).opponent is None:
        raise InputError(Message("matches.no_match", team=team, round=number))
    if len(given) > boards:
        raise InputError(Message("matches.too_many_boards", boards=boards))
    seated = [id for id in given if id is not None]
    if not seated:
        raise InputError(Message("matches.nobody_fielded", team=team))
    for index, id in enumerate(seated):
        _require_member(section, team, id)
        if id in seated[:index] and given != section.get(saved.LINE_UP[number, team.id]):
            raise InputError(Message("matches.on_two_boards", player=section.player(id)))
    return (*given, *[None] * (boards - len(given)))


def _require_member(section: Section, team: Team, player: int) -> None:
    if player not in team.roster:
        raise InputError(Message("matches.not_member", player=section.player(player), team=team))


def _keep_results(edit: Edit, old: Section, number: int) -> None:
    def by_board(section: Section) -> dict[object, int]:
        return {place.label: index for index, place in enumerate(section.places(number))}

    new, former = edit.section, by_board(old)
    for label, index in by_board(new).items():
        if label not in former:
            continue
        game, was = new.round(number).games[index], old.round(number).games[former[label]]
        if game.players != was.players:
            as_posted = old.places(number)[former[label]].facing(was)
            outcome = new.places(number)[index].facing(as_posted).results
            edit.put(saved.RESULT[number, game.white, game.black], outcome)
            if was.white_result is not Result.PENDING:
                edit.advise("matches.results_stay")
