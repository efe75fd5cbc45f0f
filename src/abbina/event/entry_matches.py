"""Who the rows of an entry list are in the event, and what only the arbiter can tell."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from abbina.event import roster, saved
from abbina.event.saved import Record
from abbina.event.state import Event, Section
from abbina.formats.lists import Doubt, Entrant, EntryList, find_entered, find_similar
from abbina.messages import Message
from abbina.model import Player, names
from abbina.model.dates import day_first


class Entered(NamedTuple):
    section: Section
    player: Player

    @property
    def place(self) -> tuple[int, int]:
        return self.section.id, self.player.id

    @property
    def listed(self) -> dict[str, Record]:
        """The player's last row in each format of entry list, as it was typed."""
        return dict(self.section.get(saved.LISTED[self.player.id]) or {})


class EntryQuestion(NamedTuple):
    """A question whose answer is no unless the arbiter accepts its `key`."""

    key: str
    text: Message
    if_yes: Message
    if_no: Message


def correction_key(entrant: Entrant, doubt: Doubt) -> str:
    """What the arbiter accepts a correction by. It stays when other columns are read anew."""
    return f"{_row_key(entrant)}-{'-'.join(doubt.fix)}"


def _row_key(entrant: Entrant) -> str:
    return f"{entrant.line}-{names.key(entrant.player.name)}"


class Matches:
    """A list beside the event, given the keys of the questions and corrections `accepted`."""

    def __init__(self, event: Event, entries: EntryList, accepted: Collection[str] = ()) -> None:
        self._event, self._entries, self._accepted = event, entries, frozenset(accepted)
        self._everyone = [Entered(s, player) for s in event.sections for player in s.players]
        self.known: list[Entered | None] = [None] * len(entries.entrants)  # None for a new entry
        self.left_out: set[int] = set()  # the rows of cancelled entries
        self.dropped: list[Entered] = []  # to be removed, since their rows are gone
        self.questions: list[EntryQuestion] = []
        self.doubts: list[Message] = []
        self._find_known()
        self._ask_about_cancelled()
        similar = self._ask_about_similar()
        self._ask_about_missing(similar)

    def corrections(self, row: int) -> list[Doubt]:
        """The doubts of a row whose fixes are accepted now, or were at an earlier import."""
        entrant = self._entries.entrants[row]
        return [
            doubt
            for doubt in entrant.doubts
            if doubt.fix
            and (correction_key(entrant, doubt) in self._accepted or self._in_force(row, doubt))
        ]

    def corrected(self, row: int) -> Entrant:
        entrant, fixes = self._entries.entrants[row], self.corrections(row)
        return entrant.fixed(*fixes) if fixes else entrant

    def unsettled(self) -> EntryList:
        """The list as it was typed, without the doubts that an earlier import has settled."""
        entrants = (
            replace(entrant, doubts=tuple(d for d in entrant.doubts if not self._in_force(row, d)))
            for row, entrant in enumerate(self._entries.entrants)
        )
        return replace(self._entries, entrants=tuple(entrants))

    def as_imported(self) -> EntryList:
        """The list with its accepted corrections."""
        return replace(self._entries, entrants=tuple(map(self.corrected, range(len(self.known)))))

    def _in_force(self, row: int, doubt: Doubt) -> bool:
        known = self.known[row]
        return bool(doubt.fix and known and replace(known.player, **doubt.fix) == known.player)

    def _open_rows(self) -> dict[int, Entrant]:
        rows = enumerate(self._entries.entrants)
        return {row: one for row, one in rows if not self.known[row] and row not in self.left_out}

    def _free(self) -> list[Entered]:
        taken = {known.place for known in self.known if known}
        return [entered for entered in self._everyone if entered.place not in taken]

    def _find_known(self) -> None:
        """Someone who has been corrected since is still known by the row that entered them."""
        for as_listed, as_fixed in ((False, False), (True, False), (False, True)):
            rows, free = self._open_rows(), self._free()
            forms = [
                self._form(entered, as_listed).player(place, place)
                for place, entered in enumerate(free)
            ]
            players = [(one.fixed() if as_fixed else one).player for one in rows.values()]
            for row, match in zip(rows, find_entered(players, forms), strict=True):
                self.known[row] = free[match.id] if match else None

    def _form(self, entered: Entered, as_listed: bool) -> Record:
        rows = entered.listed if as_listed else {}
        record = entered.section.records[entered.player.id]
        return rows.get(self._entries.format) or next(iter(rows.values()), record)

    def _ask(self, key: str, text: Message, if_yes: Message, if_no: Message) -> bool:
        self.questions.append(EntryQuestion(key, text, if_yes, if_no))
        return key in self._accepted

    def _ask_about_cancelled(self) -> None:
        records = (r for s in self._event.sections for r in s.get(saved.STRUCK_OUT) or ())
        gone = [record.player(at, at) for at, record in enumerate(records)]
        rows = self._open_rows()
        players = [entrant.player for entrant in rows.values()]
        found = zip(find_entered(players, gone), find_similar(players, gone), strict=True)
        for (row, entrant), (same, similar) in zip(rows.items(), found, strict=True):
            about = {"line": entrant.line, "name": entrant.player.name}
            if same:
                words = Message("entries.cancelled.yes"), Message("entries.cancelled.no")
                text = Message("entries.cancelled", **about)
                if not self._ask(f"again-{_row_key(entrant)}", text, *words):
                    self.left_out.add(row)
            elif similar:
                self.doubts.append(Message("entries.like_cancelled", player=similar, **about))

    def _ask_about_similar(self) -> list[Entered]:
        """Those entered whom a row resembles."""
        rows, free, asked = self._open_rows(), self._free(), []
        forms = [replace(entered.player, id=place) for place, entered in enumerate(free)]
        found = find_similar([entrant.player for entrant in rows.values()], forms)
        for (row, entrant), match in zip(rows.items(), found, strict=True):
            if match is None:
                continue
            asked.append(entered := free[match.id])
            text = Message(
                "entries.similar",
                line=entrant.line,
                row=_described(entrant.player),
                player=_described(entered.player),
                section=entered.section.name,
            )
            key = f"same-{_row_key(entrant)}-{entered.section.id}-{entered.player.id}"
            if self._ask(key, text, Message("entries.similar.yes"), Message("entries.similar.no")):
                self.known[row] = entered
        return asked

    def _ask_about_missing(self, similar: Sequence[Entered]) -> None:
        for entered in self._missing(similar):
            about = {"player": entered.player, "section": entered.section.name}
            if roster.has_played(entered.section, entered.player.id):
                self.doubts.append(Message("entries.missing_but_paired", **about))
                continue
            key = f"remove-{entered.section.id}-{entered.player.id}"
            words = Message("entries.missing.yes"), Message("entries.missing.no")
            if self._ask(key, Message("entries.missing", **about), *words):
                self.dropped.append(entered)

    def _missing(self, similar: Sequence[Entered]) -> Iterator[Entered]:
        """Those whom an earlier copy of the list entered, and this one lacks.

        A list is a newer copy if it has half of those in their section, or nearly all in the event.
        Any other is a list of its own, such as the latecomers' or another section's.
        """
        free = {one.place for one in self._free()} - {one.place for one in similar}
        listed = [one for one in self._everyone if self._entries.format in one.listed]
        missing = [one for one in listed if one.place in free]
        sizes, gaps = (Counter(one.section.id for one in some) for some in (listed, missing))
        for one in missing:
            newer = 2 * gaps[one.section.id] <= sizes[one.section.id]
            withdrawn = one.section.records[one.player.id].withdrawn_from
            if (newer or 5 * len(missing) <= len(listed)) and not withdrawn:
                yield one


def _described(player: Player) -> str:
    """A name with what tells its bearer from a namesake."""
    rating = player.rating or player.national_rating
    details = [str(one) for one in (rating, day_first(player.birth), player.club) if one]
    return f"{player.name} ({', '.join(details)})" if details else player.name
