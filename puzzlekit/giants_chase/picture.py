"""The board: what the player sees and can do, what `reveal` adds for the designer, and the editor."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from puzzlekit import kit
from puzzlekit.kit import COMPASS, DIRECTIONS, Event, Scene, Tool, Ui, art, explain

from .cues import SPARKS, perform
from .effects import described, name_of
from .pieces import LINES, Effect, Giant, Square, State, giant_on, offset
from .room import room_of, thing
from .scenery import SPRITES, At, add_giant, describe, figure, holes, stage

if TYPE_CHECKING:
    from .rules import GiantsChase

_KEYS = {
    "N": "w ArrowUp Numpad8",
    "NE": "e PageUp Numpad9",
    "E": "d ArrowRight Numpad6",
    "SE": "c PageDown Numpad3",
    "S": "s x ArrowDown Numpad2",
    "SW": "z End Numpad1",
    "W": "a ArrowLeft Numpad4",
    "NW": "q Home Numpad7",
}
_HELP = (
    "Click a marked square, or step with the arrows, the number pad or Q W E / A S D / Z X C. "
    "The grass around the rabbit hole is the goal."
)
_ENDINGS = {
    "escaped": "You escaped down the rabbit hole!",
    "turned away": "The rabbit hole will not take you.",
    "trapped": "There is no way on.",
}


def board(game: GiantsChase, state: State, events: Sequence[Event], motto: str) -> Scene:
    ending = game.ending(state) if game.outcome(state) else ""
    lunges = [event.data.get("origin") for event in events if event.kind == "capture"]
    origin = next((square for square in lunges if isinstance(square, Square)), None)
    scene = stage(game, _last_words(state, ending, origin) if ending else motto or _aim(game))
    scene.help = f"{_HELP} {_aim(game)}"
    scene.log = [f"{e.text} {e.why}" if game.reveal and e.why else e.text for e in events if e.text]
    if kit.is_redrawn(game):
        scene.stat("Room:", game.level_grid.title or "Your own")
    else:
        title = game.level_grid.title or kit.pack_level(game).title or "Untitled"
        scene.stat(f"Level {game.level} of {len(game.level_pack)}:", title)
    attacked = _attacked(game, state) if game.reveal and not ending else []
    if game.reveal:
        _reveal(scene, game, attacked)
    _controls(scene, game, state, attacked)
    _pieces(scene, game, state, ending, origin)
    perform(scene, game, state, events)
    return scene


def _aim(game: GiantsChase) -> str:
    return f"{explain(game, 'outcome')} {explain(game, 'outcome_on_goal')}"


def _last_words(state: State, ending: str, origin: Square | None) -> str:
    if ending.startswith("caught") and (giant := giant_on(state.player, state.giants)):
        whence = f" from {origin}" if origin else ""
        return f"Caught on {state.player} by the {giant.stance} {giant.kind}{whence}."
    return _ENDINGS.get(ending, f"The game is {ending}.")


def _controls(scene: Scene, game: GiantsChase, state: State, attacked: list[Square]) -> None:
    """A step that is not legal can be clicked too, and answers with its reason."""
    room, legal = room_of(game), game.moves(state)
    pieces = {state.player: "you"}
    for giant in state.giants:
        holding = " holding you" if giant.square == state.player else ""
        pieces[giant.square] = f"{giant.stance} {giant.kind}{holding}"
    steps: dict[Square, str] = {}
    for step in DIRECTIONS if legal else ():
        scene.key(_KEYS[step], step)
        square = game.destination(state.player, step)
        if square and square in room.places and (square not in steps or step in legal):
            steps[square] = step
    for square in dict.fromkeys([*pieces, *steps, *attacked]):
        step, (x, y) = steps.get(square, ""), room.places[square]
        label = describe(room, square, pieces.get(square, ""), "attacked" if square in attacked else "")
        if step in legal:
            label += f", step {COMPASS[step]}"
            scene.add(f"legal {step}", SPRITES["legal"], x, y)
            scene.add(f"arrow {step}", SPRITES["arrow"], x, y, 45 * list(DIRECTIONS).index(step))
        scene.spot(x, y, label, step or None)
    for move in legal:
        if move not in DIRECTIONS:
            scene.button(move, move)


def _pieces(scene: Scene, game: GiantsChase, state: State, ending: str, origin: Square | None) -> None:
    places = room_of(game).places
    player = places[state.player]
    for number, giant in enumerate(state.giants):
        if giant.square == state.player:
            _grab(scene, game, number, giant, player, (origin and origin.towards(giant.square)) or "SE")
        else:
            add_giant(scene, game, number, giant, places[giant.square], player)
    if ending == "escaped":
        (x, y), size = min(holes(game.level_grid["goal"]), key=lambda hole: math.dist(hole[0], player))
        scene.add("player", SPRITES["player"], x, y, opacity=0, layer=6)
        for spark in range(SPARKS):
            turn, far = spark * math.tau / SPARKS, size * (0.72 if spark % 2 else 0.58)
            at = x + far * math.sin(turn), y - far * math.cos(turn)
            scene.add(f"spark {spark}", SPRITES["spark"], *at, scale=0.9 if spark % 2 else 1.3, layer=7)
    elif "player" not in scene.items:
        face = "startled" if game.outcome(state) == "lost" else "player"
        scene.add("player", SPRITES[face], *player, scale=1.08, layer=6)


def _grab(scene: Scene, game: GiantsChase, number: int, giant: Giant, at: At, line: str) -> None:
    """The captor stops just short and the player reels, so that both can be seen on one square."""
    (x, y), (across, down) = at, (0.3 * part / math.hypot(*DIRECTIONS[line]) for part in DIRECTIONS[line])
    scene.add("burst", SPRITES["burst"], x + across / 2, y + down / 2)
    add_giant(scene, game, number, giant, (x - across, y - down), at)
    scene.add("player", SPRITES["startled"], x + across, y + down, 22 if across >= 0 else -22, 0.9, layer=6)


# The designer's view


def _attacked(game: GiantsChase, state: State) -> list[Square]:
    free = (square for square in room_of(game).places if not giant_on(square, state.giants))
    return [square for square in free if any(game.attacks(g, square, state.giants) for g in state.giants)]


def _reveal(scene: Scene, game: GiantsChase, attacked: list[Square]) -> None:
    room = room_of(game)
    for square in attacked:
        scene.add(f"attacked {square}", SPRITES["attacked"], *room.places[square])
    scene.add("exit", SPRITES["exit"], room.exit.column - 1, room.rows - room.exit.row)
    scene.table("The rules", _rules_in_force(game))


@kit.table
def _rules_in_force(game: GiantsChase) -> list[tuple[str, str]]:
    """Each rule speaks through its docstring or its answers, so a designer's own do too."""

    def rules(*names: str) -> str:
        return " ".join(explain(game, name) for name in names)

    def effects(each: Iterable[Effect]) -> str:
        return " ".join(described(game, effect) or f"The effect {name_of(game, effect)}." for effect in each)

    steps: dict[str, list[str]] = {}
    for step in DIRECTIONS:
        steps.setdefault(effects(game.effects(step)) or "Nothing.", []).append(step)
    waits = list(game.while_escaping())
    wait = f"You must last {kit.count(len(waits), 'more turn')}. {effects(dict.fromkeys(waits))}"
    giants = {giant.kind: giant for giant in room_of(game).giants}
    return [
        ("When", "What happens"),
        ("Always", _aim(game)),
        ("You step", rules("destination")),
        *((f"You step {' '.join(named)}", told) for told, named in steps.items()),
        ("You reach a goal", wait if waits else "You need not wait."),
        *((f"{kit.a(kind).capitalize()} moves", _gait(game, giant)) for kind, giant in giants.items()),
        ("Any giant moves", rules("may_pass", "may_stand", "is_edge", "may_capture")),
        ("A giant chooses", rules("precedence", "act", "weigh", "preference")),
    ]


def _gait(game: GiantsChase, giant: Giant) -> str:
    """How a kind of giant moves, from what the rules answer for it."""
    stances = {stance: _reach(game, Giant(giant.square, stance, giant.kind)) for stance in LINES}
    if len(set(stances.values())) == 1:
        told = f"It goes {stances[giant.stance]}."
    else:
        told = " ".join(f"When {stance}, it goes {reach}." for stance, reach in stances.items())
    return told if any(game.may_stand(giant, square) for square in game.floor) else f"Only to capture. {told}"


def _reach(game: GiantsChase, giant: Giant) -> str:
    room, strides, lines = room_of(game), sorted(game.strides(giant)), list(game.directions(giant))
    if strides == [1] and lines == [offset(line, times=2) for line in LINES[giant.stance]]:
        return "exactly 2 squares, over anything, along its four lines"
    along = "its four lines" if lines == list(LINES[giant.stance]) else " ".join(map(str, lines))
    if strides == list(range(1, max(room.columns, room.rows))):
        return f"any distance along {along}"
    unit = "square" if all(isinstance(line, str) for line in lines) else "leap"
    numbers = kit.listed([str(stride) for stride in strides], joint="or")
    return f"{numbers} {unit}{'' if strides == [1] else 's'} along {along}"


# The editor


def editor(game: GiantsChase, ui: Ui) -> Scene:
    room, scene = room_of(game), stage(game, "")
    player = room.places[room.player]
    scene.add("player", SPRITES["player"], *player, layer=6)
    scene.spot(*player, describe(room, room.player, "player"))
    for number, giant in enumerate(room.giants):
        add_giant(scene, game, number, giant, room.places[giant.square], player)
        scene.spot(*room.places[giant.square], describe(room, giant.square, f"{giant.stance} {giant.kind}"))
    tools = {
        "wall": Tool("Wall", ("wall",), SPRITES["wall"], "Click or drag to build walls."),
        "goal": Tool("Goal", ("goal",), SPRITES["hole"], "Click or drag to lay goal squares."),
        "player": Tool("Player", ("player",), SPRITES["player"], "Click where the player starts."),
        "erase": kit.ERASER,
        **{f"{kind} piece": _giant_tool(game, kind) for kind in game.kinds},
    }
    for name, added in game.additions.things.items():
        added.draw(scene, game.level_grid[name])
        status = f"Click or drag to paint: {added.label}."
        tools[f"{name} thing"] = Tool(added.label.capitalize(), (name,), added.picture, status, "Things")
    status = "Drag the exit, or click where its ringed square should go."
    icon = art.place(SPRITES["hole"], scale=0.75) + art.rect(0.9, 0.9, stroke="accent", width=0.08, dash=0.15)
    tools["exit"] = Tool("Move exit", ("goal",), icon, status, carries=True)
    return kit.add_editor(scene, game.level_grid, game.level_legend, ui, tools)


def _giant_tool(game: GiantsChase, kind: str) -> Tool:
    plate, body, head, eyes = figure(game, Giant(room_of(game).player, "straight", kind))
    return Tool(
        kind.capitalize(),
        tuple(thing(kind, stance) for stance in LINES),
        art.place(plate + art.place(body, angle=180) + head + eyes, scale=0.72),
        f"Click to place {kit.a(kind)}, and click it again to turn it.",
        group="Giants",
    )
