import json
import threading

import puzzlekit as pk
from puzzlekit._lab.live.verdict import Tally, Verdict
from puzzlekit._lab.solver.graph import Finding
from puzzlekit._lab.workers.background import background
from puzzlekit._session import controller
from puzzlekit._session.panes.verdict import card as pane
from puzzlekit._session.panes.verdict.words import describe
from tests.lab.toys import Climb, Doors, Nim
from tests.widgets.page import Page


def watching(bench):
    page = Page(bench)
    page.send("verdict", "watch", page="one", watching=True)
    return page


def settled(page):
    page.until(lambda: page.panes["verdict"].get("done") or page.panes["verdict"].get("fault"))
    return page.panes["verdict"]


def test_it_follows_moves_parameters_and_rules(play):
    class Leaper(Climb):
        def step(self, height, stride):
            return height + 2 * stride

    page = watching(bench := play(Climb()))
    shown = settled(page)
    assert (shown["headline"], shown["detail"]) == ("Solvable in 4 moves", "10 shortest wins.")
    bench.move("1")
    shown = settled(page)
    assert (shown["headline"], shown["scope"], shown["cause"]) == ("Solvable in 3 moves", "from here", "move")
    bench.game.top = 11
    shown = settled(page)
    assert (shown["headline"], shown["was"]) == ("Solvable in 4 moves", "solvable in 3 moves (1 way)")
    bench.game = Leaper
    assert settled(page)["headline"] == "Unsolvable"


def test_rivals(play):
    assert settled(watching(play(Nim(stones=8))))["headline"] == "Seat 2 wins in 4 moves"


def test_no_frame_pairs_new_parameters_with_an_old_verdict(play):
    page = watching(bench := play(Climb(stride=1)))
    for top in range(2, 30):
        bench.game.top = top
        if top % 4 == 0:
            settled(page)
    settled(page)
    panes, answers = {}, 0
    for message in page.heard:
        panes |= message.get("panes", {})
        top = next(each["value"] for each in panes["parameters"]["controls"] if each["name"] == "top")
        if panes["verdict"].get("tone") == "good":
            assert panes["verdict"]["headline"] == f"Solvable in {top} moves"
            answers += 1
    assert answers >= 7


def test_chance_gives_the_bots_games_over_a_ghost_and_no_secret(play):
    page = watching(bench := play(Doors(doors=2, tries=1), seed=987654321))
    first = settled(page)["bots"]["rows"][0]
    assert (first["now"]["games"], first["before"]) == (300, None)
    assert 0.4 < first["now"]["wins"] < 0.6
    bench.game.tries = 2
    second = settled(page)["bots"]["rows"][0]
    assert (second["now"]["wins"], second["before"]["wins"]) == (1, first["now"]["wins"])
    assert "Solvable" not in json.dumps(page.heard)
    assert "987654321" not in json.dumps(page.heard)


def test_nothing_is_worked_out_or_sent_unless_it_is_in_view(play):
    page = Page(bench := play(Climb()))
    assert page.panes["verdict"] == {}
    page.send("verdict", "watch", page="one", watching=True)
    page.send("verdict", "watch", page="one", watching=False)
    bench.game.top = 12
    assert page.panes["verdict"] == {}
    assert not background().tasks
    page.send("verdict", "watch", page="one", watching=True)
    assert settled(page)["headline"] == "Solvable in 4 moves"


def test_a_change_that_ends_the_game_is_compared_from_the_start_under_both_rules(play):
    bench = play(pk.GiantsChase())
    bench.move("NE N E")
    page = watching(bench)
    assert settled(page)["headline"] == "Solvable in 5 moves"
    bench.game.reach = 3
    page.until(lambda: "way" in page.panes["verdict"]["was"])
    shown = settled(page)
    assert (shown["scope"], shown["headline"]) == ("from the start", "Solvable in 9 moves")
    assert (shown["when"], shown["was"]) == ("Before the change", "solvable in 8 moves (1 way)")
    assert "solvable in 5" not in json.dumps(page.heard)
    # The game goes on again, and under the last rules it never came this far.
    bench.game.reach = 2
    shown = settled(page)
    assert (shown["scope"], shown["headline"], shown["was"]) == ("from here", "Solvable in 5 moves", "")


def test_an_earlier_position_is_named(play):
    page = watching(bench := play(Climb()))
    for when in ("At the start", "After move 1"):
        settled(page)
        bench.move("1")
        assert settled(page)["when"] == when


def test_nothing_is_compared_across_levels_or_games(play):
    page = watching(bench := play(pk.GiantsChase()))
    for change in (lambda: bench.game.update(level=2), lambda: setattr(bench, "game", Climb())):
        settled(page)
        change()
        assert settled(page)["was"] == ""


def test_a_game_with_no_win_is_not_called_unsolvable(play):
    page = watching(play(pk.InkBombs(goal="endless")))
    page.until(lambda: page.panes["verdict"]["bots"])
    assert page.panes["verdict"]["headline"] == "Played for points"
    assert "Unsolvable" not in json.dumps(page.heard)


def test_a_dropped_shortcut_is_told_with_the_line_that_keeps_it(play):
    class Mine(pk.GiantsChase):
        def apply(self, state, move):
            return super().apply(state, move)

    assert "keep_shortcuts = " in settled(watching(play(Mine())))["note"]


def test_a_win_that_is_not_proved_shortest_is_an_upper_bound():
    shown = describe(Climb(), Verdict(Finding("unknown", 9, 2, known_win=("1",) * 6)), None, True)
    assert (shown["tone"], shown["headline"]) == ("good", "Can be won in at most 6 moves")


def test_closing_cancels_the_work(play):
    watching(bench := play(Climb(top=10**9)))
    assert background().tasks
    bench.close()
    assert not background().tasks


def test_a_rule_that_raises_deep_in_the_search_is_shown_in_the_verdict(play):
    class Brittle(Climb):
        def step(self, height, stride):
            return height + stride + 0 // (height < 5)

    page = watching(bench := play(Brittle()))
    assert "0 // (height < 5)" in settled(page)["fault"]["code"]
    bench.move("1")
    assert bench.history == ["1"]


def test_a_rule_that_loops_is_turned_away_before_the_kernel_runs_it(play, faults, monkeypatch):
    class Spinner(Climb):
        def step(self, height, stride):
            while True:
                pass

    monkeypatch.setattr(pane, "REHEARSAL_SECONDS", 0.2)
    monkeypatch.setattr(controller, "RULE_SECONDS", 600)
    page = watching(bench := play(Climb()))
    bench.move("3")
    bench.game = Spinner
    assert "in step" in faults.pop()
    assert (type(bench.game), bench.state) == (Climb, 3)
    assert settled(page)["headline"] == "Solvable in 3 moves"


class Locked(Climb):
    _lock = threading.Lock()


def test_a_class_that_will_not_pickle_is_judged_in_the_kernel_between_moves(play):
    page = watching(bench := play(Locked(top=10**9)))
    page.until(lambda: "No win in under" in page.panes["verdict"]["detail"])
    bench.move("3")
    assert bench.history == ["3"] and not page.panes["verdict"]["done"]
    bench.game.top = 6003
    assert settled(page)["headline"] == "Solvable in 2,000 moves"


def test_a_finished_game_of_chance_is_placed_among_the_bots(play):
    game = pk.Knightfish(size=3, strikes=1, symbols="12N")
    page = watching(bench := play(game, seed=1))
    while moves := game.moves(bench.state):
        bench.move(moves[0])
    assert page.until(lambda: page.panes["verdict"].get("yours")) == game.score(bench.state)
    assert page.panes["verdict"]["scope"] == "over new games"


def test_a_game_that_is_over_is_judged_from_its_start_with_no_ghost(play):
    page = watching(bench := play(Climb(top=4)))
    bench.move("1")
    settled(page)
    bench.move("3")
    shown = settled(page)
    assert (shown["headline"], shown["scope"], shown["was"]) == ("Solvable in 2 moves", "from the start", "")


def test_a_bots_win_shows_a_game_solvable_but_is_not_called_shortest():
    tallies = (Tally("greedy", (1.0,), 1, 0, 90), Tally("expert", (1.0,), 1, 0, 70))
    shown = describe(Climb(), Verdict(Finding("unknown", 9, 40), tallies=tallies, done=True), None, True)
    assert shown["headline"] == "Can be won in at most 70 moves"
    assert shown["detail"] == "The expert bot did it. No win in under 40 moves."


class Truce(Nim):
    def outcome(self, state):
        return None if state.stones else "drawn"


def test_a_draw_is_called_a_draw(play):
    assert settled(watching(play(Truce(stones=2))))["headline"] == "A draw with best play"


def ruling(page):
    page.until(lambda: page.panes["verdict"]["needs"]["tone"] != "working")
    return tuple(page.panes["verdict"]["needs"].values())


def test_a_levels_own_requirement_is_checked_after_each_change(play):
    asks = [{"using": "E"}, {"using": "E"}, {"without": "E"}, {"using": "zap"}, {}]
    rooms = ["@ . G", "@ . G\n. . .", "@ . G", "@ . G", "@ . G"]
    pack = pk.Pack([pk.Level(text=room, settings=ask) for room, ask in zip(rooms, asks, strict=True)])
    page = watching(bench := play(pk.GiantsChase(level_pack=pack)))
    assert ruling(page) == ("good", "“using: E” holds.")
    bench.move("E")
    assert page.panes["verdict"]["needs"]["tone"] == "good"
    bench.game.level = 2
    assert ruling(page) == ("bad", "“using: E” is broken. It can be won without 'E' in 2 moves.")
    bench.game.level = 3
    assert ruling(page) == ("bad", "“without: E” is broken. It cannot be won without 'E'.")
    bench.game.level = 4
    assert "No move that was tried matched 'zap'" in ruling(page)[1]
    bench.game.level = 5
    assert "needs" not in page.panes["verdict"]


def test_the_verdict_and_changes_describe_the_same_change(play):
    class Plain(pk.GiantsChase):
        reach = 5

    bench = play(pk.GiantsChase())
    bench.move("NE N E")
    page = watching(bench)
    for change in (3, 4, Plain):
        settled(page)
        bench.game = Plain if change is Plain else bench.game.replace(reach=change)
        page.until(lambda: "way" in page.panes["verdict"]["was"])
        assert f"reach 2 → {bench.game.reach}" in page.panes["changes"]["listed"]
        at_start = settled(page)["scope"] == "from the start"
        assert settled(page)["was"] == f"solvable in {8 if at_start else 5} moves (1 way)"


def test_what_the_lab_has_measured_is_shown_at_once(play):
    pk.sweep(Climb(), {"top": [17]})
    page = watching(bench := play(Climb()))
    bench.game.top = 17
    assert page.panes["verdict"]["headline"] == "Solvable in 6 moves" and page.panes["verdict"]["done"]


def test_with_no_move_made_the_verdict_and_changes_share_their_baseline(play):
    class Guards(pk.GiantsChase):
        def preference(self, giant, square, player):
            return self.distance_to_exit(square)

    page = watching(bench := play(pk.GiantsChase()))
    settled(page)
    bench.game.reach = 3
    settled(page)
    bench.game = Guards
    page.until(lambda: "way" in page.panes["verdict"]["was"])
    assert page.panes["changes"]["listed"] == ["GiantsChase → Guards", "rule preference"]
    assert settled(page)["was"] == "solvable in 9 moves (13 ways)"


def test_a_program_and_a_page_share_one_search_and_only_a_page_that_asks_is_told(play, monkeypatch):
    jobs, send = [], background().send
    monkeypatch.setattr(background(), "send", lambda task: (jobs.append(task.job.__name__), send(task)))
    bench = play(Climb(top=17))
    page = Page(bench)
    page.until(lambda: bench.verdict.status == "solved")
    assert page.panes["verdict"] == {}
    page.send("verdict", "watch", page="one", watching=True)
    assert f"{settled(page)['headline']}." == bench.verdict.sentence
    assert jobs.count("verdict") == 1


def test_a_program_is_told_how_the_bots_fare_where_there_is_no_proof(play):
    bench = play(Doors())
    Page(bench).until(lambda: bench.verdict.status != "working")
    assert bench.verdict[:2] == ("unknown", None)
    assert "rule out a proof. The search bot won" in bench.verdict.sentence
