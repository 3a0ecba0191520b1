import shutil

import pytest
from playwright.sync_api import expect

ROOM = ". . . . . G\n. . . . . .\n@ . . . . ."
WALLED = "# # # # # G\n. . . . . .\n@ . . . . ."


def test_a_room_is_drawn_played_left_and_found_again(notebook):
    board = notebook.play(f"pk.GiantsChase(room={ROOM!r})")
    board.press("d")
    board.button("Edit the level").click()
    board.shows("build walls")
    # One leap of the pointer, with no event on the squares between.
    board.hover(0, 0)
    board.page.mouse.down()
    board.hover(4, 0)
    board.page.mouse.up()
    notebook.until("bench.game.room", WALLED)
    board.press("Control+z")
    notebook.until("bench.game.room", ROOM)
    board.press("Control+y", "Control+y")
    notebook.until("bench.game.room, bench.history", (WALLED, []))
    board.button("Play the level").click()
    board.answered()
    board.page.keyboard.press("w")
    notebook.until("bench.history", ["N"])

    levels = board.tab("Levels")
    expect(levels.locator(".pk-thumbnail svg").first).to_be_visible()
    levels.locator("[aria-current]").focus()
    board.page.keyboard.press("ArrowRight")
    board.page.keyboard.press("Enter")
    notebook.until("bench.game.level, bench.game.room == pk.GiantsChase(level=2).room", (2, True))
    board.button("Your rooms (1)").click()
    board.button("My room 1").click()
    notebook.until("bench.game.level_pack.title, bench.game.room", ("Your rooms", WALLED))


def test_a_double_click_moves_or_deletes_one_level_once(notebook):
    board = notebook.play(
        "pk.GiantsChase(level=3, level_pack=pk.Pack([pk.Level(n, '@ G') for n in 'ABCDE']))"
    )
    titles = "''.join(level.title for level in bench.game.level_pack)"
    board.tab("Levels")
    board.button("Arrange").click()
    for label, expected in (("Move up", "ACBDE"), ("Delete the level", "ABDE")):
        # The first click is answered before the second comes.
        board.button(label).click()
        notebook.until(titles, expected)
        board.page.mouse.down(click_count=2)
        board.page.mouse.up(click_count=2)
        board.answered()
        notebook.until(titles, expected)


@pytest.mark.release
def test_a_collection_is_uploaded_paged_arranged_and_kept_by_the_browser(lab, notebook):
    board = notebook.play("pk.GiantsChase()")
    levels = board.tab("Levels")
    rooms = [f"name: Room {n}\n@{' .' * (n % 9 + 1)} G" for n in range(1, 31)] + ["name: Bad\n@ @ G"]
    file = {"name": "many.txt", "mimeType": "text/plain", "buffer": "\n\n".join(rooms).encode()}
    board.button("File").click()
    levels.locator("[type=file]").set_input_files(file)
    board.shows("Opened 30 levels")
    board.shows("1 level could not be read")
    levels.locator("[aria-current]").focus()
    board.page.keyboard.press("PageDown")
    expect(board.button("25. Room 25")).to_be_focused()
    board.page.keyboard.press("Enter")
    notebook.until("bench.game.level", 25)

    board.button("Arrange").click()
    levels.get_by_label("Name of the level").fill("<b>Attic</b>")
    board.button("Move up").click()
    board.shows("24. <b>Attic</b>")
    board.button("Delete the level").click()
    notebook.until("len(bench.game.level_pack)", 29)
    board.button("Undo change").click()
    notebook.until("bench.game.level_pack[23].title", "<b>Attic</b>")
    board.button("File").click()
    with board.page.expect_download() as download:
        board.button("Download pack").click()
    assert "level: <b>Attic</b>" in download.value.path().read_text()

    shutil.rmtree(lab.home / "drawings")
    board = notebook.play("pk.GiantsChase()")
    board.tab("Levels").get_by_label("Pack", exact=True).select_option(label="many")
    notebook.until("len(bench.game.level_pack)", 30)
