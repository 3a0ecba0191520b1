"""A table in real browsers. Each guest has a context of their own, and so shares no storage with another."""

from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

import puzzlekit as pk
from tests.browser.server import PATIENCE
from tests.small_games import DropThree


class Friend:
    def __init__(self, browser, url, name=None, **looks):
        self.context = browser.new_context(reduced_motion="reduce", **looks)
        self.context.set_default_timeout(PATIENCE * 1000 / 3)
        self.page, self.errors = self.context.new_page(), []
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", lambda line: "Security Policy" in line.text and self.errors.append(line.text))
        self.page.goto(url)
        self.root = self.page.locator(".pk-workbench")
        if name:
            self.page.get_by_label("Your name").fill(name)
            self.press("Join")

    def settle(self):
        expect(self.root).not_to_have_attribute("data-busy", "")

    def press(self, name):
        self.root.get_by_role("button", name=name).first.click()
        self.settle()

    def choose(self, label, value):
        self.root.get_by_label(label).select_option(value)
        self.settle()

    def spot(self, label):
        spot = self.root.locator(f'.pk-front [aria-label^="{label}"]').first
        spot.wait_for()
        box = spot.bounding_box()
        self.page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        self.settle()

    def tab(self, name):
        self.root.locator(f".pk-card.pk-{name}").evaluate("card => card.open = true")

    def say(self, words):
        self.tab("chat")
        self.page.get_by_label("Chat message").fill(words)
        self.page.keyboard.press("Enter")
        self.settle()

    def type(self, moves):
        self.tab("play")
        self.page.get_by_label("Type moves").fill(moves)
        self.page.keyboard.press("Enter")
        self.settle()

    def shows(self, text):
        expect(self.root).to_contain_text(text)


@pytest.fixture
def friend(_lab):
    friends = []
    with ExitStack() as stack:

        def friend(url, name=None, **looks):
            friends.append(Friend(_lab.browser, url, name, **looks))
            stack.callback(friends[-1].context.close)
            return friends[-1]

        yield friend
    assert [error for each in friends for error in each.errors] == []


def test_two_friends_meet_talk_move_reload_and_agree_to_undo(friend):
    with pk.host(pk.NibblerCrew(players=2)) as table:
        ann, bob = friend(table.url, "Ann"), friend(table.url, "<i>Bob</i>")
        bob.say("<img src=x onerror=alert(1)>")
        ann.shows("<i>Bob</i>: <img src=x onerror=alert(1)>")
        ann.press("Start")
        bob.spot("Set a cart on row B")
        ann.shows("<i>Bob</i> sets a cart on row B.")
        bob.page.reload()
        bob.shows("2 <i>Bob</i>you")
        ann.press("Undo")
        bob.shows("Ann would like to take back the last move.")
        bob.press("Agree")
        beside_the_board = ann.page.locator(".pk-said:visible")
        expect(beside_the_board).to_have_text("The game is back at its start.")
        bob.spot("Set a cart on row C")
        expect(beside_the_board).to_have_count(0)


@pytest.mark.release
def test_a_designers_game_to_its_end_over_a_restart_of_the_host(friend):
    table = pk.host(DropThree)
    ann, bob, watcher = friend(table.url, "Ann"), friend(table.url, "Bob"), friend(table.url)
    ann.press("Start")
    for at, (player, move) in enumerate(zip([ann, bob] * 2, "1212", strict=True)):
        player.shows(f"{at} / {at}")
        player.type(move)
    table.pause()
    expect(ann.page.locator(".pk-offline")).to_be_visible()
    with pk.host(DropThree):
        expect(ann.page.locator(".pk-offline")).to_be_hidden()
        ann.type("1")
        for each in ann, bob, watcher:
            each.shows("Ann wins")
    bob.shows("The host has closed this table.")


@pytest.mark.release
def test_the_storyboard(friend):
    """The designer's workbench tells the test which fruit goes where, as the players would work it out."""
    bench = pk.play(pk.NibblerCrew.preset("storyboard", level=1, rounds=2))
    with pk.host(bench) as table:
        crew = rylla, kalvan, delm = [
            friend(table.url, name) for name in ("Rylla", "Lordkalvan", "Delmkorval")
        ]
        rylla.choose("Level", "2")
        kalvan.choose("Rounds", "4")
        delm.say("I will only slow you down")
        rylla.shows("slow you down")
        rylla.press("Start")

        def fill(seat, cells, carts):
            solution = bench.game.facts(bench.state)["boards"][seat - 1]["solution"]
            placed = [
                f"{cell} {solution['ABCDEF'.index(cell[0])][int(cell[1]) - 1]}" for cell in cells.split()
            ]
            crew[seat - 1].type(", ".join([*placed, *(f"cart {line}" for line in carts)]))

        fill(1, "B1 B2 B3 B4 B5 B6 A3", "B3")
        fill(2, "F1 F2 F3 F4 F5 F6 D3", "F3")
        delm.type("cracker A2, cracker B2, cracker C3, cracker E3")
        fill(3, "C2 D2 E2 F2", "23")
        for number in range(1, 5):
            for each in crew:
                each.shows(f"{number} of 4")
            rylla.spot("Lock")
            kalvan.spot("Lock")
            kalvan.shows("This ends the round for Delmkorval.")
            kalvan.press("Go ahead")
            delm.shows("Bingo" if number == 1 else f"Round {number} ends")
        for each in crew:
            each.shows("The crew filled 4 lines in 4 rounds.")
        assert list(pk.study(table.plays).table.players) == [3]
    bench.close()


@pytest.mark.release
def test_running_the_cell_in_another_browser_joins_the_game_in_the_next_seat(lab):
    first = lab.open("import puzzlekit as pk", "pk.play(pk.NibblerCrew(players=2))")
    first.board().shows("1 (you)")
    own, lab.context = lab.context, lab.browser.new_context()
    try:
        lab.context.add_init_script(path=__file__.replace("test_table.py", "harness.js"))
        second = lab.open_file(first.name)
    finally:
        lab.context = own
    second.run(1)
    second.board().shows("2 (you)")
    first.board().shows("1 (you)")
    expect(first.page.locator(".pk-closed")).to_have_count(0)


def test_the_lobby_says_that_the_table_has_closed(friend):
    with pk.host(DropThree) as table:
        ann = friend(table.url, "Ann")
    expect(ann.page.locator("[role=alert]:visible")).to_have_text("The host has closed this table.")


def test_a_seats_link_works_in_a_tab_that_watches_and_a_silent_link_is_replaced(friend):
    with pk.host(pk.NibblerCrew(players=2)) as table:
        ann, bob, tab = friend(table.url, "Ann"), friend(table.url, "Bob"), friend(table.url)
        ann.press("Start")
        key = bob.page.evaluate("localStorage.getItem(`puzzlekit key ${location.pathname}`)")
        expect(tab.root).to_have_attribute("data-watching", "")
        tab.page.clock.install()
        tab.page.goto(f"{table.url}#{key}")
        expect(tab.page.locator(".pk-players [aria-pressed=true]")).to_contain_text("Bobyou")
        tab.page.evaluate(
            "() => { window.send = WebSocket.prototype.send; WebSocket.prototype.send = () => {} }"
        )
        tab.page.clock.run_for(21_000)
        expect(tab.page.locator(".pk-offline")).to_be_visible()
        tab.page.evaluate("() => { WebSocket.prototype.send = window.send }")
        tab.page.clock.run_for(26_000)
        expect(tab.page.locator(".pk-offline")).to_be_hidden()
        tab.type("lock")
        ann.type("lock")

    tab.shows("The host has closed this table.")
