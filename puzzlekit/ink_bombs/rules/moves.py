"""The three kinds of move, each carried out by asking the rules in order."""

from collections.abc import Iterable, Sequence
from typing import Any

from puzzlekit.kit import (
    Event,
    IllegalMove,
    blame,
    brief,
    listening,
    overrides,
    settle_seed,
    table,
)

from .. import narration
from ..notation.typed import read_move
from ..parameters import every_room, monster_kinds, monster_on, repeats, room_lists, to_come
from ..state import State
from ..state.monsters import Monster
from ..state.rooms import Room, placed
from ..state.sheet import DIRECTIONS, Square, beside
from . import Rules

#: Each move's kind and direction.
MOVES = {f"{kind} {side}".strip(): (kind, side) for kind in ("", "discover", "bomb") for side in DIRECTIONS}
_BOMBS = [f"bomb {side}" for side in DIRECTIONS]


class Engine(Rules):
    def start(self, seed: int | None = None) -> State:
        return State(settle_seed(seed), self.health, self.poise, self.bombs)

    def outcome(self, state: State, seat: int | None = None) -> str | None:
        if state.health <= 0:
            return "lost"
        if self.has_won(state):
            return "won"
        if self.sealed_in(state):
            return "finished" if self.goal == "endless" else "lost"
        return None

    def score(self, state: State, seat: int | None = None) -> float:
        return self.points(state)

    def moves(self, state: State, seat: int | None = None) -> list[str]:
        if seat not in (None, 1) or self.outcome(state):
            return []
        doors = state.sheet.doors.get(state.at) or ""
        shut = state.sheet.tiles[state.at].walls + doors
        moves = [side for side in DIRECTIONS if side not in shut]
        if doors and to_come(self, state):
            moves += [f"discover {side}" for side in doors]
        return moves + _BOMBS if state.bombs else moves

    def parse(self, state: State, typed: str) -> str:
        return typed if typed in self.moves(state) else read_move(typed)

    def apply(self, state: State, move: str) -> State:
        told: list[Event] = []
        after = self._play(state, move, told if listening() else None)
        for event in told:
            self.tell(event.kind, event.text, event.why, **event.data)
        return after

    def _play(self, state: State, move: str, events: list[Event] | None = None) -> State:
        if move not in Engine.moves(self, state):
            raise IllegalMove(self.why_not(state, move))
        after = _play(self, state, move, events)
        if events is not None and (outcome := self.outcome(after)):
            stuck = not (after.bombs or after.sheet.doors or after.loot)
            events.append(narration.end(outcome, self.ending(after), stuck))
        return after

    def successors(self, state: State) -> Iterable[tuple[str, State]]:
        if _may_play_otherwise(self):
            return super().successors(state)
        return [(move, _play(self, state, move, None)) for move in self.moves(state)]

    def ending(self, state: State) -> str:
        outcome = self.outcome(state)
        if outcome in (None, "won"):
            return outcome or "unfinished"
        return (
            "out of health" if state.health <= 0 else "sealed in" if self.sealed_in(state) else str(outcome)
        )


@table
def _may_play_otherwise(game: Engine) -> bool:
    return overrides(game, Engine, "moves", "apply", "transition")


def agrees(game: Engine, rule: str, *asked: Any) -> bool:
    """Whether a rule gives the stock answer to this question."""
    own, usual = getattr(game, rule)(*asked), getattr(Rules, rule)(game, *asked)
    if isinstance(usual, list | tuple):
        return list(own or ()) == list(usual)
    return bool((bool(own) if isinstance(usual, bool) else own) == usual)


def own_words(game: Engine, rule: str) -> str:
    """The first paragraph of an override's docstring, if it has one."""
    written = getattr(game, rule).__doc__
    return (
        " ".join(written.strip().split("\n\n")[0].split())
        if written and written != getattr(Engine, rule).__doc__
        else ""
    )


def _other_reason(game: Engine, rule: str, *asked: Any) -> str:
    """Why a rule answered as it did, unless the stock reason holds."""
    return "" if agrees(game, rule, *asked) else own_words(game, rule) or f"the rule {rule} says so"


def _play(game: Engine, state: State, move: str, told: list[Event] | None) -> State:
    """`told` collects the events, if anyone is listening."""
    kind, side = MOVES[move]
    if kind == "bomb":
        return _bomb(game, state, side, told)
    if kind == "discover":
        return _discover(game, state, side, told)
    state = _walk(game, state, side, told)
    if steps := game.follower_steps(state, side):
        state = _follow(game, state, side, steps, told)
    return _claim(game, _face_monsters(game, state, told), told)


@table
def rolls(game: Engine) -> bool:
    """Whether a room's type is luck, by the dice or by a designer's own `room_type`."""
    if game.dice or not overrides(game, Rules, "room_type"):
        return game.dice
    listed = [kind for rooms in room_lists(game) for kind in rooms] * (8 if repeats(game) else 1)
    return any(
        len({game.room_type(kind, number, seed) for seed in range(32)}) > 1
        for number, kind in enumerate(listed, 1)
    )


def next_room(game: Engine, listed: int, number: int, seed: int) -> tuple[int, Room]:
    kind = game.room_type(listed, number, seed)
    if kind not in every_room(game):
        blame(
            game.room_type, ValueError(f"room_type gave {brief(kind)}, and room_types has no such picture.")
        )
    return kind, every_room(game)[kind]


def _discover(game: Engine, state: State, side: str, told: list[Event] | None) -> State:
    number = state.discovered + 1
    kind, picture = next_room(game, to_come(game, state)[0], number, state.seed)
    room = placed(picture, state.at, side)
    fitted = [s for s in game.what_fits(state, room) if s in room.walls and not state.sheet.is_drawn(s)]
    if room.entrance not in fitted:
        blame(game.what_fits, ValueError("what_fits must keep the room's entrance."))
    before, monsters, roomed, kinds = state, state.monsters, state.room_monsters, dict(room.kinds)
    for square in room.monsters:
        if square in fitted:
            monsters = monsters.put(square, kinds[square].name if square in kinds else 1)
            roomed = roomed.put(square, 1)
    bombs = tuple(square for square in game.lay_bombs(room.bombs, fitted) if square in fitted)
    state = state._replace(
        sheet=state.sheet.with_room(number, {square: room.walls[square] for square in fitted}),
        monsters=monsters,
        room_monsters=roomed,
        loot=state.loot.put(number, bombs) if bombs else state.loot,
        discovered=number,
        listed=(state.listed + 1) % len(game.rooms) if repeats(game) else state.listed + 1,
        newest=tuple(fitted),
    )
    if told is not None:
        told += narration.discovery(kind, side, room, state, _other_reason(game, "what_fits", before, room))
    return state


def _walk(game: Engine, state: State, side: str, told: list[Event] | None) -> State:
    to = beside(state.at, side)
    path, head, monsters, roomed = state.path, state.head, state.monsters, state.room_monsters
    back = game.backtracks(state, to) and len(path) > 1
    if back:
        path = path.drop(len(path) - 1).put(len(path) - 2, to)
        head = min(head, len(path) - 2)
    else:
        path = path.put(len(path), to)
        head += 1
        if (born := game.multiplies(state, path[head])) and not monsters.get(path[head]):
            monsters = monsters.put(path[head], _name_of(game, born) if isinstance(born, Monster) else 1)
        roomed = roomed.drop(path[head])
    if told is not None:
        why = _other_reason(game, "backtracks", state, to)
        told += narration.step(
            side, state.at, to, back, None if monsters is state.monsters else path[head], why
        )
    if side in state.sheet.tiles[state.at].breaches:
        loop = bool(game.makes_loop(state, to))
        if told is not None:
            told.append(
                narration.breach(loop, state.loops + loop, to, _other_reason(game, "makes_loop", state, to))
            )
        state = state._replace(
            sheet=state.sheet.with_breach_used(state.at, side, loop), loops=state.loops + loop
        )
    return state._replace(
        at=to, path=path, head=head, monsters=monsters, room_monsters=roomed, turns=state.turns + 1
    )


def _follow(
    game: Engine, state: State, side: str, steps: Sequence[tuple[Square, Square]], told: list[Event] | None
) -> State:
    """A monster whose square to go to is taken stays where it is."""
    monsters, roomed, made, kinds = state.monsters, state.room_monsters, [], []
    for start, to in steps:
        if start not in roomed or start not in monsters or not state.sheet.is_drawn(to):
            fault = "follower_steps must lead from one of state.room_monsters to a drawn square"
            blame(game.follower_steps, ValueError(f"{fault}, not from {brief(start)} to {brief(to)}."))
        if to not in monsters:
            monsters, roomed = monsters.drop(start).put(to, monsters[start]), roomed.drop(start).put(to, 1)
            made.append((start, to))
            if told is not None:
                kinds.append(monster_on(game, state._replace(monsters=monsters), to))
    if told is not None and made:
        why = _other_reason(game, "follower_steps", state, side)
        told.append(narration.follow(made, kinds, game.follow_range, why))
    return state._replace(monsters=monsters, room_monsters=roomed)


def _name_of(game: Engine, kind: Monster) -> str:
    if monster_kinds(game).get(kind.name) != kind:
        blame(game.multiplies, ValueError(f"multiplies gave {kind}, which must be written in the class too."))
    return kind.name


def _face_monsters(game: Engine, state: State, told: list[Event] | None) -> State:
    if attackers := game.attackers(state):
        health, poise = (max(0, left) for left in game.take_hit(state))
        if told is not None:
            kinds = {
                square: monster_on(game, state, square) for square in attackers if square in state.monsters
            }
            why = _other_reason(game, "take_hit", state) or _other_reason(game, "attackers", state)
            told += narration.hit(state, attackers, kinds, health, poise, why)
        state = state._replace(health=health, poise=poise, calm=0)
    else:
        calm = min(state.calm + 1, game.poise_turns)
        poise = game.regain_poise(state, calm)
        if told is not None and poise != state.poise:
            why = _other_reason(game, "regain_poise", state, calm)
            told.append(narration.recovery(calm, poise - state.poise, poise == game.poise, why))
        if (calm, poise) != (state.calm, state.poise):
            state = state._replace(calm=calm, poise=poise)
    if state.monsters.get(state.at) and game.tramples(state, state.at):
        if told is not None:
            told.append(narration.trample(monster_on(game, state, state.at)))
        state = state._replace(
            monsters=state.monsters.drop(state.at),
            room_monsters=state.room_monsters.drop(state.at),
            kills=state.kills + 1,
        )
    return state


def _claim(game: Engine, state: State, told: list[Event] | None) -> State:
    """What the square just stepped on is worth."""
    room = state.sheet.tiles[state.at].room
    if not state.entered.get(room):
        state = state._replace(entered=state.entered.put(room, 1))
        if told is not None:
            told.append(narration.entry())
    if (lying := state.loot.get(room)) and (taken := game.pick_up(state.at, lying)):
        left = tuple(square for square in lying if square not in taken)
        loot = state.loot.put(room, left) if left else state.loot.drop(room)
        state = state._replace(loot=loot, bombs=state.bombs + len(taken))
        if told is not None:
            told.append(narration.loot(taken))
    if game.goal == "checkpoints" and state.at in game.checkpoints and state.at not in state.reached:
        state = state._replace(reached=state.reached | {state.at})
        if told is not None:
            told.append(narration.checkpoint(len(state.reached), len(game.checkpoints)))
    if state.listed and state.health > 0 and not to_come(game, state) and game.clears_level(state):
        if told is not None:
            why = _other_reason(game, "clears_level", state)
            told.append(narration.level(state.levels_won + 1, len(room_lists(game)), why))
        state = state._replace(levels_won=state.levels_won + 1, listed=0)
    return state


def _bomb(game: Engine, state: State, side: str, told: list[Event] | None) -> State:
    if state.sheet.has_wall(state.at, side):
        if told is not None:
            told.append(narration.hole(side, state.at))
        return state._replace(sheet=state.sheet.with_hole(state.at, side), bombs=state.bombs - 1)
    ahead = list(game.explosion(state, side))
    behind = list(game.splash(state, side, max(0, game.blast - len(ahead))))
    monsters, roomed, blots, killed = state.monsters, state.room_monsters, state.blots, []
    for square in ahead + behind:
        blots = blots.put(square, 1)
        if monsters.get(square):
            monsters, roomed = monsters.drop(square), roomed.drop(square)
            killed.append(square)
    head = state.head
    while head >= 0 and (not monsters.get(state.path[head]) or roomed.get(state.path[head])):
        head -= 1
    gained = game.poise_for_kills(state, len(killed))
    if told is not None:
        kinds = {square: monster_on(game, state, square) for square in killed}
        told += narration.blast(state.at, side, ahead, behind, kinds, state.head - head, gained)
    return state._replace(
        bombs=state.bombs - 1,
        poise=state.poise + gained,
        monsters=monsters,
        room_monsters=roomed,
        head=head,
        kills=state.kills + len(killed),
        blots=blots,
    )
