import json
from functools import reduce
from random import Random

import pytest

import puzzlekit as pk
from puzzlekit.kit import Hint
from tests.browser.walk import Walk
from tests.small_games import DropThree, LampLighter
from tests.widgets.page import Page


def last_events(bench):
    game, moves = bench.game, bench.history
    return game.events(reduce(game.apply, moves[:-1], game.start(bench.seed)), moves[-1]) if moves else ()


@pytest.mark.parametrize("game", [pk.GiantsChase, pk.Knightfish, pk.Nibbler, pk.InkBombs, DropThree])
def test_the_patches_add_up_to_the_scene(play, game):
    bench, rng = play(game, seed=1, board="svg"), Random(1)
    page, camera = Page(bench), bench.game.scene(bench.state).camera
    for _ in range(25):
        moves = bench.game.moves(bench.state)
        bench.move(rng.choice(moves)) if moves and rng.random() < 0.8 else bench.undo()
        scene = bench.game.scene(bench.state, 1, {"view": camera} if camera else {}, last_events(bench))
        camera = scene.camera
        shown = [(id, *row[1:]) for id, row in page.lists["ground"] + page.lists["pieces"]]
        assert shown == [(i.id, i.x, i.y, i.angle, i.scale, i.opacity) for i in scene.painted()]
        assert [(id, row[4]) for id, row in page.lists["spots"]] == [
            (s.id, s.label) for s in scene.spots.values()
        ]


def test_a_spot_that_changes_only_its_meaning_is_not_sent_again(play):
    page = Page(bench := play(pk.Nibbler(), seed=1))
    cells = {id for id, row in page.lists["spots"] if row[4].endswith(": empty")}
    page.key("2")
    assert cells
    assert cells.isdisjoint(id for id, _, _ in page.frame["spots"][0])
    page.click(min(cells))
    assert bench.history[0].endswith(" 2")


def test_a_move_sends_only_what_changed(play):
    page = Page(play(LampLighter(), seed=1))
    page.click("0,0")
    assert "ground" not in page.frame
    assert len(page.frame["pieces"][0]) == 3


def test_a_click_on_a_stale_picture_is_refused_but_keys_typed_ahead_are_not(play):
    bench = play(pk.GiantsChase())
    page = Page(bench)
    revision = page.scene["revision"]
    for name in "ew":
        page.send("board", "key", revision=revision, names=[name])
    page.click("2,7", revision=revision)
    assert bench.history == ["NE", "N"]
    assert "not applied" in page.notice
    page.click("2,7")
    assert bench.history == ["NE", "N", "E"]


def test_two_pages_clocks_make_one_move(play):
    bench = play(pk.Knightfish.preset("timed"), seed=1)
    pages = Page(bench), Page(bench)
    assert pages[0].scene["clock"] is None
    bench.move("c3")
    seconds, serial = pages[0].scene["clock"]
    for page in pages:
        page.send("board", "timeout", serial=serial)
    assert (seconds, len(bench.history)) == (8, 2)


def test_the_seed_reaches_a_page_only_with_reveal(play):
    bench = play(pk.Knightfish(), seed=987654321)
    page = Page(bench)
    bench.move("c3")
    assert "987654321" not in json.dumps(page.heard)
    bench.game.reveal = True
    assert "987654321" in json.dumps(page.heard)


def test_the_view_is_a_note_and_no_move(play):
    bench = play(pk.InkBombs(), board="svg")
    page = Page(bench)
    page.send("board", "look", x=20, y=0, span=10)
    assert page.scene["view"][0::2] == [15, 10]
    assert bench.history == []
    bench.move("N")
    assert page.scene["view"][0::2] == [-5, 10]


def test_switches_silence_and_still_the_board(play):
    bench = play(pk.Knightfish(), seed=1)
    page = Page(bench)
    bench.move("c3")
    assert page.frame["tones"] and page.frame["motion"]
    bench.undo()
    bench.game.update(sound=False, animation=False)
    bench.move("c3")
    assert not page.frame["tones"] and not page.frame["motion"]


def test_a_double_click_on_the_lock_ends_one_round(play):
    bench = play(pk.NibblerCrew(players=2), seed=1, bots={2: "random"})
    page = Page(bench)
    lock = next(spot.id for spot in bench.game.scene(bench.state).spots.values() if "lock" in str(spot.click))
    first = page.scene["revision"]
    page.click(lock)
    played = bench.history
    page.click(lock, again=first)
    assert (bench.history, page.notice) == (played, "")
    page.click(lock)
    assert len(bench.history) > len(played)


class Confirmed(Walk):
    """A step east takes two presses of a button."""

    def scene(self, state, ui):
        scene = pk.Scene(1, 1)
        scene.button("Other", pk.Note(other=True))
        scene.button("East", pk.Note(then="E", sure=None) if ui.get("sure") else pk.Note(sure=True))
        scene.button("South", "S")
        return scene


def test_a_double_click_may_take_both_steps_of_a_move_or_press_a_button_twice(play):
    bench = play(Confirmed())
    page = Page(bench)
    for label in ("East", "South"):
        for again in (None, page.scene["revision"]):
            page.send("board", "button", revision=page.scene["revision"], group="", label=label, again=again)
    assert bench.history == ["E", "S", "S"]


def pointed_out(bench, move):
    class Hinting(type(bench.game)):
        def hint(self, state, seat, rng):
            return Hint(move, "Try this.")

    bench.game = Hinting
    page = Page(bench)
    page.send("assistant", "hint")
    return page.until(lambda: page.scene["pointer"])


def test_a_hint_rings_the_first_of_two_steps(play):
    assert pointed_out(play(Confirmed()), "E")["buttons"] == [["", "East"]]


def test_a_hint_to_bomb_rings_its_button(play):
    bench = play(pk.InkBombs(), board="svg")
    bench.move(["N", "discover N"])
    bomb = next(move for move in bench.game.moves(bench.state) if move.startswith("bomb"))
    assert pointed_out(bench, bomb)["buttons"] == [["Bomb", f"Bomb {bomb[-1]}"]]


def test_a_hint_names_the_key_if_nothing_else_plays_its_move(play):
    class KeysOnly(Walk):
        def scene(self, state, ui):
            scene = super().scene(state, ui)
            scene.spots.clear()
            return scene

    assert pointed_out(play(KeysOnly()), "E") == {"spots": [], "buttons": [], "key": "d"}
    assert pointed_out(play(Walk()), "E") == {"spots": ["1,0"], "buttons": [], "key": ""}


def test_a_double_click_on_a_lines_last_cell_leaves_the_new_board_alone(play):
    bench = play(pk.Nibbler(), seed=1)
    page, game = Page(bench), bench.game
    first = page.scene["revision"]
    for spot in [spot for spot in bench.game.scene(bench.state).spots.values() if "1" in spot.keys]:
        legal = [key for key in "123" if spot.keys[key] in game.moves(bench.state)]
        right = max(legal, key=lambda key: game.score(game.apply(bench.state, spot.keys[key])), default=None)
        if right:
            page.key(right)
            page.click(spot.id)
        if page.scene["revision"] != first:
            break
    played = bench.history
    page.click(spot.id, again=first)
    assert page.scene["revision"] != first
    assert (bench.history, page.notice) == (played, "")
    page.click(spot.id)
    assert len(bench.history) == len(played) + 1


def test_the_page_is_told_that_a_bomb_does_not_repeat_and_a_step_does(play):
    assert Page(play(pk.InkBombs())).scene["once"] == [["Bomb", f"Bomb {side}"] for side in "NESW"]
