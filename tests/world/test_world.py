import pickle
from random import Random

import pytest

import puzzlekit as pk
from tests.world.games import Cars, Clobber, Frost, Links, Maze, Mine, Sokoban

MARKS = {
    ".": "floor",
    "#": "wall",
    "@": "player",
    "$": "box",
    "~": "ice",
    "o": "coin",
    "L": "log",
    "x": "goal",
}
LEGEND = pk.Legend(MARKS, solid=["wall", "player", "box", "log"], joined="log")


def made(room, turn=lambda self, world, way: None, **members):
    return type(
        "Made",
        (pk.WorldGame,),
        {"level_legend": LEGEND, "level_pack": f"Room\n{room}", "turn": turn} | members,
    )()


def edited(room, edit):
    """The room as text after an edit."""
    game = made(room)
    edit(world := game.world(game.start()))
    assert game.position(**game.facts(world.state)) == world.state
    marks = {name: mark for mark, name in MARKS.items()}
    grid, top_first = game.level_grid, ["player", "box", "log", "wall", "coin", "ice", "goal"]
    pieces = [[world.at((x, y), top_first) for x in range(grid.columns)] for y in range(grid.rows)]
    return "\n".join("".join(marks[piece.name] if piece else "." for piece in row) for row in pieces)


def you(world):
    return world.one("player")


@pytest.mark.parametrize(
    ("room", "edit", "after"),
    [
        ("@.", lambda w: w.step(you(w), "E"), ".@"),
        ("@.\n..", lambda w: w.step(you(w), "SE"), "..\n.@"),
        (".@\n..", lambda w: w.step(you(w), "E"), ".@\n.."),
        ("@$.", lambda w: w.step(you(w), "E"), "@$."),
        ("@$.", lambda w: w.step(you(w), "E", pushing="box"), ".@$"),
        ("@$#", lambda w: w.step(you(w), "E", pushing="box"), "@$#"),
        ("@$$.", lambda w: w.step(you(w), "E", pushing="box"), "@$$."),
        ("@$$.", lambda w: w.step(you(w), "E", pushing="box", chain=2), ".@$$"),
        ("@$$$.", lambda w: w.step(you(w), "E", pushing="box", chain=None), ".@$$$"),
        ("$@.", lambda w: w.step(you(w), "E", pulling="box"), ".$@"),
        ("$@#", lambda w: w.step(you(w), "E", pulling="box"), "$@#"),
        ("@L.\n.L.", lambda w: w.step(you(w), "E", pushing="log"), ".@L\n..L"),
        ("@L.\n.L#", lambda w: w.step(you(w), "E", pushing="log"), "@L.\n.L#"),
        ("@L..\n.L$.", lambda w: w.step(you(w), "E", pushing=["log", "box"], chain=2), ".@L.\n..L$"),
        ("LL.", lambda w: w.step(w.one("log"), "E"), ".LL"),
        ("@..#", lambda w: w.slide(you(w), "E"), "..@#"),
        ("[@~]~..", lambda w: w.slide(you(w), "E", on="ice"), "~~@."),
        ("@#.", lambda w: w.move(you(w), (2, 0)), ".#@"),
        ("@#.", lambda w: w.move(you(w), (1, 0)), "@#."),
        ("LL.", lambda w: w.move(w.one("log"), (2, 0)), "LL."),
        ("@#$", lambda w: w.swap(you(w), w.one("box")), "$#@"),
        ("@.#", lambda w: [w.add("box", (x, 0)) for x in range(3)], "@$#"),
        ("@o", lambda w: [w.remove(w.at((1, 0))) for _ in range(2)], "@."),
        ("@oo", lambda w: w.change("coin", "ice"), "@~~"),
        ("$$.", lambda w: w.together(w.all("box"), "E"), ".$$"),
        ("$$#", lambda w: w.together(w.all("box"), "E"), "$$#"),
        ("@.$", lambda w: w.together({you(w): "E", w.one("box"): "W"}), "@.$"),
        ("@$", lambda w: w.together({you(w): "E", w.one("box"): "W"}), "@$"),
        ("$$.$", lambda w: w.together(dict(zip(w.all("box"), "EEW", strict=True))), "$$.$"),
        ("@$\n$$", lambda w: w.together(dict(zip(w.all("player", "box"), "ESNW", strict=True))), "$@\n$$"),
        ("$$..", lambda w: [w.together(w.all("box"), "E") for _ in w.until_still()], "..$$"),
    ],
)
def test_verbs(room, edit, after):
    assert edited(room, edit) == after


def test_a_loop_is_named():
    def pace(world):
        for _ in world.until_still():
            world.step(you(world), "E") or world.step(you(world), "W")

    with pytest.raises(RuntimeError, match="never comes to rest"):
        edited("@.", pace)


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (lambda w: w.one("plyer"), "Did you mean 'player'"),
        (lambda w: w.one("box"), "needs one box, and there are 2"),
        (lambda w: w.step("player", "E"), "A piece is needed"),
        (lambda w: w.step(you(w), "up"), "not a way"),
        (lambda w: w.at((9, 9)), "not a square of this board"),
        (lambda w: w.together(w.all("box")), "Write world.together"),
    ],
)
def test_a_slip_is_named(edit, message):
    with pytest.raises((TypeError, ValueError), match=message):
        edited("@$$", edit)


def test_a_turn_that_changes_nothing_is_no_move_but_a_changed_counter_is_a_change():
    def turn(self, world, way):
        self.tell("try", "You try.")
        if way == "N":
            world.shouts += 1
        if way == "E":
            world.step(you(world), "E")
            world.refuse("It is too cold.")
        if way == "S":
            world.step(you(world), "E")
            world.step(you(world), "W")

    game = made("@.", turn, shouts=pk.Counter(0))
    state = game.start()
    assert game.moves(state) == ["N"]
    assert [event.kind for event in game.events(state, "N")] == ["try", "shouts"]
    with pytest.raises(pk.IllegalMove, match="too cold"):
        game.apply(state, "E")


def test_each_turn_runs_once_under_overrides_too(capsys):
    class Counted(Sokoban):
        def turn(self, world, way):
            print(way)
            super().turn(world, way)

        def apply(self, state, move):
            return super().apply(state, move)

    game = Counted(level=2)
    for move in game.moves(state := game.start()):
        game.apply(state, move)
    assert capsys.readouterr().out.split() == ["N", "E", "S", "W"]


class Busy(pk.WorldGame):
    """Its turns look at only a few squares, by each of the ways to look."""

    level_legend = LEGEND
    level_pack = "Room\n@.$o.\n.o$~.\n.L.~$\n.L..o"
    coins = pk.Counter(0)

    def turn(self, world, way):
        if world.step(you(world), way, pushing=["box", "log"], pulling="box" if way == "N" else (), chain=2):
            world.slide(you(world), way, on="ice")
        elif world.coins and world.add("coin", world.beside(you(world), "S")):
            world.coins -= 1
        else:
            world.swap(you(world), world.at(world.beside(you(world), way), "box"))

    def enter(self, world, piece):
        if piece.name == "player":
            world.coins += world.remove(world.at(piece, "coin"))
        else:
            world.change(world.at(piece, "ice"), "goal")


@pytest.mark.parametrize("cls", [Busy, Sokoban, Frost, Maze, Cars, Links, Mine, Clobber])
def test_what_is_remembered_is_what_the_rules_would_do_afresh(cls):
    level = min(3, len(cls().level_pack))
    game, rng = cls(level=level), Random(1)
    state = game.start()
    for number in range(1500 if cls in (Busy, Sokoban) else 60):
        children = game.successors(state)
        if number % 10 == 9:
            assert children == cls(level=level).successors(state)
            assert game.position(**game.facts(state)) == state == pickle.loads(pickle.dumps(state))
        state = rng.choice(children)[1] if children and number % 40 else game.start()


def test_what_never_moves_is_not_in_the_state():
    small, large = (Sokoban(room="@$-.\n" + "####\n" * rows) for rows in (1, 100))
    assert small.apply(small.start(), "E") == large.apply(large.start(), "E")
    assert small.movers == ("box", "player")


def test_positions_in_a_large_room_hash_apart():
    game = made("\n".join(["@" + "." * 39, *["." * 40] * 39]))
    assert len({hash(game.position(player=square)) for square in game.level_grid.squares}) > 1500


@pytest.mark.parametrize(
    ("condition", "holds"),
    [
        (pk.all_on("box", "goal"), False),
        (pk.all_on("goal", ["box", "player"]), True),
        (pk.any_on("box", "goal"), True),
        (pk.none_on("box", "goal"), False),
        (pk.none_on("player", "goal"), True),
        (pk.none_left("coin") & pk.none_left("box"), False),
        (pk.none_left("coin") | pk.none_left("box"), True),
        (pk.no_moves(), True),
        (lambda self, world: len(world.all("box")) == 2, True),
    ],
)
def test_ways_to_win_and_lose(condition, holds):
    for name, result in (("wins_when", "won"), ("loses_when", "lost")):
        game = made("@$[$x]", **{name: condition})
        assert game.outcome(game.start()) == (result if holds else None)


def test_a_turn_may_ask_the_outcome_of_a_game_that_is_lost_for_want_of_a_move():
    def turn(self, world, way):
        if way == "E" and world.step(you(world), way) and not self.outcome(world.state):
            world.add("coin", you(world))

    game = made("@.", turn, loses_when=pk.no_moves())
    state = game.apply(game.start(), "E")
    assert (game.outcome(state), game.facts(state)["coin"]) == ("lost", [[1, 0]])


def test_a_list_of_conditions_is_refused():
    with pytest.raises(TypeError, match="Join several"):
        made("@", wins_when=[pk.none_left("coin")])


def test_a_counter_may_not_share_a_things_name():
    with pytest.raises(TypeError, match="Rename one"):
        made("@", coin=pk.Counter(0))


def test_a_subclass_adds_a_thing_and_a_move():
    class Muddy(Sokoban):
        mud = pk.Thing("~", "🟤", at="b1")

        @pk.move("jump {direction}")
        def jump(self, world, way):
            world.move(you(world), world.beside(world.beside(you(world), way), way))
            world.remove(world.at(you(world), "mud"))

    game = Muddy(room="@-~$.")
    state = game.start()
    assert game.facts(state)["mud"] == [[1, 0], [2, 0]]
    assert game.moves(state) == ["E", "jump E"]
    assert game.facts(game.apply(state, "jump E"))["mud"] == [[1, 0]]
    assert pk.check(game)
    with pytest.raises(TypeError, match="needs another mark"):
        type("Clash", (Sokoban,), {"mud": pk.Thing("$")})


def test_luck_follows_the_seed():
    game = made("@....", lambda self, w, way: w.add("coin", w.roll(w.squares())), adds_luck=True)
    coins = [str(game.facts(game.apply(game.start(seed), "N"))["coin"]) for seed in [*range(20), 0]]
    assert coins[0] == coins[-1]
    assert len(set(coins)) > 2


def test_each_beat_knows_its_rule_its_line_and_its_position():
    game = Frost(room="@~.E\n....\n...M")
    step, slide, first, second = (event for event in game.events(game.start(), "E") if "beat" in event.data)
    assert (step.rule, slide.code) == ("Frost.turn", 'world.slide(player, way, on="ice")')
    assert first.rule == "Frost.wait"
    assert slide.line == step.line + 2
    assert [game.facts(each.after)["minotaur"] for each in (slide, first, second)] == [
        [[3, 2]],
        [[2, 2]],
        [[2, 1]],
    ]


def test_beats_are_animated_in_order_with_sound():
    game = Frost(room="@~k.E\n.....\n....M")
    state = game.start()
    scene = game.scene(game.apply(state, "E"), events=game.events(state, "E"))
    player, minotaur = scene.motions["player 0"], scene.motions["minotaur 0"]
    assert [values["x"] for _, values in player] == [0, 1, 2]
    assert [values["x"] for _, values in minotaur] == [4, 3, 2]
    ((key, frames),) = scene.effects
    assert (key.x, frames[0][0], frames[-1][1]["scale"]) == (2, 0, 0)
    assert player[-1][0] < frames[-1][0] <= minotaur[0][0]
    assert len(scene.tones) >= 5
    assert scene.help.startswith("Reach the exit.")


def test_a_car_is_dragged_by_any_of_its_squares():
    game = Cars(room="AA..>")
    for held, target in ("0,0", "2,0"), ("1,0", "3,0"):
        ui = game.scene(game.start()).spots[held].click.changes
        assert game.scene(game.start(), ui=ui).spots[target].click.then == "a1 c1"


@pytest.mark.parametrize(
    ("name", "value", "meant"),
    [
        ("win_when", pk.none_left("coin"), "wins_when"),
        ("goal", pk.none_left("coin"), "wins_when"),
        ("lose_when", lambda self, world: True, "loses_when"),
        ("must_moves", "box", "must_move"),
    ],
)
def test_a_misspelt_way_to_end_is_refused(name, value, meant):
    with pytest.raises(TypeError, match=f"Made.{name} means nothing.*{meant}"):
        made("@o", **{name: value})
    assert made("@o", wins_when=pk.none_left("coin"), _goal=value).start()


def test_a_piece_stands_for_its_square_in_a_comparison():
    game = made("@$x")
    world = game.world(game.start())
    box = world.one("box")
    assert world.beside(you(world), "E") == box != you(world)
    assert box in world.neighbours(you(world)) and box not in world.squares("goal")
    world.step(you(world), "E", pushing="box")
    assert box in world.squares("goal") and box == (2, 0)
