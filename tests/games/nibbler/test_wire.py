"""However it might be encoded, a secret cannot be in messages that are the same without it."""

import json
from random import Random

import pytest

import puzzlekit as pk
from tests.widgets.page import overhear, tell


def messages(game, state, moves):
    bench, sent = pk.play(game.replace(), state=state, view="player"), []
    overhear(bench, sent.append)
    try:
        for seat in range(1, game.players + 1):
            tell(bench, {"view": f"page {seat}", "do": "hello", "seat": seat})
        bench.move(moves)
    finally:
        bench.close()
    for message in sent:
        # Autosaves have random names, and each workbench lists those before it.
        for part in ("offer", "earlier", "offering"):
            message.get("panes", {}).get("files", {}).pop(part, None)
    return json.dumps(sent)


@pytest.mark.parametrize("game", [pk.Nibbler(), pk.NibblerCrew(players=2)], ids=repr)
def test_pages_get_the_same_messages_under_another_seed_and_solution(game):
    state = next(
        s
        for s in map(game.start, range(99))
        if game.solutions_left(s) > 20 and game.hint(s).move.count("place")
    )
    boards = [
        game.facts(game.redraw(state, seat, Random(1)))["boards"][seat - 1] for seat in game.to_move(state)
    ]
    twin, moves = game.position(12345, boards=boards), [game.hint(state).move]
    state = game.position(54321, **game.facts(state))
    assert game.facts(twin) != game.facts(state)
    assert len(messages(game, state, moves)) > 10_000
    assert messages(game, twin, moves) == messages(game, state, moves)
    assert messages(game.replace(reveal=True), twin, moves) != messages(
        game.replace(reveal=True), state, moves
    )
