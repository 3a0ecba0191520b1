"""The experiments that wait for a button in these notebooks are not run by Run All, so they are run here."""

import sys
import types
from pathlib import Path

import ipywidgets
import nbformat
import pytest

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"


@pytest.mark.release
@pytest.mark.parametrize("name", ["giants_chase", "ink_bombs", "knightfish", "nibbler", "nibbler_crew"])
def test_each_experiment_gives_a_result(name, monkeypatch, tmp_path):
    waiting = []
    monkeypatch.setattr(
        ipywidgets, "interact_manual", types.SimpleNamespace(options=lambda **_: waiting.append)
    )
    monkeypatch.setitem(sys.modules, "__main__", module := types.ModuleType("__main__"))
    module.display = lambda *_, **__: types.SimpleNamespace(update=repr)
    for number, cell in enumerate(nbformat.read(NOTEBOOKS / f"{name}.ipynb", 4).cells):
        if cell.cell_type == "code":
            (file := tmp_path / f"cell{number}.py").write_text(cell.source, encoding="utf-8")
            exec(compile(cell.source, file, "exec"), vars(module))
    module.bench.close()
    assert waiting
    for experiment in waiting:
        assert experiment() is not None
