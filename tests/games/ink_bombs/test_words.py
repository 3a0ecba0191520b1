"""What the board says must be true of a designer's rules."""

from random import Random

import pytest

import puzzlekit as pk
from tests.games.ink_bombs.sheets import play, wander


def variant(**rules):
    return type("Variant", (pk.InkBombs,), rules)


def said(game, state, move):
    """The tips before a move, and its events and log."""
    events = game.events(state, move)
    log = game.scene(game.apply(state, move), events=events).log
    return " ".join([*(spot.tip for spot in game.scene(state).spots.values()), *map(repr, events), *log])


def test_an_apply_that_cancels_damage_is_owned_up_to_and_previewed():
    class Armoured(pk.InkBombs):
        def apply(self, state, move):
            return super().apply(state, move)._replace(health=state.health, poise=state.poise)

    usual, changed = pk.InkBombs(), Armoured()
    state = play(usual, "N")
    assert "lose 1 poise" in said(usual, state, "S")
    assert "Armoured changed what this move did." in said(changed, state, "S")
    assert changed.scene(state).spots["0,0"].tip == "A safe step."
    assert "warning S" not in changed.scene(state).items


def test_an_apply_that_adds_damage_is_previewed():
    class Tiring(pk.InkBombs):
        def apply(self, state, move):
            return super().apply(state, move)._replace(health=state.health - 1)

    scene = Tiring().scene(Tiring().start(0))
    assert scene.spots["0,-1"].tip == "You would lose 1 health."
    assert "warning N" in scene.items


def test_an_end_that_an_apply_brings_about_or_averts_is_told_truly():
    def with_health(health):
        return variant(apply=lambda self, *given: pk.InkBombs.apply(self, *given)._replace(health=health))()

    fatal, saving = with_health(0), with_health(1)
    assert fatal.events(fatal.start(0), "N")[-1].text == "You are out of health."
    doomed = saving.position(health=1, poise=0, monsters=[[0, 1]])
    assert "end" not in [event.kind for event in saving.events(doomed, "N")]


def test_a_far_attacker_is_not_beside_you():
    game = variant(attackers=lambda self, state: [(1, 0)])()
    assert "A monster 2 squares away hits you" in said(game, game.position(monsters=[[1, 0]]), "N")


@pytest.mark.parametrize(
    "rules",
    [
        {"has_won": lambda self, state: state.kills >= 3},
        {"has_won": lambda self, state: state.discovered >= 2},
        {"has_won": lambda self, state: state.levels_won and state.kills > 5},
        {"clears_level": lambda self, state: state.at == (0, 0)},
    ],
)
def test_another_goal_is_not_told_as_rooms_to_discover(rules):
    game = variant(**rules)()
    assert game.scene(game.start(0)).status == f"Variant changes the rule {next(iter(rules))}."


def test_a_goal_is_told_by_its_docstring():
    class Hunt(pk.InkBombs):
        def has_won(self, state):
            """Kill three monsters."""
            return state.kills >= 3

    assert Hunt().scene(Hunt().start(0)).status == "Kill three monsters."


def test_another_way_to_lose_keeps_the_goal_and_is_not_sealed_in():
    class Hurried(pk.InkBombs):
        def outcome(self, state):
            """You have two steps."""
            return "lost" if state.turns >= 2 else super().outcome(state)

    game = Hurried()
    assert (
        game.scene(game.start(0)).status == "Discover 5 more rooms, and enter the last. You have two steps."
    )
    assert game.events(play(game, "N"), "E")[-1].text == "You lose."
    assert game.scene(play(game, "N, E")).status == "Lost, after 2 steps."


@pytest.mark.parametrize(
    ("rule", "answer", "moves", "untrue"),
    [
        ("regain_poise", lambda self, state, safe_steps: state.poise, "N", "Poise comes back"),
        ("take_hit", lambda self, state: (state.health - 1, state.poise), "N, S", "or else one health"),
    ],
)
def test_stock_words_go_with_their_rule(rule, answer, moves, untrue):
    def words(game):
        start = game.position(poise=int(rule == "take_hit" and type(game) is not pk.InkBombs))
        before, _, last = moves.rpartition(", ")
        return said(game, play(game, before, start), last)

    assert untrue in words(pk.InkBombs())
    assert untrue not in words(variant(**{rule: answer})())


def test_no_arrows_where_a_step_back_is_not_free():
    games = pk.InkBombs(), variant(backtracks=lambda self, state, square: False)()
    assert ["gap 2" in game.scene(game.position(at=[1, 1], gap=2)).items for game in games] == [True, False]


def test_the_card_of_rules_follows_the_rules():
    games = pk.InkBombs(), variant(attackers=lambda self, state: [])()
    assert ["beside you" in game.wallet_cards().svg() for game in games] == [True, False]


def test_overrides_that_change_nothing_change_no_preview_and_no_bot():
    def through(name):
        return lambda self, *given: getattr(pk.InkBombs, name)(self, *given)

    names = [*pk.InkBombs.rules(), "moves", "apply", "outcome", "score"]
    usual, same = pk.InkBombs(level=5), variant(**{name: through(name) for name in names})(level=5)
    for state in wander(usual, 1, moves=15):
        assert same.scene(state).buttons == usual.scene(state).buttons
        for move in usual.moves(state):
            assert [e.text for e in same.events(state, move)] == [e.text for e in usual.events(state, move)]
    first, second = (game.bots()["expert"](game, game.start(0), 1, Random(0)) for game in (usual, same))
    assert first == second


def test_a_helper_of_any_private_name_is_harmless():
    game = variant(**dict.fromkeys(("_room", "_play", "_types", "_lists", "_walk", "_bomb"), 0))(level=5)
    assert game.scene(play(game, "N, discover N, N, bomb W")).items


@pytest.mark.parametrize(
    "rules",
    [
        {"moves": lambda self, state: [m for m in pk.InkBombs.moves(self, state) if "N" not in m]},
        {"apply": lambda self, state, move: pk.InkBombs.apply(self, state, move)._replace(bombs=1)},
        {"outcome": lambda self, state: "drawn" if state.turns > 3 else None},
        {"has_won": lambda self, state: state.turns > 5},
    ],
)
@pytest.mark.parametrize("bot", ["plain", "expert"])
def test_the_bots_play_legally_under_other_rules(rules, bot):
    game = variant(**rules)(goal="checkpoints", checkpoints=[[1, 0]], bombs=1)
    choose, state = game.bots()[bot], game.start(0)
    for _ in range(6):
        if legal := game.moves(state):
            move = choose(game, state, 1, Random(0))
            assert move in legal
            state = game.apply(state, move)
            assert game.scene(state).status
