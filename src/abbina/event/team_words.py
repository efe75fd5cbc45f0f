"""The desk's sentences about players, as they are said where teams take the players' place."""

from abbina.language import has_words
from abbina.messages import Message


def code_for_teams(code: str) -> str:
    """The code of a sentence's version for teams or, if it needs none, its own."""
    reworded = f"matches.for.{code}"
    return reworded if has_words(reworded) else code


def for_teams(message: Message) -> Message:
    return Message(code_for_teams(message.code), **message.fields)
