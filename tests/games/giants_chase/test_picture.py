import puzzlekit as pk
from tests.games.giants_chase.support import ESCAPE, scene_after

GAME = pk.GiantsChase()


def span(scene, id, part):
    """When a picture starts to change in one respect, and when it has finished."""
    frames = scene.motions[id]
    changing = [i for i in range(1, len(frames)) if frames[i][1][part] != frames[i - 1][1][part]]
    return frames[changing[0] - 1][0], frames[changing[-1]][0]


def test_the_giants_start_facing_as_the_designer_set_them():
    scene = scene_after(GAME, "")
    assert [scene.items[f"giant {i}"].angle for i in (0, 1)] == [180, 225]
    assert [scene.items[f"plate {i}"].angle for i in (0, 1)] == [0, 45]


def test_legal_steps_are_marked_and_others_answer_with_their_reason():
    scene = scene_after(GAME, "NE N")
    assert sorted(id[6:] for id in scene.items if id.startswith("arrow")) == sorted(
        ["N", "E", "SE", "S", "SW", "W", "NW"]
    )
    assert (scene.spots["1,6"].label, scene.spots["1,6"].click) == ("b4, step north", "N")
    assert (scene.spots["2,6"].label, scene.spots["2,6"].click) == ("c4, diagonal giant", "NE")
    assert len(scene.spots) == 80


def test_keys():
    keys = scene_after(GAME, "").keys
    assert [keys[key] for key in "qweasdzxc"] == ["NW", "N", "NE", "W", "S", "E", "SW", "S", "SE"]
    assert [keys[f"numpad{n}"] for n in "78946123"] == ["NW", "N", "NE", "W", "E", "SW", "S", "SE"]
    assert [keys[f"arrow{way}"] for way in ("up", "right", "down", "left")] == list("NESW")


def test_giants_turn_after_the_step_and_move_one_after_another():
    turning = scene_after(GAME, "NE")
    frames = turning.motions["plate 0"]
    assert frames[-1][1]["angle"] - frames[0][1]["angle"] == 45
    assert span(turning, "player", "x")[1] <= span(turning, "plate 0", "angle")[0]
    chasing = scene_after(GAME, "NE N")
    assert len({span(chasing, f"{part} 0", "x") for part in ("plate", "giant", "head", "eyes")}) == 1
    assert span(chasing, "giant 1", "x")[1] <= span(chasing, "giant 0", "x")[0]


def test_every_animation_ends_where_its_picture_rests():
    for moves in ("NE", "NE N", "NE N N", ESCAPE):
        scene = scene_after(GAME, moves)
        for id, frames in scene.motions.items():
            pose = {part: value for _, values in frames for part, value in values.items()}
            for part, value in pose.items():
                assert abs(value - getattr(scene.items[id], part)) % 360 < 0.002, (moves, id, part)


def test_a_capture_says_who_and_from_where():
    scene = scene_after(GAME, "NE N N")
    assert scene.status == "Caught on b4 by the straight giant from b5."
    assert scene.log[-1] == "The straight giant on b5 lunges south and catches you on b4."
    assert "burst" in scene.items
    assert not scene.keys


def test_reach_and_reasons_show_only_with_reveal():
    hidden, shown = scene_after(GAME, "NE N"), scene_after(GAME.replace(reveal=True), "NE N")
    assert "attack" not in repr([hidden.log, hidden.spots, list(hidden.items), hidden.tables, hidden.help])
    assert "as close to you as d3, and closer to the exit" in shown.log[1]
    attacked = {id.split()[1] for id in shown.items if id.startswith("attacked")}
    assert attacked == {"a5", "c5", "d5", "b6", "b7", "b4", "b3", "a2", "d3", "e2", "e6"}
    assert scene_after(GAME, "") == scene_after(GAME.replace(reach=3), "")


def test_the_rules_on_show_follow_the_rules_in_force():
    class Crabs(pk.GiantsChase):
        def directions(self, giant):
            return ["E", "W"]

    def row(game, when):
        return dict(scene_after(game, "").tables[0].rows)[when]

    court = pk.GiantsChase(level=14, reveal=True, reach=3)
    assert row(court, "A giant moves") == "It goes 1, 2 or 3 squares along its four lines."
    assert row(court, "A sentry moves").startswith("Only to capture.")
    assert "over anything" in row(court, "A leaper moves")
    assert row(court, "You step S") == "The giants do nothing at all."
    assert row(Crabs(reveal=True), "A giant moves") == "It goes 1 or 2 squares along E W."


def test_giants_that_swap_each_cross_the_room():
    scene = scene_after(pk.GiantsChase(room="+ . . + G\n# # # # .\n. @ . . .", on_east="swap"), "E")
    paths = [[pose["x"] for _, pose in scene.motions[f"head {number}"]] for number in (0, 1)]
    assert [(path[0], path[-1]) for path in paths] == [(0, 3), (3, 0)]
