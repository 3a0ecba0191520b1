import puzzlekit as pk
from tests.small_games import DropThree
from tests.widgets.page import Page


def leftmost(game, state, seat, rng):
    return game.moves(state, seat)[0]


def test_a_bot_answers_and_is_undone_with_the_move(play):
    bench = play(DropThree(), bots={2: leftmost})
    bench.move("4")
    bench.move("3")
    assert bench.history == ["4", "1", "3", "1"]
    bench.undo()
    assert bench.history == ["4", "1"]
    bench.redo()
    assert len(bench.history) == 4


def test_a_bot_in_the_first_seat_opens(play):
    assert play(DropThree(), seat=2, bots={1: leftmost}).history == ["1"]


def test_a_page_cannot_move_for_another_seat(play):
    bench = play(DropThree())
    first, second = Page(bench, 1), Page(bench, 2)
    second.click("0,2")
    assert "seat 1's" in second.notice
    first.click("0,2")
    second.click("1,2")
    assert bench.history == ["1", "2"]


def test_a_seat_is_handed_to_a_bot_and_taken_back(play):
    bench = play(DropThree())
    page = Page(bench)
    page.send("seats", "hand", which=1, bot=True)
    assert len(bench.history) == 1
    page.send("seats", "hand", which=1, bot=False)
    bench.move("1")
    assert len(bench.history) == 2


def test_bots_never_end_a_round_under_a_player_and_finish_before_it_ends(play):
    bench = play(pk.NibblerCrew(players=3), seed=1, bots={2: "expert", 3: "expert"})
    page = Page(bench)
    for _ in range(40):
        page.send("seats", "nudge")
    assert bench.game.facts(bench.state)["round"] == 1
    assert 1 in bench.game.to_move(bench.state)
    bench.move("lock")
    assert bench.game.facts(bench.state)["round"] == 2


def test_bots_finish_their_boards_when_the_players_lock_would_end_the_round(play):
    bench = play(pk.NibblerCrew(players=3), seed=1, bots={3: "expert"})
    bench.move("1: lock")
    bench.move("2: lock")
    assert bench.game.facts(bench.state)["round"] == 2
    last_lock = bench.history.index("2: lock")
    assert sum(move.startswith("3:") for move in bench.history[:last_lock]) > 3
