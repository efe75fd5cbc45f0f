"""Who belongs to a prize list or to a circuit's group, as it is typed in either form."""

import re

from abbina.formats.membership import OF_MEMBERSHIP
from abbina.formats.toml_values import as_count, as_texts, as_whole


def condition(key: str, text: str) -> object:
    """What the rules file would hold under that key. The file's reader judges it."""
    reader = OF_MEMBERSHIP.get(key)
    if reader is as_texts:
        return several(text)
    if key == "unrated":
        return {"true": True, "false": False}.get(text, text)
    return whole(text) if reader in (as_count, as_whole) else text


def several(text: str) -> list[str]:
    return [part.strip() for part in text.strip("; ").split(";")]


def whole(text: str) -> int | str:
    return int(text) if re.fullmatch("[0-9]{1,9}", text) else text
