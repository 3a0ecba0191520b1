from collections import Counter
from random import Random

import pytest

import puzzlekit as pk
from tests.games.ink_bombs.oracle import Oracle
from tests.games.ink_bombs.sheets import drawn, hall, picture, play, wander

Ink = pk.InkBombs


def test_the_start():
    game = Ink()
    state = game.start(0)
    assert drawn(state) == picture("""
        +---+   +---+
        |           |
        +   +   +   +
              x
        +   +   +   +
        |           |
        +---+   +---+
    """)
    facts = game.facts(state)
    assert len(facts.pop("floor")) == 9
    assert facts == {
        "at": [0, 0],
        "health": 3,
        "poise": 1,
        "bombs": 5,
        "gap": 0,
        "kills": 0,
        "loops": 0,
        "monsters": [],
    }
    assert game.moves(state) == ["N", "E", "S", "W", "bomb N", "bomb E", "bomb S", "bomb W"]


@pytest.mark.parametrize("loot", ["room", "square"])
def test_random_games_agree_with_a_plain_transcription(loot):
    seen = Counter()
    for seed in range(14):
        rooms = [pk.roll(seed, range(1, 7), n) for n in range(7)]
        game, oracle = (
            Ink(goal="endless", rooms=rooms, health=40, bombs=25, loot=loot),
            Oracle(rooms, 40, 25, loot),
        )
        state, rng = game.start(0), Random(seed)
        while legal := game.moves(state):
            assert legal == oracle.moves()
            move = rng.choices(legal, [{"b": 1, "d": 20}.get(move[0], 5) for move in legal])[0]
            seen.update(event.kind for event in game.events(state, move))
            state = game.apply(state, move)
            oracle.play(move)
            assert game.facts(state) == oracle.facts()
        assert oracle.moves() == []
    assert min(seen[kind] for kind in ("loop", "no loop", "loot", "blast", "hole", "poise")) > 3


# Rooms


def test_a_room_is_turned_and_never_mirrored():
    assert drawn(play(Ink(rooms=[4, 4]), "E, discover E")) == picture("""
        +---+   +---+   +   +
        |           | #   #
        +   +   +   +---+---+
              .   x       o |
        +   +   +   +   +   +
        |           |     o |
        +---+   +---+---+---+
    """)


def test_a_room_loses_drawn_squares_and_leaves_drawn_lines_alone():
    state = play(Ink(rooms=[5, 5, 1]), "N, discover N, E, bomb E, discover E")
    assert drawn(state) == picture("""
        +---+---+---+---+---+

        +---+---+   +---+---+
          # |     .   x     |
        +   +   +   +   +   +
          #       .         |
        +   +   +   +   +   +
          # |           |   |
        +   +---+   +---+   +
    """)


def test_what_lies_beyond_a_drawn_square_is_cut_off():
    game = Ink(rooms=[5, 5, 1])
    state = play(game, "N, discover N, E, bomb E")
    assert game.events(state, "discover E")[0].lost == [(2, 3), (2, 2)]


def test_lost_squares_take_their_monsters_with_them():
    game = Ink(rooms=[5, 6, 1])
    state = play(game, "N, discover N, E, bomb E, discover E")
    assert (2, 2) not in state.monsters
    assert len(state.monsters) == 2 + 5


def test_discovering_and_bombing_are_not_turns():
    game = Ink(rooms=[6, 1])
    before = play(game, "N, E, S")
    after = play(game, "discover E, bomb S, bomb N", before)
    assert (after.health, after.poise, after.turns) == (3, 0, 3)


@pytest.mark.parametrize(("loot", "on_entry", "in_the_end"), [("room", 7, 7), ("square", 5, 6)])
def test_when_loot_is_collected(loot, on_entry, in_the_end):
    game = Ink(rooms=[4, 1], loot=loot)
    state = play(game, "N, discover N, N")
    assert (state.bombs, play(game, "N, S, N", state).bombs) == (on_entry, in_the_end)


@pytest.mark.parametrize(("loot", "found"), [("room", 2), ("square", 0)])
def test_loot_that_is_cut_off(loot, found):
    game = Ink(rooms=[4, 1], loot=loot)
    state = game.position(0, floor=[[0, 0], [0, 2], [1, 2]])
    assert play(game, "bomb N, discover N, N, E", state).bombs == 4 + found


def test_dice_keep_the_length_and_depend_on_seed_and_number_alone():
    game = Ink(dice=True, rooms=[1, 1])

    def first(seed, way):
        return game.events(play(game, way, game.start(seed)), f"discover {way}")[0].type

    assert {first(seed, "N") for seed in range(40)} == {1, 2, 3, 4, 5, 6}
    assert all(first(seed, "N") == first(seed, "W") for seed in range(10))
    assert "discover S" not in game.moves(play(game, "N, discover N, E, S, discover E, S, W"))
    assert (
        game.redraw(game.start(0), 1, Random(1)) != game.start(0) == Ink().redraw(game.start(0), 1, Random(1))
    )


# Monsters


def test_twenty_steps_leave_twenty_monsters_and_no_harm():
    game = Ink()
    state = play(game, "N," * 20, hall(game, 30))
    assert (len(state.monsters), state.gap, state.health, state.poise) == (20, 0, 3, 1)


def test_a_gap_of_six_is_still_six_after_twenty_steps():
    game = Ink(blast=6)
    state = play(game, "N," * 8 + "bomb S", hall(game, 30))
    assert state.gap == play(game, "N," * 20, state).gap == 6


def test_ten_kills_are_ten_free_steps_back():
    game = Ink()
    state = play(game, "N," * 15 + "bomb S", hall(game, 20))
    assert (state.kills, state.gap) == (10, 10)
    state = play(game, "S," * 10, state)
    assert (state.gap, state.poise, len(state.monsters)) == (0, 1, 5)
    state = play(game, "S", state)
    assert (state.poise, state.kills) == (0, 10)
    assert state.at in state.monsters


def test_the_rough_start():
    game = Ink()
    east_door = play(game, "N, E, S")
    assert (east_door.health, east_door.poise) == (3, 0)
    south_door = play(game, "S, W", east_door)
    assert (south_door.health, south_door.poise) == (2, 0)


def test_poise_is_back_after_two_safe_steps_and_health_never():
    game = Ink(rooms=[2, 1], poise=2)
    state = game.position(0, at=[0, -1], health=1, poise=0)
    assert [(s.health, s.poise) for s in (play(game, "N", state), play(game, "N, N", state))] == [
        (1, 0),
        (1, 2),
    ]


def test_many_monsters_are_one_hit_and_walls_shield():
    game = Ink(rooms=[6, 1])
    inside = play(game, "N, discover N, N")
    assert (inside.health, inside.poise) == (3, 0)
    assert play(game, "N, discover N, E").poise == 1


def test_no_health_is_lost_even_in_the_last_room():
    game = Ink(rooms=[6], health=1, poise=0)
    state = play(game, "N, discover N, N")
    assert (game.outcome(state), game.ending(state), game.moves(state)) == ("lost", "out of health", [])
    assert game.score(state) == 5


# Bombs


def test_a_bomb_clears_room_six_and_three_squares_behind():
    game = Ink(rooms=[2, 6, 1])
    state = play(game, "N, discover N, N, N, discover N")
    assert len(state.monsters) == 9
    state = play(game, "bomb N", state)
    assert (state.kills, state.gap, len(state.monsters)) == (9, 3, 0)


def test_a_side_passage_takes_three_squares_from_the_end():
    game = Ink()
    floor = [[0, y] for y in range(-3, 15)] + [[x, 2] for x in range(1, 6)]
    blast = game.events(game.position(0, floor=floor), "bomb N")[0]
    assert blast.ahead == [(0, 1), (0, 2), (1, 2), (2, 2), (3, 2), (0, 3), (0, 4), (0, 5), (0, 6), (0, 7)]
    assert blast.behind == []


def test_left_is_served_before_right():
    game = Ink(blast=2)
    assert game.events(game.start(0), "bomb N")[0].ahead == [(0, 1), (-1, 1)]


def test_a_bomb_at_blank_paper_is_all_backsplash():
    game = Ink()
    blast = game.events(play(game, "N"), "bomb N")[0]
    assert (blast.ahead, blast.behind) == ([], [(0, 0), (0, -1)])


def test_a_wall_takes_the_whole_bomb():
    game = Ink(rooms=[6, 1])
    before = play(game, "N, discover N, E")
    after = play(game, "bomb N", before)
    assert (after.bombs, after.monsters, after.gap) == (4, before.monsters, 0)
    assert "N" in game.moves(after)
    assert "N" not in game.moves(before)


def test_a_distant_wall_stands_and_two_bombs_reach_no_further():
    game = Ink()
    state = hall(game, 14, monsters=[[0, 10], [0, 11]])
    after = play(game, "bomb N, bomb N", state)
    assert (list(after.monsters), after.sheet) == ([(0, 11)], state.sheet)


def test_your_own_square_is_spared_and_kills_behind_the_head_give_no_gap():
    game = Ink()
    assert list(play(game, "bomb N", hall(game, 5, monsters=[[0, 0], [0, 1]])).monsters) == [(0, 0)]
    state = play(game, "N, E, S, bomb W")
    assert (state.kills, state.gap) == (2, 0)


# Goals


def test_earlier_rooms_need_only_be_discovered():
    game = Ink(rooms=[6, 1])
    state = play(game, "N, discover N, E, S, discover E")
    assert game.outcome(state) is None
    state = play(game, "E", state)
    assert (game.outcome(state), game.score(state)) == ("won", 55)


def test_a_campaign_opens_the_next_list_when_one_is_won():
    game = Ink(goal="campaign", levels=[[3], [2]], poise=0)
    state = play(game, "N, discover N")
    state = play(game, "N", state)
    assert (game.outcome(state), game.score(state), state.health) == (None, 55, 2)
    assert game.outcome(play(game, "discover N, N", state)) == "won"
    with pytest.raises(pk.IllegalMove, match="Get into the last room"):
        play(game, "N, discover N, E, S, discover E")


def test_a_loop_counts_once():
    game = Ink(goal="loops", health=9)
    state = play(game, "N, discover N, N, E, bomb S, S")
    assert (state.loops, game.score(state), game.outcome(state)) == (1, 30, None)
    assert play(game, "N, S", state).loops == 1
    assert game.outcome(play(game, "W, W, bomb N, N", state)) == "won"


def test_what_is_no_loop():
    game = Ink(goal="loops", health=9)
    assert play(game, "N, discover N, E, bomb N, N, S, N").loops == 0
    assert play(game, "N, E, bomb N, discover N, N, S").loops == 0


def test_checkpoints_and_a_list_that_repeats():
    game = Ink(goal="checkpoints", rooms=[2], checkpoints=[[0, 2], [0, 5]])
    state = play(game, "N, discover N, N, N, discover N, N")
    assert (game.outcome(state), game.score(state)) == (None, 35)
    assert game.outcome(play(game, "N", state)) == "won"


@pytest.mark.parametrize(
    ("goal", "outcome"),
    [
        ("rooms", "lost"),
        ("campaign", "lost"),
        ("loops", "lost"),
        ("checkpoints", "lost"),
        ("endless", "finished"),
    ],
)
def test_sealed_in(goal, outcome):
    game = Ink(goal=goal)
    state = hall(game, 3, bombs=1)
    assert game.outcome(state) is None
    assert game.outcome(play(game, "bomb E", state)) is None
    state = play(game, "bomb N", state)
    assert (game.outcome(state), game.ending(state)) == (outcome, "sealed in")


def test_not_sealed_in_with_loot_to_fetch_or_no_room_to_draw():
    for rooms, outcome in (([4, 1], None), ([1], None), ([1, 1], "lost")):
        game = Ink(rooms=rooms)
        assert game.outcome(play(game, "bomb S, discover S", hall(game, 1, bombs=1))) == outcome
    game = Ink(goal="checkpoints", checkpoints=[[0, 2]])
    assert game.outcome(hall(game, 3, bombs=0)) is None


@pytest.mark.parametrize(
    ("moves", "reason"),
    [
        ("N, N", "blank paper"),
        ("N, E, E", "wall to the east"),
        ("discover N", "already drawn"),
        ("N, E, discover E", "wall to the east"),
        ("bomb N, bomb N", "no bombs"),
        ("jump", "not a legal move"),
        ("N, discover N, N, S", "game is over"),
    ],
)
def test_a_refusal_gives_its_reason(moves, reason):
    with pytest.raises(pk.IllegalMove, match=reason):
        play(Ink(bombs=1, rooms=[1]), moves)


def test_every_legal_move_has_words():
    game = Ink(goal="endless", health=20)
    for state in wander(game, 1):
        assert all(game.events(state, move)[0].text for move in game.moves(state))
