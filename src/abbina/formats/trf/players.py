"""The player record, 001, and the national rating record that shares its columns."""

import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from operator import itemgetter

from abbina import limits
from abbina.formats.trf.dates import normal_date
from abbina.formats.trf.records import Line, Records, one_line
from abbina.messages import Message
from abbina.model import Player
from abbina.model.dates import is_day
from abbina.model.names import has_lost_letters
from abbina.model.player import seeding_rating
from abbina.model.titles import OTHER_TITLES, read_title

FIRST_CELL = 91  # where round 1 starts, counted from 0; each round takes ten columns

_CATEGORIES = ("NC", "3N", "2N", "1N")  # Italian programs put these in the title's columns
_SEXES = {"m": "m", "M": "m", "w": "w", "W": "w", "f": "w", "F": "w"}
_GAPS = itemgetter(8, 52, 56, 68, 84, 89, 90)  # the blanks between the fields


class PlayerLine:
    """A 001 line: the player, the points as written, and the text of all the rounds."""

    def __init__(self, line: Line, player: Player, aligned: str) -> None:
        self.line, self.player, self._aligned = line, player, aligned
        self.points, self.cells = aligned[80:84].strip(), aligned[FIRST_CELL:]

    @property
    def rank(self) -> int:
        """0 if none is stated."""
        stated = self._aligned[85:89].strip()
        return int(stated) if stated.isdecimal() else 0


def read_rows(records: Records) -> dict[int, PlayerLine]:
    """By pairing number, in the order of the file."""
    rows: dict[int, PlayerLine] = {}
    for line in records.take("001"):
        row = _row(records, line)
        number = row.player.number
        if number in rows:
            first = rows[number].line.number
            raise records.error(line, Message("trf.repeated_number", number=number, first=first))
        rows[number] = row
    names = ((row.line, row.player.name) for row in rows.values())
    if spoilt := [line for line, name in names if not name.isascii() and has_lost_letters(name)]:
        records.warn(spoilt[0], Message("trf.lost_letters", lines=len(spoilt)))
    for player, warning in shared_ids(row.player for row in rows.values()):
        records.warn(rows[player.number].line, warning)
    return rows


def shared_ids(players: Iterable[Player]) -> Iterator[tuple[Player, Message]]:
    """Each player whose FIDE id an earlier one has too, with the warning that names both."""
    holders: dict[str, Player] = {}
    for player in players:
        first = holders.setdefault(player.fide_id, player)
        if player.fide_id.isdecimal() and first is not player:
            both = [f"{each.number} {each}" for each in (first, player)]
            yield player, Message("trf.shared_id", id=player.fide_id, players=both)


def _row(records: Records, line: Line) -> PlayerLine:
    text = line.text.ljust(FIRST_CELL)
    if not text.isascii() or "\t" in text:
        forms = (form.ljust(FIRST_CELL) for form in _alignments(line.text))
        text = max(forms, key=lambda form: (_lines_up(form), form[82] in ".,"))
    if not _lines_up(text):
        raise records.error(line, Message("trf.bars" if text.count("|") > 3 else "trf.misaligned"))
    if len(text) > FIRST_CELL + 10 * limits.ROUNDS:
        raise records.too_large(line, Message("trf.too_many_rounds", limit=limits.ROUNDS))
    number = records.whole(line, text[4:8].strip(), "player")
    if not number:
        raise records.bad_field(line, text[4:8].strip(), "player")
    title, federation, category = text[10:13].strip(), text[53:56].strip(), ""
    sex = _SEXES.get(text[9], "")
    if title.upper() in _CATEGORIES or (title == "M" and federation == "ITA"):
        title, category = "", title.upper()
    elif title and not read_title(title) and title.lower() not in OTHER_TITLES:
        records.warn(line, Message("trf.unknown_title", title=title))
    player = Player(
        id=number,
        number=number,
        name=text[13:48].strip(),
        rating=records.whole(line, text[48:52].strip(), "rating") or None,
        title=title and (read_title(title, sex) or title.upper()),
        sex=sex,
        federation=federation,
        fide_id=text[57:68].strip().lstrip("0"),
        birth=normal_date(text[69:79].strip()),
        category=category,
    )
    return PlayerLine(line, player, text)


def _lines_up(text: str) -> bool:
    return _GAPS(text) == (" ",) * 7 and not text[47].isdigit()


def _alignments(text: str) -> Iterator[str]:
    """The line as it stands, then as it would be if its columns had been counted in characters."""
    yield text
    yield text.expandtabs()
    yield unicodedata.normalize("NFC", text)
    data = text.encode(errors="replace")
    name = data[14:47].decode(errors="ignore")
    yield data[:14].decode(errors="ignore") + name.ljust(33) + data[47:].decode(errors="ignore")


def with_national_records(
    records: Records, players: Mapping[int, Player], federation: str, seeding: str
) -> dict[int, Player]:
    """The players with their national class, rating, region and id."""
    players = dict(players)
    for line in records.take(federation):
        forms = (Line(line.number, form) for form in _alignments(line.text))
        line = next((f for f in forms if not f.columns(48, 48) + f.columns(53, 53)), line)
        for number in records.players(line, line.columns(5, 8), players):
            player = players[number]
            rating = records.whole(line, line.columns(49, 52), "rating") or None
            seeded_by = seeding_rating(seeding or "FIDE", player.rating, rating)
            players[number] = replace(
                player,
                category=line.columns(11, 13) or player.category,
                national_rating=rating,
                region=line.columns(54, 56),
                national_id=line.columns(58, 68),
                seeding_rating=None if seeded_by == player.rating else seeded_by,
            )
    return players


def player_columns(player: Player) -> str:
    """Columns 1 to 79 of record 001."""
    # Checkers read the id as a number.
    fide_id = player.fide_id if player.fide_id.isascii() and player.fide_id.isdigit() else ""
    return _columns("001", player, player.title, player.rating, player.federation, fide_id)


def national_record(player: Player, federation: str) -> str | None:
    fields = player.category, player.national_rating, player.region, player.national_id
    return _columns(federation, player, *fields).rstrip() if any(fields) else None


def _columns(code: str, player: Player, title: str, rating: int | None, place: str, id: str) -> str:
    def fit(text: str, width: int) -> str:
        return text if len(text := one_line(text)) <= width else ""

    sex = _SEXES.get(player.sex, " ")
    shown_rating = rating if rating and 0 < rating <= 9999 else ""
    birth = player.birth if is_day(player.birth) else ""
    if not birth and player.birth_year:
        birth = f"{player.birth_year:04}/00/00"
    return (
        f"{code} {player.number:4} {sex}{fit(title, 3):>3} {one_line(player.name):33.33} "
        f"{shown_rating:>4} {fit(place, 3):3} {fit(id, 11):>11} {birth:10}"
    )
