"""Ink Bombs, a pen-and-paper dungeon. Its designer's text gives no name.

You start in the middle of a 3x3 entryway with a door on each side. You discover rooms beyond its openings,
step through them with a trail of monsters growing behind you, and bomb the walls and the monsters.

`apply` names the parts of each move. They follow in that order, each with the small rules that it asks. The
first paragraph of a rule's docstring is what the board tells the player about it.
"""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence
from random import Random
from typing import Any, final

from puzzlekit.kit import (
    COMPASS,
    Bot,
    Event,
    Hint,
    IllegalMove,
    Scene,
    Ui,
    blame,
    brief,
    count,
    explain,
    listed,
    remembered,
    roll,
    rule,
    shortcut,
)

from . import bot, controls, editor, picture, positions, printing
from .parameters import (
    Parameters,
    level_name,
    monster_kinds,
    monster_on,
    repeats,
    rolls,
    room_beyond,
    room_lists,
    room_pictures,
    to_come,
    type_of_room,
)
from .rooms import PLAIN, Monster, Room
from .sheet import BACK, LEFT, RIGHT, SIDES, Square, beside, distance
from .state import MOVES, State, held, losses

_BOMBS = [f"bomb {side}" for side in SIDES]


class InkBombs(Parameters):
    """A dungeon that is drawn on graph paper as you walk, with a trail of monsters growing behind you."""

    title = "Ink Bombs"
    default_board = "canvas"
    move_patterns = {
        "{direction}": ("step {direction}", "go {direction}", "move {direction}", "walk {direction}"),
        "discover {direction}": (
            "disc {direction}",
            "d {direction}",
            "draw {direction}",
            "explore {direction}",
        ),
        "bomb {direction}": ("b {direction}", "blast {direction}"),
    }

    def start(self, seed: int) -> State:
        return State(seed, self.health, self.poise, self.bombs)

    def moves(self, state: State) -> list[str]:
        doors = state.sheet.doors.get(state.at) or ""
        shut = state.sheet.tiles[state.at].walls + doors
        moves = [side for side in SIDES if side not in shut]
        if doors and to_come(self, state):
            moves += [f"discover {side}" for side in doors]
        return moves + _BOMBS if state.bombs else moves

    def apply(self, state: State, move: str) -> State:
        if move not in MOVES:
            raise IllegalMove(f"{type(self).__name__} lists the move {brief(move)}, but has no rule for it.")
        verb, direction = MOVES[move]
        if verb == "discover":
            state = self.discover_room(state, direction)
        elif verb == "bomb":
            state = self.set_off_bomb(state, direction)
        else:
            state = self.take_step(state, direction)
            state = self.end_turn(state, direction)
            state = self.enter_square(state)
        if outcome := self.outcome(state):
            why = explain(self, "sealed_in") if self.ending(state) == "sealed in" else ""
            self.tell("end", _last_words(outcome, self.ending(state)), why, outcome=outcome)
        return state

    # A step: you move, the monsters answer, and you take what the square is worth.

    @rule
    def take_step(self, state: State, direction: str) -> State:
        """You move one square, and the trail's head moves one place along your path."""
        to, path = beside(state.at, direction), state.path
        if not state.sheet.is_drawn(to):
            raise IllegalMove(f"Nobody can step onto {list(to)}, which is blank paper.")
        back = self.backtracks(state, to) and len(path) > 1
        self.tell(
            "step",
            lambda: f"You step {'back ' if back else ''}{COMPASS[direction]}.",
            lambda: explain(self, "backtracks" if back else "take_step"),
            origin=state.at,
            to=to,
            back=back,
        )
        if back:
            self.tell("backtrack")
            path = path.drop(len(path) - 1).put(len(path) - 2, to)
            after = state._replace(at=to, path=path, head=min(state.head, len(path) - 2))
        else:
            path, head, monsters = path.put(len(path), to), state.head + 1, state.monsters
            if (born := self.multiplies(state, path[head])) and path[head] not in monsters:
                monsters = monsters.put(path[head], held(_kind_born(self, born)))
            # A monster from a room that the head reaches becomes part of the trail.
            roomed = state.room_monsters.drop(path[head])
            after = state._replace(at=to, path=path, head=head, monsters=monsters, room_monsters=roomed)
        if direction not in state.sheet.tiles[state.at].breaches:
            return after
        if loop := bool(self.makes_loop(state, to)):
            self.tell(
                "loop", f"That is loop {state.loops + 1}.", lambda: explain(self, "makes_loop"), square=to
            )
        else:
            self.tell("no loop", lambda: f"That is no loop. {explain(self, 'makes_loop')}")
        sheet = state.sheet.with_breach_used(state.at, direction, loop)
        return after._replace(sheet=sheet, loops=state.loops + loop)

    @rule
    def backtracks(self, state: State, square: Square) -> bool:
        """Each square of gap is one free step back.

        Whether a step onto this square is one, so that the path shortens while the trail waits.
        """
        return state.gap > 0 and square == state.previous

    @rule
    def multiplies(self, state: State, square: Square) -> bool | Monster:
        """Only a step is a turn. Each lengthens the trail.

        Whether a monster appears on the square that the trail's head is moving to, or which kind does.
        """
        return True

    @rule
    def makes_loop(self, state: State, square: Square) -> bool:
        """The first step through a hole is a loop if it leads into a room that you have been in.

        Whether the step onto this square is one. Only a hole made between two drawn squares is asked about.
        """
        return state.sheet.tiles[square].room in state.entered

    @rule
    def end_turn(self, state: State, direction: str = "N") -> State:
        """The monsters answer: some follow you, and then you are hit or you recover.

        `direction` is the way that the player faces, which settles the order of the followers.
        """
        state = state._replace(turns=state.turns + 1)
        if steps := self.follower_steps(state, direction):
            state = _followed(self, state, steps)
        if attackers := self.attackers(state):
            health, poise = (max(0, left) for left in self.take_hit(state))
            before, state = state, state._replace(health=health, poise=poise, calm=0)
            cost = losses(before, state) or "nothing"
            self.tell(
                "hit",
                lambda: f"{_nearest(self, before, attackers)} hits you, and you lose {cost}.",
                lambda: f"{explain(self, 'attackers')} {explain(self, 'take_hit')}",
                square=state.at,
                attackers=attackers,
                cost=cost,
                wounds=health < before.health,
            )
            if health < before.health:
                self.tell("wound")
        else:
            calm = min(state.calm + 1, self.poise_turns)
            poise = self.regain_poise(state, calm)
            if poise > state.poise:
                words = (
                    "Your poise is back." if poise == self.poise else f"You gain {poise - state.poise} poise."
                )
                self.tell("poise", words, lambda: explain(self, "regain_poise"), square=state.at)
            elif poise < state.poise:
                words = f"You lose {state.poise - poise} poise."
                self.tell("poise lost", words, lambda: explain(self, "regain_poise"))
            if (calm, poise) != (state.calm, state.poise):
                state = state._replace(calm=calm, poise=poise)
        if state.at in state.monsters and self.tramples(state, state.at):
            self.tell("trample", f"You kill the {state.monster_at(state.at)} underfoot.")
            state = state.without_monster(state.at)._replace(kills=state.kills + 1)
        return state

    @rule
    def follower_steps(self, state: State, direction: str) -> Sequence[tuple[Square, Square]]:
        """Monsters from rooms follow you if they are no more steps away than `follow_range`.

        Their steps in turn, each (from, to). Each comes one square nearer if one is free, but not onto yours.
        """
        if not self.follow_range:
            return []
        away = state.sheet.steps_from(state.at, self.follow_range, direction)
        taken = {square for square in away if square in state.monsters}
        steps = []
        for square in away:
            if square in state.room_monsters and square in taken and away[square] > 1:
                ways = state.sheet.neighbours(square)
                nearer = [to for to in away if to in ways and away[to] < away[square] and to not in taken]
                if nearer:
                    taken ^= {square, nearer[0]}
                    steps.append((square, nearer[0]))
        return steps

    @rule
    def attackers(self, state: State) -> Sequence[Square]:
        """A monster on or beside you hits, unless it is on your tail.

        The squares of the monsters that hit after a step. However many they are, it is one hit.
        """
        tail = state.previous
        near = [state.at, *state.sheet.neighbours(state.at)]
        return [square for square in near if square != tail and state.monsters.get(square)]

    @rule
    def take_hit(self, state: State) -> tuple[int, int]:
        """A hit costs one poise, or else one health.

        Health and poise after a hit.
        """
        return (state.health, state.poise - 1) if state.poise else (state.health - 1, 0)

    @rule
    def regain_poise(self, state: State, safe_steps: int) -> int:
        """Poise is back after a run of safe steps: `poise_turns`.

        Poise after a step without a hit. `safe_steps` are counted no higher than that.
        """
        return max(state.poise, self.poise) if safe_steps >= self.poise_turns else state.poise

    @rule
    def tramples(self, state: State, square: Square) -> bool:
        """Whether stepping on the monster on this square kills it, once it has had its chance to hit."""
        return False

    @rule
    def enter_square(self, state: State) -> State:
        """You take what your new square is worth: its room, its loot, a checkpoint or a level."""
        at, room = state.at, state.sheet.tiles[state.at].room
        if room not in state.entered:
            self.tell("enter", "You enter a new room.")
            state = state._replace(entered=state.entered.put(room, 1))
        if (lying := state.loot.get(room)) and (taken := self.pick_up(at, lying)):
            self.tell("loot", f"You pick up {count(len(taken), 'bomb')}.", square=at, bombs=len(taken))
            left = tuple(square for square in lying if square not in taken)
            loot = state.loot.put(room, left) if left else state.loot.drop(room)
            state = state._replace(loot=loot, bombs=state.bombs + len(taken))
        if self.goal == "checkpoints" and at in self.checkpoints and at not in state.reached:
            state = state._replace(reached=state.reached | {at})
            words = f"Checkpoint: {len(state.reached)} of {len(self.checkpoints)} reached."
            self.tell("checkpoint", words, square=at)
        if state.listed and state.health > 0 and not to_come(self, state) and self.clears_level(state):
            words = "That clears the list of rooms."
            if self.goal == "campaign":
                words = f"That is {level_name(self, state)} won."
                words += " The next list opens." if state.levels_won + 1 < len(self.levels) else ""
            self.tell("level", words, lambda: explain(self, "clears_level"), square=at)
            state = state._replace(levels_won=state.levels_won + 1, listed=0)
        return state

    @rule
    def pick_up(self, square: Square, bombs: Sequence[Square]) -> Sequence[Square]:
        """Which of the bombs lying in a room are collected by a step onto one of its squares."""
        return bombs if self.loot == "room" else [bomb for bomb in bombs if bomb == square]

    @rule
    def clears_level(self, state: State) -> bool:
        """A level is won by a step into the last room of its list.

        Whether a step wins a level whose rooms are all discovered.
        """
        return state.at in state.newest

    # A discovery

    @rule
    def discover_room(self, state: State, direction: str) -> State:
        """The next room of the list is drawn beyond an opening, turned to face it."""
        number = state.discovered + 1
        kind = type_of_room(self, to_come(self, state)[0], number, state.seed)
        room = room_beyond(self, kind, state.at, direction)
        fitted = [s for s in self.what_fits(state, room) if s in room.walls and not state.sheet.is_drawn(s)]
        if room.entrance not in fitted:
            blame(self.what_fits, ValueError("what_fits must keep the room's entrance."))
        lost = [square for square in room.walls if square not in fitted]
        monsters = {square: each for square, each in room.occupants.items() if square in fitted}
        bombs = tuple(square for square in self.lay_bombs(room.bombs, fitted) if square in fitted)

        def words() -> str:
            things = _counted(monsters.values()) + ([count(len(bombs), "bomb")] if bombs else [])
            holding = f", with {listed(things)}" if things else ""
            cut = f" It loses {count(len(lost), 'square')}." if lost else ""
            return f"You draw a room of type {kind} to the {COMPASS[direction]}{holding}.{cut}"

        self.tell("discover", words, lambda: explain(self, "what_fits"), type=kind, squares=fitted, lost=lost)
        if lost:
            self.tell("cut off")
        for square, each in monsters.items():
            state = state.with_room_monster(square, each)
        return state._replace(
            sheet=state.sheet.with_room(number, {square: room.walls[square] for square in fitted}),
            loot=state.loot.put(number, bombs) if bombs else state.loot,
            discovered=number,
            listed=(state.listed + 1) % len(self.rooms) if repeats(self) else state.listed + 1,
            newest=tuple(fitted),
        )

    @rule
    def room_type(self, listed: int, number: int, seed: int) -> int:
        """The type of the game's room `number`, counting from 1, for which the list says `listed`."""
        return roll(seed, tuple(room_pictures(self)), "room", number) if self.dice else listed

    @rule
    def what_fits(self, state: State, room: Room) -> Sequence[Square]:
        """A new room keeps the squares that are still blank, and not cut off from its entrance."""
        return room.reached(without=state.sheet.tiles)

    @rule
    def lay_bombs(self, bombs: Sequence[Square], fitted: Sequence[Square]) -> Sequence[Square]:
        """Which of the squares that fitted hold a new room's bombs, given where its picture has them."""
        if self.loot == "square":
            return [square for square in bombs if square in fitted]
        return [square if square in fitted else fitted[-1] for square in bombs]

    # A bomb

    @rule
    def set_off_bomb(self, state: State, direction: str) -> State:
        """A bomb opens the wall that you face, or else blasts."""
        if state.sheet.has_wall(state.at, direction):
            words = f"Your bomb opens the {COMPASS[direction]} wall."
            self.tell("hole", words, "A wall takes the whole blast.", at=state.at, side=direction)
            return state._replace(sheet=state.sheet.with_hole(state.at, direction), bombs=state.bombs - 1)
        ahead = list(self.explosion(state, direction))
        behind = list(self.splash(state, direction, max(0, self.blast - len(ahead))))
        after, blots, killed = state, state.blots, []
        for square in ahead + behind:
            blots = blots.put(square, 1)
            if after.monsters.get(square):
                after = after.without_monster(square)
                killed.append(square)
        # The trail's head falls back along the path to the nearest of its monsters, which opens a gap.
        head = state.head
        while head >= 0 and (
            state.path[head] not in after.monsters or state.path[head] in after.room_monsters
        ):
            head -= 1
        widened, gained = state.head - head, self.poise_for_kills(state, len(killed))

        def told() -> str:
            dead = _counted(monster_on(self, state, square) for square in killed) or ["nothing"]
            gap = f" The gap grows by {widened}." if widened else ""
            poise = f" You {'gain' if gained > 0 else 'lose'} {abs(gained)} poise." if gained else ""
            return f"Your bomb goes {COMPASS[direction]} and kills {listed(dead)}.{gap}{poise}"

        why = f"The explosion covers {len(ahead)}, and the backsplash {len(behind)}."
        self.tell("blast", told, why, origin=state.at, ahead=ahead, behind=behind, killed=killed)
        if killed:
            self.tell("kill", squares=killed)
            if any(square in behind for square in killed):
                self.tell("backsplash")
        if widened:
            self.tell("gap")
        kills = state.kills + len(killed)
        return after._replace(
            bombs=state.bombs - 1, poise=state.poise + gained, head=head, kills=kills, blots=blots
        )

    @rule
    def explosion(self, state: State, direction: str) -> Sequence[Square]:
        """It covers `blast` squares: ahead, and up to `branch` down each side.

        The squares that it covers ahead of the player, side passages included, in order.
        """
        covered: list[Square] = []
        for square in state.sheet.line(state.at, direction, self.blast):
            covered.append(square)
            covered += state.sheet.line(square, LEFT[direction], self.branch)
            covered += state.sheet.line(square, RIGHT[direction], self.branch)
            if len(covered) >= self.blast:
                break
        return covered[: self.blast]

    @rule
    def splash(self, state: State, direction: str, unspent: int) -> Sequence[Square]:
        """If it is stopped, up to `backsplash` go behind you.

        The backsplash: the squares covered behind the player by what the explosion left unspent.
        """
        return list(state.sheet.line(state.at, BACK[direction], min(unspent, self.backsplash)))

    @rule
    def poise_for_kills(self, state: State, kills: int) -> int:
        """Poise gained by blowing up this many monsters: none, since the gap stands for it."""
        return 0

    # The end

    def outcome(self, state: State) -> str | None:
        """You win by meeting the goal. The game ends sooner if your health is gone or you are sealed in."""
        if state.health <= 0:
            return "lost"
        if self.has_won(state):
            return "won"
        if self.sealed_in(state):
            return "finished" if self.goal == "endless" else "lost"
        return None

    @rule
    def has_won(self, state: State) -> bool:
        """Whether a player who is still alive has met the goal."""
        if self.goal == "loops":
            return state.loops >= self.loops_to_win
        if self.goal == "checkpoints":
            return state.reached.issuperset(self.checkpoints)
        return self.goal != "endless" and state.levels_won >= len(room_lists(self))

    @rule
    def sealed_in(self, state: State) -> bool:
        """You need a room, and there is no opening onto blank paper and no bomb to make one."""
        return not (state.bombs or state.sheet.doors or state.loot) and self.needs_room(state)

    @rule
    def needs_room(self, state: State) -> bool:
        """Whether the player cannot get on without discovering another room."""
        if self.goal == "loops":
            return state.loops + state.sheet.breaches < self.loops_to_win
        if self.goal == "checkpoints":
            return not all(map(state.sheet.is_drawn, self.checkpoints))
        return bool(to_come(self, state))

    @rule
    def points(self, state: State) -> int:
        """Points: `kill_points` a kill, `room_points` a room entered, `loop_points` a loop,
        `checkpoint_points` a checkpoint and `level_points` a level won.
        """
        return (
            self.kill_points * state.kills
            + self.room_points * (len(state.entered) - 1)
            + self.loop_points * state.loops
            + self.checkpoint_points * len(state.reached)
            + self.level_points * state.levels_won
        )

    def score(self, state: State, seat: int | None = None) -> float:
        return self.points(state)

    def ending(self, state: State) -> str:
        outcome = self.outcome(state)
        if outcome is None or outcome == "won":
            return outcome or "unfinished"
        return "out of health" if state.health <= 0 else "sealed in" if self.sealed_in(state) else outcome

    # For the player

    def why_not(self, state: State, move: str) -> str:
        if self.outcome(state) or move not in MOVES:
            return super().why_not(state, move)
        verb, side = MOVES[move]
        if verb == "bomb":
            return super().why_not(state, move) if state.bombs else "You have no bombs left."
        if state.sheet.has_wall(state.at, side):
            advice = " A bomb would open it." if f"bomb {side}" in self.moves(state) else ""
            return f"There is a wall to the {COMPASS[side]}.{advice}"
        blank = not state.sheet.is_drawn(beside(state.at, side))
        if blank and not to_come(self, state):
            return f"Every room of this list is drawn. {picture.task(self, state)}"
        if blank and not verb:
            return f"To the {COMPASS[side]} is blank paper. Discover a room there first."
        if verb and not blank:
            return f"The square to the {COMPASS[side]} is already drawn."
        return super().why_not(state, move)

    def scene(self, state: State, seat: int = 1, ui: Ui | None = None, events: Sequence[Event] = ()) -> Scene:
        return picture.board(self, state, ui or {}, events)

    @final
    @remembered
    def own_words(self, name: str) -> str:
        """The words of a rule if a subclass changed them, and otherwise nothing."""
        return explain(self, name) if explain(self, name) != explain(InkBombs(), name) else ""

    def summary(self, state: State, seat: int) -> Sequence[str]:
        return picture.summary(self, state)

    def records(self, state: State, seat: int) -> Mapping[str, float]:
        return {"score": self.score(state), "kills": state.kills, "squares": len(state.sheet.tiles)}

    def editor(self, ui: Ui) -> Scene:
        return editor.editor(self, ui)

    def blank_sheet(self) -> Scene:
        """Graph paper with the entryway drawn, to print: `pk.export(game.blank_sheet(), "sheet.svg")`."""
        return printing.blank_sheet(self)

    def wallet_cards(self) -> Scene:
        """The room types, the levels and the rules, on cards the size of a bank card."""
        return printing.wallet_cards(self)

    # Positions as data

    def facts(self, state: State) -> dict[str, Any]:
        return positions.facts(self, state)

    def position(self, seed: int | None = None, **facts: Any) -> State:
        return positions.position(self, seed, facts)

    def setup(self, state: State) -> dict[str, Any]:
        return positions.setup(self, state)

    def digest(self, state: State) -> str:
        return positions.digest(self, state)

    # For the lab

    def redraw(self, state: State, seat: int, rng: Random) -> State:
        return super().redraw(state, seat, rng) if rolls(self) else state

    def search_key(self, state: State) -> Hashable:
        return bot.search_key(self, state)

    @shortcut(*bot.MAP_RULES, "what_fits", otherwise=bot.estimate_for_any_shapes)
    def estimate(self, state: State) -> float:
        return bot.estimate(self, state)

    def evaluate(self, state: State, seat: int) -> float:
        return bot.promise(self, state)

    def bots(self) -> Mapping[str, Bot]:
        return {"plain": bot.plain, "expert": bot.Expert()}

    def hint(self, state: State, seat: int, rng: Random) -> Hint | None:
        if self.outcome(state) or bot.solves_at_once(self, state):
            return None
        move = bot.plan(self, state, rng)[0]
        return Hint(
            move, f"The expert would play {move}. {controls.preview(self, state, move).words}".strip()
        )

    def landing(self, state: State, move: str) -> tuple[float, float] | None:
        x, y = beside(state.at, MOVES[move][1]) if move in MOVES else state.at
        return x, -y

    def measures(self, state: State) -> dict[str, float]:
        return {
            "turns": state.turns,
            "rooms_drawn": state.discovered,
            "squares": len(state.sheet.tiles),
            "levels_won": state.levels_won,
            "kills": state.kills,
            "loops": state.loops,
            "health_left": state.health,
            "bombs_left": state.bombs,
        }


def _followed(game: InkBombs, state: State, steps: Sequence[tuple[Square, Square]]) -> State:
    """The position after monsters from rooms take these steps. One whose way is taken stays where it is."""
    made, kinds = [], []
    for origin, to in steps:
        if origin not in state.room_monsters or origin not in state.monsters or not state.sheet.is_drawn(to):
            fault = "follower_steps must lead from one of state.room_monsters to a drawn square"
            blame(game.follower_steps, ValueError(f"{fault}, not from {brief(origin)} to {brief(to)}."))
        if to not in state.monsters:
            made.append((origin, to))
            kinds.append(monster_on(game, state, origin))
            state = state.without_monster(origin).with_room_monster(to, kinds[-1])
    if made:
        words = f"{listed(_counted(kinds))} {'follows' if len(made) == 1 else 'follow'} you."
        game.tell("follow", words, lambda: explain(game, "follower_steps"), steps=made)
    return state


def _kind_born(game: InkBombs, born: bool | Monster) -> Monster:
    if not isinstance(born, Monster):
        return PLAIN
    if monster_kinds(game).get(born.name) != born:
        blame(game.multiplies, ValueError(f"multiplies gave {born}, which must be written in the class too."))
    return born


def _counted(kinds: Iterable[Monster]) -> list[str]:
    return [count(number, kind.name, kind.plural) for kind, number in Counter(kinds).items()]


def _nearest(game: InkBombs, state: State, attackers: Sequence[Square]) -> str:
    """The nearest of those who hit, such as "A ghost beside you"."""
    seen = [square for square in attackers if square in state.monsters]
    if not seen:
        return "Something"
    square = min(seen, key=lambda square: distance(square, state.at))
    far, who = distance(square, state.at), monster_on(game, state, square).one
    where = {0: "on your square", 1: "beside you"}.get(far, f"{far} squares away")
    return f"{who[0].upper()}{who[1:]} {where}"


def _last_words(outcome: str, ending: str) -> str:
    if ending in ("out of health", "sealed in"):
        return f"You are {ending}."
    words = {"won": "You win", "lost": "You lose"}.get(outcome, f"The game is {outcome}")
    return f"{words}." if ending == outcome or outcome == "won" else f"{words}: {ending}."
