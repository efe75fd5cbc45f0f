"""An event to try actions on."""

from abbina.event import Event, EventFile, results, roster, rounds, sections
from abbina.event.change import Edit
from abbina.event.saved import Record

NAMES = ["Amati", "Berti", "Conti", "Donati", "Este", "Fabbri", "Galli", "Iori", "Leoni", "Manni"]


def with_field(event, count, **settings):
    """A section whose players' ids are their first numbers; ratings fall by 50 from 2300."""
    wanted = {"rounds": "5", "first-colour": "white"} | settings
    change = sections.add(event, "A", wanted)
    edit = Edit(event, change.section)
    edit.include(change)
    records = [
        Record(f"{NAMES[n % len(NAMES)]}, Ada {n + 1}", max(2300 - 50 * n, 1400))
        for n in range(count)
    ]
    roster.enrol(edit, records)
    return edit.done("section", change.summary)


class Hall:
    def __init__(self, path, count=10, **settings):
        self.path = path
        self.file, _ = EventFile.create(path, lambda _: with_field(Event(), count, **settings))

    @property
    def section(self):
        return self.file.read().sections[0]

    @property
    def now(self):
        return self.section.tournament

    def do(self, action, *arguments, **options):
        return self.file.apply(
            lambda event: action(event.sections[0], *arguments, **options), confirmed=True
        )

    def pair(self):
        return self.do(rounds.publish, self.section.published + 1)

    def finish(self, result="1-0"):
        """Give every open board of the last round this result."""
        games = enumerate(self.now.rounds[-1].games, 1)
        open_boards = {board: result for board, game in games if game.white_result == "*"}
        self.do(results.enter, open_boards, self.section.published)

    def play(self, count=1):
        for _ in range(count):
            self.pair()
            self.finish()

    def boards(self, number=None):
        return [game[:2] for game in self.now.round(number or self.section.published).games]

    def board_of(self, player, number=None):
        return next(b for b, game in enumerate(self.boards(number), 1) if player in game)


def codes(messages):
    return [message.code.partition(".")[2] for message in messages]


def refusal(caught):
    """The code of a caught error, without its area."""
    return codes([caught.value.message])[0]
