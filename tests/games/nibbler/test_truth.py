"""What the board and the log say stays true under a designer's own rules, and tells no secret."""

import traceback
from random import Random

import pytest

import puzzlekit as pk
from tests.games.nibbler.boards import at, board, play, playout

both = pytest.mark.parametrize("base", [pk.Nibbler, pk.NibblerCrew])


def having(base, **members):
    return type("Mine", (base,), members)


def figure(scene, name):
    return next(str(stat[1]) for stat in scene.stats if stat[0] == name)


def after(game, state, move, seat=1):
    return game.scene(game.apply(state, move), seat, events=game.events(state, move))


@both
def test_a_forgiven_fruit_is_not_called_a_hole_and_a_teammate_is_not_told_of_it(base):
    class Forgiving(base):
        def booch(self, state, seat, cell, fruit):
            return self.place(state, seat, cell, state.board(seat).answer(cell))

    game = Forgiving(players=2)
    state = at(game, board(basket=0), board())
    assert after(game, state, "1: place A1 2").log[0] == "Seat 1 places a cherry on A1."
    assert after(game, state, "1: place A1 2", seat=2).log == []


@both
def test_a_wrong_fruit_that_is_left_on_the_board_stops_neither_bots_nor_hints(base):
    class Careless(base):
        def apply(self, state, move):
            if move != "place A2 2":
                return super().apply(state, move)
            mine = state.boards[0]
            return state.with_board(1, mine._replace(cells="12" + mine.cells[2:]))

    game = Careless()
    state = at(game, board("o", clues={"A": "pairs"}))
    assert "hole" not in " ".join(after(game, state, "place A2 2").log)
    state = game.apply(state, "place A2 2")
    assert game.hint(state).move in game.moves(state)
    assert game.bots()["expert"](game, game.redraw(state, 1, Random(1)), 1, Random(1)) in game.moves(state)


@both
def test_a_scene_is_the_same_whatever_its_seat_cannot_know(base):
    game, rng = base(players=2, level=3, actions=4, crackers=3), Random(1)
    steps, _ = playout(game, "expert", 2, slips=range(0, 99, 5))
    for state, move in steps:
        seat, now = 3 - game.mover(state, move), game.apply(state, move)
        events = game.events(state, move)
        scene, twin = (game.scene(each, seat, {}, events) for each in (now, game.redraw(now, seat, rng)))
        assert (scene.svg(), scene.spots, scene.tables) == (twin.svg(), twin.spots, twin.tables)
        for event in events:
            if event.kind in ("place", "cracker", "booch", "spill", "gem", "reset") and event.seat != seat:
                assert event.audience == (event.seat,) and event.text not in scene.log


@pytest.mark.parametrize(("limit", "shown"), [(3, "1"), (15, "13"), (None, "no limit")])
def test_the_actions_left_come_from_reset_trigger(limit, shown):
    def reset_trigger(self, booched, lines, used):
        return "actions" if limit and used >= limit else None

    game = having(pk.Nibbler, reset_trigger=reset_trigger)(actions=2)
    assert figure(game.scene(play(game, at(game, board()), "A1", "B2")), "Actions left") == shown


@pytest.mark.parametrize(("cost", "crackers", "warned"), [(0, 0, False), (3, 2, True), (1, 0, True)])
def test_the_warning_of_the_end_comes_from_reset_cost(cost, crackers, warned):
    game = having(pk.Nibbler, reset_cost=lambda self, trigger: cost)(crackers=crackers)
    state = at(game, board())
    assert ("ends this board" in game.scene(state).status) == warned
    assert ("there is no cracker" in repr(game.events(state, "place A1 2"))) == (warned and not crackers)


def test_no_bonus_is_promised_that_cooperation_points_would_not_pay():
    for points in (0, 5):
        game = having(pk.Nibbler, cooperation_points=lambda self, line, marked, p=points: p)(players=2)
        state = at(game, board(marks=[(2, "A")]), board())
        assert ("bonus" in game.scene(state).status) == bool(points)


def test_reasons_name_the_rule_that_gave_them():
    game = having(
        pk.Nibbler, booch_losses=lambda self, pieces, rng: pieces, placement_points=lambda self, streak: 7
    )()
    state = at(game, board("oo"))
    assert "booch_removes" not in repr(game.events(state, "place B1 1"))
    assert "scores the streak" not in repr(game.events(state, "place B1 2"))


def test_a_gem_is_not_put_on_a_cell_that_is_not_there():
    game = having(pk.Nibbler, gem_homes=lambda self, board: ["G7"])(gem_chance=1)
    with pytest.raises(ValueError, match="from 'A1' to 'F6', not 'G7'"):
        play(game, at(game, board("ooooo")), "A6")


def test_a_cart_is_not_refused_for_a_hole_that_is_not_there():
    game = having(pk.NibblerCrew, may_cart=lambda self, holes: False)()
    assert game.why_not(at(game, board()), "cart A") == "No cart can go on row A."


@pytest.mark.parametrize("theme", ["foraging", "tailoring"])
def test_a_clue_with_a_new_meaning_loses_its_old_words(theme):
    class Ends(pk.Nibbler):
        def mirror(self, line):
            """Its two ends match."""
            return line[0] == line[-1]

    game = Ends(theme=theme)
    state = game.position(1, boards=[{"clues": {"A": "mirror"}}])
    labels = [spot.label for spot in game.scene(state).spots.values()]
    assert "Row A fits the clue 'mirror': Its two ends match." in labels


@both
def test_a_game_that_outcome_ends_early_asks_for_no_more(base):
    game = having(base, outcome=lambda self, state: "won" if state.boards[0].placed else None)()
    state = play(game, at(game, board()), "A1")
    assert game.scene(state).status in ("The harvest is in.", "The ship is loaded.")
    assert (game.ending(state), game.hint(state)) == ("won", None)


@both
def test_a_seat_that_to_move_leaves_out_is_refused(base):
    game = having(base, to_move=lambda self, state: (1,))(players=2)
    with pytest.raises(pk.IllegalMove, match="not seat 2's turn"):
        game.apply(game.start(1), "2: cracker A1")


@pytest.mark.parametrize(
    ("base", "rule"),
    [
        *((pk.Nibbler, r) for r in ("streak_after", "harvest_points", "reset_cost", "gem_odds", "craft")),
        *((pk.Nibbler, r) for r in ("placement_points", "weight", "deal_clue")),
        *((pk.NibblerCrew, r) for r in ("ladder", "gem_points", "piggyback_points", "shares", "emptied")),
    ],
)
def test_a_bad_answer_is_refused_at_the_designers_line(base, rule):
    def bad(self, *arguments):
        return "lots"

    with pytest.raises((TypeError, ValueError)) as raised:
        playout(having(base, **{rule: bad})(), "expert", 1)
    last = traceback.extract_tb(raised.tb)[-1]
    assert (last.filename, last.name) == (__file__, "bad")


@both
def test_overrides_that_only_pass_on_change_nothing(base):
    def passing(name):
        return lambda self, *given, **named: getattr(base, name)(self, *given, **named)

    def record(game):
        steps, last = playout(game, "expert", 3, slips=[4])
        scenes = [after(game, state, move) for state, move in steps[::3]]
        return (
            steps,
            last,
            [[event.text for event in game.events(*step)] for step in steps],
            [(s.svg(), s.log, s.status) for s in scenes],
        )

    rules = [name for name in base.rules() if f"{name}_weight" not in base().params]
    names = [*rules, "moves", "apply", "outcome", "score", "start", "to_move", "chances"]
    same = having(base, **{name: passing(name) for name in names})
    params = {"players": 2, "level": 2, "crackers": 2, "actions": 6}
    assert record(same(**params)) == record(base(**params))
