import puzzlekit as pk
from tests.lab.toys import Climb, Doors, Nim
from tests.widgets.page import Page


def ask(page, do, **values):
    page.send("assistant", do, **values)
    return thought(page)


def thought(page):
    page.until(lambda: not page.panes["assistant"].get("thinking"))
    return page.panes["assistant"]


def step(page):
    page.send("assistant", "step", serial=thought(page)["serial"])


def test_a_hint_is_ringed_and_can_be_played(play):
    page = Page(bench := play(pk.GiantsChase()))
    assert ask(page, "hint")["line"] == ["NE"]
    assert len(page.scene["pointer"]["spots"]) == 1
    step(page)
    assert (bench.history, page.panes["assistant"]["mode"], page.scene["pointer"]) == (["NE"], "", None)
    for move in pk.solve(bench.game).moves[1:]:
        page.send("timeline", "type", text=move)
    assert "hint" in page.panes["outcome"]["uncounted"]


def test_dismissing_a_hint_takes_the_ring_away(play):
    page = Page(play(Doors()))
    ask(page, "hint")
    assert page.scene["pointer"]
    page.send("assistant", "stop")
    assert page.scene["pointer"] is None


def test_the_solution_is_stepped_through_and_a_repeated_step_is_ignored(play):
    page = Page(bench := play(Climb()))
    serial = ask(page, "solution")["serial"]
    for _ in range(2):
        page.send("assistant", "step", serial=serial)
    assert len(bench.history) == 1
    for _ in range(4):
        step(page)
    assert (bench.state, len(bench.history)) == (10, 4)


def test_a_move_or_a_change_of_rule_ends_it(play):
    page = Page(bench := play(Climb()))
    for interrupt in (lambda: bench.move("1"), bench.undo, lambda: bench.game.update(top=11)):
        assert ask(page, "solution")["line"]
        interrupt()
        assert page.panes["assistant"]["mode"] == ""


def test_the_bot_plays_both_seats_to_the_end(play):
    page = Page(bench := play(Nim(stones=6)))
    ask(page, "bot", bot="search")
    for _ in range(3):
        step(page)
    assert (bench.game.outcome(bench.state), page.panes["assistant"]["mode"]) == ("won", "")


def test_bots_in_other_seats_answer_it(play):
    page = Page(bench := play(Nim(), bots={2: "random"}))
    ask(page, "bot", bot="greedy")
    step(page)
    assert (len(bench.history), thought(page)["mode"]) == (2, "bot")


def test_it_wakes_a_bot_whose_turn_it_is(play):
    page = Page(bench := play(Nim(), bots={2: "random"}))
    bench.move("take 1")
    page.send("timeline", "go", index=1)
    assert ask(page, "bot", bot="greedy")["line"]
    assert len(bench.history) == 2


def test_it_leaves_another_persons_seat_alone(play):
    page, other = Page(bench := play(Nim())), Page(bench, seat=2)
    ask(page, "bot", bot="greedy")
    step(page)
    assert thought(page)["text"] == "Waiting for the other seats."
    other.send("timeline", "type", text="take 1")
    assert thought(page)["line"]


def test_a_bot_that_fails_is_named_beside_the_board(play, faults):
    class Wild(Climb):
        def bots(self):
            return {"wild": lambda *_: "9"}

    page = Page(play(Wild()))
    assert "wild" in page.panes["assistant"]["bots"]
    assert ask(page, "bot", bot="wild")["mode"] == ""
    assert "The bot 'wild' chose '9'" in faults.pop()


def test_a_hint_tells_of_the_shortcuts_that_it_went_without(play):
    class Mine(pk.GiantsChase):
        def apply(self, state, move):
            return super().apply(state, move)

    page = Page(play(Mine(room="@ . G")))
    assert "keep_shortcuts = " in ask(page, "hint")["note"]
