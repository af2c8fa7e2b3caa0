"""Imports run one way. Those inside functions count too."""

import ast
from collections import defaultdict
from graphlib import TopologicalSorter
from importlib.util import resolve_name
from pathlib import Path

ROOT = Path(__file__).parents[3]
# From the top down. A part imports from the lines below it, or from its own line if that makes no cycle.
LAYERS = {
    "onelisting": [
        ["__init__", "__main__", "cli", "commands"],
        ["answers", "review", "measure", "generate", "push"],
        ["pipeline"],
        ["fetch", "enrich"],
        ["intake", "warehouse"],
        ["settings"],
        ["workspace"],
    ],
    "python_udfs": [
        ["entities", "jobs", "property", "hotels"],
        ["places"],
        ["text"],
        ["runtime"],
        ["__init__"],
    ],
}
# dbt calls back into the code that starts it, so these are one part.
PART_OF = {"onelisting.plugin": "onelisting.pipeline", "onelisting.spark": "onelisting.pipeline"}
LINES = [[f"{package}.{name}" for name in line] for package, lines in LAYERS.items() for line in lines]
DEPTHS = {part: depth for depth, line in enumerate(LINES) for part in line}


def part_of(name):
    package, child, *_ = *name.split("."), "__init__"
    is_module = (ROOT / package / child).is_dir() or (ROOT / package / f"{child}.py").exists()
    part = f"{package}.{child if is_module else '__init__'}"
    return PART_OF.get(part, part)


def modules():
    paths = sorted(path for package in LAYERS for path in (ROOT / package).rglob("*.py"))
    return {".".join(path.relative_to(ROOT).with_suffix("").parts): path for path in paths}


def imported_names(module, path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            origin = resolve_name("." * node.level + (node.module or ""), module.rpartition(".")[0])
            yield from (f"{origin}.{alias.name}" for alias in node.names)


IMPORTS = [
    (module, name)
    for module, path in modules().items()
    for name in imported_names(module, path)
    if name.partition(".")[0] in LAYERS and part_of(name) != part_of(module)
]


def test_every_part_has_a_layer():
    assert {part_of(module) for module in modules()} - DEPTHS.keys() == set()


def test_nothing_imports_from_a_layer_above_it():
    assert IMPORTS
    assert [(module, name) for module, name in IMPORTS if DEPTHS[part_of(name)] < DEPTHS[part_of(module)]] == []


def test_no_parts_import_each_other_in_a_circle():
    needs = defaultdict(set)
    for module, name in IMPORTS:
        needs[part_of(module)].add(part_of(name))
    order = list(TopologicalSorter(needs).static_order())
    assert order.index("python_udfs.runtime") < order.index("onelisting.cli")
