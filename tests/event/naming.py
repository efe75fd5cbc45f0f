"""What a step must name, worked out from the tournaments before and after, not from its facts."""

from abbina.event.registry import SETTINGS


def unnamed(old, new, step):
    """The changes between two states of a section that the step's words leave out."""
    lines = [words.en for words in (step.summary, *step.effects)]

    def said(*words):
        return any(all(str(word).lower() in line.lower() for word in words) for line in lines)

    def moved(player):  # a whole section's players are named by its name or its band
        return step.kind in ("split", "merge") or said(player)

    was, now = old.tournament, new.tournament
    for id in old.records.keys() | new.records.keys():
        player = (was if id in was.by_id else now).by_id[id]
        if (id in old.records) != (id in new.records):
            yield from [] if moved(player) else [f"entry of {player}"]
        elif about(old, id) != about(new, id) and not said(player):
            yield f"facts of {player}"
    for number in range(1, max(old.published, new.published) + 1):
        yield from boards(old, new, number, step, said)
    yield from unnamed_rules(old, new, step, said)


def unnamed_rules(old, new, step, said):
    was, now, both = old.tournament, new.tournament, old.records.keys() & new.records.keys()
    for number, id, _ in bookings(old) ^ bookings(new):
        later = number > max(old.published, new.published) and id in both
        if later and not said(new.player(id), "round"):
            yield f"booking of {new.player(id)} for round {number}"
    for name in SETTINGS:
        changed = old.settings.get(name) != new.settings.get(name)
        drawn = name == "first-colour" and said("drawn by lot")
        if changed and not (drawn or said(SETTINGS[name].label.text())):
            yield f"setting {name}"
    if apart(was, both) != apart(now, both) and not said("apart"):
        yield "bans"
    if old.published and renumbered(was, now) and not (said("number") or step.kind == "renumber"):
        yield "numbers"
    if was.adjustments != now.adjustments and not said("points"):
        yield "points"
    if old.draft and not new.draft and not said("draft") and new.published <= old.published:
        yield "draft"


def bookings(section):
    asked = section.tournament.booked.items()
    return {(number, id, bye) for number, out in asked for id, bye in out.items() if bye != "A"}


def about(section, id):
    return section.records[id], id in section.present


def boards(old, new, number, step, said):
    before, after = (seats(one, number) for one in (old, new))
    whole = number > min(old.published, new.published) and said(f"round {number}:")
    for both in before.keys() | after.keys():
        was, now = before.get(both), after.get(both)
        if was == now or (whole and not (was and was[-2] != ("*", "*") and len(both) == 2)):
            continue
        home = old if both <= old.records.keys() else new
        names = [home.player(id) for id in both] + ["bye"] * (len(both) == 1)
        in_a_list = step.kind == "result" and now and said(f"round {number}:", f" {now[0]}=")
        gone = not both <= new.records.keys() or not both <= old.records.keys()
        if not (said(f"round {number}", *names) or in_a_list or (gone and len(both) == 1)):
            yield f"round {number}: {was} -> {now}"


def seats(section, number):
    if number > section.published:
        return {}
    round_, found = section.round(number), {}
    for board, game in enumerate(round_.games, 1):
        rated = section.rating_only.get((number, board))
        found[frozenset(game.players)] = board, game.table or board, game.white, game.results, rated
    return found | {frozenset([id]): (bye, None) for id, bye in round_.byes.items() if bye != "A"}


def apart(tournament, among):
    bans = ((ban.players & among, ban.first_round, ban.last_round) for ban in tournament.forbidden)
    return {(frozenset(players), *rounds) for players, *rounds in bans if len(players) > 1}


def renumbered(was, now):
    return any(now.by_id[p.id].number != p.number for p in was.players if p.id in now.by_id)
