import gc
import importlib
import queue
import threading
import time
import types
import weakref

import ipywidgets
import nbformat
import pytest
from IPython.core.formatters import DisplayFormatter
from nbclient import NotebookClient
from traitlets import Int, link

import puzzlekit as pk
from puzzlekit._core.watchdog import RuleTimeout, watchdog
from puzzlekit._session import controller
from puzzlekit._widgets.kernel import OPEN_WIDGETS, WIDGET_VIEW
from tests.small_games import DropThree, LampLighter
from tests.widgets.page import Page, tell

ESCAPE = ["NE", "N", "E", "NW", "NE", "NE", "NE", "NE"]


def test_moves_are_read_as_typed_and_can_be_undone_and_redone(play):
    bench = play(pk.GiantsChase())
    bench.move("North-East")
    bench.move("n, e")
    assert bench.history == ESCAPE[:3]
    bench.undo()
    assert bench.history == ESCAPE[:2]
    bench.restart()
    bench.undo()
    assert bench.state == bench.game.start()
    for _ in range(4):
        bench.redo()
    assert bench.history == ESCAPE[:3]


def test_a_list_with_an_illegal_move_plays_nothing(play):
    bench = play(pk.GiantsChase())
    with pytest.raises(pk.IllegalMove):
        bench.move("N, W")
    assert bench.history == []


def test_a_replay_stops_at_an_illegal_move_and_the_rest_comes_back(play):
    game = pk.GiantsChase()
    bench = play(game)
    page = Page(bench)
    bench.move(ESCAPE)
    game.reach = 3
    assert bench.history == ESCAPE[:2]
    assert "Move 3 (E)" in page.panes["timeline"]["stop"][1]
    game.reach = 2
    assert bench.history == ESCAPE
    assert game.outcome(bench.state) == "won"


def test_another_level_or_seed_starts_a_history_and_keeps_the_old(play):
    bench = play(pk.Knightfish(), seed=1)
    bench.move("a1")
    bench.game.difficulty = "hard"
    assert bench.history == []
    bench.game.difficulty = "easy"
    assert bench.history == ["a1"]
    bench.seed = 2
    assert (bench.history, bench.state) == ([], bench.game.start(2))
    bench.seed = 1
    assert bench.history == ["a1"]


def test_display_options_replay_nothing(play):
    bench = play(pk.GiantsChase())
    bench.move("NE")
    page, state = Page(bench), bench.state
    bench.game.reveal = True
    assert bench.state is state
    assert {each["name"]: each["value"] for each in page.panes["parameters"]["controls"]}["reveal"]


def test_a_class_keeps_the_parameters_and_an_instance_brings_its_own(play):
    class Wide(LampLighter):
        shuffles = 2
        glow = Int(1, min=0, max=3, help="How far light spreads.")

    old = LampLighter(presses=9)
    bench = play(old, seed=1)
    page = Page(bench)
    bench.game = Wide
    assert (bench.game.presses, bench.game.shuffles) == (9, 2)
    assert "glow" in [control["name"] for control in page.panes["parameters"]["controls"]]
    bench.game = Wide(glow=2)
    assert (bench.game.presses, bench.game.glow) == (6, 2)
    assert {"presses 9 → 6", "glow 1 → 2"} == set(page.panes["changes"]["listed"])
    old.size = 3
    assert bench.game.size == 4


def test_a_set_up_position_survives_a_change_of_rules(play):
    game = pk.GiantsChase()
    bench = play(game, state=game.position(player="a5"))
    bench.move("N")
    game.may_stay = True
    bench.undo()
    assert game.facts(bench.state)["player"] == "a5"


class Brittle(LampLighter):
    def apply(self, state, move):
        return super().apply(state, move) if move != "b2" and self.presses != 7 else 1 / 0


def test_a_rule_that_raises_on_a_click_shows_its_line_and_keeps_the_position(play, faults):
    bench = play(Brittle(), seed=1)
    page = Page(bench)
    page.click("0,0")
    page.click("1,2")
    assert bench.history == ["a4"]
    assert page.panes["alerts"]["fault"]["code"].endswith("else 1 / 0")
    assert "ZeroDivisionError" in faults.pop()
    page.click("0,1")
    assert bench.error is None


def test_rules_that_raise_in_a_replay_are_not_taken_up(play, faults):
    bench = play(LampLighter(), seed=1)
    bench.move("b2")
    before = bench.state
    bench.game = Brittle
    assert (type(bench.game), bench.state) == (LampLighter, before)
    assert "1 / 0" in bench.error
    assert faults.pop()
    assert "That change was not made" in (page := Page(bench)).notice
    bench.game = LampLighter
    assert (bench.error, page.notice) == (None, "")


def test_a_parameter_that_breaks_the_replay_is_put_back(play, faults):
    bench = play(Brittle(), seed=1)
    bench.move("a1")
    bench.game.presses = 7
    assert (bench.game.presses, bench.history) == (6, ["a1"])
    assert "ZeroDivisionError" in faults.pop()


def test_a_rule_that_loops_on_a_later_move_is_stopped(play, faults, monkeypatch):
    class Endless(LampLighter):
        def apply(self, state, move):
            while move == "a4":
                pass
            return super().apply(state, move)

    bench = play(Endless(), seed=1)
    page = Page(bench)
    with monkeypatch.context() as patch:
        patch.setattr(controller, "RULE_SECONDS", 0.5)
        page.click("0,0")
    assert "too long" in faults.pop()
    page.click("0,1")
    assert bench.history == ["a3"]


def test_clicks_and_a_cell_never_interleave(play):
    game = LampLighter(size=6, shuffles=12, presses=20)
    bench = play(game, seed=3)
    page = Page(bench)

    def click():
        for n in range(15):
            page.click(f"{n % 6},0")

    clicking = threading.Thread(target=click)
    clicking.start()
    for n in range(30):
        game.shuffles = 1 + n % 12
    clicking.join()
    state = game.start(3)
    for move in bench.history:
        state = game.apply(state, move)
    assert state == bench.state


@pytest.mark.parametrize("board", ["svg", "canvas"])
def test_closing_leaves_no_widget_observer_or_memory(board):
    importlib.import_module("ipycanvas")  # which opens one widget of its own for good
    game, before = pk.GiantsChase(), set(OPEN_WIDGETS)
    bench = pk.play(game, board=board)
    tell(bench, {"view": "v", "do": "hello"})
    bench.move("NE")
    bench.close()
    game.reach = 3
    assert bench.history == ["NE"]
    with pytest.raises(RuntimeError, match="closed"):
        bench.move("N")
    assert set(OPEN_WIDGETS) <= before
    gone = weakref.ref(bench), weakref.ref(bench._session)
    del bench
    gc.collect()
    assert [each() for each in gone] == [None, None]


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"board": "canvass"}, "Did you mean 'canvas'"),
        ({"seat": 3}, "no seat 3"),
        ({"bots": {3: "random"}}, "no seat 3"),
        ({"bots": {2: "expret"}}, "expert"),
        ({"seed": "seven"}, "whole number"),
        ({"state": {"seat": 1}}, "game.position"),
    ],
)
def test_bad_options_are_named(options, words):
    with pytest.raises(ValueError, match=words):
        pk.play(DropThree(), **options)


@pytest.mark.parametrize(("name", "meant"), [("reach", "bench.game.reach"), ("gmae", "bench.game")])
def test_a_slip_in_assigning_to_the_workbench_is_named(play, name, meant):
    with pytest.raises(AttributeError, match=f"Did you mean {meant}[?]"):
        setattr(play(pk.GiantsChase()), name, 3)


class Guards(pk.GiantsChase):
    def preference(self, giant, square, player):
        return self.distance_to_exit(square)


def heard(bench, name):
    changes = []
    bench.observe(changes.append, name)
    return changes


def test_history_and_state_are_observed_through_clicks_cells_and_undo(play):
    bench = play(LampLighter(), seed=1)
    page, start = Page(bench), bench.state
    histories, states = heard(bench, "history"), heard(bench, "state")
    page.click("0,0")
    bench.move("a1, b1")
    bench.undo()
    bench.game.sound = not bench.game.sound
    assert [change.new for change in histories] == [["a4"], ["a4", "a1", "b1"], ["a4", "a1"]]
    assert (len(states), states[0].old, states[-1].new) == (3, start, bench.state)
    assert not {"state", "history", "game", "seed", "verdict"} & bench.get_state().keys()
    with pytest.raises(AttributeError, match="follows the play"):
        bench.state = start


def test_observers_hear_the_bots_and_the_seed(play):
    bench = play(DropThree(), seed=1, bots={2: "random"})
    histories, seeds = heard(bench, "history"), heard(bench, "seed")
    bench.move("1")
    assert len(histories[-1].new) == 2
    with bench.hold_trait_notifications():
        bench.seed = 2
    assert ([(change.old, change.new) for change in seeds], histories[-1].new) == ([(1, 2)], [])


def test_a_linked_slider_survives_a_change_of_class(play):
    bench, slider = play(pk.GiantsChase()), ipywidgets.IntSlider(min=1, max=5)
    games = heard(bench, "game")
    link((bench, "game"), (slider, "value"), (lambda game: game.reach, lambda n: bench.game.replace(reach=n)))
    Page(bench).send("parameters", "set", name="reach", value=3)
    assert (slider.value, games[0].old.reach, games[0].new) == (3, 2, bench.game)
    bench.game = Guards
    slider.value = 1
    assert (type(bench.game), bench.game.reach) == (Guards, 1)
    bench.game.reach = 4
    assert (slider.value, len(games)) == (4, 4)


def test_an_observer_may_move_and_its_exception_is_shown(play, faults):
    bench = play(LampLighter(), seed=1)
    page = Page(bench)
    bench.observe(lambda change: 1 / 0, "state")
    bench.observe(lambda change: change.new == ["a4"] and bench.move("b1"), "history")
    histories = heard(bench, "history")
    page.click("0,0")
    assert [change.new for change in histories] == [["a4"], ["a4", "b1"]]
    assert page.scene == Page(bench).scene | {"revision": page.scene["revision"]}
    assert page.panes["alerts"]["fault"]["message"].startswith(
        "An observer of state raised ZeroDivisionError"
    )
    assert faults.pop()


def test_observers_that_never_rest_are_stopped(play, faults, monkeypatch):
    monkeypatch.setattr("puzzlekit._widgets.traits.MAX_ANSWERS", 9)
    bench = play(LampLighter(), seed=1)
    bench.observe(lambda change: bench.undo() if change.new else bench.redo(), "history")
    bench.move("a1")
    assert "9 times in a row" in faults.pop()


def test_the_verdict_is_worked_out_for_an_observer_with_no_page(play):
    bench, verdicts = play(pk.GiantsChase()), queue.Queue()
    bench.observe(lambda change: change.new.status == "working" or verdicts.put(change.new), "verdict")
    assert verdicts.get(timeout=60) == ("solved", 8, "Solvable in 8 moves.")
    bench.move(ESCAPE[:3])
    assert verdicts.get(timeout=60).shortest == 5
    bench.move(ESCAPE[3:])
    assert verdicts.get(timeout=60) == bench.verdict == ("solved", 0, "The game is won.")


def test_without_hints_the_session_gives_nothing_away(play):
    bench = play(DropThree(), hints=False)
    page = Page(bench)
    for to, do, values in [
        ("assistant", "hint", {}),
        ("verdict", "watch", {"page": "p", "watching": True}),
        ("seats", "hand", {"which": 1, "bot": True}),
        ("parameters", "set", {"name": "reveal", "value": True}),
    ]:
        asker = Page(bench)
        asker.send(to, do, **values)
        assert "without hints" in asker.notice
    assert not {"assistant", "verdict"} & page.panes.keys()
    assert (bench.verdict, bench.history, bench.game.reveal) == (None, [], False)


def test_a_time_limit_that_passes_inside_a_finaliser_still_stops_the_rule():
    class Slow:
        def __del__(self):
            time.sleep(0.4)

    with pytest.raises(RuleTimeout), watchdog(0.1):
        Slow()
        for _ in range(3000):
            time.sleep(0.01)


def test_without_hints_a_new_class_is_still_rehearsed(play, faults, monkeypatch):
    class Endless(LampLighter):
        def apply(self, state, move):
            while True:
                pass

    monkeypatch.setattr("puzzlekit._session.panes.verdict.card.REHEARSAL_SECONDS", 0.2)
    bench = play(LampLighter(), seed=1, hints=False)
    bench.game = Endless
    assert type(bench.game) is LampLighter
    assert faults.pop()


def test_interact_closes_what_it_no_longer_shows_unless_a_variable_holds_it(monkeypatch):
    # With no shell, `display` would only print.
    monkeypatch.setattr("ipywidgets.widgets.interaction.display", lambda bench: bench._ipython_display_())
    kept, ids = [], {}

    def show(reach):
        bench = pk.play(pk.GiantsChase(reach=reach))
        ids[reach] = bench.model_id
        kept.extend([bench] * (reach == 2))
        return bench

    form = ipywidgets.interactive(show, {"auto_display": True}, reach=ipywidgets.IntSlider(5))
    for reach in (1, 2, 3, 4):
        form.children[0].value = reach
    assert [reach for reach in ids if ids[reach] in OPEN_WIDGETS] == [2, 4]
    kept.clear()
    form.children[0].value = 5
    assert [reach for reach in ids if ids[reach] in OPEN_WIDGETS] == [5]
    form.result.close()


@pytest.mark.parametrize("keep", [0, 1, 2], ids=["the workbench", "its box", "the box around that"])
@pytest.mark.parametrize(
    "make",
    [lambda bench: ipywidgets.HBox([bench]), lambda bench: ipywidgets.AppLayout(center=bench)],
    ids=["HBox", "AppLayout"],
)
def test_interact_closes_one_in_a_box_unless_a_variable_holds_either(make, keep):
    kept, ids = [], {}

    def show(reach):
        bench = pk.play(pk.GiantsChase(reach=reach))
        box = make(bench)
        ids[reach], tabs = bench.model_id, ipywidgets.Tab([box])
        kept.extend([(bench, box, tabs)[keep]] * (reach == 2))
        return tabs

    form = ipywidgets.interactive(show, reach=ipywidgets.IntSlider(9))
    for reach in (1, 2, 3, 4):
        form.children[0].value = reach
    form.out.outputs = ({"data": {WIDGET_VIEW: {"model_id": form.result.model_id}}},)
    assert [reach for reach in ids if ids[reach] in OPEN_WIDGETS] == [2, 4]
    kept.clear()
    form.result = None
    form.out.outputs = ()
    assert not OPEN_WIDGETS.keys() & ids.values()


def test_a_workbench_that_an_object_holds_outlasts_its_step_and_still_hears_its_page():
    holder = types.SimpleNamespace()

    def show(reach):
        bench = pk.play(pk.GiantsChase(reach=reach))
        vars(holder).setdefault("undo", bench.undo)
        return bench

    form = ipywidgets.interactive(show, reach=ipywidgets.IntSlider(9))
    for reach in (2, 3, 4):
        form.children[0].value = reach
    first = holder.undo.__self__
    Page(first).key("w")
    assert first.history == ["N"] and OPEN_WIDGETS[first.model_id] is first
    for bench in (first, form.result):
        bench.close()


def test_interact_closes_both_workbenches_of_one_box():
    ids = []

    def show(reach):
        pair = [pk.play(pk.GiantsChase(reach=reach)), pk.play(pk.GiantsChase())]
        ids.extend(bench.model_id for bench in pair)
        return ipywidgets.HBox(pair)

    form = ipywidgets.interactive(show, reach=ipywidgets.IntSlider(9))
    for reach in (1, 2):
        form.children[0].value = reach
    form.out.outputs = ({"data": {WIDGET_VIEW: {"model_id": form.result.model_id}}},)
    # ipywidgets 8 also calls `show` as the form is made, and 7 does not.
    assert len(ids) >= 4
    assert [each for each in ids if each in OPEN_WIDGETS] == ids[-2:]
    for bench in form.result.children:
        bench.close()


def test_scenes_and_games_show_a_png_too():
    game = pk.GiantsChase()
    for thing in game, game.scene(game.start()):
        assert {"image/png", "image/svg+xml"} <= DisplayFormatter().format(thing)[0].keys()


def test_the_saved_picture_follows_a_notebook_that_is_only_executed():
    cells = ["import puzzlekit as pk\nbench = pk.play(pk.GiantsChase())\nbench", "bench.move('E E')"]
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(cell) for cell in cells])
    *_, picture, note = NotebookClient(notebook).execute().cells[0].outputs
    assert "at move 2" in picture.data["text/plain"]
    assert "image/png" in picture.data
    assert "Run the cell" in note.data["text/html"]


def test_a_variant_is_headed_after_its_designer_and_a_parameter_by_its_label(play):
    class Signed(Guards):
        designer = "a test"
        glow = Int(1, min=0, max=3, help="How far light spreads.").tag(label="Reach of the light")

    games = (pk.GiantsChase, pk.NibblerCrew, Guards, LampLighter, Signed)
    panels = [Page(play(game)).panes["parameters"] for game in games]
    bylines = ["by Surya Pasupuleti", "by Tcarr", "after Surya Pasupuleti", "", "by a test"]
    assert [panel["byline"] for panel in panels] == bylines
    assert {each["name"]: each["label"] for each in panels[-1]["controls"]}["glow"] == "Reach of the light"
