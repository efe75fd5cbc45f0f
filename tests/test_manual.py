"""The manual's examples run, its links lead somewhere, and the public names stay as they are."""

import argparse
import ast
import inspect
import re
import shutil
from importlib import import_module

import pytest

import abbina as library
from abbina.cli.main import COMMANDS, build_parser
from tests.corpus import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
EXAMPLES = {
    f"{page.stem}-{number}": code
    for page in PAGES
    for number, code in enumerate(
        re.findall(r"```python\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL), 1
    )
}


@pytest.mark.parametrize("name", EXAMPLES)
def test_an_example_runs(name, abbina, tmp_path, monkeypatch, capsys):
    shutil.copytree(ROOT / "samples", tmp_path / "samples", copy_function=shutil.copyfile)
    shutil.copy(ROOT / "samples" / "open.trf", tmp_path)
    monkeypatch.chdir(tmp_path)
    assert abbina("new", "open.abbina", "--from", "open.trf").code == 0
    assert abbina("pair", "open.abbina").code == 0
    exec(EXAMPLES[name], {"__name__": "__main__"})
    assert capsys.readouterr().out


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links_lead_to_a_page_and_a_heading(page):
    for target, anchor in re.findall(
        r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")
    ):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", linked.read_text("utf-8").lower(), re.MULTILINE)
            assert anchor in {re.sub(r"[^\w -]", "", text).replace(" ", "-") for text in headings}


def public_names():
    manual = (ROOT / "docs" / "library.md").read_text(encoding="utf-8")
    for module, names in re.findall(r"^\| `(abbina[\w.]*)` \| (.*?) \|", manual, re.MULTILINE):
        yield from ((module, name) for name in re.findall(r"`(\w+)`", names))


def arguments(thing):
    """Its parameters in order, with `=` after the optional ones and `*` before the named ones."""
    if not callable(thing) or issubclass(type(thing), type(library.Result)):
        return list(getattr(thing, "__members__", thing))
    parameters = inspect.signature(thing).parameters.values()
    return [
        "*" * (p.kind is p.KEYWORD_ONLY) + p.name + "=" * (p.default is not p.empty)
        for p in parameters
    ]


def options(parser):
    """Each command and subcommand, with its own options."""
    for action in parser._actions:
        if isinstance(action, argparse._SubParsersAction):
            for command in action.choices.values():
                flags = [flag for option in command._actions for flag in option.option_strings]
                yield command.prog, set(flags) - {"-h", "--help", "--lang"}
                yield from options(command)


@pytest.mark.parametrize("name", EXAMPLES)
def test_an_example_imports_only_what_is_public(name):
    public = {f"{module}.{name}" for module, name in public_names()}
    public |= {module for module, _ in public_names()}
    for line in ast.walk(ast.parse(EXAMPLES[name])):
        if isinstance(line, ast.ImportFrom) and line.module.startswith("abbina"):
            assert {f"{line.module}.{imported.name}" for imported in line.names} <= public


def test_the_package_offers_what_the_manual_lists():
    assert {name for module, name in public_names() if module == "abbina"} == set(library.__all__)


def test_programs_written_against_a_release_keep_working():
    """`public_names.txt` may gain lines, and a line may gain optional arguments; nothing goes."""
    lines = (ROOT / "tests" / "public_names.txt").read_text().splitlines()
    promised = {(module, name): rest for module, name, *rest in map(str.split, lines)}
    assert promised.keys() == set(public_names())
    for (module, name), expected in promised.items():
        assert arguments(getattr(import_module(module), name)) == expected, name


def test_commands_written_against_a_release_keep_working():
    """`public_options.txt` may gain commands and options; nothing goes."""
    lines = (ROOT / "tests" / "public_options.txt").read_text().splitlines()
    promised = {name: set(rest.split()) for name, rest in (line.split(":") for line in lines)}
    assert {name: flags for c in COMMANDS for name, flags in options(build_parser(c))} == promised
