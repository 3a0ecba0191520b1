"""Conformance checks on what every game must do. Each takes a game and positions from its random play."""

import json
import math
from collections.abc import Mapping, Sequence
from numbers import Real
from typing import Any
from xml.etree import ElementTree

from puzzlekit._core.chance import Stream
from puzzlekit._core.contract.game import Game
from puzzlekit._core.errors import IllegalMove, brief
from puzzlekit._core.facts import differences
from puzzlekit._core.values import decode, encode, is_opaque, revived
from puzzlekit._lab.players import bots
from puzzlekit._lab.solver import soundness
from puzzlekit._scene.parts import Change, Note
from puzzlekit._scene.scene import Scene
from puzzlekit._sending.parcels import pickled_copy

from .samples import MOST_MOVES_TRIED, Objection, Position, require, some_moves


def listing(game: Game[Any], at: Position) -> None:
    state = at.state
    moves, ended = game.moves(state), game.outcome(state)
    for move in moves:
        require(isinstance(move, str) and move.strip(), f"A move must be a string with text, not {move!r}.")
    require(len(set(moves)) == len(moves), f"moves() lists a move twice: {brief(moves)}.")
    require(
        game.moves(state) == moves, "moves() gave another list when asked again. The order must be fixed."
    )
    require(ended or moves, "There is no move, yet outcome() is None. Say how the game has ended.")
    seats = game.to_move(state)
    require(set(seats) <= set(_seats(game)), f"to_move() gave {seats}. Seats count from 1 to {game.players}.")
    by_seat = [move for seat in seats for move in game.moves(state, seat)]
    require(
        sorted(by_seat) == sorted(moves), f"The moves of the seats to move, {seats}, are not all the moves."
    )
    for seat in set(_seats(game)) - set(seats):
        require(not game.moves(state, seat), f"Seat {seat} has moves, but to_move() leaves it out.")


def applied(game: Game[Any], state: Any, move: str) -> Any:
    before = pickled_copy(state)
    try:
        after = game.apply(state, move)
    except IllegalMove as refusal:
        raise Objection(f"moves() lists {move!r}, but apply() refuses it: {refusal}") from None
    if before != state and before == pickled_copy(before):
        raise Objection(f"apply() changed the state it was given, on {move!r}. Return a new one instead.")
    return after


def applying(game: Game[Any], at: Position) -> None:
    for move in some_moves(game, at):
        applied(game, at.state, move)
        spelling = game.parse(at.state, move)
        require(spelling == move, f"parse() turns the legal move {move!r} into {spelling!r}.")
        for event in game.events(at.state, move):
            words = event.kind, event.text, event.why
            require(all(isinstance(each, str) for each in words), f"tell() takes text, not {brief(words)}.")


def refusing(game: Game[Any], at: Position, elsewhere: Sequence[str]) -> None:
    legal = set(game.moves(at.state))
    others = [move for move in elsewhere if move not in legal]
    Stream(at.seed, "refuse", len(at.moves)).shuffle(others)
    for move in ("", "no such move", *others[:MOST_MOVES_TRIED]):
        reason = game.why_not(at.state, move)
        require(isinstance(reason, str) and reason, f"why_not() must give a reason for {move!r}.")


def storing(game: Game[Any], at: Position) -> None:
    try:
        hashed = hash(at.state)
    except TypeError as error:
        raise Objection(f"A state must hash ({error}). Use tuples and frozensets, in a NamedTuple.") from None
    copy = pickled_copy(at.state)
    require(
        copy == at.state and hash(copy) == hashed,
        "A pickled copy of the state is not equal to it. Use a NamedTuple or a frozen dataclass.",
    )


def proving(game: Game[Any], at: Position) -> None:
    """What the solver would refuse."""
    generators = soundness.generators_of(game)
    try:
        before = soundness.luck(generators)
        soundness.examine(game, at.state)
        if soundness.luck(generators) != before:
            soundness.refuse_luck(game, [at.state])
    except soundness.Unsound as fault:
        raise Objection(str(fault)) from None


def replaying(game: Game[Any], play: Sequence[Position]) -> None:
    # A fresh copy has cold tables, and this one has by now been asked all sorts of things.
    for player in (pickled_copy(game), game):
        state = player.start(play[0].seed)
        for at in play:
            state = player.apply(state, at.moves[-1]) if at.moves else state
            if state != at.state:
                raise Objection(
                    "The same seed and moves led to another state. A rule may depend only on its arguments "
                    "and the parameters: for chance, keep the seed in the state and use pk.roll.",
                    at,
                )


def describing(game: Game[Any], at: Position) -> None:
    facts = game.facts(at.state)
    require(
        isinstance(facts, dict) and json.loads(json.dumps(facts, default=repr)) == facts,
        f"facts() must be a dict of plain JSON data (lists, not tuples or sets), not {brief(facts)}.",
    )
    again = game.position(**{"seed": at.seed, **_through_a_save(game.setup(at.state))})
    if again != at.state:
        names = ", ".join(differences(game, at.state, game, again)) or brief(again, 120)
        raise Objection(f"position(**facts) does not give the same state back ({names}). Write position().")


def measuring(game: Game[Any], at: Position) -> None:
    state = at.state
    for seat in (None, *_seats(game)):
        score = game.score(state, seat)
        require(isinstance(score, Real) and math.isfinite(score), f"score() gave {brief(score)}, no number.")
    for name, value in game.measures(state).items():
        require(isinstance(value, Real), f"The measure {name!r} must be a number, not {brief(value)}.")
    if game.outcome(state):
        require(isinstance(game.ending(state), str), "ending() must give a few words.")
    for seat in game.to_move(state):
        value = game.evaluate(state, seat)
        require(isinstance(value, Real) and value == value, f"evaluate() gave {brief(value)}, no number.")


def drawing(game: Game[Any], at: Position, before: Any) -> None:
    events = game.events(before, at.moves[-1]) if at.moves else ()
    for seat in _seats(game):
        scene = game.scene(at.state, seat, None, events)
        require(isinstance(scene, Scene), f"scene() must return a pk.Scene, not {brief(scene)}.")
        require(scene == game.scene(at.state, seat, None, events), "scene() differs when it is asked again.")
        clicks = [each.click for each in (*scene.spots.values(), *scene.buttons)]  # type: ignore[attr-defined]
        for action in (*clicks, *scene.keys.values()):
            require(
                action is None or isinstance(action, str | Note | Change),
                f"A click or key must mean a move (a string), a pk.Note or a pk.Change, not {brief(action)}.",
            )
        for name in scene.motions.keys() - scene.items.keys():
            raise Objection(f"The scene animates {name!r}, but has no picture with that id.")
        ElementTree.fromstring(scene.svg(dark=bool((seat + len(at.moves)) % 2)))
    game.replace(reveal=True).scene(at.state, 1, None, events)


def advising(game: Game[Any], at: Position) -> None:
    for seat in game.to_move(at.state)[:1]:
        for name in game.bots():
            # The second call finds the tables warm, which is how a bot with a memory gives itself away.
            first, second = (bots.choose(game, at.state, seat, name, Stream(1, "bot")) for _ in range(2))
            require(first == second, f"The bot {name!r} does not repeat. It may draw only from its rng.")
        hint = game.hint(game.redraw(at.state, seat, Stream(0, "hint")), seat, Stream(1, "hint"))
        if hint is not None:
            move, _ = hint
            require(move is None or move in game.moves(at.state, seat), f"hint() gives {move!r}: not legal.")


def rebuilding(game: Game[Any]) -> None:
    again = game.replace(**revived(_through_a_save(game.params), type(game), *game.params.values()))
    for name, value in game.params.items():
        require(again.params[name] == value, f"{name} comes back from a save as {brief(again.params[name])}.")


def _through_a_save(values: Mapping[str, Any]) -> dict[str, Any]:
    for name, value in values.items():
        require(not is_opaque(encode(value)), f"A save cannot hold {name}: {brief(value)} is not plain data.")
    return {name: decode(json.loads(json.dumps(encode(value)))) for name, value in values.items()}


def _seats(game: Game[Any]) -> range:
    return range(1, game.players + 1)
