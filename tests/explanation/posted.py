"""What must hold of a saved round's explanations, whatever the arbiter has done to it."""

from abbina.event.reasons import history_of, reasons_of


def assert_explained(section, number):
    """Each answer opens with the real game, and only a board set by hand is said to differ."""
    account, history = reasons_of(section, number), history_of(section, number)
    real = section.round(number) if number <= section.published else section.draft.round
    for player in real.paired:
        answer, opponent = account.player(player), real.entry(player).opponent
        if opponent is not None:
            first = answer.reasons[0]
            assert (first.rule, first.players) == ("paired", (player, opponent))
            colour = real.entry(player).colour.name.capitalize()
            assert f" has {colour} against " in str(first.message)
        rules = {reason.rule for reason in answer.reasons}
        changed = history.posted.entry(player)[1:] != real.entry(player)[1:]
        assert "repair" in rules or not changed
        assert "repair" not in rules or changed or opponent is None
        assert not answer.departures or "by-hand" in rules
        assert "by-hand" not in rules or history.imposed is not None
