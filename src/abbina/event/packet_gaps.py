"""What the hand-in packet still lacks, and filling it in."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from abbina.errors import InputError
from abbina.event import incidents, months, packet_lists, players, report, roster, saved, settings
from abbina.event.change import Change, Edit
from abbina.event.registry import SETTINGS
from abbina.event.state import Section
from abbina.messages import Message
from abbina.model import Player
from abbina.model.calendar import Month, month_text
from abbina.rating.periods import is_rated_monthly

_FOR_THE_SHEET = ("organiser", "venue")


class PacketForm(NamedTuple):
    """All that the arbiter has typed on the packet's page."""

    event: Mapping[str, str]  # settings, by name
    players: Mapping[int, Mapping[str, str]]  # fields, by player
    notices: Mapping[tuple[int, int], bool | None]  # by round and absentee
    pardoned: Sequence[tuple[int, int]]  # whose penalty, and which
    penalties: Sequence[tuple[int, str, int | None, str]]  # as `incidents.penalise` takes them


def missing(section: Section) -> list[Message]:
    """Everything, in the order of the page on which it is filled in."""
    found = report.gaps(section, of_players=False)
    if by_month(section):  # the packet has the months' reports, so it needn't send for them
        found = [gap for gap in found if gap.code != "long.is_long"]
        if due := months_due(section):
            names = [*map(month_text, due)]
            found.append(Message("packet.lacks.months", months=names, count=len(due)))
        found += months.cautions(section)
        found += months.without_ratings(section, *sorted({*due, *section.all(saved.SENT)}))
    if labels := [SETTINGS[name].mention for name in unset(section) if name in _FOR_THE_SHEET]:
        found.append(Message("packet.lacks.settings", settings=labels))
    found += _of_players(section)
    if unchecked := [*map(str, packet_lists.unchecked(section))]:
        count, who = len(unchecked), report.some(unchecked)
        found.append(Message("packet.lacks.memberships", count=count, players=who))
    if unsaid := [str(one.who) for one in incidents.forfeits(section) if one.unanswered]:
        who = report.some([*dict.fromkeys(unsaid)])
        found.append(Message("packet.lacks.notices", count=len(unsaid), players=who))
    return found


def unset(section: Section) -> list[str]:
    """The settings that the rating report or the report sheet still needs."""
    dates = () if report.round_dates(section) else ("round-dates",)
    needed = *report.NEEDED_SETTINGS, *dates, *_FOR_THE_SHEET
    return [name for name in needed if not section.settings.get(name)]


def by_month(section: Section) -> bool:
    """Whether the section is rated month by month."""
    return is_rated_monthly(section.tournament) or bool(section.all(saved.SENT))


def months_due(section: Section) -> list[Month]:
    return [one.month for one in months.all_periods(section) if one.games and not one.sent]


def lacking(section: Section, player: Player) -> list[str]:
    """A player's fields that are still to be filled in.

    A FIDE id isn't among them: without one, the player goes on the newcomers' sheet, which needs
    the given name apart from the surname, the whole date of birth and an e-mail address.
    """
    # The event's federation is typed on the same form, and one go should be enough.
    absent = players.missing_fields(section, player, assumed="ITA")
    fields = [field for field in absent if field != "fide_id"]
    if not player.fide_id:
        given, email = player.name.partition(",")[2], section.records[player.id].email
        whole = {
            "name": given.strip(),
            "birth": player.birth[4:].strip("/0"),
            "email": "@" in email,
        }
        fields += [field for field, known in whole.items() if not known and field not in fields]
    return fields


def fill_in(section: Section, answers: PacketForm) -> Change:
    """One step for the whole page. Its summary may reach the report file, so it names nobody."""
    edit = Edit.of(section)
    edit.include(settings.change(section, answers.event))
    _correct_players(edit, answers.players)
    for (number, id), given in answers.notices.items():
        if given != section.get(saved.NOTICE[number, id]):
            edit.include(incidents.set_notice(section, number, id, given=given))
    for id, index in sorted({*answers.pardoned}, reverse=True):
        edit.include(incidents.pardon(edit.section, id, index))
    for penalty in answers.penalties:
        edit.include(incidents.penalise(edit.section, *penalty))
    return edit.done("packet", Message("packet.did.fill_in"))


def _correct_players(edit: Edit, typed: Mapping[int, Mapping[str, str]]) -> None:
    """All at once, since a school's event has hundreds to correct."""
    section, checked = edit.section, 0
    for id, fields in typed.items():
        who, old = section.player(id), section.records[id]
        new_id = fields.get("fide_id", old.fide_id) != old.fide_id  # it may be typed twice here
        try:
            record = players.typed_record(edit.section if new_id else section, old, fields)
        except InputError as error:
            raise InputError(Message("packet.of_player", who=who, problem=error.message)) from None
        if record != old:
            edit.put(saved.PLAYER[id], record, said=True)
        # Effects may reach the report file, so whose membership was checked isn't among them.
        if changes := players.differences(old._replace(member=record.member), record):
            edit.tell(Message("action.player_change", player=who, changes=changes))
        checked += record.member != old.member
    if checked:
        edit.tell(Message("packet.effect.memberships", count=checked))
    if not section.agrees(edit.section, saved.PLAYER):
        roster.after_corrections(edit, section)


def _of_players(section: Section) -> Iterator[Message]:
    names: dict[Message, list[str]] = {}
    for player in packet_lists.taking_part(section):
        for field in lacking(section, player):
            names.setdefault(Message(f"packet.field.{field}"), []).append(str(player))
    return report.of_fields("packet.lacks.field", names)
