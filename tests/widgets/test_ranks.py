from traitlets import Int

import puzzlekit as pk
from tests.widgets.page import Page


class Climb(pk.kit.Ranked):
    rungs = Int(1, min=1, max=9, help="Rungs to the top.").tag(level=True)
    ranks = pk.kit.Rank("Novice", {"rungs": 1}), pk.kit.Rank("Climber", {"rungs": 3}, "reaching the top")

    def start(self):
        return 0

    def moves(self, state):
        return ["up", "jump"]

    def apply(self, state, move):
        return state + 1 if move == "up" else -1

    def outcome(self, state):
        return "won" if state >= self.rungs else "lost" if state < 0 else None

    def rank_earned(self, state, seat):
        return "Climber" if state > 0 else "Novice"

    def scene(self, state):
        scene = pk.Scene(1, 1)
        scene.key("u", "up")
        scene.key("j", "jump")
        return scene


def test_a_rank_is_earned_kept_shown_and_offers_its_parameters(play):
    page = Page(first := play(Climb()))
    assert page.panes["outcome"]["rank"]["text"] == "Your rank: Novice. Climber takes reaching the top."
    page.key("u")
    ending = page.panes["outcome"]["ending"]
    assert (list(ending["seats"][0][1]), ending["offer"]) == (["Your rank is now Climber."], "Try rungs 3")
    first.close()

    page = Page(later := play(Climb()))
    assert page.panes["outcome"]["rank"] == {"text": "Your rank: Climber.", "offer": "Try rungs 3"}
    page.send("outcome", "accept")
    assert (later.game.rungs, page.panes["outcome"]["rank"]["offer"]) == (3, None)
    page.key("j")
    assert page.panes["outcome"]["rank"]["text"] == "Your rank: Climber."
    page.send("outcome", "clear")
    assert page.panes["outcome"]["rank"]["text"].startswith("Your rank: Novice.")


def test_a_bots_win_earns_no_rank(play):
    page = Page(bench := play(Climb(), bots={1: lambda game, state, seat, rng: "up"}))
    page.until(lambda: bench.history)
    assert page.panes["outcome"]["rank"]["text"].startswith("Your rank: Novice.")
