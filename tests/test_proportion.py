"""Work is in proportion to what was asked. Each test counts it, and none times it."""

import time
from collections import Counter

import pytest

import puzzlekit as pk
from puzzlekit._lab.solver import solve
from puzzlekit._lab.solver.guidance import beside
from puzzlekit._storage.saves import reading
from puzzlekit._study import versions
from tests.study.testers import Sitter
from tests.widgets.page import Page


class Coins(pk.WorldGame):
    level_legend = pk.Legend(
        {".": "floor", "#": "wall", "@": "player", "o": "coin"}, one="player", solid=["wall", "player"]
    )
    level_pack = "The Hall\n@.o"
    wins_when = pk.none_left("coin")

    def turn(self, world, way):
        player = world.one("player")
        world.step(player, way)
        world.remove(world.at(player, "coin"))


def yard(side, inside="."):
    """The top row and the right column are clear."""
    return "\n".join(
        ["@" + "." * (side - 1), *[inside * (side - 1) + "."] * (side - 2), "#" * (side - 1) + "o"]
    )


@pytest.fixture
def calls(monkeypatch):
    """`calls(owner, name)` counts the calls of a method from then on, under its name."""

    class Calls(Counter):
        def __call__(self, owner, name):
            method = getattr(owner, name)

            def counted(*given, **named):
                self[name] += 1
                return method(*given, **named)

            monkeypatch.setattr(owner, name, counted)

    return Calls()


def test_a_move_draws_only_what_moves(calls):
    game = Coins(room=yard(30))
    first = game.scene(start := game.start())
    calls(pk.Scene, "add")
    calls(pk.Scene, "spot")
    second = game.scene(game.apply(start, "E"))
    assert calls["add"] + calls["spot"] < 10
    labels = [scene.spots[spot].label for scene in (first, second) for spot in ("0,0", "1,0")]
    assert [label.partition(": ")[2] for label in labels] == ["player", "floor", "floor", "player"]


def test_what_is_drawn_on_one_scene_is_not_on_the_next():
    game = Coins(room=yard(4))
    before = game.scene(game.start())
    before.items.clear()
    before.spots.clear()
    after = game.scene(game.start())
    assert "floor 2,2" in after.items
    assert len(after.spots) == 16


def test_a_heat_map_draws_each_position_once_for_each_of_its_moves(calls):
    played = pk.playtest(Coins(room=yard(3)), games=100, jobs=1)
    calls(pk.Scene, "stat")
    assert played.heat_map(jobs=1).table["moves"].sum() == played.games["moves"].sum() > 1000
    assert 0 < calls["stat"] <= 6 * 4 + 1


def test_the_editor_writes_out_no_room_and_lists_no_locks_until_a_click(calls):
    game = Coins(room=yard(30))
    calls(pk.Legend, "write")
    scene = game.editor({"locking": True, "locked": [f"{x},{y}" for x in range(30) for y in range(20)]})
    assert calls["write"] == 1
    assert not any(
        isinstance(each, list) for spot in scene.spots.values() for each in vars(spot.click).values()
    )
    assert (
        len(scene.spots["0,0"].click.changes["locked"]),
        len(scene.spots["0,25"].click.changes["locked"]),
    ) == (599, 601)


def test_finding_levels_stops_in_the_middle_of_tidying_when_its_time_is_up(calls, monkeypatch):
    """Here a second passes with each room that is opened."""
    calls(pk.GridGame, "check_parameters")
    monkeypatch.setattr(time, "time", lambda: calls["check_parameters"])
    with pytest.raises(pk.NoLevelFound):
        pk.find_levels(Coins(room=yard(15, "#")), shortest=range(1, 60), seconds=20, jobs=1)
    assert calls["check_parameters"] < 40


def test_an_audit_of_one_level_does_not_read_the_others(calls):
    pack = pk.Pack([yard(3), *(f"@{'.' * number}o" for number in range(40))])
    calls(pk.Level, "__getnewargs__")
    assert len(pk.audit(Coins(level_pack=pack), levels=[1], jobs=1).table) == 3
    assert calls["__getnewargs__"] == 0


def test_an_audit_listens_to_each_random_move_once(calls):
    calls(pk.WorldGame, "tell_outcome")
    pk.audit(Coins(room="@...\n###.\n#o#."), jobs=1)
    assert 0 < calls["tell_outcome"] < 200


def test_a_kernel_reads_each_autosave_once_however_many_workbenches_list_it(calls):
    for moves in ("E", "E E", "E E E"):
        page = Page(pk.play(Coins(room=yard(5))))
        page.send("timeline", "type", text=moves)
        page.bench.close()
    calls(reading, "read")
    lists = [Page(pk.play(Coins(room=yard(5)))).panes["files"]["earlier"] for _ in range(3)]
    assert [each["about"] for each in lists[-1]] == [
        f"Coins, level 1, {n}" for n in ("3 moves", "2 moves", "1 move")
    ]
    assert calls["read"] == 1


def test_a_study_looks_for_a_level_that_is_gone_once_for_all_its_testers(calls):
    codes = [Sitter(Coins(level_pack="Gone\n@...o")).does("E").code() for _ in range(20)]
    game = Coins(level_pack=pk.Pack([f"@{'.' * number}#o" for number in range(30)]))
    calls(versions, "_holds")
    assert len(pk.study(codes, game).set_apart) == 20
    assert calls["_holds"] < 2 * 30


def test_a_large_table_of_bots_is_shown_with_no_chart_drawn():
    game = Coins(level_pack=pk.Pack([f"@{'.' * number}o" for number in range(13)]))
    result = pk.variants(game, game, bot="random", games=2, max_moves=2, jobs=1)
    assert result._repr_mimebundle_()[0].keys() == {"text/plain", "text/html"}


@pytest.mark.parametrize("limit", [600, 10_000])
def test_a_level_that_is_too_big_to_grade_is_searched_and_hunted_once(calls, limit):
    coins = "\n".join(["@ooooo", *["oooooo"] * 4, "######", "o....."])
    calls(solve, "breadth_first")
    calls(beside, "hunt")
    assert pk.grade(Coins(room=coins), max_states=limit, jobs=1).table["status"][0] == "unknown"
    assert calls == {"breadth_first": 1, "hunt": 1}


def test_a_list_of_typed_moves_is_drawn_only_at_its_end(calls):
    page = Page(pk.play(Coins(room=yard(5))))
    calls(pk.Scene, "stat")
    page.send("timeline", "type", text="E W " * 100)
    assert (len(page.bench.history), calls["stat"]) == (200, 1)


def test_the_win_of_a_large_room_is_shown_in_little_space():
    shown = pk.solve(Coins(room=yard(40, "#")))._repr_mimebundle_()["text/html"]
    assert shown.count("<img") == 12
    assert len(shown) < 1_000_000
