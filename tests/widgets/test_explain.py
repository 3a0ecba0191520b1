import json

import pytest

import puzzlekit as pk
from puzzlekit._lab.live import atlas, explanation
from puzzlekit._lab.steps import finish
from puzzlekit._session.viewers.connections import connections_of
from tests.lab.toys import Climb, Doors, Nim, Walk
from tests.widgets.page import Page

#: Move 0 wins at once, 1 takes the long way, and 2 leads to a dead end.
FORK = [[-1, 1, 2], [-1], [3], [-2]]


def asking(bench, **options):
    page = Page(bench, **options)
    page.send("explain", "ask", on=True)
    return page


def settled(page):
    page.until(lambda: page.panes["explain"].get("done") or page.panes["explain"].get("fault"))
    return page.panes["explain"]


def kinds(model):
    return {move: kind for move, kind, _ in model["moves"]}


def test_giants_chase_is_marked_on_its_squares(play):
    shown = settled(asking(play(pk.GiantsChase())))
    assert kinds(shown) == {"NE": "winning", "N": "slower", "E": "slower"}
    assert shown["moves"][0][2] == "winning: a win in 8 moves"
    assert dict(shown["spots"]) == {"0,8": "N", "1,8": "NE", "1,9": "E"}
    assert shown["solutions"][0] == list(pk.solve(pk.GiantsChase()).moves)


def test_only_the_page_that_asked_is_told_and_only_while_it_asks(play):
    bench = play(Walk(edges=FORK))
    other, page = Page(bench), asking(bench)
    assert kinds(settled(page)) == {"0": "winning", "1": "slower", "2": "fatal"}
    assert "fatal" not in json.dumps(other.heard)
    page.send("explain", "ask", on=False)
    assert page.panes["explain"] == other.panes["explain"] == {"on": False}


def test_a_guest_can_neither_ask_nor_overhear(play):
    bench, heard = play(Walk(edges=FORK)), []
    protocol = connections_of(bench)
    protocol.join("guest", heard.append, seat=1, guest=True)
    protocol.receive("guest", {"do": "hello"})
    protocol.receive("guest", {"to": "explain", "do": "ask", "with": {"on": True}})
    assert heard[-1]["panes"]["alerts"]["notice"]
    assert "fatal" in kinds(settled(asking(bench))).values()
    assert not any("explain" in message.get("panes", {}) for message in heard)


def test_there_is_none_without_hints(play):
    page = asking(play(Climb(), hints=False))
    assert "explain" not in page.panes
    assert "without hints" in page.notice


@pytest.mark.parametrize("reveal", [False, True])
def test_there_is_none_where_something_is_hidden(play, reveal):
    page = asking(play(Doors(reveal=reveal), seed=3))
    settled(page)
    page.send("explain", "tour", solution=0, step=1)
    shown = page.panes["explain"]
    assert "hidden" in shown["summary"]
    assert not any(map(shown.get, ("moves", "spots", "solutions", "tour", "lost")))


def test_no_frame_pairs_a_position_with_the_marks_of_another(play):
    page = asking(bench := play(Climb(top=30, stride=1)))
    for step in range(20):
        bench.move("1")
        if step % 4 == 0:
            settled(page)
    height, model, checked = 0, {}, 0
    for message in list(page.heard):
        status = message.get("board", {}).get("set", {}).get("status")
        height = int(status.split()[-1]) if status else height
        model = message.get("panes", {}).get("explain", model)
        for _, _, words in model.get("moves", ()):
            assert words == f"winning: a win in {30 - height} moves"
            checked += 1
    assert checked >= 5


def test_the_point_of_no_return_stays_through_an_undo_and_follows_the_rules(play):
    page = asking(bench := play(Walk(edges=[[1], [-1, 2], [3], [-2]])))
    bench.move(["0", "1", "0"])
    shown = settled(page)
    assert (shown["lost"], shown["line"]) == (1, "The point of no return is move 2 (1).")
    bench.undo()
    assert page.panes["explain"]["lost"] == 1
    bench.game.edges = [[1], [-1, 2], [3], [-1]]
    assert page.panes["explain"]["lost"] is None
    assert settled(page)["line"] == ""


def test_a_tour_shows_a_solution_and_leaves_the_play_alone(play):
    page = asking(bench := play(Climb(top=6)))
    bench.move("1")
    assert settled(page)["solutions"][0] == ["3", "3"]
    for step, status in ((1, "On step 3"), (99, "On step 6"), (-1, "On step 0")):
        page.send("explain", "tour", solution=0, step=step)
        assert page.panes["explain"]["tour"]["picture"]["set"]["status"] == status
    assert (bench.history, bench.state, page.scene["status"]) == (["1"], 1, "On step 1")
    bench.move("1")
    assert page.panes["explain"]["tour"] is None
    page.send("explain", "tour", solution=77, step=0)
    assert (page.panes["explain"]["tour"], page.panes["alerts"]["fault"]) == (None, None)


def test_against_a_rival_the_marks_are_for_the_seat_of_the_page(play):
    bench = play(Nim(stones=6))
    first, second = asking(bench, seat=1), asking(bench, seat=2)
    assert kinds(settled(first)) == {"take 2": "winning", "take 1": "fatal", "take 3": "fatal"}
    assert kinds(settled(second)) == {}
    bench.move("take 1")
    assert kinds(settled(second))["take 1"] == "winning"
    assert settled(first)["lost"] == 0


def test_a_draw_is_not_called_fatal(play):
    class Truce(Walk):
        def outcome(self, state):
            return "drawn" if state == -3 else super().outcome(state)

    assert kinds(settled(asking(play(Truce(edges=[[-3, -2]]))))) == {"0": "drawing", "1": "fatal"}


def test_a_rule_that_fails_deep_in_the_search_is_shown_and_play_goes_on(play):
    class Brittle(Climb):
        def step(self, height, stride):
            return height + stride + 0 // (height - 8)

    page = asking(bench := play(Brittle(top=20)))
    assert "ZeroDivisionError" in settled(page)["fault"]["message"]
    bench.move("1")
    assert bench.state == 1


# Not a number on the class, since a change to a class makes its games forget what they know.
STEPS = []


class Counted(Climb):
    def step(self, height, stride):
        STEPS.append(height)
        return height + stride


def test_what_is_proved_is_kept_between_moves():
    game = Counted(top=40)
    finish(explanation.explanation(game, 0, [], 0, 1))
    first = len(STEPS)
    finish(explanation.explanation(game, 0, ["1"], 0, 1))
    assert len(STEPS) - first < 10 < first


@pytest.mark.parametrize(("limit", "kind"), [(50, "unknown"), (10_000, "winning")])
def test_the_map_settles_what_the_searches_cannot_and_past_it_nothing_is_claimed(monkeypatch, limit, kind):
    monkeypatch.setattr("puzzlekit._lab.live.verdict.MAX_STATES", 5)
    monkeypatch.setattr(atlas, "MAX_STATES", limit)
    told = finish(explanation.explanation(Climb(top=300), 0, [], 0, 1))
    assert (told.marks["3"].kind, told.proved) == (kind, kind == "winning")
    assert told.solutions.lines[:1] == (("3",) * 100,) * told.proved
