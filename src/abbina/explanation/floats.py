"""Why a player moves down from a Dutch or Burstein bracket."""

from abbina.explanation import absolute
from abbina.explanation.by_criteria import ByCriteria
from abbina.explanation.reasons import Reason
from abbina.explanation.summaries import shorter
from abbina.explanation.swiss import Premise
from abbina.messages import Message
from abbina.pairing.brackets import PairedBracket
from abbina.pairing.places import Place, just, members, minus, position

_FLOATERS_EXPLAINED = 4
MANY = 8  # more floaters than this leave only a group that forbidden pairs make tight

Brackets = ByCriteria[PairedBracket]


def why(swiss: Brackets, step: PairedBracket, places: list[Place], natural: Place) -> list[Reason]:
    """Why these players float. `natural` is left over by an odd bracket's very first candidate."""
    reasons = [reason for place in places for reason in _why_one(swiss, step, place, natural)]
    return swiss.elsewhere(step.bracket.players, step.residents) + reasons if reasons else []


def _why_one(swiss: Brackets, step: PairedBracket, place: Place, natural: Place) -> list[Reason]:
    players = step.bracket.players
    if alone := absolute.no_opponent(swiss, place, players, _about(swiss, step)):
        return [alone]
    if step.floaters == just(place):
        return _why_this_one(swiss, step, place, natural)
    ids, at = swiss.once(_floaters, swiss, step), position(step.floaters, place)
    floaters = ids[at - 1 : at] + ids[: at - 1] + ids[at:]  # this one first
    within = swiss.fewest_left(players) == len(floaters)
    text = Message(
        "explain.float.several" if within else "explain.float.needed",
        left=len(floaters),
        players=swiss.names.some(floaters),
        **_about(swiss, step, len(floaters)),
    )
    told = swiss.cite("float", text)._replace(players=floaters)
    goes = shorter(text, player=swiss.who(place), **_about(swiss, step))
    if len(floaters) > MANY:  # a search for each of them would cost more than it tells
        return [told.in_short(goes)]
    stays = Premise(Message("explain.if.stays", player=swiss.who(place)), just(place))
    why_not = swiss.supposing(step, [(just(place), minus(swiss.vertices, players))], stays)
    short = Message("summary.float.cannot_stay", goes=goes, cause=why_not.gist.cause)
    return [told, why_not.in_short(short, goes)]


def _floaters(swiss: Brackets, step: PairedBracket) -> tuple[int, ...]:
    return swiss.ids(members(step.floaters))


def of_bracket(swiss: Brackets, step: PairedBracket, natural: Place) -> list[Reason]:
    """The reasons of a few who had no choice, and of one who had: that costs a search."""
    floaters, players = members(step.floaters), step.bracket.players
    bound = [place for place in floaters if not swiss.edges[place] & players]
    chosen = [place for place in floaters if swiss.edges[place] & players]
    return why(swiss, step, bound[:_FLOATERS_EXPLAINED] + chosen[:1], natural)


def _why_this_one(
    swiss: Brackets, step: PairedBracket, place: Place, natural: Place
) -> list[Reason]:
    """Why an odd bracket's one floater goes, and not the player who normally would."""
    about = _about(swiss, step)
    text = Message(
        "explain.float.odd" if natural == place else "explain.float.odd_other",
        player=swiss.who(place),
        other=swiss.who(natural),
        usual=Message(f"explain.float.usual.{swiss.terms.system}"),
        **about,
    )
    if natural == place:
        briefest = Message("summary.float.goes", **shorter(text).fields)
        return [swiss.cite("float", text, [place]).in_short(shorter(text), briefest)]
    bye = swiss.field.bye if fate(swiss, step) == "bye" else None
    if bye is None or not (why_not := absolute.bar(swiss, natural, bye)):
        supposed = Message("explain.if.floats", player=swiss.who(natural), fate=about["fate"])
        instead = Premise(supposed, just(natural), floats=True)
        why_not = swiss.supposing(step, [(just(natural), step.bracket.players)], instead)
    fields = {**shorter(text).fields, "cause": why_not.gist.cause}
    versions = (Message(f"summary.float.{n}", **fields) for n in ("not_usual", "instead"))
    plain = () if bye is not None else (shorter(text),)  # the bye's whole reason is the cause
    return [swiss.cite("float", text, [place]), why_not.in_short(*versions, *plain)]


def _about(swiss: Brackets, step: PairedBracket, floaters: int = 1) -> dict[str, object]:
    """What every sentence about a floater mentions."""
    return {
        "group": swiss.group_name(step.residents),
        "size": swiss.once(swiss.size, step.bracket.players, step.residents),
        "odd": swiss.once(swiss.odd, step.bracket.players, step.residents),
        "fate": Message(f"explain.fate.{fate(swiss, step)}", count=floaters),
    }


def fate(swiss: Brackets, step: PairedBracket) -> str:
    return "bye" if step is swiss.steps[-1] else "down"
