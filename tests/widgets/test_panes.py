import pytest
from traitlets import Bool, Enum, Float, Int, List, Unicode

import puzzlekit as pk
from tests.small_games import LampLighter
from tests.widgets.page import Page

ESCAPE = ["NE", "N", "E", "NW", "NE", "NE", "NE", "NE"]


class Fussy(LampLighter):
    dim = Bool(False, help="A switch.")
    wick = Enum(["short", "long"], "short", help="A choice.")
    oil = Float(0.5, min=0, max=1, help="A fraction.")
    points = Int(100, min=0, max=100_000, help="A wide range.")
    motto = Unicode("lux", help="Words.")
    order = List(Int(), [1, 2], help="A list.")


def controls(page):
    return {control["name"]: control for control in page.panes["parameters"]["controls"]}


def test_each_kind_of_trait_gets_its_control(play):
    kinds = {name: control["kind"] for name, control in controls(Page(play(Fussy))).items()}
    wanted = {
        "dim": "switch",
        "wick": "choice",
        "oil": "slider",
        "points": "number",
        "motto": "text",
        "size": "slider",
    }
    assert wanted.items() <= kinds.items()


@pytest.mark.parametrize("typed", ["[3, 4]", "3,4", " 3 4 ", "3;\t4\r\n", "\ufeff(3, 4)"])
def test_a_list_is_read_as_people_type_it(play, typed):
    bench = play(Fussy)
    Page(bench).send("parameters", "set", name="order", value=typed)
    assert bench.game.order == (3, 4)


def test_a_refused_value_is_explained_beside_its_control(play):
    bench = play(pk.GiantsChase())
    page = Page(bench)
    page.send("parameters", "set", name="room", value="@ . G\n. ? .")
    name, reason = page.panes["parameters"]["refusal"]
    assert name == "room" and "line 2" in reason.lower()
    assert bench.game.params == pk.GiantsChase().params


def test_presets_reset_and_copy_as_code(play):
    bench = play(pk.GiantsChase(may_stay=True))
    page = Page(bench)
    page.send("parameters", "preset", name="v0.1")
    assert bench.game.params == pk.GiantsChase.preset("v0.1").params
    assert eval(page.panes["parameters"]["code"]).params == bench.game.params
    page.send("parameters", "reset")
    assert (bench.game.reach, controls(page)["reach"]["value"]) == (2, 2)


def test_a_change_marks_the_first_move_that_goes_differently(play):
    bench = play(pk.GiantsChase())
    page = Page(bench)
    bench.move(ESCAPE)
    bench.game.reach = 4
    bench.game.reach = 3
    model = page.until(lambda: "pictures" in page.panes["changes"] and page.panes["changes"])
    expected = pk.diverge(pk.GiantsChase(), bench.game, ESCAPE)
    assert (model["listed"], model["at"] - 1) == (["reach 2 → 3"], expected.index)
    assert [row[0] for row in model["facts"]] == list(expected.facts)
    assert model["pictures"][0] != model["pictures"][1]
    bench.game.reach = 2
    assert page.panes["changes"] is None


def test_a_change_tells_no_hidden_fact(play):
    bench = play(pk.Nibbler(), seed=1)
    page = Page(bench)
    bench.move("cracker A1")
    bench.game.crackers = 5
    model = page.until(lambda: "pictures" in page.panes["changes"] and page.panes["changes"])
    assert model["secret"] and model["facts"] == []


def test_a_move_after_an_undo_branches_and_the_old_line_is_in_reach(play):
    bench = play(pk.GiantsChase())
    page = Page(bench)
    bench.move("NE N E")
    bench.undo()
    bench.move("W")
    [other] = page.panes["lines"]["others"]
    assert (other["fork"], other["first"]) == (2, ["E"])
    page.send("lines", "follow", node=other["node"])
    assert bench.history == ["NE", "N", "E"]
    assert [line["first"] for line in page.panes["lines"]["others"]] == [["W"]]


def test_an_expectation_is_checked_after_each_change(play):
    bench = play(pk.GiantsChase())
    page = Page(bench)
    bench.move(ESCAPE)
    bench.keep("the escape", expect="won")
    bench.restart()
    holds = []
    for reach in (3, 2):
        bench.game.reach = reach
        holds.append(page.panes["lines"]["named"][0]["holds"])
    assert holds == [False, True]


def test_a_win_offers_the_next_level_and_the_old_game_stays_in_reach(play):
    game = pk.GiantsChase()
    bench = play(game)
    page = Page(bench)
    bench.move(ESCAPE)
    page.send("outcome", "accept")
    assert (game.level, bench.history) == (2, [])
    page.send("lines", "unshelve", index=0)
    assert (bench.game, game.level, bench.history) == (game, 1, ESCAPE)


def test_the_editor_changes_the_level_and_gives_it_back_as_text(play):
    bench = play(pk.GiantsChase())
    page = Page(bench)
    bench.move("NE")
    page.send("editor", "toggle")
    page.click("0,4")
    assert "#" in bench.game.room and page.panes["editor"]["text"].endswith("\nlevel format: 1")
    assert pk.GiantsChase(room=page.panes["editor"]["text"]).start() == bench.state
    page.send("editor", "toggle")
    assert bench.history == []


def strike_on(page):
    while moves := page.bench.game.moves(page.bench.state):
        page.send("timeline", "type", text=moves[0])


def test_best_scores_are_kept_for_each_set_of_rules_and_only_for_a_players_own_moves(play):
    bench = play(pk.Knightfish(), seed=1)
    strike_on(Page(bench))
    score, moves = bench.game.score(bench.state), bench.history
    bench.close()
    assert score in Page(play(pk.Knightfish(sound=False))).panes["outcome"]["best"].values()
    other = Page(play(pk.Knightfish(strikes=4), seed=1))
    other.bench.move(moves)
    assert other.panes["outcome"]["best"] == {}


def test_picking_a_level_says_what_still_overrides_it(play):
    page = Page(play(pk.Knightfish(symbols="1 2 N")))
    page.send("levels", "go", id=1)
    assert "You set symbols yourself" in page.notice


def test_parameters_stand_as_written_with_a_subclass_s_own_first(play):
    class Brave(pk.GiantsChase):
        courage = Enum(["little", "much"], "little")

    names = list(controls(Page(play(Brave))))
    assert names[:2] == ["courage", "reach"]
    assert names.index("on_diagonal") < names.index("room") < names.index("reveal")
