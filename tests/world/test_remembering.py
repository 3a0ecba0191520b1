"""A remembered turn is always the turn that the rules would make now."""

import random
from random import Random
from types import SimpleNamespace

import pytest
from traitlets import Int

import puzzlekit as pk

STRIDE = 1
STRIDES = {"all": [1]}
SETTINGS = SimpleNamespace(stride=1)


def stride_of_helper():
    return STRIDE


class Strider(pk.WorldGame):
    """Its turn looks at few squares, so that it is remembered and recalled in other positions."""

    level_legend = pk.Legend({".": "floor", "@": "player", "$": "box", "o": "coin"}, solid=["player", "box"])
    level_pack = "Room\n@.o.\n.$..\no.$o"
    adds_luck = True
    coins = pk.Counter(0)
    pace = Int(1, min=1, max=3)
    attribute = 1

    def turn(self, world, way):
        player = world.one("player")
        for _ in range(self.stride(world)):
            world.step(player, way, pushing="box")
        if world.at(player, "coin"):
            world.coins = (world.coins + 1) % 3


OTHER = Strider()


def closed_over():
    stride = 1

    def change(game, value):
        nonlocal stride
        stride = value

    return lambda self, world: stride, change


def set_global(game, value):
    globals()["STRIDE"] = value


def set_in_place(game, value):
    STRIDES["all"][0] = value


def leave(game, value):
    pass


READINGS = {
    "counter": (lambda self, world: 1 + world.coins, leave),
    "roll": (lambda self, world: world.roll([1, 2, 3]), leave),
    "seed": (lambda self, world: pk.roll(world.seed, [1, 2, 3], "stride"), leave),
    "parameter": (lambda self, world: self.pace, lambda game, value: setattr(game, "pace", value)),
    "global": (lambda self, world: STRIDE, set_global),
    "helper": (lambda self, world: stride_of_helper(), set_global),
    "rule": (pk.rule(lambda self, world: STRIDE), set_global),
    "unnamed global": (lambda self, world: globals()["STRIDE"], set_global),
    "list in a dict": (lambda self, world: STRIDES["all"][0], set_in_place),
    "default": (lambda self, world, strides=STRIDES: strides["all"][0], set_in_place),
    "object": (lambda self, world: SETTINGS.stride, lambda game, value: setattr(SETTINGS, "stride", value)),
    "another game": (lambda self, world: OTHER.pace, lambda game, value: setattr(OTHER, "pace", value)),
    "closure": closed_over(),
    "attribute": (
        lambda self, world: self.attribute,
        lambda game, value: setattr(type(game), "attribute", value),
    ),
}


def unremembered(game, state):
    """Each turn, run by hand on a draft of its own."""
    children = []
    for way in "NESW":
        game.turn(world := game.world(state), way)
        if world.state != state:
            children.append((way, world.state))
    return children


@pytest.mark.parametrize("reading", READINGS)
def test_no_turn_is_stale(reading):
    stride, change = READINGS[reading]
    game, rng = type("Made", (Strider,), {"stride": stride})(), Random(1)
    state = game.start(0)
    for _ in range(500):
        game.moves(state)
        if rng.random() < 0.05:
            change(game, rng.randint(1, 3))
        expected = unremembered(game, state)
        if rng.random() < 0.5:
            assert list(game.successors(state)) == expected
        else:
            assert [(move, game.apply(state, move)) for move in game.moves(state)] == expected
        state = rng.choice(expected)[1] if expected and rng.random() < 0.9 else game.start(rng.randrange(4))


def test_pythons_own_luck_is_not_hidden_by_remembering_it():
    game = type("Made", (Strider,), {"stride": lambda self, world: random.choice([1, 2])})()
    state = game.start(0)
    assert len({game.apply(state, "E") for _ in range(60)}) == 2


def test_a_turn_is_remembered_while_its_variables_stay_as_they_are(capsys):
    def stride(self, world):
        print("ran")
        return stride_of_helper() + STRIDES["all"][0]

    game = type("Made", (Strider,), {"stride": stride})()
    for _ in range(3):
        game.successors(game.start(0))
    assert capsys.readouterr().out.count("ran") == 4


@pytest.mark.parametrize("keep", [lambda rule: rule, pk.remembered])
def test_a_method_that_is_reassigned_reaches_a_game_that_exists(keep):
    class Base(Strider):
        def length(self):
            return 1

        @pk.table
        def tabled(self):
            return self.length()

        @keep
        def kept(self):
            return self.length()

        def stride(self, world):
            return max(self.tabled, self.kept())

    class Middle(Base):
        pass

    game = type("Made", (Middle,), {})()
    state = game.start(0)
    short = game.apply(state, "E")
    Middle.length = lambda self: 2
    assert game.apply(state, "E") == type(game)().apply(state, "E") != short
    del Middle.length
    assert game.apply(state, "E") == short
    Base.turn = lambda self, world, way: None
    assert not game.moves(state)
