"""Bots for any game. A bot is `bot(game, state, seat, rng) -> move`, and is only shown redrawn states."""

import inspect
import re
from contextlib import suppress
from dataclasses import dataclass
from numbers import Real
from random import Random
from typing import Any

from puzzlekit._core import text
from puzzlekit._core.contract.game import Bot, Game
from puzzlekit._core.contract.secrets import hides
from puzzlekit._core.errors import IllegalMove, ParameterError, brief, did_you_mean

from .mcts import best_move, merit
from .perfect import NoBestPlay, best_moves, is_small, refuse_secrets

SIMULATIONS = 200
MAX_SIMULATIONS = 1_000_000
_RANKS = {"won": 1, "lost": -1}


def random(game: Game[Any], state: Any, seat: int, rng: Random) -> str:
    """Any legal move, evenly."""
    return rng.choice(game.moves(state, seat))


def greedy(game: Game[Any], state: Any, seat: int, rng: Random) -> str:
    """The move that looks best one move ahead: a win, else no loss, then by the game's `evaluate`."""
    values = {}
    for move in game.moves(state, seat):
        after = game.apply(state, move)
        values[move] = _RANKS.get(game.outcome(after, seat) or "", 0), merit(game, after, seat)
    best = max(values.values())
    return rng.choice([move for move, value in values.items() if value == best])


@dataclass(frozen=True)
class Search:
    """Monte Carlo tree search, with a budget of simulations a move."""

    simulations: int = SIMULATIONS

    def __call__(self, game: Game[Any], state: Any, seat: int, rng: Random) -> str:
        return best_move(game, state, seat, rng, self.simulations)

    def __repr__(self) -> str:
        return "search" if self.simulations == SIMULATIONS else f"search:{self.simulations}"


def perfect(game: Game[Any], state: Any, seat: int, rng: Random) -> str:
    """Best play, by solving the game. Alone, with no win left, it plays as the search bot does."""
    best = best_moves(game, state, seat)
    return rng.choice(best) if best else Search()(game, state, seat, rng)


def expert(game: Game[Any], state: Any, seat: int, rng: Random) -> str:
    """For a game with no expert of its own: the perfect bot if it is small enough, else the search bot."""
    if is_small(game):
        with suppress(NoBestPlay):
            return perfect(game, state, seat, rng)
    return Search()(game, state, seat, rng)


@dataclass(frozen=True)
class Slipping:
    """A bot that, on a share of its moves, plays any legal move in place of its own."""

    bot: str | Bot
    slips: float

    def __call__(self, game: Game[Any], state: Any, seat: int, rng: Random) -> str:
        slipped = self.slips and rng.random() < self.slips
        return (random if slipped else resolve(game, self.bot))(game, state, seat, rng)

    @property
    def __name__(self) -> str:
        return f"{name_of(self.bot)} ({100 * self.slips:g}% slips)" if self.slips else name_of(self.bot)

    def __repr__(self) -> str:
        return self.__name__


def bot(name: str | Bot, slips: float = 0.0) -> Bot:
    """A bot that errs: with `pk.bot("expert", slips=0.1)`, one move in ten is any legal move, evenly."""
    if isinstance(slips, bool) or not isinstance(slips, Real) or not 0 <= float(slips) <= 1:
        raise ParameterError(f"slips is a share of the moves from 0 to 1, such as 0.1, not {brief(slips)}.")
    if not isinstance(name, str) and not callable(name):
        raise ParameterError(f"A bot is a name or a function bot(game, state, seat, rng), not {brief(name)}.")
    return Slipping(name, float(slips))


def names(game: Game[Any]) -> list[str]:
    """The bots that can be asked for by name, the general ones first."""
    solved = [] if hides(game, game.start(0)) else ["perfect"]
    return list(dict.fromkeys(["random", "greedy", "search", "expert", *game.bots(), *solved]))


def name_of(bot: str | Bot) -> str:
    return bot if isinstance(bot, str) else getattr(bot, "__name__", None) or brief(bot)


def resolve(game: Game[Any], bot: str | Bot) -> Bot:
    """The function for a bot's name, such as "greedy" or "search:500". A function is checked and returned."""
    if isinstance(bot, Slipping):
        resolve(game, bot.bot)
        return bot
    if callable(bot):
        _check_signature(bot)
        return bot
    if not isinstance(bot, str):
        raise ParameterError(f"A bot is a name or a function bot(game, state, seat, rng), not {brief(bot)}.")
    known: dict[str, Bot] = {"random": random, "greedy": greedy, "search": Search(), "expert": expert}
    known["perfect"] = perfect
    known |= game.bots()
    typed = text.clean(bot, text.MAX_MOVE, ParameterError).strip().casefold()
    for name, function in known.items():
        if name.casefold() == typed:
            if function is perfect:
                refuse_secrets(game, game.start(0))
            return function
    if budget := re.fullmatch(r"search\s*[:=\s]\s*(.*)", typed, re.DOTALL):
        whole = re.fullmatch(r"[0-9]+|[0-9]{1,3}([,_ ][0-9]{3})+", budget[1])
        simulations = int(re.sub("[,_ ]", "", budget[1])) if whole else 0
        if not 1 <= simulations <= MAX_SIMULATIONS:
            raise ParameterError(
                f"The search bot's budget is a whole number of simulations from 1 to {MAX_SIMULATIONS:,}, "
                f"as in 'search:500', not {brief(budget[1])}."
            )
        return Search(simulations)
    raise ParameterError(
        f"{type(game).__name__} has no bot {brief(bot)}.{did_you_mean(typed, known)} "
        f"Its bots are: {', '.join(known)}."
    )


def choose(game: Game[Any], state: Any, seat: int, bot: str | Bot, rng: Random) -> str:
    """A bot's move for a seat. In a loop, `resolve` the bot once and pass the function."""
    play = bot if callable(bot) else resolve(game, bot)
    legal = game.moves(state, seat)
    if not legal:
        raise IllegalMove("The game is over." if game.outcome(state) else f"Seat {seat} has no move now.")
    if play is random:
        return rng.choice(legal)
    move = play(game, game.redraw(state, seat, rng), seat, rng)
    if isinstance(move, str) and move in legal:
        return move
    try:
        if not isinstance(move, str):
            raise IllegalMove("A move is a string, one of game.moves(state, seat).")
        if (spelt := game.parse(state, move)) in legal:
            return spelt
        theirs = spelt in game.moves(state)
        raise IllegalMove(f"That is not seat {seat}'s move." if theirs else game.why_not(state, spelt))
    except IllegalMove as refusal:
        raise IllegalMove(f"The bot {name_of(bot)!r} chose {brief(move)}. {refusal}") from None


def _check_signature(bot: Bot) -> None:
    try:
        inspect.signature(bot).bind("game", "state", "seat", "rng")
    except TypeError:
        raise ParameterError(
            f"The bot {name_of(bot)!r} must take four arguments: bot(game, state, seat, rng)."
        ) from None
    except ValueError:
        # A compiled function may have no signature to read.
        return
