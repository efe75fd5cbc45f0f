"""The arbiter's next task as the desk shows it: its words, and the page that it leads to."""

from typing import NamedTuple

from abbina.event import Section, progress
from abbina.event.progress import Task
from abbina.messages import Message, for_teams

_PAGES = {
    Task.ENTER: "import",
    Task.DIVIDE: "bands",
    Task.CHOOSE: "advice",
    Task.LENGTH: "settings",
    Task.REPORT: "export",
}


class NextStep(NamedTuple):
    kind: Task
    round: int
    open_boards: int
    teams: bool

    @property
    def path(self) -> str:
        """The task's page, under the section's address."""
        if self.teams and self.kind is Task.CHOOSE:  # the advisor knows only players
            return "settings"
        return _PAGES.get(self.kind, f"round/{self.round}")

    @property
    def advice(self) -> Message:
        put_off = self.kind is Task.PAIR and self.open_boards
        code = "long.next_put_off" if put_off else f"web.next.{self.kind}"
        advice = Message(code, round=self.round, count=self.open_boards)
        return for_teams(advice) if self.teams else advice

    @property
    def button(self) -> Message:
        return Message(f"web.go.{self.kind}", round=self.round)


def last_round(section: Section) -> int:
    """The last round that has a page: the one to pair next, if there is any."""
    return section.published + (not progress.all_paired(section))


def next_step(section: Section) -> NextStep:
    return NextStep(*progress.next_task(section), section.format.teams)
