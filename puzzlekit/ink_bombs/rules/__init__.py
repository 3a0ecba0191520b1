"""Ink Bombs, a pen-and-paper dungeon. Its designer's text gives no name.

You start in the middle of a 3x3 entryway with a door on each side. There are three kinds of move:

- `discover N`, at an opening onto blank paper, adds the list's next room there. What does not fit is lost.
- A step, `N`, is the only move that is a turn. A trail of monsters grows behind you, one square a step. You
  are hit if you end on a monster or beside one, but for the one on your tail. Poise goes first, and comes
  back after two safe steps; health does not come back. Monsters in rooms stay put, unless
  `follow_range` lets them follow you.
- `bomb N` opens the wall that you face. With no wall there it blasts ahead and down side passages, and what
  is left splashes back. Trail monsters blown up leave a gap, through which you may walk back for free.

Each rule below answers one question, and `moves.py` asks them in order.
"""

from collections.abc import Sequence

from puzzlekit.kit import roll, rule

from ..parameters import Parameters, room_lists, room_pictures, to_come
from ..state import State
from ..state.monsters import Monster
from ..state.rooms import Room
from ..state.sheet import BACK, LEFT, RIGHT, Square


class Rules(Parameters):
    # Rooms

    @rule
    def room_type(self, listed: int, number: int, seed: int) -> int:
        """The type of the game's room `number`, counting from 1, for which the list says `listed`."""
        return roll(seed, tuple(room_pictures(self)), "room", number) if self.dice else listed

    @rule
    def what_fits(self, state: State, room: Room) -> Sequence[Square]:
        """The squares of a new room that are drawn: those still blank, and not cut off from its entrance."""
        return room.reached(without=state.sheet.tiles)

    @rule
    def lay_bombs(self, bombs: Sequence[Square], fitted: Sequence[Square]) -> Sequence[Square]:
        """Which of the squares that fitted hold a new room's bombs, given where its picture has them."""
        if self.loot == "square":
            return [square for square in bombs if square in fitted]
        return [square if square in fitted else fitted[-1] for square in bombs]

    @rule
    def pick_up(self, square: Square, bombs: Sequence[Square]) -> Sequence[Square]:
        """Which of the bombs lying in a room are collected by a step onto one of its squares."""
        return bombs if self.loot == "room" else [bomb for bomb in bombs if bomb == square]

    # Monsters

    @rule
    def backtracks(self, state: State, square: Square) -> bool:
        """Whether a step onto this square shortens the path while the trail waits."""
        return state.gap > 0 and square == state.previous

    @rule
    def multiplies(self, state: State, square: Square) -> bool | Monster:
        """Whether a monster appears on the square that the trail's head is moving to, or which kind does."""
        return True

    @rule
    def follower_steps(self, state: State, direction: str) -> Sequence[tuple[Square, Square]]:
        """The steps, each (from, to), that monsters from rooms take in turn after the player's step.

        Each within `follow_range` comes one square nearer if one is free, and stops beside the player.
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
    def tramples(self, state: State, square: Square) -> bool:
        """Whether stepping on the monster on this square kills it, once it has had its chance to hit."""
        return False

    @rule
    def attackers(self, state: State) -> Sequence[Square]:
        """The monsters that hit the player after a step. However many they are, it is one hit."""
        tail = state.previous
        near = [state.at, *state.sheet.neighbours(state.at)]
        return [square for square in near if square != tail and state.monsters.get(square)]

    @rule
    def take_hit(self, state: State) -> tuple[int, int]:
        """Health and poise after a hit."""
        return (state.health, state.poise - 1) if state.poise else (state.health - 1, 0)

    @rule
    def regain_poise(self, state: State, safe_steps: int) -> int:
        """Poise after a step without a hit. `safe_steps` in a row are counted up to `poise_turns`."""
        return max(state.poise, self.poise) if safe_steps >= self.poise_turns else state.poise

    # Bombs

    @rule
    def explosion(self, state: State, direction: str) -> Sequence[Square]:
        """The squares that a bomb covers ahead of the player, side passages included, in order."""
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
        """The backsplash: the squares covered behind the player by what the explosion left unspent."""
        return list(state.sheet.line(state.at, BACK[direction], min(unspent, self.backsplash)))

    @rule
    def poise_for_kills(self, state: State, kills: int) -> int:
        """Poise gained by blowing up this many monsters: none, since the gap stands for it."""
        return 0

    # Goals

    @rule
    def makes_loop(self, state: State, square: Square) -> bool:
        """Whether the first step through a hole made between two drawn squares, onto this one, is a loop."""
        return state.sheet.tiles[square].room in state.entered

    @rule
    def clears_level(self, state: State) -> bool:
        """Whether a step wins a level whose rooms are all discovered: it must end in the last of them."""
        return state.at in state.newest

    @rule
    def has_won(self, state: State) -> bool:
        """Whether a player who is still alive has met the goal."""
        if self.goal == "loops":
            return state.loops >= self.loops_to_win
        if self.goal == "checkpoints":
            return state.reached.issuperset(self.checkpoints)
        return self.goal != "endless" and state.levels_won >= len(room_lists(self))

    @rule
    def needs_room(self, state: State) -> bool:
        """Whether the player cannot get on without discovering another room."""
        if self.goal == "loops":
            return state.loops + state.sheet.breaches < self.loops_to_win
        if self.goal == "checkpoints":
            return not all(map(state.sheet.is_drawn, self.checkpoints))
        return bool(to_come(self, state))

    @rule
    def sealed_in(self, state: State) -> bool:
        """Whether a room is needed, and there is no opening onto blank paper and no bomb to make one."""
        return not (state.bombs or state.sheet.doors or state.loot) and self.needs_room(state)

    @rule
    def points(self, state: State) -> int:
        """The score."""
        return (
            self.kill_points * state.kills
            + self.room_points * (len(state.entered) - 1)
            + self.loop_points * state.loops
            + self.checkpoint_points * len(state.reached)
            + self.level_points * state.levels_won
        )
