"""The jobs behind the verdict and the assistant, run in this process."""

import pytest

import puzzlekit as pk
from puzzlekit._core.contract.game import Hint
from puzzlekit._lab import steps
from puzzlekit._lab.live import assist, verdict
from puzzlekit._lab.steps import finish
from tests.lab.toys import Climb, Doors, Duel, Nim, Table


@pytest.fixture(autouse=True)
def few_games(monkeypatch):
    monkeypatch.setattr(verdict, "GAMES", 30)


def judged(game, state=None, fresh=False):
    return finish(verdict.verdict(game, game.start(0) if state is None else state, fresh))


def test_with_nothing_hidden_the_solver_answers():
    last = judged(Climb())
    assert (last.done, len(last.found.moves), last.found.wins, last.tallies) == (True, 4, 10, ())
    assert judged(Climb(holes=[4, 5, 6])).found.status == "unsolvable"


def test_against_rivals_it_finds_the_seat_that_can_force_a_win():
    assert [judged(Nim(stones=n)).seat for n in (7, 8)] == [1, 2]
    assert judged(Duel(edges=[[0]])).found.status == "unsolvable"


def test_with_something_hidden_only_bots_answer_and_the_secret_makes_no_difference():
    first, second = (judged(Doors(tries=3), Table(prize, (0,), prize)) for prize in (1, 5))
    assert first == second
    assert first.found is None
    assert [(tally.bot, len(tally.scores)) for tally in first.tallies] == [
        ("random", 30),
        ("greedy", 30),
        ("search:30", 30),
    ]
    assert 5 < first.tallies[0].wins < 20


def test_it_does_not_rest_on_what_one_of_several_seats_knows():
    class Shared(Doors):
        players, cooperative = 2, True

        def to_move(self, state):
            return () if self.outcome(state) else (1,)

    assert judged(Shared()).fresh
    assert not judged(Shared(reveal=True)).fresh


def test_a_game_too_big_to_solve_goes_to_the_bots(monkeypatch):
    monkeypatch.setattr(verdict, "MAX_STATES", 5)
    monkeypatch.setattr(verdict, "MAX_MOVES", 2)
    monkeypatch.setattr(verdict, "GAMES", 3)
    last = judged(Climb(top=50))
    assert (last.found.status, last.tallies[0].cut) == ("unknown", 3)


def test_a_game_played_for_points_goes_to_the_bots_too():
    class Points(Climb):
        def outcome(self, state):
            return "finished" if state >= self.top else None

        def score(self, state):
            return state

    assert set(judged(Points(top=4)).tallies[0].scores) == {4, 5, 6}


def test_it_sharpens(monkeypatch):
    monkeypatch.setattr(verdict, "_NEWS_SECONDS", 0)
    monkeypatch.setattr(steps, "_SLICE_SECONDS", 0)
    floors = [news.found.at_least for news in verdict.verdict(Climb(top=12), 0, False) if news]
    assert floors == [1, 2, 3, 4, 4]


def hinted(game, state):
    return finish(assist.hint(game, state, 1, 0))


def test_a_hint_is_the_games_own_then_the_solvers_then_the_experts():
    class Tutor(Climb):
        def hint(self, state, seat, rng):
            return Hint("1", "Small steps.")

    class Coach(Doors):
        def bots(self):
            return {"expert": lambda *_: "4"}

    assert hinted(Tutor(), 7)[:2] == (("1",), "Small steps.")
    assert hinted(Climb(), 7)[:2] == (("3",), "3 wins.")
    assert hinted(Climb(), 4)[:2] == (("3",), "3 leads to a win in 2 moves.")
    assert hinted(Coach(), Coach().start(0))[:2] == (("4",), "The expert bot would play 4.")


def test_a_hint_knows_nothing_hidden_even_if_the_games_own_tries_to_peek():
    class Peeker(Doors):
        def hint(self, state, seat, rng):
            return Hint(str(state.prize), "")

    for game in (Doors(), Peeker()):
        assert len({hinted(game, Table(prize, (), prize)) for prize in range(6)}) == 1


def test_a_hint_in_a_lost_cause():
    assert hinted(Climb(holes=[4, 5, 6]), 0)[:2] == ((), "There is no way to win from here.")
    assert "No win can be forced from here. The expert" in hinted(Nim(stones=8), Nim(stones=8).start()).text
    assert hinted(Climb(), 10)[:2] == ((), "The game is over.")


def test_a_solution_is_withheld_where_it_would_spoil_unless_revealed():
    state = Table(3, (), 0)
    assert finish(assist.solution(Doors(), state, 1)).moves == ()
    assert finish(assist.solution(Doors(reveal=True), state, 1)).moves == ("3",)
    assert finish(assist.solution(Climb(), 0, 1)).moves == tuple(pk.solve(Climb()).moves)


def test_a_slow_solver_is_joined_by_the_bots_and_still_has_the_last_word(monkeypatch):
    monkeypatch.setattr(verdict, "_HEAD_START_SECONDS", 1e-9)
    monkeypatch.setattr(steps, "_SLICE_SECONDS", 0)
    last = judged(Climb())
    assert (last.found.wins, last.tallies[1].fastest) == (10, 4)
