"""A rule changed in a cell reaches play, the solver, the bots and the board."""

from random import Random

import pytest
from traitlets import Enum

import puzzlekit as pk
from puzzlekit.giants_chase import Giant
from tests.games.giants_chase.support import ESCAPE, after, giants, last_events, scene_after


class Timid(pk.GiantsChase):
    def preference(self, giant, square, player):
        return self.distance_to_exit(square)


class Crabs(pk.GiantsChase):
    kinds = {**pk.GiantsChase.kinds, "crab": "cd"}

    def directions(self, giant):
        return ["E", "W"] if giant.kind == "crab" else super().directions(giant)


class Shouting(pk.GiantsChase):
    def effects(self, step):
        return [self.scatter, self.pounce] if step == "E" else super().effects(step)

    def scatter(self, giants, player):
        """The giants back away."""
        return self.slide(giants, player, lambda giant: player.towards(giant.square))


def test_a_new_preference_reaches_everything():
    game = Timid(reveal=True)
    assert giants(game, "N") == "e8 straight, c4 diagonal"
    line = pk.solve(game).moves
    assert line != ESCAPE.split()
    state = game.start()
    for _ in line:
        state = game.apply(state, game.bots()["expert"](game, state, 1, Random(0)))
    assert game.outcome(state) == "won"
    scene = scene_after(game, "N")
    assert scene.spots["4,2"].label == "e8, straight giant"
    assert "weighs" in scene.log[1]


def test_a_new_kind_of_giant():
    game = Crabs(room=". . . . . G\n. . . . c .\n. . . . . .\n@ . . . . .")
    assert giants(game, "N") == "c3 straight crab"
    assert "c" in game.level_text().split()
    assert "Crab" in [button.label for button in game.editor({}).buttons]
    assert ">C<" in game.scene(game.start()).svg()
    pk.check(game)


def test_a_kind_may_not_take_a_mark_that_is_in_use():
    class Clash(pk.GiantsChase):
        kinds = {**pk.GiantsChase.kinds, "ghost": "gh"}

    with pytest.raises(pk.ParameterError, match="'g' already means something else"):
        Clash()


def test_a_new_effect():
    game = Shouting(reveal=True)
    assert giants(game, "E") == "f7 straight, d5 diagonal"
    assert "scatter" in last_events(game, "E")[0].why
    assert "The giants back away." in str(scene_after(game, "E").tables)


@pytest.mark.parametrize(
    ("result", "reason"),
    [
        (lambda giants: giants[0], "must return a list"),
        (lambda giants: [Giant("c3", "straight", "troll")], "not in kinds"),
        (lambda giants: [giant.at("c3") for giant in giants], "on another"),
        (lambda giants: [giants[0].at("z1"), giants[1]], "off the floor"),
    ],
)
def test_an_effect_that_breaks_the_room_is_named(result, reason):
    class Broken(pk.GiantsChase):
        def turn(self, giants, player):
            return result(giants)

    with pytest.raises(ValueError, match=f"effect turn .*{reason}"):
        after(Broken(), "NE")


def test_a_search_tells_giants_apart_only_where_their_order_can_matter():
    class Seniority(pk.GiantsChase):
        def precedence(self, giant, player):
            return super().precedence(giant, player)

    class Favourite(pk.GiantsChase):
        on_diagonal = Enum(["turn", "nudge"], "nudge")

        def nudge(self, giants, player):
            return self.turn(giants, player)

    class Same(pk.GiantsChase):
        def preference(self, giant, square, player):
            return super().preference(giant, square, player)

    def positions(cls):
        sealed = type("Sealed", (cls,), {"outcome_on_goal": lambda self, giants, player: "lost"})
        return pk.solve(sealed(room=". . . . G\n. . . + .\n. . x . .\n. . . . .\n@ . . . .")).states

    assert positions(pk.GiantsChase) == positions(Same) < 0.6 * positions(Seniority)
    assert positions(Favourite) == positions(Seniority)


def test_the_first_listed_of_two_tied_giants_takes_the_square_that_both_want():
    game = pk.GiantsChase()
    for first, second in (("c4", "e4"), ("e4", "c4")):
        state = game.position(player="d1", giants=[[first, "straight"], [second, "straight"]])
        assert game.apply(state, "N").giants[0].square == f"{first[0]}2"
        assert game.events(state, "N")[1].origin == first


def test_the_estimate_follows_a_longer_stride():
    class SevenLeagueBoots(pk.GiantsChase):
        def destination(self, player, step):
            return player.step((3, 3)) if step == "NE" else player.step(step)

    game = SevenLeagueBoots(room="......G\n.......\n.......\n.......\n.......\n.......\n@......")
    assert game.estimate(game.start()) == len(pk.solve(game).moves) == 2
    assert game.scene(game.start()).spots["3,3"].click == "NE"


def test_a_hole_that_opens_only_to_straight_giants():
    class Fussy(pk.GiantsChase):
        def outcome_on_goal(self, giants, player):
            return "won" if all(giant.stance == "straight" for giant in giants) else None

    game = Fussy(room="y # . G\n# # . .\n. . . @")
    assert game.outcome(after(game, "N N")) is None
    assert len(pk.solve(game).moves) == 3


def test_an_effect_that_tells_nothing_is_told_by_its_docstring():
    class Hopping(pk.GiantsChase):
        def effects(self, step):
            return [self.hop]

        def hop(self, giants, player):
            """The giants hop east."""
            return [giant.at(giant.square.step("E")) for giant in giants]

    assert scene_after(Hopping(), "N").log == ["You step north to a2.", "The giants hop east."]
