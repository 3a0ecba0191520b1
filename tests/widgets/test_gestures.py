import inspect

import pytest

import puzzlekit as pk
from tests.gesture_games import DrawnTrail, HexTrail, Rook
from tests.widgets.page import Page
from tests.world.games import Sokoban


def send(page, do, **values):
    page.send("board", do, revision=page.scene["revision"], **values)


def test_a_piece_is_picked_and_then_its_target(play):
    page = Page(bench := play(Rook()))
    page.click("2,0")
    assert bench.history == []
    for spot in ("0,0", "0,0", "2,0", "0,0", "3,0"):
        page.click(spot)
    assert bench.history == ["3"]


@pytest.mark.parametrize(("spot", "played"), [("2,0", ["2"]), ("2,1", []), ("0,0", []), (None, [])])
def test_a_dragged_piece_plays_only_on_a_target_and_is_then_let_go(play, spot, played):
    page = Page(bench := play(Rook()))
    assert list(page.scene["handles"]["0,0"]) == ["rook"]
    send(page, "grab", spot="0,0")
    send(page, "drop", spot=spot)
    page.click("1,0")
    assert bench.history == played


def test_a_stroke_plays_all_its_moves_until_something_else_changes_the_board(play):
    page = Page(bench := play(DrawnTrail()))
    revision = page.scene["revision"]
    page.click("1,0")
    for spot in ("2,0", "2,1", "1,1"):
        page.click(spot, revision=revision, stroke=True)
    assert (bench.history, page.notice) == (["E", "SE", "W"], "")
    bench.undo()
    page.click("2,2", revision=revision, stroke=True)
    assert bench.history == ["E", "SE"]
    assert "not applied" in page.notice


def test_hexagons_have_six_keys_swipes_and_spots_of_their_shape(play):
    page = Page(bench := play(HexTrail()))
    assert all(row[8] for _, row in page.lists["spots"])
    for name in ("z", "c", "swipene", "swipew", "d", "q"):
        page.key(name)
    assert bench.history == ["SW", "SE", "NE", "E", "NW"]


def test_a_gesture_needs_its_spots():
    with pytest.raises(ValueError, match=r"\(0, 0\), where the scene has no spot"):
        pk.Scene(2, 1).drags({}, {((0, 0), (1, 0)): "go"})


def test_a_click_as_the_clock_runs_out_says_that_time_ran_out(play):
    class Hurried(Rook):
        def scene(self, state, ui):
            scene = super().scene(state, ui)
            scene.clock = 5
            return scene

    page = Page(bench := play(Hurried()))
    revision = page.scene["revision"]
    page.send("board", "timeout", serial=page.scene["clock"][1])
    page.click("0,0", revision=revision)
    assert page.notice == f"Time ran out just before you played, so {bench.history[0]} was played."


class Strider(Sokoban):
    def turn(self, world, way):
        world.step(world.one("player"), way)
        world.step(world.one("player"), way)


def test_the_last_turn_is_stepped_beat_by_beat_with_each_rule_and_line(play):
    page = Page(bench := play(Strider(room="#######\n#@  $.#\n#######")))
    page.send("board", "why", beat=1)
    assert "no move" in page.notice
    page.key("d")
    lines = []
    for beat in range(3):
        page.send("board", "why", beat=beat)
        assert [row[1] for id, row in page.lists["pieces"] if id.startswith("player")] == [1 + beat]
        lines.append(page.scene["beat"][3:])
    first = inspect.getsourcelines(Strider)[1] + 1
    code = 'world.step(world.one("player"), way)'
    assert lines == [
        ["", ""],
        [f"Strider.turn, line {first + 1}", code],
        [f"Strider.turn, line {first + 2}", code],
    ]
    page.key("a")
    assert bench.history == ["E"]
    page.send("board", "why", beat=None)
    page.key("a")
    assert (bench.history, page.scene["beat"]) == (["E", "W"], None)
