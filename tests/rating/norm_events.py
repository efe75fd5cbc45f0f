"""Whole tournaments around one candidate, who is player 1."""

from abbina import Player, Tournament
from abbina.model import Details, Game, Result, Round

RESULTS = {
    "win": "10",
    "draw": "==",
    "loss": "01",
    "forfeit-win": "+-",
    "forfeit-loss": "-+",
    "pending": "**",
}
BYES = {"pairing-bye": "U", "half-bye": "H", "zero-bye": "Z", "free-round": "R"}
SYSTEMS = {
    "round-robin": "round-robin",
    "double-round-robin": "round-robin",
    "knockout": "knockout",
}
SIGNS = dict(zip("1=0+-*UH", [*RESULTS, *BYES], strict=False))
FIELD = (
    "2340 FM ITA, 2390 IM GER, 2480 GM ITA, 2410 IM FRA, 2510 GM ESP, 2300 - ITA, 2440 IM SRB, "
    "2520 GM GER, 2390 FM IND"
)


def event_of(case):
    """The tournament of a case in the form of the reference cases."""
    event, sex = case["event"], {"M": "m"}.get(case["player"]["sex"], "w")
    players = [Player(1, 1, "Candidate", 2400, "", sex, case["player"]["federation"])]
    games, byes = ([kind() for _ in case["games"]] for kind in (list, dict))

    def enter(name, rating, title, federation):
        number = len(players) + 1
        players.append(Player(number, number, name, rating, title or "", "m", federation))
        return number

    ids = {}
    for at, game in enumerate(case["games"]):
        if game["result"] in BYES:
            byes[at][1] = Result(BYES[game["result"]])
            continue
        if (name := game["opponent"]) not in ids:
            ids[name] = enter(name, game["rating"], game["title"], game["federation"])
        games[at].append(Game(1, ids[name], *map(Result, RESULTS[game["result"]])))
    for at, game in enumerate(case["games"]):
        if game.get("zero_against_rated") is False:
            games[at - 1 if at else 1].append(
                Game(ids[game["opponent"]], len(players), *map(Result, "=="))
            )
    for group in event.get("field", ()):
        for _ in range(group["count"]):
            id = enter(
                "Guest", 2200 if group["rated"] else None, group["title"], group["federation"]
            )
            for at in range(len(games)):
                if at + 1 not in group.get("missed", ()):
                    won = at + 1 in group.get("forfeit_win", ())
                    byes[at][id] = Result.FORFEIT_WIN if won else Result.PAIRING_BYE
    return Tournament(
        tuple(players),
        tuple(Round(tuple(some), out) for some, out in zip(games, byes, strict=True)),
        event["rounds"],
        SYSTEMS.get(event["format"], "dutch"),
        {"cycles": "2"} if event["format"] == "double-round-robin" else {},
        details=Details("Open di Arco", federation=event["host"]),
    )


def short(results, field=FIELD, *, rounds=None, format="swiss", sex="M", **event):
    """The same from results such as "11=0", and opponents as rating, title and federation."""
    games = [
        {
            "result": SIGNS[sign],
            "opponent": f"P{number}",
            "rating": int(rating) or None,
            "title": title.strip("-"),
            "federation": federation,
        }
        for number, (sign, (rating, title, federation)) in enumerate(
            zip(results, map(str.split, field.split(",")), strict=False), 1
        )
    ]
    event |= {"format": format, "rounds": rounds or len(results), "host": "ITA"}
    return event_of({"event": event, "player": {"federation": "ITA", "sex": sex}, "games": games})
