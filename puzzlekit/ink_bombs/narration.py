"""What each part of a move did, in words for the player and with what the board needs to show it.

A `why` that is passed in is the reason of a rule that did not give the stock answer.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from puzzlekit.kit import COMPASS, Event, count, listed

from .state import State
from .state.monsters import Monster
from .state.rooms import Room
from .state.sheet import BACK, OFFSET, Square, distance


def _counted(kinds: Iterable[Monster]) -> list[str]:
    return [kind.counted(number) for kind, number in Counter(kinds).items()]


def _and(event: Event, *mechanics: tuple[str, object]) -> list[Event]:
    """The event, then a wordless one for each mechanic that had a part in it, for the solver to ask about."""
    return [event, *(Event(kind) for kind, had_a_part in mechanics if had_a_part)]


def discovery(kind: int, side: str, room: Room, after: State, why: str) -> list[Event]:
    fitted, bombs = after.newest, after.loot.get(after.discovered) or ()
    lost = [square for square in room.walls if square not in fitted]
    monsters = {square: each for square, each in room.occupants().items() if square in fitted}
    held = _counted(monsters.values()) + [count(len(bombs), "bomb")] * bool(bombs)
    words = f"You draw a room of type {kind} to the {COMPASS[side]}"
    words += f", with {listed(held)}." if held else "."
    words += f" It loses {count(len(lost), 'square')}." if lost else ""
    why = why or ("squares already drawn, and those they cut off, are lost" if lost else "all of it fits")
    walls = [(square, after.sheet.tiles[square].walls) for square in fitted]
    event = Event(
        "discover",
        words,
        why,
        type=kind,
        squares=fitted,
        walls=walls,
        lost=lost,
        monsters=list(monsters),
        kinds=monsters,
        bombs=bombs,
    )
    return _and(event, ("cut off", lost))


def step(side: str, start: Square, to: Square, back: bool, monster: Square | None, why: str) -> list[Event]:
    why = why or (
        "there is a gap, so the trail waits" if back else "the trail's head moves one place along the path"
    )
    words = f"You step {'back ' * back}{COMPASS[side]}."
    return _and(
        Event("step", words, why, start=start, to=to, back=back, monster=monster), ("backtrack", back)
    )


def follow(steps: Sequence[tuple[Square, Square]], kinds: Sequence[Monster], within: int, why: str) -> Event:
    verb = ("move{}" if why else "follow{} you").format("s" * (len(steps) == 1))
    why = why or f"monsters from rooms follow from {count(within, 'step')} away"
    return Event("follow", f"{listed(_counted(kinds))} {verb}.", why, steps=list(steps))


def breach(loop: bool, loops: int, to: Square, why: str) -> Event:
    if loop:
        why = why or "a first step through the hole, into a room entered before"
        return Event("loop", f"That is loop {loops}.", why, to=to)
    words = "That is no loop." if why else "That is no loop: you had not been in this room."
    return Event("no loop", words, why or "a hole counts on its first step only")


def _attack(state: State, kinds: Mapping[Square, Monster]) -> str:
    """Who hits, told of the nearest."""
    if not kinds:
        return "Something"
    square = min(kinds, key=lambda square: distance(square, state.at))
    far = distance(square, state.at)
    where = ("on your square", "beside you")[far] if far < 2 else f"{far} squares away"
    return f"{kinds[square].one[0].upper()}{kinds[square].one[1:]} {where}"


def hit(
    state: State,
    attackers: Sequence[Square],
    kinds: Mapping[Square, Monster],
    health: int,
    poise: int,
    why: str,
) -> list[Event]:
    losses = (("poise", state.poise - poise), ("health", state.health - health))
    cost = " and ".join(f"{amount} {name}" for name, amount in losses if amount > 0) or "nothing"
    words = f"{_attack(state, kinds)} hits you, and you lose {cost}."
    why = why or ("poise goes before health" if health >= state.health else "no poise was there to take it")
    event = Event(
        "hit",
        words,
        why,
        attackers=list(attackers),
        cost=cost,
        wounds=health < state.health,
        fatal=health <= 0,
    )
    return _and(event, ("wound", event.wounds))


def recovery(calm: int, gained: int, full: bool, why: str) -> Event:
    if gained < 0:
        return Event("poise lost", f"You lose {-gained} poise.", why)
    words = "Your poise is back." if full else f"You gain {gained} poise."
    return Event("poise", words, why or f"{count(calm, 'step')} in a row without a hit")


def trample(kind: Monster) -> Event:
    return Event("trample", f"You kill the {kind.name} underfoot.")


def entry() -> Event:
    return Event("enter", "You enter a new room.")


def loot(taken: Sequence[Square]) -> Event:
    return Event("loot", f"You pick up {count(len(taken), 'bomb')}.", squares=list(taken))


def checkpoint(reached: int, wanted: int) -> Event:
    return Event("checkpoint", f"Checkpoint: {reached} of {wanted} reached.")


def level(won: int, wanted: int, why: str) -> Event:
    alone = "That clears the list of rooms." if why else "This is the last room."
    words = f"That is level {won} of {wanted} won." if wanted > 1 else alone
    return Event(
        "level", words + " The next list opens." * (won < wanted), why or "you are in the list's last room"
    )


def hole(side: str, at: Square) -> Event:
    return Event(
        "hole", f"Your bomb opens the {COMPASS[side]} wall.", "a wall takes the whole blast", at=at, side=side
    )


def _lie(squares: Iterable[Square], side: str, of: Square) -> bool:
    dx, dy = OFFSET[side]
    return all((x - of[0]) * dx + (y - of[1]) * dy > 0 for x, y in squares)


def blast(
    at: Square,
    side: str,
    ahead: list[Square],
    behind: list[Square],
    killed: Mapping[Square, Monster],
    widened: int,
    poise: int,
) -> list[Event]:
    words = f"Your bomb goes {COMPASS[side]} and kills {listed(_counted(killed.values()) or ['nothing'])}."
    words += f" The gap grows by {widened}." if widened else ""
    words += f" You {'gain' if poise > 0 else 'lose'} {abs(poise)} poise." if poise else ""
    forward, backward = _lie(ahead, side, at), _lie(behind, BACK[side], at)
    where = "ahead" if forward else "of explosion"
    why = f"{count(len(ahead), 'square')} {where} and {len(behind)} of backsplash"
    event = Event(
        "blast",
        words,
        why,
        side=side,
        ahead=ahead,
        behind=behind,
        killed=list(killed),
        widened=widened,
        backward=backward,
    )
    return _and(event, ("kill", killed), ("backsplash", killed.keys() & behind), ("gap", widened))


def end(outcome: str, ending: str, stuck: bool) -> Event:
    words = {"won": "You win.", "lost": "You lose."}.get(outcome, f"The game is {outcome}.")
    if outcome != "won" and ending != outcome:
        words = (
            f"You are {ending}." if ending in ("out of health", "sealed in") else f"{words[:-1]}: {ending}."
        )
    why = "no opening onto blank paper, and no bomb to make one" if ending == "sealed in" and stuck else ""
    return Event("end", words, why, outcome=outcome)
