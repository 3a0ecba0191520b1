import pytest

import puzzlekit as pk
from puzzlekit.nibbler.clues import clues_of
from puzzlekit.nibbler.theme import THEMES
from tests.games.nibbler.boards import at, board, playout

SHAPES = {"anvil": pk.art.rect(), "key": pk.art.star(), "torch/torches": pk.art.circle()}


class Smithy(pk.NibblerCrew):
    def craft(self):
        clues = {"pairs": ("is <forged> in twos", "be twinned")}
        return self.Theme(
            SHAPES, fruit="piece", cracker="ember", pictures={"gem": pk.art.text("G")}, clues=clues
        )


def test_a_theme_changes_words_and_pictures_and_nothing_else():
    game, plain = Smithy(), pk.NibblerCrew()
    state = at(game, board("o*", basket=0, clues={"A": "pairs", "B": "before 2 3"}))
    scene = game.scene(state)
    labels = {spot.label for spot in scene.spots.values()}
    assert {
        "A1: an anvil",
        "Row A is <forged> in twos.",
        "Row B has both keys before both torches.",
    } <= labels
    assert (scene.items["piece A1"].art, scene.items["piece A2"].art) == (SHAPES["anvil"], pk.art.text("G"))
    assert not any(word in " ".join([*labels, scene.help]) for word in ("fruit", "cracker"))
    assert game.parse(state, "ember b3") == "cracker B3"
    assert playout(game, "random", 1) == playout(plain, "random", 1)


@pytest.mark.parametrize("name", THEMES)
def test_each_built_in_theme_words_every_clue_in_both_tongues(name):
    game = pk.Nibbler(theme=name)
    said = {
        game.craft().words_for(clue, "A", 0, pirate)
        for clue in clues_of(game).values()
        for pirate in (False, True)
    }
    assert len(said) == 2 * len(clues_of(game))


def test_players_usually_get_different_fruit():
    game = pk.Nibbler(players=6)
    assert len({game.craft().fruits_in(each.basket) for each in game.start(1).boards}) >= 5


@pytest.mark.parametrize(
    ("basket", "more", "message"),
    [
        ({"anvil": (), "axe": (), "key": ()}, {}, "different initials"),
        ({"anvil": (), "key": ()}, {}, "3 to 26"),
        ({**SHAPES, "": ()}, {}, "different initials"),
        ({**SHAPES, "nail": "nail.png"}, {}, "must come from pk.art"),
        (SHAPES, {"pictures": {"ember": ()}}, "not for 'ember'"),
        (SHAPES, {"gem": " "}, "cannot be empty"),
    ],
)
def test_a_theme_that_cannot_work_is_refused(basket, more, message):
    with pytest.raises(pk.ParameterError, match=message):
        pk.Nibbler.Theme(basket, **more)
