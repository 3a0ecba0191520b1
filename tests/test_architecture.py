import ast
import subprocess
import sys
from pathlib import Path

import pytest

import puzzlekit as pk

PACKAGE = Path(pk.__file__).parent
MAY_IMPORT = {
    "_core": {"_core"},
    "_games": {"_core", "_games"},
    "_lab": {"_core", "_lab", "_widgets"},
    "_widgets": {"_core", "_lab", "_widgets", "_storage"},
}


def parts_imported(path):
    package = path.relative_to(PACKAGE).parts[:-1]
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom) and node.level:
            yield [
                *package[: len(package) - node.level + 1],
                *(node.module or node.names[0].name).split("."),
            ][0]


@pytest.mark.parametrize("part", MAY_IMPORT)
def test_each_part_imports_only_what_it_may(part):
    imported = {each for path in (PACKAGE / part).rglob("*.py") for each in parts_imported(path)}
    assert part in imported
    assert imported <= MAY_IMPORT[part]


def test_playing_and_solving_load_no_widget_plotting_or_table_library():
    script = """
import sys, puzzlekit as pk
for game in pk.GiantsChase(), pk.Knightfish(), pk.Nibbler(), pk.NibblerCrew(), pk.InkBombs():
    game.scene(game.start(1)).svg()
pk.solve(pk.GiantsChase())
print(*{"ipywidgets", "anywidget", "ipycanvas", "IPython", "pandas", "altair", "PIL"} & set(sys.modules))
"""
    assert (
        subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
        == "\n"
    )


def test_the_public_names_are_those_promised_and_all_load():
    assert sorted(name for names in pk._HOMES.values() for name in names.split()) == sorted(pk.__all__)
    assert all(getattr(pk, name).__doc__ for name in pk.__all__)
