import re
from xml.etree import ElementTree

import pytest

import puzzlekit as pk
from puzzlekit.ink_bombs.drawing import SPRITES, boxes, crosses
from tests.games.ink_bombs.sheets import play, wander

Ink = pk.InkBombs


def named(scene, start):
    return {name: item for name, item in scene.items.items() if name.startswith(start)}


def stats(scene):
    return {stat.label: stat.value for stat in scene.stats}


def test_the_figures_are_always_in_view():
    game = Ink()
    assert stats(game.scene(play(game, "N, discover N, N, bomb S, E"))) == {
        "Health": "3",
        "Poise": "1",
        "Bombs": "4",
        "Gap": "2",
        "Kills": "2",
        "Score": "7",
        "Coming rooms": "5 5 6 4",
    }


def test_a_long_list_can_still_be_read_in_full():
    game = Ink(rooms=[1, 2, 3, 4, 5, 6, 5, 4])
    scene = game.scene(game.start(0))
    assert (stats(scene)["Coming rooms"], scene.tables[0].rows[1]) == (
        "1 2 3 4 5 6 +2",
        ("1 2 3 4 5 6 5 4",),
    )


def test_keys_clicks_and_buttons_agree():
    game = Ink()
    scene = game.scene(play(game, "N"))
    buttons = {button.label: button.click for button in scene.buttons}
    assert scene.keys["arrowup"] == scene.spots["0,-2"].click == buttons["Go N"] == "discover N"
    assert scene.keys["d"] == scene.spots["1,-1"].click == buttons["Go E"] == "E"
    assert scene.keys["shift+s"] == scene.spots["0,0"].right
    assert buttons["Bomb S"] == "bomb S"


def test_a_bomb_is_aimed_and_then_fired():
    game = Ink(rooms=[6, 1])
    state = play(game, "N, discover N")
    aim = game.scene(state).keys["shift+arrowup"]
    assert aim.then is None
    scene = game.scene(state, ui=aim.changes)
    assert "Covers 8 squares, 2 of them behind you, and kills 7. Gap +1." in scene.status
    assert len(scene.status) <= 110
    assert boxes([(0, 0), (0, -1)], 0.76) in [shape.path for shape in scene.items["aim"].art]
    assert (
        scene.keys["shift+arrowup"].then
        == scene.keys["enter"].then
        == scene.spots["0,-2"].click.then
        == "bomb N"
    )
    assert "aim" not in game.scene(play(game, "E", state), ui=aim.changes).items


def test_the_steps_marked_as_hits_are_the_steps_that_are_hit():
    game = Ink(goal="endless", health=30, poise=0)
    for state in wander(game, 2):
        hit = {
            f"warning {m}"
            for m in game.moves(state)
            if len(m) == 1 and game.apply(state, m).health < state.health
        }
        assert named(game.scene(state), "warning").keys() == hit


def test_the_next_room_shows_with_what_is_cut_off():
    game = Ink(rooms=[5, 5, 1])
    scene = game.scene(play(game, "N, discover N, E, bomb E"))
    paths = [shape.path for shape in scene.items["next room E"].art]
    assert boxes([(2, 1), (2, 0), (2, -1)]) in paths
    assert crosses([(2, 3), (2, 2)], 0.6) in paths
    assert scene.spots["2,-1"].tip == "Draws a room of type 5. 2 squares would be cut off."


class Lucky(pk.InkBombs):
    def room_type(self, listed, number, seed):
        return pk.roll(seed, (listed, 6), number)


@pytest.mark.parametrize("game", [Ink(dice=True, goal="campaign"), Lucky()], ids=repr)
def test_a_roll_is_not_given_away_unless_revealed(game):
    def scenes(game):
        return [game.scene(play(game, "N", game.start(seed))) for seed in range(6)]

    first, *others = scenes(game)
    assert all(scene == first for scene in others)
    assert stats(first)["Coming rooms"] == "? ? ? ? ?"
    assert len({scene.spots["0,-2"].tip for scene in scenes(game.replace(reveal=True))}) > 1


def test_a_wall_keeps_its_shape_as_the_map_grows():
    game = Ink()
    before = named(game.scene(game.start(0)), "line")
    after = named(game.scene(play(game, "N, discover N, N")), "line")
    assert before.items() - after.items() == {("line 0.0,-1.5", before["line 0.0,-1.5"])}
    assert len({item.art for item in after.values()}) > 3


def test_blots_loops_and_checkpoints_show():
    game = Ink(goal="checkpoints", checkpoints=[[1, 2], [0, 4], [0, 90]])
    scene = game.scene(play(game, "N, discover N, N, E, bomb S, S, bomb W"))
    assert named(scene, "loop").keys() == {"loop 1.0,-1.5"}
    assert "blot -1,1" in scene.items
    assert (scene.items["checkpoint 1,2"].art, scene.items["checkpoint 0,4"].art) == (
        SPRITES["flag-reached"],
        SPRITES["flag"],
    )
    assert "way to checkpoint 0,90" in scene.items


def test_a_scene_holds_only_what_is_in_view_until_it_is_fitted():
    game = Ink(goal="endless", rooms=[2])
    near, far = (play(game, "N," + "discover N, N, N," * rooms) for rooms in (10, 300))
    assert len(game.scene(near).items) == len(game.scene(far).items)
    assert len(named(game.scene(far, ui={"view": {"fit": True}}), "floor")) == 609


def test_the_highlighter_marks_erases_and_is_exported():
    game = Ink()
    state = game.start(0)
    ui = game.scene(state).keys["h"].changes
    scene = game.scene(state, ui=ui)
    assert scene.brush
    assert "arrowup" not in scene.keys
    assert {button.group for button in scene.buttons} == {"Pen"}
    ui |= scene.spots["3,-2"].click.changes
    scene = game.scene(state, ui=ui)
    assert named(scene, "mark").keys() == {"mark 3,2"}
    assert scene.spots["3,-2"].label == "3, 2: blank paper, marked yellow"
    assert "#ffe11a" in scene.svg()
    assert not named(game.scene(state, ui=ui | scene.spots["3,-2"].right.changes), "mark")


def test_a_bomb_that_hits_no_monster_kills_nothing():
    game = Ink()
    assert "and kills nothing." in game.events(game.start(0), "bomb N")[0].text


def test_junk_in_the_ui_is_ignored():
    game = Ink()
    junk = {"aim": [1], "pen": {}, "mark 1,1": [], "mark x": "yellow", "view": "far"}
    assert game.scene(game.start(0), ui=junk) == game.scene(game.start(0))


def test_every_move_is_heard_and_told():
    game = Ink(goal="endless", health=30)
    for state in wander(game, 5, moves=25):
        for move in game.moves(state):
            events = game.events(state, move)
            scene = game.scene(game.apply(state, move), events=events)
            assert scene.tones
            assert scene.log[0] == events[0].text


def millimetres(scene):
    root = ElementTree.fromstring(scene.svg())
    return [float(root.get(side)) * 25.4 / 96 for side in ("width", "height")]


@pytest.mark.parametrize(
    "game", [Ink(), Ink(goal="checkpoints", checkpoints=[[40, -3], [0, 90]], bombs=50)], ids=repr
)
def test_the_blank_sheet_fits_a4_and_letter(game):
    width, height = millimetres(game.blank_sheet())
    assert width < 190
    assert height < 255
    assert len(named(game.blank_sheet(), "floor")) == 9


def test_the_wallet_cards_hold_every_room_and_list():
    game = Ink(room_types=Ink().room_types + "+---+\n| o |\n+ ^ +", rooms=[7, 7, 1])
    words = re.findall(r">([^<]+)</text>", pk.export(game.wallet_cards(), format="svg").data.decode())
    assert {"7", "5, 5, 5, 6, 4", "4, 2, 6, 3, 5", "7, 7, 1"} <= set(words)
    assert millimetres(game.wallet_cards())[0] == pytest.approx(2 * 85.6 + 6, abs=0.3)


def test_the_end_is_summed_up_and_recorded():
    game = Ink(rooms=[6])
    state = play(game, "N, discover N, bomb N, N")
    assert game.summary(state, 1)[0] == "62 points, with 7 kills, 1 room entered, 1 level."
    assert game.records(state, 1) == {"score": 62, "kills": 7, "squares": 15}


@pytest.mark.parametrize("ui", [{}, {"pen": "pink"}])
@pytest.mark.parametrize("preset", Ink.presets)
def test_each_move_has_a_button_unless_the_pen_is_held_and_nothing_comes_or_goes(preset, ui):
    game, layouts = Ink(**Ink.presets[preset]), set()
    for state in wander(game, 3, moves=14):
        scene = game.scene(state, ui=ui)
        offered = {b.click for b in scene.buttons if isinstance(b.click, str)}
        assert offered == (set() if ui else set(game.moves(state)))
        assert all(stat.tip for stat in scene.stats)
        figures = tuple((stat.label, len(stat.icons)) for stat in scene.stats)
        layouts.add((figures, tuple(button.label for button in scene.buttons), len(scene.tables)))
    assert len(layouts) == 1


def test_a_square_fits_a_finger_and_a_door_has_its_room_in_view():
    game, ui, state = Ink(rooms=[3, 6]), {}, Ink().start(0)
    for move in ["N", "discover N", "N"]:
        ui["view"] = game.scene(state, ui=ui).camera
        state = game.apply(state, move)
    view = game.scene(state, ui=ui).view
    assert 360 / view.width >= 44
    assert view.top <= -state.at[1] - 2.5


def test_the_tips_follow_the_parameters_and_the_rules():
    class Tough(Ink):
        def take_hit(self, state):
            """Hits cost nothing."""
            return state.health, state.poise

    def tips(game):
        return {stat.label: stat.tip for stat in game.scene(game.start(0)).stats}

    assert "safe steps: 5" in tips(Ink(poise_turns=5))["Poise"]
    assert "7 a kill" in tips(Ink(kill_points=7))["Score"]
    assert tips(Tough())["Health"] == "Your life. Hits cost nothing. At none, you lose."


def test_each_mechanic_has_a_kind_of_event():
    def kinds(moves, last):
        return [event.kind for event in game.events(play(game, moves), last)]

    game = Ink(rooms=[6, 5, 1], poise=0)
    assert kinds("N, discover N", "bomb N") == ["blast", "kill", "backsplash", "gap"]
    assert kinds("N, discover N, bomb N", "S") == ["step", "backtrack"]
    assert kinds("N", "S") == ["step", "hit", "wound"]
    assert kinds("N, discover N, E, bomb E", "discover E") == ["discover"]
    game = Ink(rooms=[5, 5, 1])
    assert kinds("N, discover N, E, bomb E", "discover E") == ["discover", "cut off"]


def test_each_level_has_a_thumbnail_of_its_own() -> None:
    games = [pk.InkBombs(level=level) for level in range(1, 13)]
    assert len({game.scene(game.start(0), ui={"thumbnail": True}).svg() for game in games}) == len(games)


def test_the_board_survives_a_move_and_events_that_it_does_not_know():
    class Resting(Ink):
        def moves(self, state):
            return [*super().moves(state), "rest"]

        def apply(self, state, move):
            if move != "rest":
                return super().apply(state, move)
            for kind in ("step", "follow", "hit", "discover", "hole", "blast", "loot", "snore"):
                self.tell(kind, "You rest.", square=state.at)
            return self.end_turn(state)

    game = Resting()
    state = game.position(monsters=[[0, 1]])
    after = game.apply(state, "rest")
    assert (after.at, after.turns, after.poise) == ((0, 0), 1, 0)
    scene = game.scene(after, events=game.events(state, "rest"))
    assert "rest" in [button.click for button in scene.buttons]
    assert scene.effects
