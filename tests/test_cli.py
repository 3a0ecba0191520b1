import pytest

from puzzlekit import _cli


def test_notebooks_are_updated_but_never_over_edits(tmp_path):
    shipped, mine = tmp_path / "shipped", tmp_path / "my games"
    shipped.mkdir()
    for name in "abc":
        (shipped / f"{name}.ipynb").write_text("first")
    assert _cli.copy_notebooks(shipped, mine) == []
    (mine / "a.ipynb").write_text("my edit")
    (mine / "b.ipynb").unlink()
    for name in "abc":
        (shipped / f"{name}.ipynb").write_text("second")
    assert _cli.copy_notebooks(shipped, mine) == ["a.ipynb"]
    assert [(mine / f"{name}.ipynb").read_text() for name in "abc"] == ["my edit", "second", "second"]


def test_a_damaged_ledger_overwrites_nothing(tmp_path):
    (tmp_path / "start.ipynb").write_text("mine")
    (tmp_path / ".puzzlekit-copies.json").write_text("[")
    assert _cli.copy_notebooks(_cli.shipped_notebooks(), tmp_path) == ["start.ipynb"]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [(["lab", "a-file"], "could not be copied"), (["lab", "--port", "8890"], "--port=8890")],
)
def test_bad_arguments_are_explained(arguments, words, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a-file").touch()
    with pytest.raises(SystemExit):
        _cli.main(arguments)
    assert words in capsys.readouterr().err
