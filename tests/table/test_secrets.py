"""However it might be encoded, a secret cannot be in messages that are the same without it."""

import json
import re
from random import Random

import puzzlekit as pk
from tests.table.games import Cards, DropThree
from tests.table.guest import Guest, seated
from tests.widgets.page import Page

PRYING = ["lay cat", "lay eel", "2: lay cat", "what", "lay ant, lay cat", "lay dog"]


def cards_heard(host, game, second_plays):
    bench = pk.play(game, reveal=True)
    table = host(bench)
    ann, bob = seated(table, "Ann", "Bob")
    watcher = Guest(table.url, "Cy")
    for text in PRYING:
        ann.type(text)
    ann.click("bee")
    bob.type(second_plays)
    for seat in 2, 1:
        watcher.send("lobby", "follow", seat=seat)
    assert ann.sync().at == 2
    heard = ann.heard[:], watcher.sync().heard[:], bob.sync().heard[:]
    bench.close()
    table.close()
    return heard


def test_a_seat_and_a_watcher_hear_the_same_whatever_another_seat_holds_and_plays(host):
    one = cards_heard(host, Cards(deal="ant bee cat dog"), "lay cat")
    other = cards_heard(host, Cards(deal="ant bee eel fox"), "lay fox")
    assert one[:2] == other[:2] and one[2] != other[2]
    assert "bee" in "".join(one[0]) and "bee" not in "".join(one[1])
    assert "Laid" in "".join(one[1])


def crew_heard(host, seed, boards, moves):
    class Dealt(pk.NibblerCrew):
        def start(self, _=None):
            return opening

    opening = pk.NibblerCrew(players=2).position(seed, boards=boards)
    table = host(Dealt(players=2), resume=False)
    ann, bob = seated(table, "Ann", "Bob")
    watcher = Guest(table.url)
    bob.type(moves[0])
    for text in ["2: a1 kiwi", "seat 2 a1 cherry", "p2 lock", "2 place a1 1", "a1 zzz", "cart a", moves[1]]:
        ann.type(text)
    assert ann.at == 3
    return ann.sync().heard, watcher.sync().heard, bob.sync().heard


def test_nibbler_sends_the_same_under_another_seed_solution_and_teammates_board(host):
    game = pk.NibblerCrew(players=2)
    state = next(
        s for s in map(game.start, range(99)) if game.solutions_left(s) > 20 and "place" in game.hint(s).move
    )
    twin = game.redraw(state, 1, Random(1))
    heard = []
    for seed, each in enumerate((state, twin)):
        moves = [f"c3 {each.boards[1].solution[14]}", game.hint(state).move]
        heard.append(crew_heard(host, seed, game.facts(each)["boards"], moves))
    assert state.boards[0].solution != twin.boards[0].solution
    assert heard[0][:2] == heard[1][:2] and heard[0][2] != heard[1][2]


def test_a_list_of_moves_cannot_try_a_fruit_without_playing_it(host):
    _, bob = seated(host(pk.NibblerCrew(players=2)), "Ann", "Bob")
    bob.type("d1 1, d1 2")
    assert bob.panes["timeline"]["done"] == ["2: place D1 1"] and bob.notice.startswith("After 1 move")


FORBIDDEN = [
    ("parameters", "set", {"name": "reveal", "value": True}),
    ("files", "download", {}),
    ("files", "code", {}),
    ("editor", "toggle", {}),
    ("assistant", "hint", {}),
    ("seats", "hand", {"which": 2, "bot": True}),
    ("lines", "follow", {"node": 0}),
    ("outcome", "clear", {}),
    ("outcome", "accept", {}),
    ("timeline", "go", {"index": 0}),
    ("keeper", "store", {}),
    ("lobby", "set", {"name": "deal", "option": 0}),
    ("board", "button", {"revision": 1, "group": "", "label": "Cheat"}),
    ("board", "size", {"pixels": 1, "dark": True}),
    ("board", "click", {"revision": 1, "spot": ["0,0"]}),
    ("board", "click", {"revision": 1, "spot": "0,0", "button": "fourth"}),
    ("board", "look", {"x": float("nan")}),
    ("board", "key", {"revision": 1, "names": [{}]}),
    ("chat", "say", {"text": 7}),
    ("chat", "say", {"text": "hi", "viewer": 1}),
    ("chat", "say", {}),
    (None, None, {}),
    ([], {}, {}),
]


def test_a_player_reaches_nothing_of_the_designers(host):
    bench = pk.play(Cards())
    designer, table = Page(bench), host(bench)
    ann, _ = seated(table, "Ann", "Bob")
    for to, do, values in FORBIDDEN:
        before = ann.type("nonsense").notice
        assert ann.send(to, do, **values).notice not in ("", before), (to, do)
    ann.write(json.dumps({"do": "hello", "seat": 2, "with": {"sit": True, "ahead": True}}))
    assert not bench.game.reveal and bench.history == []
    bench.game.reveal = True
    designer.send("files", "code")
    assert str(bench.seed) in json.dumps(designer.heard)
    assert set(ann.sync().panes) == {"lobby", "chat", "consent", "timeline", "outcome", "alerts"}
    assert not re.search(rf"{bench.seed}|\b(cat|dog|ahead)\b", "".join(ann.heard))
    bench.close()


def test_an_exception_is_for_the_host_alone(host, faults):
    class Broken(Cards):
        def apply(self, state, move):
            return super().apply(state, move) if move == "lay ant" or not table else {}[state.held]

    # A host tries a few moves as it opens, and would raise the error there.
    table = None
    table = host(Broken)
    ann, _ = seated(table, "Ann", "Bob")
    assert "The host can see" in ann.click("bee").panes["alerts"]["fault"]["message"]
    assert "KeyError" in table.error and "KeyError" in faults.pop()
    assert not [word for word in ("KeyError", "dog", "apply") if word in "".join(ann.heard)]
    assert ann.click("ant").at == 1 and table.error is None


def test_a_warning_does_not_tell_which_guess_would_end_the_game(host):
    class Mined(pk.NibblerCrew):
        def outcome(self, state, seat=None):
            return "lost" if self.measures(state)["booches"] else super().outcome(state, seat)

    bench = pk.play(Mined(players=2))
    ann, _ = seated(host(bench), "Ann", "Bob")
    bench.seed = 3
    chances, solution = bench.game.chances(bench.state), bench.state.boards[0].solution
    cell, fruit = next(
        (cell, n + 1)
        for (cell, odds), right in zip(chances.items(), solution, strict=True)
        for n, odd in enumerate(odds)
        if odd > 0.45 and str(n + 1) != right
    )
    assert ann.type(f"{cell} {fruit}").at == 1 and bench.game.outcome(bench.state) == "lost"
    bench.close()


def test_an_added_move_is_secret_too_where_a_game_only_might_have_secrets(host):
    class Whispering(DropThree):
        whispers = pk.Counter(2)

        @pk.move("whisper")
        def whisper(self, state):
            return state._replace(whispers=state.whispers - 1) if state.whispers else None

        def scene(self, state, seat):
            return super().scene(state)

    class Restyled(Whispering):
        def scene(self, state):
            return super().scene(state)

    ann, bob = seated(host(Restyled), "Ann", "Bob")
    assert ann.type("whisper").scene["log"] == ["Ann plays whisper.", "Whispers: 1."]
    assert bob.sync().scene["log"] == ["Ann moves.", "Whispers: 1."]
    assert bob.panes["timeline"]["done"] == ["a hidden move by Ann"]


def test_seats_that_share_a_picture_have_it_drawn_once_and_keep_their_own_logs(host):
    drawings = []

    class Aside(DropThree):
        def apply(self, state, move):
            self.tell("aside", "Only you hear this.", audience=2)
            return super().apply(state, move)

        def scene(self, state):
            drawings.append(state)
            return super().scene(state)

    ann, bob = seated(host(Aside), "Ann", "Bob")
    drawings.clear()
    assert ann.type("1").scene["log"] == [] and bob.sync().scene["log"] == ["Only you hear this."]
    assert len(drawings) == 1
