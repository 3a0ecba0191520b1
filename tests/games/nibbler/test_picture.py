from random import Random

import pytest

import puzzlekit as pk
from puzzlekit.nibbler.clues import clues_of
from puzzlekit.nibbler.signs import CENTRES, STANDS, clue_picture
from tests.games.nibbler.boards import at, board, play, playout, seen

GAME, CREW = pk.Nibbler(), pk.NibblerCrew(players=3)


def spot(scene, target):
    return scene.spots["{:g},{:g}".format(*(CENTRES[target] if isinstance(target, str) else target))]


def noted(ui, note):
    return {key: value for key, value in (ui | note.changes).items() if value is not None}


def last_scene(game, state, move, seat=1):
    return game.scene(game.apply(state, move), seat, {}, game.events(state, move))


@pytest.mark.parametrize("game", [GAME, CREW], ids=repr)
def test_a_scene_depends_on_neither_solution_nor_seed_unless_revealed(game):
    state = next(s for s in map(game.start, range(50)) if game.solutions_left(s) > 20)
    boards = game.facts(state)["boards"]
    boards[0]["solution"] = seen(game, game.redraw(state, 1, Random(1)))["solution"]
    twin = game.position(999, boards=boards)
    ui = noted({"chances": True, "check": True}, spot(game.scene(state), "B3").right[0])
    assert seen(game, twin) != seen(game, state)
    assert game.scene(twin, 1, ui) == game.scene(state, 1, ui)
    assert game.replace(reveal=True).scene(twin) != game.replace(reveal=True).scene(state)


def test_a_booch_does_not_tell_what_belonged_there():
    game = pk.NibblerCrew()
    state = next(s for s in map(game.start, range(50)) if all(game.chances(s)["A1"]))
    twins = {
        seen(game, s)["solution"][0][0]: s for s in (game.redraw(state, 1, Random(i)) for i in range(300))
    }
    assert last_scene(game, twins["2"], "place A1 1") == last_scene(game, twins["3"], "place A1 1")


def test_the_tray_decides_what_a_click_places_and_keys_place_directly():
    state, ui = GAME.start(1), {}
    for key, move in zip("23h1", ("place B3 2", "place B3 3", "cracker B3", "place B3 1"), strict=True):
        scene = GAME.scene(state, 1, ui := noted(ui, GAME.scene(state, 1, ui).keys[key]))
        assert spot(scene, "B3").click == spot(scene, "B3").middle == spot(scene, "B3").keys[key] == move
        assert spot(scene, scene.items["picked"][2:4]).label.endswith("picked")


def test_a_note_cycles_and_lapses_with_the_solution():
    state, ui, labels = at(GAME, board(basket=0)), {}, []
    for _ in range(4):
        ui = noted(ui, spot(GAME.scene(state, 1, ui), "B3").right[1])
        labels.append(spot(GAME.scene(state, 1, ui), "B3").label)
    assert labels == [
        f"B3: empty{end}"
        for end in (", noted not a banana", ", noted as a banana", "", ", noted not a banana")
    ]
    ui = noted(ui, spot(GAME.scene(state, 1, ui), "A").right)
    assert {"note B3 2", "clue B"} <= GAME.scene(play(GAME, state, "A1"), 1, ui).items.keys()
    assert "clue A" not in GAME.scene(state, 1, ui).items
    reset = play(GAME, state, "A1?")
    assert GAME.scene(reset, 1, ui) == GAME.scene(reset)


def test_a_clue_speaks_pirate_then_english_then_nothing():
    state, ui, told = at(GAME, board(basket=0, clues={"A": "before 1 3"})), {}, []
    for _ in range(3):
        ui = noted(ui, spot(GAME.scene(state, 1, ui), "A").click)
        told += GAME.scene(state, 1, ui).log
        assert GAME.scene(state, 1, ui).status == "Fill a row or a column."
    assert told == [
        "Arr! Row A sends both cherries down the plank afore any grape!",
        "Row A has both cherries before both grapes.",
    ]


def test_every_clue_has_a_picture_of_its_own():
    fruits = GAME.craft().fruits_in(0)
    for across in True, False:
        assert len({clue_picture(clue, fruits, across) for clue in clues_of(GAME).values()}) == len(
            clues_of(GAME)
        )


def test_checking_flags_only_the_impossible_note():
    state = at(GAME, board("o", clues={"A": "pairs"}))
    thirds = spot(GAME.scene(state), "A2").right
    ui = noted(noted({}, thirds[0]), thirds[1])
    assert "cannot" not in spot(GAME.scene(state, 1, ui), "A2").label
    scene = GAME.scene(state, 1, ui | {"check": True})
    assert spot(scene, "A2").label.count("cannot be right") == 1
    assert scene.log == ["A note cannot be right on A2."]


def test_a_reset_leads_each_fruit_from_its_old_cell_to_its_new():
    state = at(GAME, board("oo.o../.o.o"))
    scene = last_scene(GAME, state, "place F6 1")
    fruit = [item for item in scene.items.values() if item.id.startswith("piece") and item.id != "piece F6"]
    old = {item[2:4]: item.art for item in GAME.scene(state).items.values() if item.id.startswith("piece")}
    assert {item._replace(**scene.motions[item.id][0][1])[2:4]: item.art for item in fruit} == old
    assert all(item._replace(**scene.motions[item.id][-1][1]) == item for item in fruit)
    assert "piece F6" in scene.motions and scene.tones and scene.log[0].startswith("Booch!")


def test_a_harvest_rolls_all_six_pieces_off_the_board():
    scene = last_scene(GAME, at(GAME, board("oo*oo")), "place A6 3")
    ends = [item._replace(**frames[-1][1])[2:4] for item, frames in scene.effects]
    assert ends.count(STANDS["A"]) == 6


def test_crew_shows_pluses_carts_and_locks_but_not_a_teammates_fruit():
    state = at(CREW, board(), board("o*#", carts=["B"]), board("o"))
    scene = CREW.scene(play(CREW, state, "2: lock"))
    assert [name for name in scene.items if name.startswith("plus")] == ["plus A1", "plus A2"]
    assert spot(scene, "A1").label == "A1: empty, covered by seats 2 and 3"
    assert spot(scene, STANDS["B"])[3:5] == ("Set a cart on row B (carted by seat 2)", "1: cart B")
    assert "Seat 2 (locked): fruit on A1; gem on A2; hole on A3" in [s.label for s in scene.spots.values()]
    assert "Seat 2 has locked." in scene.status
    assert last_scene(CREW, state, "3: place A2 1").log == []


def test_advice_shows_on_every_board_until_the_round_ends():
    state = CREW.start(1)
    note = spot(CREW.scene(state, 2, {"tool": "point"}), "3").click
    ui = noted(noted({}, note), spot(CREW.scene(state, 3, {"tool": "point"}), "C4").click)
    assert note.everyone
    assert CREW.scene(state, 1, ui).status.endswith("Seat 2 points at column 3. Seat 3 points at C4.")
    assert spot(CREW.scene(state, 2, ui | {"tool": "point"}), "3").click.changes == {"advice 2": None}
    later = play(CREW, state, "1: lock", "2: lock")
    assert CREW.scene(later, 1, ui) == CREW.scene(later)


@pytest.mark.parametrize("game", [GAME, CREW], ids=repr)
def test_junk_in_ui_is_passed_over(game):
    state = game.start(1)
    stamp = state.boards[0].stamp
    keys = ["tool", "clue", "check", "chances", "B3 1", "advice 1", "advice 9"]
    for junk in (None, 7, [], {}, "x", f"{stamp} ", f"{stamp} 0 Z klingon", "round1 Z9"):
        assert game.scene(state, 1, dict.fromkeys(keys, junk)) == game.scene(state)


@pytest.mark.parametrize(
    "game",
    [
        pk.Nibbler(players=6, level=4, crackers=2, gem_chance=1),
        pk.NibblerCrew(players=2, level=3, gem_chance=1, rounds=2),
    ],
    ids=repr,
)
def test_every_move_of_a_game_draws_inside_the_view(game):
    for bot in ("expert", "random"):
        for state, move in playout(game, bot, 1)[0]:
            scene = last_scene(game, state, move, game.mover(state, move))
            left, top, width, height = scene.view
            assert all(left < i.x < left + width and top < i.y < top + height for i in scene.items.values())
            assert scene.motions.keys() <= scene.items.keys()


def test_each_figure_explains_itself_by_the_rules_in_use():
    class Dear(pk.Nibbler):
        def reset_cost(self, trigger):
            """A reset costs three crackers."""
            return 3

        def placement_points(self, streak):
            return 2

    def tips(game):
        return [stat.tip for stat in game.scene(game.start(0)).stats]

    assert all(tips(pk.Nibbler(players=2)) + tips(pk.NibblerCrew()))
    assert "a round allows 2" in tips(pk.NibblerCrew(crackers_per_round=2))[2]
    assert ["scores the streak" in tips(game)[1] for game in (pk.Nibbler(), Dear())] == [True, False]
    assert "A reset costs three patterns." in tips(Dear(theme="tailoring"))[2]


def test_a_mirror_in_a_short_clue_is_no_taller_than_its_card():
    class Halves(pk.Nibbler):
        @pk.Nibbler.clue("has both {fs} in its first half", picture="f | .")
        def early(self, line, f):
            return f not in line[3:]

    game = Halves()
    scene = game.scene(game.position(1, boards=[{"clues": {"A": "early 1", "B": "mirror"}}]))
    shapes = scene.items["clue A"].art + scene.items["clue B"].art
    mirror, built_in = (shape for shape in shapes if shape.stroke == "blue")
    assert mirror.matrix[3] == pytest.approx(built_in.matrix[3], abs=0.03)


@pytest.mark.parametrize("kind", ["place", "booch", "harvest", "haul", "reset", "cart", "round", "new"])
def test_an_event_without_the_usual_data_is_only_logged(kind):
    assert GAME.scene(GAME.start(1), events=[pk.Event(kind, "Ahoy.")]).log == ["Ahoy."]
