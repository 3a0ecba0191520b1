"""Ink Bombs, a pen-and-paper dungeon. Its designer's text gives no name.

You start in the middle of a 3x3 entryway with a door on each side. You discover rooms beyond its openings,
step through them with a trail of monsters growing behind you, and bomb the walls and the monsters.

`apply` names the parts of each move. They follow in that order, each with the small rules that it asks. The
first paragraph of a rule's docstring is what the board tells the player about it.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from random import Random
from typing import final

from puzzlekit.kit import (
    COMPASS,
    Bot,
    Event,
    IllegalMove,
    Scene,
    Ui,
    blame,
    brief,
    count,
    explain,
    listed,
    refuse_answer,
    remembered,
    roll,
    rule,
    shortcut,
)

from . import bot, picture, positions, printing
from .editor import edit
from .parameters import (
    Parameters,
    kind_born,
    level_name,
    monster_on,
    repeats,
    rolls,
    room_beyond,
    room_lists,
    room_pictures,
    to_come,
    type_of_room,
)
from .rooms import AddedThing, Monster, Room, counted
from .sheet import BACK, LEFT, RIGHT, SIDES, Square, beside, distance
from .state import MOVES, State, losses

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
        return state

    # A step: you move, the monsters answer, and you take what the square is worth.

    @rule
    def take_step(self, state: State, direction: str) -> State:
        """You move one square, and the trail's head moves one place along your path."""
        to = beside(state.at, direction)
        if not state.sheet.is_drawn(to):
            raise IllegalMove(f"Nobody can step onto {list(to)}, which is blank paper.")
        back = self.backtracks(state, to) and state.previous is not None
        self.tell(
            "step",
            lambda: f"You step {'back ' if back else ''}{COMPASS[direction]}.",
            _why(self, "backtracks" if back else "take_step"),
            origin=state.at,
            to=to,
            back=back,
        )
        if back:
            self.tell("backtrack")
            after = state.stepped_back(to)
        else:
            after = state.stepped_on(to)
            if born := self.multiplies(state, after.path[after.head]):
                after = after.with_trail_monster(kind_born(self, born))
        if direction in state.sheet.tiles[state.at].breaches:
            if loop := bool(self.makes_loop(state, to)):
                self.tell("loop", f"That is loop {state.loops + 1}.", _why(self, "makes_loop"), square=to)
            else:
                self.tell("no loop", lambda: f"That is no loop. {explain(self, 'makes_loop')}")
            sheet = state.sheet.with_breach_used(state.at, direction, loop)
            after = after._replace(sheet=sheet, loops=state.loops + loop)
        return after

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
            state = self.__follow(state, steps)
        attackers = self.attackers(state)
        state = self.__be_hit(state, attackers) if attackers else self.__recover(state)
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

    def __follow(self, state: State, steps: Sequence[tuple[Square, Square]]) -> State:
        """A monster whose way is taken stays where it is."""
        made, kinds = [], []
        for origin, to in steps:
            if not (origin in state.room_monsters and origin in state.monsters and state.sheet.is_drawn(to)):
                wanted = "steps from one of state.room_monsters to a drawn square"
                refuse_answer(self.follower_steps, wanted, (origin, to))
            if to not in state.monsters:
                made.append((origin, to))
                kinds.append(monster_on(self, state, origin))
                state = state.without_monster(origin).with_room_monster(to, kinds[-1])
        if made:
            words = f"{listed(counted(kinds))} {'follows' if len(made) == 1 else 'follow'} you."
            self.tell("follow", words, _why(self, "follower_steps"), steps=made)
        return state

    @rule
    def attackers(self, state: State) -> Sequence[Square]:
        """A monster on or beside you hits, unless it is on your tail.

        The squares of the monsters that hit after a step. However many they are, it is one hit.
        """
        tail = state.previous
        near = [state.at, *state.sheet.neighbours(state.at)]
        return [square for square in near if square != tail and state.monsters.get(square)]

    def __be_hit(self, state: State, attackers: Sequence[Square]) -> State:
        health, poise = self.take_hit(state)
        after = state._replace(health=max(0, health), poise=max(0, poise), calm=0)
        cost, wounds = losses(state, after) or "nothing", after.health < state.health
        self.tell(
            "hit",
            lambda: f"{_nearest(self, state, attackers)} hits you, and you lose {cost}.",
            _why(self, "attackers", "take_hit"),
            square=state.at,
            attackers=attackers,
            cost=cost,
            wounds=wounds,
        )
        if wounds:
            self.tell("wound")
        return after

    @rule
    def take_hit(self, state: State) -> tuple[int, int]:
        """A hit costs one poise, or else one health.

        Health and poise after a hit.
        """
        return (state.health, state.poise - 1) if state.poise else (state.health - 1, 0)

    def __recover(self, state: State) -> State:
        calm = min(state.calm + 1, self.poise_turns)
        poise = self.regain_poise(state, calm)
        if poise > state.poise:
            words = "Your poise is back." if poise == self.poise else f"You gain {poise - state.poise} poise."
            self.tell("poise", words, _why(self, "regain_poise"), square=state.at)
        elif poise < state.poise:
            self.tell("poise lost", f"You lose {state.poise - poise} poise.", _why(self, "regain_poise"))
        return state._replace(calm=calm, poise=poise)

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
            state = state.with_loot(room, [square for square in lying if square not in taken])
            state = state._replace(bombs=state.bombs + len(taken))
        if self.goal == "checkpoints" and at in self.checkpoints and at not in state.reached:
            state = state._replace(reached=state.reached | {at})
            words = f"Checkpoint: {len(state.reached)} of {len(self.checkpoints)} reached."
            self.tell("checkpoint", words, square=at)
        if state.listed and state.health > 0 and not to_come(self, state) and self.clears_level(state):
            self.tell("level", _cleared(self, state), _why(self, "clears_level"), square=at)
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
        occupants = {square: each for square, each in room.occupants.items() if square in fitted}
        bombs = [square for square in self.lay_bombs(room.bombs, fitted) if square in fitted]
        self.tell(
            "discover",
            lambda: _discovered(kind, direction, occupants.values(), len(bombs), len(lost)),
            _why(self, "what_fits"),
            type=kind,
            squares=fitted,
            lost=lost,
        )
        if lost:
            self.tell("cut off")
        for square, each in occupants.items():
            state = state.with_occupant(square, each)
            if isinstance(each, AddedThing):
                self.tell(f"{each.attribute} found")
        return state.with_loot(number, bombs)._replace(
            sheet=state.sheet.with_room(number, {square: room.walls[square] for square in fitted}),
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
        killed = list(filter(state.monsters.get, dict.fromkeys(ahead + behind)))
        after = state.blasted(ahead + behind)._replace(
            bombs=state.bombs - 1,
            kills=state.kills + len(killed),
            poise=state.poise + self.poise_for_kills(state, len(killed)),
        )
        self.tell(
            "blast",
            lambda: _blasted(self, state, after, direction, killed),
            lambda: f"The explosion covers {len(ahead)}, and the backsplash {len(behind)}.",
            origin=state.at,
            ahead=ahead,
            behind=behind,
            killed=killed,
        )
        if killed:
            self.tell("kill", squares=killed)
            if any(square in behind for square in killed):
                self.tell("backsplash")
        if after.head < state.head:
            self.tell("gap")
        return after

    @rule
    def explosion(self, state: State, direction: str) -> Sequence[Square]:
        """It covers `blast` squares: ahead, and up to `branch` down each side.

        The squares that it covers ahead of the player, side passages included, in order.
        """
        covered: list[Square] = []
        line, blast, branch = state.sheet.line, self.blast, self.branch
        for square in line(state.at, direction, blast):
            covered.append(square)
            covered += line(square, LEFT[direction], branch)
            covered += line(square, RIGHT[direction], branch)
            if len(covered) >= blast:
                break
        return covered[:blast]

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
        goal = self.goal
        if goal == "loops":
            return state.loops >= self.loops_to_win
        if goal == "checkpoints":
            return state.reached.issuperset(self.checkpoints)
        return goal != "endless" and state.levels_won >= len(room_lists(self))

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

    def tell_outcome(self, state: State) -> None:
        if outcome := self.outcome(state):
            ending = self.ending(state)
            why = _why(self, "sealed_in") if ending == "sealed in" else ""
            self.tell("end", _last_words(outcome, ending), why, outcome=outcome)

    # The rules end here. The rest is for the workbench and the lab, and its work is done in other files.

    summary = picture.summary
    editor = edit
    facts = positions.facts
    position = positions.position
    setup = positions.setup
    digest = positions.digest
    search_key = bot.search_key
    evaluate = bot.promise
    hint = bot.hint

    def scene(self, state: State, seat: int = 1, ui: Ui | None = None, events: Sequence[Event] = ()) -> Scene:
        return picture.board(self, state, ui or {}, events)

    @final
    @remembered
    def own_words(self, name: str) -> str:
        """The words of a rule if a subclass changed them, and otherwise nothing."""
        return explain(self, name) if explain(self, name) != explain(InkBombs(), name) else ""

    def why_not(self, state: State, move: str) -> str:
        return picture.why_not(self, state, move) or super().why_not(state, move)

    def records(self, state: State, seat: int) -> Mapping[str, float]:
        return {"score": self.score(state), "kills": state.kills, "squares": len(state.sheet.tiles)}

    def blank_sheet(self) -> Scene:
        """Graph paper with the entryway drawn, to print: `pk.export(game.blank_sheet(), "sheet.svg")`."""
        return printing.blank_sheet(self)

    def wallet_cards(self) -> Scene:
        """The room types, the levels and the rules, on cards the size of a bank card."""
        return printing.wallet_cards(self)

    def redraw(self, state: State, seat: int, rng: Random) -> State:
        return super().redraw(state, seat, rng) if rolls(self) else state

    @shortcut(*bot.MAP_RULES, "what_fits", otherwise=bot.estimate_for_any_shapes)
    def estimate(self, state: State) -> float:
        return bot.estimate(self, state)

    def bots(self) -> Mapping[str, Bot]:
        return {"plain": bot.plain, "expert": bot.Expert()}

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


# Sentences that are too long to stand in a rule


def _why(game: InkBombs, *rules: str) -> Callable[[], str]:
    """The reason for an event is the words of the rules that caused it."""
    return partial(_words_of, game, rules)


@remembered
def _words_of(game: InkBombs, rules: tuple[str, ...]) -> str:
    return " ".join([explain(game, name) for name in rules])


def _cleared(game: InkBombs, state: State) -> str:
    if game.goal != "campaign":
        return "That clears the list of rooms."
    more = " The next list opens." if state.levels_won + 1 < len(game.levels) else ""
    return f"That is {level_name(game, state)} won.{more}"


def _discovered(kind: int, direction: str, occupants: Iterable[Monster], bombs: int, lost: int) -> str:
    things = counted(occupants) + ([count(bombs, "bomb")] if bombs else [])
    holding = f", with {listed(things)}" if things else ""
    cut = f" It loses {count(lost, 'square')}." if lost else ""
    return f"You draw a room of type {kind} to the {COMPASS[direction]}{holding}.{cut}"


def _blasted(game: InkBombs, before: State, after: State, direction: str, killed: Sequence[Square]) -> str:
    dead = counted(monster_on(game, before, square) for square in killed) or ["nothing"]
    gap = f" The gap grows by {after.gap - before.gap}." if after.gap > before.gap else ""
    gained = after.poise - before.poise
    poise = f" You {'gain' if gained > 0 else 'lose'} {abs(gained)} poise." if gained else ""
    return f"Your bomb goes {COMPASS[direction]} and kills {listed(dead)}.{gap}{poise}"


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
