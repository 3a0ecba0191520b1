"""The heart that the notebook adds, and an added move."""

import pytest

import puzzlekit as pk

SHRINE = """
7
+   +
| h |
+ ^ +
"""


class Hearts(pk.InkBombs):
    heart = pk.Thing("h", "❤️", help="Step on it for one health.")

    def enter_square(self, state):
        if state.at in state.heart and state.health:
            self.tell("heart", "You pick up a heart.")
            state = state._replace(health=state.health + 1, heart=state.heart - {state.at})
        return super().enter_square(state)


class Drilling(pk.InkBombs):
    drills = pk.Counter(1)

    @pk.move("drill {direction}", key="f")
    def drill(self, state, way):
        if not (state.drills and state.sheet.has_wall(state.at, way)):
            return None
        return self.set_off_bomb(state._replace(drills=state.drills - 1, bombs=state.bombs + 1), way)


def hearts(**params):
    return Hearts(**{"room_types": pk.InkBombs().room_types + SHRINE, "rooms": [7, 7], **params})


def play(game, moves):
    state = game.start(0)
    for move in moves.split(", "):
        state = game.apply(state, move)
    return state


@pytest.mark.parametrize("game", [hearts(), Drilling()])
def test_each_passes_the_checks(game):
    assert pk.check(game, games=2)


def test_a_heart_is_drawn_with_its_room_and_is_no_monster():
    game = hearts()
    said = [event.text for event in game.events(play(game, "N"), "discover N") if event.text]
    assert said == ["You draw a room of type 7 to the north, with 1 heart."]
    seen = play(game, "N, discover N")
    assert game.facts(seen)["heart"] == [[0, 2]]
    assert [name for name in game.scene(seen).items if "heart" in name] == ["heart 0,-2"]
    assert "a heart" in game.scene(seen).spots["0,-2"].label
    assert (0, 2) not in seen.monsters
    taken = game.apply(seen, "N")
    assert (taken.health, taken.kills, game.facts(taken)["heart"]) == (4, 0, [])
    assert pk.solve(game, using="heart").status == "solved"


def test_the_editor_paints_hearts():
    ui = {"edit_page": "Room types", "edit_type": 1}
    game = hearts(rooms=[1])
    tool = next(button for button in game.editor(ui).buttons if button.label == "Heart")
    painted = game.replace(**game.editor(ui | tool.click.changes).spots["0,0"].click.changes)
    assert painted.facts(play(painted, "N, discover N"))["heart"] == [[0, 2]]


@pytest.mark.parametrize("mark", "o.*#|")
def test_a_thing_may_not_take_a_mark_of_the_pictures(mark):
    with pytest.raises(pk.ParameterError, match="means something else"):
        type("Clash", (pk.InkBombs,), {"gem": pk.Thing(mark)})()


def test_the_expert_drills_where_it_has_no_bomb():
    cupboard = "1\n+---+\n|   |\n+ ^ +"
    game = Drilling(room_types=cupboard, rooms=[1] * 5, bombs=0)
    played = pk.playtest(game, "expert", games=1, jobs=1)
    assert played.games.outcome[0] == "won"
    assert any(move.startswith("drill") for move in played.history(0))


def test_the_help_gives_the_goal_the_trail_and_how_to_aim_before_any_key():
    game = pk.InkBombs()
    by_touch = game.scene(game.start(0)).help.partition("On a keyboard")[0]
    assert all(words in by_touch for words in ("To win", "trail of monsters", "To aim a bomb, hold"))


def test_a_level_won_in_a_campaign_leaves_a_banner_until_the_next_room():
    game = pk.InkBombs(goal="campaign")
    won = play(game, ", ".join(pk.solve(pk.InkBombs()).moves))
    assert f"Level 1 won! {game.score(won)} points" in game.scene(won).svg()
    assert "banner" not in game.scene(game.start(0)).items
    assert "banner" not in game.scene(won._replace(listed=1)).items
