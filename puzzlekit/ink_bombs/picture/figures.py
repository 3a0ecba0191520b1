"""The figures above the board. They are the same ones all game, with as many icons, so nothing jumps."""

from collections.abc import Sequence

from puzzlekit.kit import Art, Scene, art, count, listed, pack_level, table

from ..parameters import every_room, repeats, room_lists, to_come
from ..rules import Rules
from ..rules.moves import Engine, next_room, rolls
from ..state import State
from ..tables import in_other_words
from . import pencil, plans, sprites

_MOST_ICONS, _MOST_NAMES = 5, 6
_NO_ROOM = art.circle(0.06, fill="line")


def add(scene: Scene, game: Engine, state: State) -> None:
    if (level := pack_level(game)).title and game.goal != "campaign":
        scene.stat(f"Level {game.level} of {len(game.level_pack)}:", level.title, tip=level.notes)
    tips, spent = _tips(game), sprites.POISE_MENDING if state.calm else sprites.POISE_LOST
    for label, value, icons in (
        ("Health", state.health, _tally(state.health, game.health, sprites.HEALTH, sprites.HEALTH_LOST)),
        ("Poise", state.poise, _tally(state.poise, game.poise, sprites.POISE, spent)),
        ("Bombs", state.bombs, [sprites.BOMB]),
        ("Gap", state.gap, []),
        ("Kills", state.kills, []),
    ):
        scene.stat(label, value, icons, tips[label])
    score = game.score(state)
    tip = tips["Score"] if score == Rules.points(game, state) else "Points, by this game's own rule."
    scene.stat("Score", f"{score:,.0f}", tip=tip)

    coming, longest = to_come(game, state), max(map(len, room_lists(game)))
    rooms = _cards(game, state, coming[:_MOST_NAMES])
    words = spelt(game, state, coming, state.discovered) + " …" * (repeats(game) and longest <= _MOST_NAMES)
    scene.stat(
        "Coming rooms",
        words or "none",
        (rooms + [_NO_ROOM] * _MOST_NAMES)[: min(longest, _MOST_NAMES)],
        tips["Coming rooms"],
    )
    if longest > _MOST_NAMES:
        everything = spelt(game, state, coming, state.discovered, len(coming))
        scene.table("All the coming rooms", [["Types, in order"], [everything or "none"]])


def room_list(game: Engine, state: State) -> Scene:
    """The coming rooms side by side. Every level opens in the same room, so this is what tells them apart."""
    coming = to_come(game, state)
    scene = Scene(3, 2, margin=0.05, paper=pencil.PAPER)
    shown = coming if len(coming) <= _MOST_NAMES else coming[: _MOST_NAMES - 1]
    cards = _cards(game, state, shown)
    if more := len(coming) - len(shown):
        cards.append(art.text(f"+{more}", 0.45, fill="ink", bold=True))
    for place, card in enumerate(cards):
        scene.add(f"room {place}", card, place % 3, place // 3)
    return scene


def _cards(game: Engine, state: State, rooms: Sequence[int]) -> list[Art]:
    kinds = _types(game, state, rooms, state.discovered)
    return [plans.icon(every_room(game)[kind]) if kind else pencil.UNKNOWN for kind in kinds]


@table
def _tips(game: Engine) -> dict[str, str]:
    def told(usual: str, *rules: str) -> str:
        return in_other_words(game, *rules, otherwise="This game has its own rule for it.") or usual

    worth = [f"{game.kill_points} a kill", f"{game.room_points} a room entered", f"{game.loop_points} a loop"]
    worth += [f"{game.checkpoint_points} a checkpoint"] * (game.goal == "checkpoints")
    worth += [f"{game.level_points} a level won"] * (not repeats(game))
    poise = f"It takes hits before health, and is back after {count(game.poise_turns, 'safe step')} in a row."
    blast = f"A bomb opens the wall that you face, or else covers up to {count(game.blast, 'square')}."
    return {
        "Health": "Your life. "
        + told("A hit costs one if you have no poise. At none, you lose.", "take_hit", "outcome"),
        "Poise": "Your guard. "
        + told(
            poise if game.poise else "You start with none, so hits cost health.", "take_hit", "regain_poise"
        ),
        "Bombs": "Bombs in hand. " + told(blast, "explosion", "splash"),
        "Gap": "The squares between you and the trail of monsters. "
        + told("Each is one step back for which the trail waits.", "backtracks"),
        "Kills": "The monsters that you have killed.",
        "Score": f"Points: {listed(worth, most=5)}.",
        "Coming rooms": "The types of the rooms to discover, the next one first, each entered from below."
        + " A ? is rolled when you discover it." * (rolls(game) and not game.reveal)
        + " The list repeats." * repeats(game),
    }


def _types(game: Engine, state: State, rooms: Sequence[int], before: int) -> list[int]:
    """The types that these rooms of a list will have, with 0 for one that is still to be rolled."""
    if rolls(game) and not game.reveal:
        return [0] * len(rooms)
    return [next_room(game, kind, number, state.seed)[0] for number, kind in enumerate(rooms, before + 1)]


def spelt(game: Engine, state: State, rooms: Sequence[int], before: int, most: int = _MOST_NAMES) -> str:
    """The first rooms of a list that comes after `before` others, and how many more it has."""
    names = [str(kind or "?") for kind in _types(game, state, rooms[:most], before)]
    return " ".join(names + [f"+{len(rooms) - most}"] * (len(rooms) > most))


def _tally(left: int, full: int, kept: Art, lost: Art) -> list[Art]:
    if full > _MOST_ICONS:
        return [kept if left else lost]
    return [kept if n < left else lost for n in range(max(1, full))]
