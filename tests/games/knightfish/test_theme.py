import shutil
from pathlib import Path

import pytest

import puzzlekit as pk
from puzzlekit.knightfish import Theme
from tests.games.knightfish.boards import played

WEAVING = {"hammer": "shuttle", "plate": "cloth", "is silver": "is woven", "Strike": "Weave"}
WEAVING |= {'"strike"': '"pass"', '"strikes"': '"passes"', "You strike": "You weave", "#962220": "#3355aa"}


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(Path(pk.knightfish.__file__).parent / "themes" / "smithy", tmp_path / "loom")


def reword(folder, changes):
    text = (folder / "theme.toml").read_text(encoding="utf-8")
    for old, new in changes.items():
        text = text.replace(old, new)
    (folder / "theme.toml").write_text(text, encoding="utf-8-sig", newline="\r\n")


def test_another_craft_is_only_data(folder):
    reword(folder, WEAVING)
    (folder / "1.svg").write_text('<svg viewBox="0 0 9 9"><circle r="3" fill="teal"/></svg>')

    class Loom(pk.Knightfish):
        theme = Theme(folder)

    loom, smithy = (cls(size=2, symbols="1") for cls in (Loom, pk.Knightfish))
    steps = list(played(loom, 0, "expert"))
    assert steps == list(played(smithy, 0, "expert"))
    scenes = [loom.scene(after, events=loom.events(state, move)) for state, move, after in steps]
    assert scenes[0].log[0].startswith("You weave the 1")
    assert any(spot.label.endswith("2 passes left, the shuttle is here") for spot in scenes[0].spots.values())
    assert scenes[-1].status == "The whole cloth is woven."
    assert "#3355aa" in scenes[0].svg()
    assert scenes[0].items["symbol a1"].art[0].fill == "teal"


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"\nbegin =": "\nbegun ="}, r"lacks begin under \[words\]"),
        ({'"#962220"': '"red"'}, "stages of the theme"),
        ({"[effects]": "[effects"}, "theme.toml cannot be read"),
    ],
)
def test_a_slip_in_a_theme_is_named(folder, changes, cause):
    reword(folder, changes)
    with pytest.raises(ValueError, match=cause):
        Theme(folder)


def test_a_missing_picture_is_named(folder):
    (folder / "tool.svg").unlink()
    with pytest.raises(ValueError, match=r"lacks tool\.svg"):
        Theme(folder)


def test_a_player_picks_weaving_and_keeps_the_game(play):
    bench = play(pk.Knightfish(), view="player")
    bench.move("c3")
    (button,) = [each for each in bench.game.scene(bench.state).buttons if each.label == "Weaving"]
    bench.game.update(**button.click.changes)
    assert bench.history == ["c3"]
    assert " on c3, weave " in bench.game.scene(bench.state).status
