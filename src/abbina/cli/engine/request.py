"""The engines' arguments. Their optional values and single dashes don't suit `argparse`."""

# ruff: noqa: PTH110, PTH112, PTH118, PTH119, PTH120, PTH122 (`pathlib` is slow to import)

import os
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from abbina.cli.source import require_no_event
from abbina.errors import InputError
from abbina.formats.files import same_file
from abbina.messages import Message, located
from abbina.pairing.systems import ALL_SYSTEMS

_ACTIONS = ("-p", "-c", "-g")
_SWITCHES = ("-r", "-b", "-w")
_WITH_VALUE = (*_ACTIONS, "-l", "-o", "-s", "-q")  # -w and -q only tune the search of JaVaFo 1

# Each system flag, with its system and that system's options.
SYSTEM_FLAGS: Mapping[str, tuple[str, Mapping[str, str]]] = {
    **{f"--{name}": (name, {}) for name in ALL_SYSTEMS},
    "--burstein-1998-accelerated": ("burstein-1998", {"accelerated": "yes"}),  # bbpPairings' own
    "--fast": ("dutch", {}),  # lichess asks for it in large events, where exact is fast enough
}
_VEGA_OUTPUT = "engine.man"


class EngineCall(NamedTuple):
    system: str | None  # a system flag asks for bbpPairings' conventions, none for JaVaFo's
    source: str | None  # the tournament, or the generator's model
    flags: Mapping[str, str]  # each flag that was given, with its value or ""

    @property
    def javafo(self) -> bool:
        return self.system is None

    @property
    def options(self) -> Mapping[str, str]:
        """The options that the system's flag implies."""
        flag = system_flag([*self.flags])
        return SYSTEM_FLAGS[flag][1] if flag else {}

    def number(self, flag: str) -> int | None:
        text = self.flags.get(flag)
        if text and not (text.isdecimal() and len(text) <= 20):
            raise _misuse("engine.no_number", flag=flag, text=text)
        return int(text) if text else None

    def beside(self, name: str, base: str | None) -> str:
        """Where an output goes. Both engines put a name without a folder beside the input."""
        path = name if os.path.dirname(name) else os.path.join(os.path.dirname(base or ""), name)
        if any(same_file(path, given) for given in (self.source, self.flags.get("-g")) if given):
            raise InputError(located(Message("engine.output_is_input"), path))
        require_no_event(path)
        return path

    def checklist_path(self, base: str) -> str | None:
        if "-l" not in self.flags:
            return None
        return self.beside(self.flags["-l"] or f"{stem(base)}.list", base)


def stem(path: str) -> str:
    return os.path.splitext(os.path.basename(path))[0]


def system_flag(arguments: Sequence[str]) -> str | None:
    return next((word for word in arguments if word in SYSTEM_FLAGS), None)


def parse(arguments: Sequence[str]) -> EngineCall:
    named, source, flags = system_flag(arguments), None, {}
    system = SYSTEM_FLAGS[named][0] if named else None
    open_flag = None  # the flag that the next word belongs to
    for word in _in_usual_form(arguments):
        if word in (*_SWITCHES, *_WITH_VALUE, named) and word not in flags:
            flags[word] = ""
            open_flag = word if word in _WITH_VALUE else None
        elif word.startswith("-") or not word or (source and not open_flag):
            raise _misuse("engine.unexpected", word=word)
        elif open_flag:
            flags[open_flag], open_flag = word, None
        else:
            source = word
    request = EngineCall(system, source, flags)
    if source or set(flags) - {"-r"}:
        _require_one_action(request)
    return request


def _in_usual_form(arguments: Sequence[str]) -> Sequence[str]:
    """The arguments, with Vega's `FOLDER FILE` put as `FILE -p FOLDER/engine.man`."""
    words = [word for word in arguments if word not in SYSTEM_FLAGS]
    if len(words) != 2 or words[1].startswith("-") or not os.path.isdir(words[0]):
        return arguments
    folder, name = words
    inside = os.path.join(folder, name)
    source = name if os.path.exists(name) and not os.path.exists(inside) else inside
    flags = [word for word in arguments if word in SYSTEM_FLAGS]
    return [*flags, source, "-p", os.path.join(folder, _VEGA_OUTPUT)]


def _require_one_action(request: EngineCall) -> None:
    flags = request.flags
    if sum(action in flags for action in _ACTIONS) != 1:
        raise _misuse("engine.one_action")
    if "-g" in flags:
        if not flags.get("-o") or flags.get("-s") == "" or (request.source and flags["-g"]):
            raise _misuse("engine.generator_arguments")
    elif not request.source:
        raise _misuse("engine.no_input")
    elif stray := next((flag for flag in ("-o", "-s") if flag in flags), None):
        raise _misuse("engine.unexpected", word=stray)


def _misuse(code: str, **fields: object) -> InputError:
    return InputError(Message("engine.misuse", problem=Message(code, **fields)))
