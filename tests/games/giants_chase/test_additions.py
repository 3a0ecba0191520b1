"""The additions that the notebook makes: a shout, mud and a crab."""

import pytest

import puzzlekit as pk


class Shouting(pk.GiantsChase):
    shouts = pk.Counter(1, help="Shouts that you have.")

    @pk.move("shout", key="v")
    def shout(self, state):
        """Stand still, and the giants turn."""
        if not state.shouts:
            return None
        self.tell("shout", "You shout.")
        return self.rest_of_turn(state._replace(shouts=state.shouts - 1), [self.turn, self.pounce])


class Muddy(pk.GiantsChase):
    mud = pk.Thing("~", "🟤", fixed=True, help="A giant that enters mud stops there.")

    def may_pass(self, giant, square):
        return square not in self.mud


class Crabs(pk.GiantsChase):
    kinds = {**pk.GiantsChase.kinds, "crab": "cd"}
    kind_pictures = {"crab": "🦀"}

    def directions(self, giant):
        return ["E", "W"] if giant.kind == "crab" else super().directions(giant)


class Leaping(pk.GiantsChase):
    @pk.move("leap {direction}")
    def leap(self, state, way):
        square = state.player.step(way) and state.player.step(way).step(way)
        return self.rest_of_turn(self.enter(state, square), []) if square in self.floor else None


MUD = ". . . . . . G\n. . . + ~ . .\n. . . . . . .\n. . . . . @ ."


@pytest.mark.parametrize("game", [Shouting(), Muddy(room=MUD), Crabs(room=MUD.replace("+ ~", "c ."))])
def test_each_passes_the_checks(game):
    assert pk.check(game)


def test_a_shout_turns_the_giants_once_and_a_giant_that_then_faces_you_ends_the_game():
    game = Shouting()
    after = game.apply(game.start(), "shout")
    assert game.facts(after) == {
        "player": "a1",
        "giants": [["e6", "diagonal"], ["d5", "straight"]],
        "shouts": 0,
    }
    assert "shout" not in game.moves(after)
    assert (
        game.outcome(game.apply(game.position(player="c3", giants=[["d4", "straight"]]), "shout")) == "lost"
    )


def test_the_games_own_moves_keep_their_words():
    game, plain = Shouting(), pk.GiantsChase()
    assert game.events(game.start(), "N") == plain.events(plain.start(), "N")


def test_proofs_keep_the_successors_shortcut():
    result = pk.solve(Shouting())
    assert result.status == "solved"
    assert "search_key and estimate" in str(result)
    assert "successors" not in str(result)


def test_mud_stops_a_giant_and_is_drawn_and_painted():
    game, dry = Muddy(room=MUD), Muddy(room=MUD.replace("~", "."))
    assert game.outcome(game.apply(game.position(player="f2"), "N")) is None
    assert dry.outcome(dry.apply(dry.position(player="f2"), "N")) == "lost"
    scene = game.scene(game.start())
    assert scene.items["mud 4,1"].art == pk.art.sprite("🟤")
    assert scene.spots["4,1"].label == "e3, mud"
    tool = next(button for button in game.editor({}).buttons if button.label == "Mud")
    painted = game.replace(**game.editor(tool.click.changes).spots["0,0"].click.changes)
    assert painted.facts(painted.start())["mud"] == ["e3", "a4"]
    assert "mud 0,0" in painted.editor({}).items


def test_a_thing_may_not_take_a_giants_mark():
    class Clash(pk.GiantsChase):
        tar = pk.Thing("T")

    with pytest.raises(pk.ParameterError, match="tar: the mark 'T' already means something else"):
        Clash()


@pytest.mark.parametrize("mark", "cd")
def test_a_crab_has_its_own_picture_and_two_arrows(mark):
    game = Crabs(room=MUD.replace("+ ~", f"{mark} +"))
    items = game.scene(game.start()).items
    assert len(items["plate 0"].art) == 2
    assert len(items["plate 1"].art) > 4
    assert len(items["head 0"].art) == 1 + len(pk.art.sprite("🦀"))


def test_the_expert_takes_an_added_move_where_no_step_will_do():
    game = Leaping(room="@ # . . G")
    assert game.outcome(game.start()) is None
    assert pk.playtest(game, "expert", games=1, jobs=1).history(0) == ["leap E", "leap E"]


@pytest.mark.parametrize("name", ["preference", "weigh", "precedence"])
def test_an_answer_that_cannot_be_put_in_order_is_refused_by_its_rules_name(name):
    def rule(self, *given):
        return {"square": given[1]}

    rule.__name__ = name
    game = type("Muddled", (pk.GiantsChase,), {name: rule})()
    with pytest.raises(pk.ParameterError, match=f"{name} must give a number"):
        game.apply(game.start(), "N")
