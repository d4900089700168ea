"""What import-linter cannot say of the layout. Its contracts are in pyproject.toml."""

import ast
from graphlib import TopologicalSorter

from tests.support import ROOT

SOURCE = ROOT / "src"


def test_no_modules_import_each_other_in_a_circle():
    paths = [path for path in SOURCE.rglob("*.py") if path.stem != "__init__"]
    modules = {".".join(path.relative_to(SOURCE).with_suffix("").parts): path for path in paths}
    imports = {
        module: {
            name
            for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
            if isinstance(node, ast.ImportFrom)
            for name in (node.module, *(f"{node.module}.{each.name}" for each in node.names))
            if name in modules
        }
        for module, path in modules.items()
    }
    # Sorting raises CycleError, which names the circle.
    assert len(list(TopologicalSorter(imports).static_order())) == len(modules)


def test_the_turn_of_age_of_sigmar_names_no_faction_and_no_battleplan():
    battle = SOURCE / "warwright" / "games" / "aos3" / "battle"
    for path in (battle / "turn.py", battle / "state.py", *(battle / "phases").glob("*.py")):
        text = path.read_text(encoding="utf-8").lower()
        assert not [word for word in ("ossiarch", "nexus", "discipline") if word in text], path
