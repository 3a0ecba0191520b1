from random import Random

import pytest

import puzzlekit as pk
from tests.games.ink_bombs.sheets import picture, play


class Editing:
    def __init__(self, **params):
        self.game, self.ui = pk.InkBombs(**params), {}

    def do(self, action):
        if isinstance(action, pk.Note):
            self.ui |= action.changes
        else:
            self.game.update(**action.changes)

    def press(self, *labels):
        for label in labels:
            self.do(next(b.click for b in self.game.editor(self.ui).buttons if b.label == label))

    def spot(self, name):
        return self.game.editor(self.ui).spots[name]

    def click(self, *names):
        for name in names:
            self.do(self.spot(name).click)


def test_painting_a_seventh_room_and_playing_it():
    editing = Editing(rooms=[2])
    editing.press("Room types", "New type")
    editing.click("0,-1", "1,-1")
    editing.press("Monster")
    editing.click("1,-1")
    editing.press("Bomb")
    editing.click("0,-1")
    editing.press("Opening")
    editing.click("1,-1.5")
    assert editing.game.level_text().endswith(
        picture("""
            7
            +---+   +
            | o   . |
            +   +---+
            |   |
            + ^ +
        """)
        + "\n"
    )
    editing.press("List of rooms")
    editing.click("1,1")
    assert play(editing.game, "N, discover N, N").bombs == 6


def test_an_edit_that_would_spoil_the_room_says_why():
    editing = Editing()
    editing.press("Room types", "Room 5", "Erase")
    assert (editing.spot("1,0").click, editing.spot("1,0").tip) == (
        None,
        "Every square must be joined to the entrance.",
    )
    assert editing.spot("0,0").tip == "The entrance must stay open."
    assert not next(b for b in editing.game.editor(editing.ui).buttons if b.label == "Remove type").click


def test_editing_the_list():
    editing = Editing(rooms=[4, 4])
    editing.press("Room 6")
    editing.click("7,1", "1,1")
    editing.press("Room 2", "Insert")
    editing.click("4,1")
    assert editing.game.rooms == (6, 2, 4, 6)
    editing.press("Remove")
    editing.click("1,1", "1,1", "1,1")
    assert (editing.game.rooms, editing.spot("1,1").click) == ((6,), None)


def test_editing_a_campaign():
    editing = Editing(goal="campaign", levels=[1, 5])
    editing.press("2", "Room 3")
    editing.click("1,1")
    editing.press("Add a level", "1", "Remove this level")
    assert editing.game.levels == ((3, 4), 1)


def test_placing_checkpoints():
    editing = Editing(checkpoints=[[0, 6]])
    editing.press("Checkpoints", "Look east")
    editing.click("15,2", "0,-6")
    assert (editing.game.goal, editing.game.checkpoints) == ("checkpoints", ((15, -2),))
    assert editing.spot("0,0").click is None


@pytest.mark.parametrize(
    ("params", "names"),
    [
        (
            {"goal": "checkpoints", "rooms": [2], "checkpoints": [[-4, 2]]},
            ("rooms", "checkpoints", "room_types"),
        ),
        ({"goal": "campaign", "levels": [[4, 4]]}, ("levels", "room_types")),
    ],
)
def test_the_level_text_reads_back(params, names):
    game = pk.InkBombs(**params)
    assert pk.InkBombs(goal=game.goal, **dict.fromkeys(names, game.level_text())).params == game.params


@pytest.mark.parametrize("page", ["List of rooms", "Room types", "Checkpoints", {"a": 1}])
def test_junk_in_the_ui_is_ignored(page):
    junk = {f"edit_{key}": [None] for key in ("type", "tool", "level", "x", "list_tool")}
    assert pk.InkBombs().editor(junk | {"edit_page": page}).spots


@pytest.mark.parametrize("seed", range(4))
def test_any_painted_room_survives_being_written_and_read(seed):
    rng, editing = Random(seed), Editing(room_types="+---+\n|   |\n+ ^ +", rooms=[1])
    editing.press("Room types")
    tools = {"square": 12, "erase": 3, "wall": 3, "opening": 4, "monster": 1, "bomb": 1, "entrance": 1}
    for tool in rng.choices(list(tools), list(tools.values()), k=30):
        editing.ui["edit_tool"] = tool
        if clicks := [spot.click for spot in editing.game.editor(editing.ui).spots.values() if spot.click]:
            editing.do(click := rng.choice(clicks))
            assert editing.game.room_types == click.changes["room_types"]
