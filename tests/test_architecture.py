"""Rules of the source's shape that the import linter's layers don't express."""

import ast
import re
from collections import defaultdict
from graphlib import CycleError, TopologicalSorter

import pytest

from abbina import SYSTEMS
from tests.corpus import ROOT

SOURCE = ROOT / "src"
FILES = {
    ".".join(path.relative_to(SOURCE).with_suffix("").parts).removesuffix(".__init__"): path
    for path in sorted(SOURCE.rglob("*.py"))
}
MODULES = {name: ast.parse(path.read_text(encoding="utf-8")) for name, path in FILES.items()}
MAY_NAME_A_SYSTEM = (
    "abbina.model.format",
    "abbina.pairing.systems",
    "abbina.formats.trf.type_code",
    "abbina.explanation.systems.",
    *(f"abbina.pairing.{system.module}" for system in SYSTEMS.values()),
)


def imported(tree):
    """Every module of ours that is imported anywhere in it: in a function, or only for types."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            for alias in node.names:
                inner = f"{node.module}.{alias.name}"
                yield inner if inner in MODULES else node.module


def circle(modules):
    graph = {name: set(imported(tree)) & modules.keys() - {name} for name, tree in modules.items()}
    graph.pop("abbina", None)  # it imports nothing until one of its names is used
    try:
        TopologicalSorter(graph).prepare()
    except CycleError as error:
        return error.args[1]
    return []


def shared_class_names(modules):
    homes = defaultdict(list)
    for name, tree in modules.items():
        for node in tree.body:
            if isinstance(node, ast.ClassDef) and not node.name.startswith("_"):
                homes[node.name].append(name)
    return {name: modules for name, modules in homes.items() if len(modules) > 1}


def compares_a_system(node):
    if isinstance(node, ast.MatchValue):
        return getattr(node.value, "value", None) in SYSTEMS
    if not isinstance(node, ast.Compare):
        return False
    sides = [
        item for side in (node.left, *node.comparators) for item in getattr(side, "elts", [side])
    ]
    return any(isinstance(side, ast.Constant) and side.value in SYSTEMS for side in sides)


def takes_a_game_apart(node):
    """By position, which would stop `Game` from ever gaining a field. It goes by the names used."""
    if isinstance(node, ast.For | ast.comprehension):
        return isinstance(node.target, ast.Tuple) and getattr(node.iter, "attr", "") == "games"
    if not isinstance(node, ast.Subscript):
        return False
    name = getattr(node.value, "id", "") or getattr(node.value, "attr", "")
    by_position = isinstance(node.slice, ast.Slice) or type(getattr(node.slice, "value", "")) is int
    return by_position and re.fullmatch(r"g|(\w+_)?game", name) is not None


def places(fault, modules):
    return [
        f"{name}: {ast.unparse(node).splitlines()[0]}"
        for name, tree in modules.items()
        for node in ast.walk(tree)
        if fault(node)
    ]


def test_no_modules_import_each_other():
    assert circle(MODULES) == []


def test_a_class_name_has_one_meaning():
    released = {"Group": ["abbina.explanation.reasons", "abbina.pgn.findings"]}  # both exported
    assert shared_class_names(MODULES) == released


def test_only_registries_and_the_systems_themselves_compare_a_systems_name():
    others = {n: tree for n, tree in MODULES.items() if not n.startswith(MAY_NAME_A_SYSTEM)}
    assert places(compares_a_system, others) == []


def test_no_page_compares_a_systems_name_or_slices_a_game():
    name = f"[\"']({'|'.join(SYSTEMS)})[\"']"
    fault = re.compile(rf"(==|!=|\bin) *[(\[]?{name}|{name} *(==|!=)|\bgame\[[0-9:]")
    pages = [*SOURCE.rglob("*.html"), *SOURCE.rglob("*.js")]
    assert pages
    assert [page.name for page in pages if fault.search(page.read_text(encoding="utf-8"))] == []


def test_a_game_is_read_by_name():
    assert places(takes_a_game_apart, MODULES) == []


@pytest.mark.parametrize(
    ("check", "code"),
    [
        (circle, "def late():\n    import one, two"),
        (shared_class_names, "class Stage: ..."),
        (lambda modules: places(compares_a_system, modules), "system in ('lim', other)"),
        (lambda modules: places(takes_a_game_apart, modules), "board.game[2:4]"),
        (lambda modules: places(takes_a_game_apart, modules), "[w for w, *_ in round_.games]"),
    ],
)
def test_each_check_sees_its_fault(check, code):
    assert check({"one": ast.parse(code), "two": ast.parse(code)})
