"""What the arbiter has said about a circuit's people. It is kept in a file beside the rules."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

from abbina import limits
from abbina.circuit.rules_file import CircuitToml
from abbina.formats.files import FilePath, too_large, write_bytes
from abbina.formats.membership import OF_MEMBERSHIP
from abbina.formats.text import read_settings
from abbina.formats.toml_file import KeySpot, toml_text
from abbina.formats.toml_values import Readers, Unfit, as_count, as_flag, as_text
from abbina.messages import Message
from abbina.model import names, values


class WhoIsWho(NamedTuple):
    """Whether two descriptions are of one person. One description may stand for both."""

    first: str
    second: str
    same: bool

    @property
    def pair(self) -> frozenset[str]:
        return frozenset((plain(self.first), plain(self.second)))

    @property
    def code(self) -> str:
        return short_code(self.pair)


@dataclass(frozen=True)
class KeptAnswers:
    replies: tuple[WhoIsWho, ...] = ()
    corrections: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)  # by description

    def with_replies(self, given: Iterable[WhoIsWho]) -> "KeptAnswers":
        """A new answer takes the place of an old one to the same question."""
        latest = {reply.pair: reply for reply in (*self.replies, *given)}
        return replace(self, replies=tuple(latest.values()))

    def without(self, code: str) -> "KeptAnswers":
        return replace(self, replies=tuple(one for one in self.replies if one.code != code))

    def corrected(self, known_as: Iterable[str], details: Mapping[str, Any]) -> "KeptAnswers":
        """With these details, and no others, for the person who has those descriptions."""
        own = {plain(who): who for who in known_as}
        others = {who: said for who, said in self.corrections.items() if plain(who) not in own}
        return replace(self, corrections=others | {next(iter(own.values())): details})


def plain(description: str) -> str:
    """A description as it is compared, whatever its capitals, accents and commas."""
    return " ".join(names.words(description))


def short_code(keys: Iterable[str]) -> str:
    """Names a question or a person, and stays the same as stages and answers are added."""
    return sha256("\n".join(sorted(set(keys))).encode()).hexdigest()[:8]


def answers_path(rules: FilePath) -> Path:
    return Path(rules).with_name(f"{Path(rules).stem}.answers.toml")


def read_answers(rules: FilePath) -> KeptAnswers:
    if not (path := answers_path(rules)).exists():
        return KeptAnswers()
    file = CircuitToml(read_settings(path), path)
    replies = file.take_tables("answer", _OF_AN_ANSWER, limits.CIRCUIT_RESULTS)
    people = file.take_tables("player", {"who": as_text, **CORRECTIONS}, limits.CIRCUIT_RESULTS)
    file.read(file.document, dict.fromkeys(("answer", "player"), as_text))
    for table, listed, keys in (("answer", replies, _OF_AN_ANSWER), ("player", people, ["who"])):
        for position, one in enumerate(listed):
            for key in (key for key in keys if key not in one):
                problem = Message("circuit.fault.lacks", key=key)
                raise file.error(problem, KeySpot(key, table, position))
    corrections = {one.pop("who"): one for one in people}
    return KeptAnswers(corrections=corrections).with_replies(WhoIsWho(**one) for one in replies)


def amend_answers(rules: FilePath, change: Callable[[KeptAnswers], KeptAnswers]) -> None:
    answers = change(read_answers(rules))
    text = toml_text(
        {},
        answer=[reply._asdict() for reply in answers.replies],
        player=[{"who": who, **said} for who, said in answers.corrections.items() if said],
    )
    if len(data := text.lstrip().encode()) > limits.SETTINGS_BYTES:
        raise too_large(answers_path(rules), limits.SETTINGS_BYTES)
    write_bytes(answers_path(rules), data)


def _birth(value: object) -> str:
    try:
        return values.birth(str(value))
    except ValueError:
        raise Unfit("circuit.expected.day") from None


_OF_AN_ANSWER: Readers = {"first": as_text, "second": as_text, "same": as_flag}
CORRECTIONS: Readers = {
    "rating": as_count,  # 0 is unrated
    "birth": _birth,
    "sex": OF_MEMBERSHIP["sex"],
    **dict.fromkeys(("category", "club", "region"), as_text),
}
