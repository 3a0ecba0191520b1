"""The game in words: what a strike did, why one is refused, the status, the help, and the summing up.

The tables tell what the symbols allow and score. A subclass's `moves`, `apply`, `outcome` or `score` may
say otherwise, so the usual words are used only where the two agree.
"""

import puzzlekit.kit as kit
from puzzlekit.kit import Event, Hint, table

from . import notation
from .bot.rating import field_of
from .rules import Rules, legend_of, reach_of, squares_of
from .state import BLANK, WILD, Combo, State
from .tables import tables_of

#: The usual combos, each with its words and with symbols that should make it.
_COMBOS = {
    "Run": ("a run ({})", "12345"),
    "Chess set": ("different pieces", "NBRQ"),
    "Chain": ("one symbol repeated", "1" * 9),
    "Number set": ("different numbers", "13254"),
}


def figure(points: float) -> str:
    return f"{points:,.2f}".rstrip("0").rstrip(".")


def signed(points: float) -> str:
    return "+" * (points >= 0) + figure(points)


def any_of(squares: list[str]) -> str:
    return kit.listed(squares, most=8, joint="or")


def of_strike(game: Rules, before: State, after: State, square: int) -> list[Event]:
    tables = tables_of(game)
    name, symbol, struck = tables.names[square], after.symbols[square], after.strikes[square]
    worth = tables.legend[symbol]
    points, combo, sequence = tables.strike(before.sequence, symbol)
    layer = min(after.strikes) if min(after.strikes) > min(before.strikes) else 0
    bonus, gain = tables.bonuses[layer], game.score(after) - game.score(before)
    why = f"{figure(worth.points)} points"
    if combo or points != worth.points:
        why += f" × {combo.multiplier if combo else points / worth.points:g}"
    if not _same(gain, points + bonus):
        points, combo, bonus, why = gain, None, 0, "that is how much score changes"

    told = _leaving(game, before, after)
    words = f"You strike the {worth.name} on {name} for {figure(points)}."
    told.append(Event("strike", words, why, square=name, symbol=symbol, points=points, strikes=struck))
    if combo:
        told.append(Event("combo", f"{combo}!", " ".join(sequence[-combo.length :]), **combo._asdict()))
    # These have no words. They are for the solver to ask about.
    steering = [] if before.at is None else [f"{tables.legend[tables.steering(before)].name} move"]
    told += [Event(kind.lower()) for kind in steering + ([f"{combo.name} combo"] if combo else [])]
    if struck == tables.depth:
        told.append(Event("silver", f"{name} is finished.", kit.count(struck, "strike"), square=name))
    if layer:
        done = "The whole plate is silver" if layer == tables.depth else f"Layer {layer} is complete"
        words = f"{done}: {figure(bonus)} more!" if bonus else f"{done}!"
        why = f"every square has had {kit.count(layer, 'strike')}"
        told.append(Event("layer", words, why, layer=layer, bonus=bonus))
    return told + _what_follows(game, after, name)


def _same(points: float, others: float) -> bool:
    return abs(points - others) < 1e-6


def _leaving(game: Rules, before: State, after: State) -> list[Event]:
    tables = tables_of(game)
    if before.at is None or (symbol := after.symbols[before.at]) == BLANK:
        return []
    name, earned = tables.names[before.at], tables.leaves_wild(before)
    why = "a layer earned it" if earned else "a square draws a new symbol when the hammer leaves"
    words = f"{name} now shows the {tables.legend[symbol].name}."
    return [Event("symbol", words, why, square=name, symbol=symbol)]


def _what_follows(game: Rules, state: State, name: str) -> list[Event]:
    tables, outcome, told = tables_of(game), game.outcome(state), []
    if tables.earned_wild(state):
        words = "You earn a wild."
        if not tables.wild_at_once:
            words += f" It appears on {name} when you move on."
        elif _is_free(game, state):
            words += " Strike anywhere next."
        told.append(Event("wild", words, "a layer is complete", square=name))
    if outcome and outcome != "won" and tables.is_stranded(state):
        steering = tables.legend[tables.steering(state)].name
        why = f"no square that the {steering} reaches from {name} can be struck"
        told.append(Event("stranded", "The hammer has nowhere to go.", why, square=name))
    elif outcome and (outcome != "won" or tables.strikes_left(state)):
        told.append(Event("over", f"The game is {outcome}.", "outcome says so"))
    return told


def _is_free(game: Rules, state: State) -> bool:
    """Whether every unfinished square but the hammer's own may be struck."""
    tables = tables_of(game)
    others = (n for n, count in enumerate(state.strikes) if count < tables.depth and n != state.at)
    return set(game.moves(state)).issuperset(tables.names[n] for n in others)


def status(game: Rules, state: State, legal: list[str]) -> str:
    tables = tables_of(game)
    if not legal:
        left, outcome = tables.strikes_left(state), game.outcome(state)
        if left <= 0:
            return "The whole plate is silver."
        stranded = outcome != "won" and tables.is_stranded(state)
        end = "Stranded" if stranded else f"The game is {outcome or 'at a stop'}"
        return f"{end} with {kit.count(left, 'strike')} to go."
    steering = tables.steering(state)
    if steering == WILD and _is_free(game, state):
        return "Strike any square to begin." if state.at is None else "Wild: strike any other square."
    if state.at is None or not tables.in_reach(state).keys() >= set(legal):
        return f"Play {any_of(legal)}."
    return f"From the {tables.legend[steering].name} on {tables.names[state.at]}, strike {any_of(legal)}."


def help_text(game: Rules, state: State, legal: list[str]) -> str:
    moving = "Point at one to see where it leads."
    if _moves_as_usual(game) and tables_of(game).in_reach(state).keys() >= set(legal):
        moving = (
            "Its symbol sets your next move: a number goes exactly that far, a knight jumps, and other "
            "pieces go to the edge."
        )
    return f"Click a lit square, or use the arrows and Enter. {moving} Dots are strikes left.{_combos(game)}"


@table
def _moves_as_usual(game: Rules) -> bool:
    usual = Rules(size=game.size, number_moves=game.number_moves)
    return all(
        symbol in legend_of(usual) and reach_of(game)[symbol, square] == reach_of(usual)[symbol, square]
        for symbol in game.symbols
        for square in squares_of(game)
    )


@table
def _combos(game: Rules) -> str:
    """Those of the usual combos that do score when they are tried."""
    tables, found = tables_of(game), []
    for name, (words, symbols) in _COMBOS.items():
        sequence = ""
        for symbol in filter(tables.legend.__contains__, symbols):
            _, combo, sequence = tables.strike(sequence, symbol)
            if combo and combo.name == name:
                found.append(words.format(" ".join(sequence[-combo.length :])))
                break
    return f" Combos include {kit.listed(found, most=4)}." if found else ""


@table
def figure_tips(game: Rules) -> tuple[str, str, str]:
    """For the score, the strikes and the combo."""
    return (
        "Your points so far. Point at a lit square to see what it would score.",
        f"The strikes made, out of those that finish the plate: {game.strikes} on each square.",
        f"The latest symbols struck, and the combo that they make, with its multiplier.{_combos(game)}",
    )


def refusal(game: Rules, state: State, move: str) -> str | None:
    tables, legal = tables_of(game), game.moves(state)
    if not legal:
        return None
    if not isinstance(move, str) or move not in tables.numbers:
        return notation.not_a_square(tables, move)
    square = tables.numbers[move]
    if square == state.at:
        return f"The hammer must leave {move}. Strike {any_of(legal)}."
    if state.strikes[square] >= tables.depth:
        return f"{move} is finished and takes no more strikes."
    if state.at is None or square in tables.targets[state.at][tables.steering(state)]:
        return None
    steering = tables.legend[tables.steering(state)].name
    return f"The {steering} on {tables.names[state.at]} does not reach {move}. Strike {any_of(legal)}."


def prospect(game: Rules, state: State, move: str, after: State) -> str:
    """What a move would score, and the choice that it would leave."""
    tables, gain, reasons = tables_of(game), game.score(after) - game.score(state), []
    layer = min(after.strikes) if min(after.strikes) > min(state.strikes) else 0
    if move in tables.numbers:
        points, combo, _ = tables.strike(state.sequence, state.symbols[tables.numbers[move]])
        if combo and _same(gain, points + tables.bonuses[min(layer, tables.depth)]):
            reasons.append(str(combo).lower())
    if layer:
        reasons.append("completes a layer")
    scores = f"Scores {figure(gain)}" + (f" ({', '.join(reasons)})" if reasons else "")
    if onward := game.moves(after):
        return f"{scores} and leaves {kit.count(len(onward), 'move')}."
    outcome = game.outcome(after)
    if outcome == "won" and not tables.strikes_left(after):
        return f"{scores} and finishes the board."
    return (
        f"{scores} and {'wins' if outcome == 'won' else 'loses' if outcome == 'lost' else 'ends'} the game."
    )


def hint(game: Rules, state: State, move: str) -> Hint:
    verb = "strike" if move in tables_of(game).numbers else "play"
    return Hint(
        move, f"The expert would {verb} {move}. {prospect(game, state, move, game.apply(state, move))}"
    )


def best_combos(state: State) -> list[Combo]:
    """The best of each name, the highest first."""
    ranked = sorted(state.combos, key=lambda combo: (combo.multiplier, combo.length, combo.name))
    best = {combo.name: combo for combo in ranked}
    return [combo for combo in reversed(ranked) if best[combo.name] == combo]


def summary(game: Rules, state: State, rating: str) -> list[str]:
    score, made, depth = game.score(state), sum(state.strikes), game.strikes
    field, squares, silver = field_of(game), len(state.strikes), state.strikes.count(depth)
    return [
        f"{rating}: {figure(score)} points beats {field.beaten(score)} of "
        f"{len(field.scores)} games by bots under these rules.",
        f"{made} of {depth * squares} strikes made, and {silver} of {squares} squares silver.",
        f"Best combos: {', '.join(map(str, best_combos(state)))}." if state.combos else "No combos.",
    ]
