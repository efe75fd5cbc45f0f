"""What a round states about its matches. Only this module reads or spells it in `Round.notes`."""

from typing import NamedTuple

from abbina.model.rounds import Round

# These keys are in saved events and in report files, and never change.
_STARTS, _ROUND = "knockout-start", "knockout-round"
_GAMES_LEFT = "games-left"  # by board: "1:1,2:0"
_ARMAGEDDON, _CONCEDED = "armageddon", "conceded"  # boards: "1,3"


class MatchTerms(NamedTuple):
    """Where one game stands in its match, which its result can't say."""

    left: int  # games after this one in its stage, played unless one side can't be caught
    armageddon: bool = False
    conceded: bool = False  # the match ends with this forfeit, because a player has withdrawn


class MatchNotes(NamedTuple):
    """A file from another program states none of this."""

    boards: tuple[MatchTerms, ...] = ()
    round: int | None = None  # of the knockout, from 1
    starts: bool = False  # the earlier rounds are no part of the knockout

    @classmethod
    def of(cls, round_: Round) -> "MatchNotes":
        notes, boards = round_.notes, []
        if _GAMES_LEFT in notes:
            left = dict(item.partition(":")[::2] for item in notes[_GAMES_LEFT].split(","))
            armageddon, conceded = (
                set(notes.get(key, "").split(",")) for key in (_ARMAGEDDON, _CONCEDED)
            )
            for board in map(str, range(1, len(round_.games) + 1)):
                count = int(left[board][:3]) if left.get(board, "").isdecimal() else 0
                boards.append(MatchTerms(count, board in armageddon, board in conceded))
        number = notes.get(_ROUND, "")[:2]
        return cls(
            tuple(boards), max(int(number), 1) if number.isdecimal() else None, _STARTS in notes
        )

    @property
    def armageddons(self) -> list[int]:
        """The boards, from 1, where Black wins the match with a draw."""
        return [board for board, terms in enumerate(self.boards, 1) if terms.armageddon]

    def stored(self) -> dict[str, str]:
        """The value of `Round.notes` that states this."""
        numbered = list(enumerate(self.boards, 1))
        notes = {
            _STARTS: "yes" if self.starts else "",
            _ROUND: str(self.round or ""),
            _GAMES_LEFT: ",".join(f"{board}:{terms.left}" for board, terms in numbered),
            _ARMAGEDDON: ",".join(map(str, self.armageddons)),
            _CONCEDED: ",".join(str(board) for board, terms in numbered if terms.conceded),
        }
        return {key: text for key, text in notes.items() if text}
