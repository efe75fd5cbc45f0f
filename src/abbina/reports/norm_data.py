"""Norms for programs. `docs/norms.md` lists the keys."""

from abbina.rating.norms.articles import NormVerdict
from abbina.rating.norms.candidates import Candidacy


def assessment_data(one: Candidacy) -> dict[str, object]:
    player, title = one.player, one.verdict.title.name
    data = {"id": player.number, "name": player.name, "title": title, **verdict_data(one.verdict)}
    if one.outlook:
        after = {outcome: verdict_data(verdict) for outcome, verdict in one.outlook.after.items()}
        data |= {"needs": one.outlook.needs, "after": after}
    if one.wanted is not None:
        data["wanted"] = [wanted._asdict() for wanted in one.wanted]
    return data


def verdict_data(verdict: NormVerdict) -> dict[str, object]:
    if verdict.failing == ["0.3"]:
        return {"norm": False, "failing": verdict.failing}
    extras = {
        "raised": verdict.raised and verdict.raised.name,
        "counts_as": verdict.counts_as,
        "rule": verdict.rule,
        "ignored": list(verdict.ignored),
        "exemption": verdict.exemption,
    }
    return {
        "norm": verdict.norm,
        "games": len(verdict.games),
        "score": float(verdict.score),
        "average": verdict.average,
        "performance": verdict.performance,
        "required": None if verdict.required is None else float(verdict.required),
        "failing": verdict.failing,
        **{key: value for key, value in extras.items() if value},
    }
