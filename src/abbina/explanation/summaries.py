"""The short answer that opens every explanation: the deciding reason, in at most 40 words."""

from collections.abc import Iterable, Sequence

from abbina.messages import Message

WORDS = 40
_NAME_LENGTHS = (3, 2, 1)  # in words: the longest names are the first to be shortened

Sentences = tuple[Message, ...]  # each lacks its last full stop


class Summary(Message):
    """Several versions of one answer, the fullest first. It reads as the first that fits."""

    __slots__ = ("versions",)

    def __init__(self, versions: Iterable[Sequence[Message]]) -> None:
        self.versions: tuple[Sentences, ...] = tuple(map(tuple, versions))
        super().__init__("explain.uncited", text=self.versions)

    def text(self, language: str = "en") -> str:
        for version in self.versions:
            if len((text := _joined(version, language)).split()) <= WORDS:
                return text
        for most in _NAME_LENGTHS:
            text = _joined([_with_initials(s, most) for s in self.versions[-1]], language)
            if len(text.split()) <= WORDS:
                return text
        return " ".join(text.split()[:WORDS]) + "…"

    def after(self, *openings: Sentences) -> "Summary":
        """The same answer, after the first of these openings for which there is room."""
        return Summary((*opening, *own) for opening in openings for own in self.versions)


def shorter(text: Message, **fields: object) -> Message:
    """The short twin of an explanation's sentence: the same code and facts, in fewer words."""
    facts = {**text.fields, **fields}
    if isinstance(fate := facts.get("fate"), Message):
        facts["fate"] = shorter(fate)
    return Message(f"summary.{text.code.partition('.')[2]}", **facts)


def _joined(sentences: Sequence[Message], language: str) -> str:
    texts = (sentence.text(language) for sentence in sentences)
    return " ".join(text if text.endswith(":") else f"{text}." for text in texts)


def _with_initials(message: Message, most: int) -> Message:
    """The message, with each name of more than `most` words made one word, as in "M.G.Rossi"."""

    def shortened(value: object) -> object:
        if isinstance(value, Message):
            return _with_initials(value, most)
        if isinstance(value, list):
            return [*map(shortened, value)]
        if isinstance(value, str) and len(value.split()) > most:
            *first, last = value.replace(" [", "[").split()
            return "".join(f"{word[0]}." for word in first) + last
        return value

    return type(message)(message.code, **{key: shortened(v) for key, v in message.fields.items()})
