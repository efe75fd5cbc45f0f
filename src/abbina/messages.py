"""Reasons, findings and errors as data. They become words only in `abbina.language`."""

from collections.abc import Mapping, Sequence


class Message:
    """A code such as `trf.bad_result`, and the values that its sentence mentions.

    The part of the code before the first dot names the catalogue, `locale/LANGUAGE/trf.po`.
    A field called `count` chooses between singular and plural.
    """

    __slots__ = ("code", "fields")

    def __init__(self, code: str, /, **fields: object) -> None:
        self.code = code
        self.fields: Mapping[str, object] = fields

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Message) and (self.code, self.fields) == (other.code, other.fields)

    def __hash__(self) -> int:
        return hash(self.code)

    def __repr__(self) -> str:
        fields = "".join(f", {name}={value!r}" for name, value in self.fields.items())
        return f"Message({self.code!r}{fields})"

    def __str__(self) -> str:
        return self.text()

    def text(self, language: str = "en") -> str:
        """The sentence, in `en` or `it`."""
        from abbina.language import translate

        return translate(self.code, self.fields, language)


class AboutTeams(Message):
    """A message that says "team" and "match" wherever it would say "player" and "game"."""

    __slots__ = ()

    def text(self, language: str = "en") -> str:
        return super().text(language.partition("@")[0] + "@teams")


def for_teams(message: Message) -> Message:
    return AboutTeams(message.code, **message.fields)


def first_few(items: Sequence[object], most: int, others: str) -> list[object]:
    """A list for a sentence. The message `others` counts the rest, which is never just one."""
    rest = len(items) - most
    return [*items[:most], Message(others, count=rest)] if rest > 1 else [*items]


def located(message: Message, file: object, line: int | None = None) -> Message:
    """The same message, introduced by the file and the line that it is about."""
    if line is None:
        return Message("common.in_file", file=str(file), message=message)
    return Message("common.at_line", file=str(file), line=line, message=message)
