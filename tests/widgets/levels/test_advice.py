import pytest

import puzzlekit as pk
from tests.widgets.levels.maps import Coins
from tests.widgets.page import Page

HOOK = "@#o\n.#.\n...\n..#"


class Editing(Page):
    def __init__(self, bench):
        super().__init__(bench)
        self.send("editor", "toggle")

    @property
    def advice(self):
        return self.panes["advice"]

    def tool(self, label):
        self.send("board", "button", revision=self.scene["revision"], group="Paint", label=label)

    def effects(self):
        self.until(lambda: not self.advice["effects"]["busy"])
        # The session answers only once the frame that it was sending has been heard.
        self.send("editor", "stroke", down=False)
        labels = {id: next(p for p in row if isinstance(p, str)) for id, row in self.lists["spots"]}
        return {id: label.partition("A click: ")[2] for id, label in labels.items() if "A click" in label}

    def lock(self, *spots):
        self.send("advice", "locking", on=True)
        for spot in spots:
            self.click(spot)

    def offers_of(self, what):
        self.send("advice", "suggest", what=what)
        self.until(lambda: not self.advice["busy"])
        return [offer["words"] for offer in self.advice["offers"]]


def test_each_square_says_what_the_tool_would_do_there_once_asked(play):
    page = Editing(play(Coins(room="@#o\n.#.\n...\n...")))
    assert page.advice["effects"] is None and not page.advice["busy"]
    page.send("advice", "effects", on=True)
    said = page.effects()
    assert (said["0,1"], said["1,2"], said["1,3"]) == ("broken", "longer by 2", "no change")
    page.click("0,1")
    assert set(page.effects().values()) == {"no change"}
    page.tool("Erase")
    assert page.effects() == {"1,0": "can be won in 2", "0,1": "can be won in 6", "1,1": "no change"}
    page.click("0,1")
    assert page.effects() == {"1,0": "shorter by 4", "1,1": "shorter by 2"}
    page.send("advice", "effects", on=False)
    assert "A click" not in str(page.lists["spots"])


def test_a_way_round_the_requirement_breaks_a_level(play):
    page = Editing(play(Coins(level=2)))
    page.tool("Erase")
    page.send("advice", "effects", on=True)
    assert page.effects() == {"1,0": "broken"}


def test_variations_leave_locked_squares_alone_and_are_one_click_each_way(play):
    page = Editing(bench := play(Coins(room="@....\n.#...\n...o.\n.....\n#....")))
    before, locked = bench.game.level_grid, [(0, 0), (1, 0), (1, 1), (0, 4)]
    page.lock(*(f"{x},{y}" for x, y in locked))
    offers = page.offers_of("variations")
    assert len(offers) > 1 and bench.game.level_grid == before
    for number, words in enumerate(offers, 1):
        page.send("advice", "try", number=number)
        assert page.advice["tried"] == number and words.startswith(f"{len(pk.solve(bench.game).moves)} move")
        assert all(bench.game.level_grid.squares[place] == before.squares[place] for place in locked)
        page.send("advice", "try", number=0)
        assert bench.game.level_grid == before
    bench.game.ghost = True
    assert page.advice["offers"] == []


@pytest.mark.parametrize(("locked", "tidy"), [((), "@#o\n.#.\n...\n..."), (("2,3",), None)])
def test_tidying_takes_out_what_is_needless_and_unlocked(play, locked, tidy):
    page = Editing(bench := play(Coins(room=HOOK)))
    page.lock(*locked)
    assert page.offers_of("tidying") == (["1 thing fewer, still 6 moves"] if tidy else [])
    page.send("advice", "try", number=1)
    assert bench.game.room == (tidy or HOOK)
    page.send("editor", "step", by=-1)
    assert bench.game.room == HOOK


def test_the_exit_is_dragged_whole_over_its_map(play):
    page = Editing(bench := play(pk.GiantsChase(room=". . G G\n. . . .\n@ . . #")))
    page.tool("Move exit")
    page.send("advice", "effects", on=True)
    page.send("board", "grab", revision=page.scene["revision"], spot="3,0")
    assert page.effects()["2,1"] == "shorter by 1" and "0,1" not in page.effects()
    page.send("board", "drop", revision=page.scene["revision"], spot="2,1")
    assert set(bench.game.level_grid["goal"]) == {(1, 1), (2, 1)}
    for spot, why in (("3,0", "outside the room"), ("2,2", "wall is in the way")):
        page.send("board", "grab", revision=page.scene["revision"], spot="1,1")
        page.send("board", "drop", revision=page.scene["revision"], spot=spot)
        assert why in page.scene["status"]
    page.send("editor", "step", by=-1)
    assert set(bench.game.level_grid["goal"]) == {(2, 0), (3, 0)}


def test_there_is_no_advice_without_hints(play):
    assert not Editing(play(Coins(), hints=False)).panes.get("advice")
