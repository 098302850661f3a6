"""Checks on the source tree that import-linter cannot make."""

import ast
from collections import defaultdict
from graphlib import TopologicalSorter
from pathlib import Path

import grimp

ROOT = Path(__file__).parent.parent
GAME_FOLDERS = ("rulesets", "games", "campaigns")


def game_of(path):
    folders = path.parts[:-1]
    return next((folders[at + 1] for at, folder in enumerate(folders[:-1]) if folder in GAME_FOLDERS), "")


def test_no_two_classes_share_a_name_unless_each_is_one_games_own():
    places = defaultdict(list)
    for path in (*ROOT.glob("claysim/**/*.py"), *ROOT.glob("ui/**/*.py")):
        for node in ast.parse(path.read_text(encoding="utf-8")).body:
            if isinstance(node, ast.ClassDef) and not node.name.startswith("_"):
                places[node.name].append(path.relative_to(ROOT))
    assert len(places) > 100
    clashes = {}
    for name, paths in places.items():
        games = [game_of(path) for path in paths]
        if len(paths) > 1 and ("" in games or len(set(games)) < len(games)):
            clashes[name] = [path.as_posix() for path in paths]
    assert clashes == {}


def test_no_file_imports_one_that_imports_it():
    """import-linter's check for cycles passes over those that run through a package's `__init__.py`."""
    graph = grimp.build_graph("claysim", "claysim_ui", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert len(list(TopologicalSorter(imports).static_order())) == len(imports) > 100
