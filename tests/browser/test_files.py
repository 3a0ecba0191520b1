import io
import shutil

from PIL import Image
from playwright.sync_api import expect

import puzzlekit as pk
from puzzlekit._widgets.saving import open_play

KEPT = "Object.keys(localStorage).filter(key => key.startsWith('puzzlekit autosave')).length"


def opened(notebook, arguments):
    board = notebook.play(arguments)
    pane = board.root.locator(".pk-files")
    pane.locator("summary").click()
    return board, pane


def press(pane, label):
    pane.get_by_role("button", name=label, exact=True).click()


def type_moves(board, moves):
    box = board.tab("Play").get_by_role("textbox", name="Type moves")
    box.fill(moves)
    box.press("Enter")


def downloaded(pane, label):
    with pane.page.expect_download() as download:
        press(pane, label)
    return download.value


def test_a_play_goes_out_and_comes_back_by_each_way(notebook):
    _, pane = opened(notebook, "pk.GiantsChase(), seed=2**64 - 1")
    answer = pane.locator(".pk-files-answer")
    notebook.value("bench.move('NE N')")
    pane.get_by_label("File name").fill("way out")
    press(pane, "Save")
    expect(answer).to_contain_text("Saved as way out.json")
    assert open_play(notebook.lab.notebooks / "way out.json").play.moves == ["NE", "N"]
    file = downloaded(pane, "Download")
    assert file.suggested_filename == "way out.json"
    press(pane, "Copy code")
    code = notebook.value("bench.code")
    notebook.wait(lambda: notebook.page.evaluate("navigator.clipboard.readText()"), code)

    def paste():
        pane.get_by_label("Share code to open").fill(f"> {code[:70]} > {code[70:]}")
        press(pane, "Open code")

    for load in (
        lambda: press(pane, "Load"),
        lambda: pane.locator("[type=file]").set_input_files(file.path()),
        paste,
    ):
        notebook.value("bench.seed = 1")
        load()
        notebook.until("bench.history, bench.seed", (["NE", "N"], 2**64 - 1))
    assert Image.open(io.BytesIO(downloaded(pane, "GIF").path().read_bytes())).n_frames >= 3


def test_a_subclass_travels_as_text_and_as_a_notebook_that_runs(notebook):
    notebook.run("""
        import puzzlekit as pk
        REACH = 1
        class Timid(pk.GiantsChase):
            "<img src=x onerror=alert(1)>"
            reach = REACH
    """)
    _, pane = opened(notebook, "Timid, seed=1")
    notebook.value("bench.move('NE N')")
    file = downloaded(pane, "Download").path()
    shutil.copy(downloaded(pane, "Notebook").path(), notebook.lab.notebooks / "timid.ipynb")
    notebook.value("bench.game = pk.GiantsChase()")
    pane.locator("[type=file]").set_input_files(file)
    expect(pane.locator("pre")).to_contain_text("<img src=x onerror=alert(1)>")
    expect(pane.locator("img")).to_have_count(0)

    theirs = notebook.lab.open_file("timid.ipynb")
    theirs.command("notebook:run-all-cells")
    theirs.board()
    assert theirs.value("type(bench.game).__name__, bench.game.reach, bench.history") == (
        "Timid",
        1,
        ["NE", "N"],
    )


def test_a_play_is_offered_after_a_restart_from_the_browser_and_from_the_disk(notebook):
    notebook.page.evaluate("localStorage.clear()")
    type_moves(notebook.play("pk.GiantsChase()"), "NE N")
    notebook.wait(lambda: notebook.page.evaluate(KEPT), 1)
    shutil.rmtree(notebook.lab.home / "autosaves")
    type_moves(notebook.play("pk.Knightfish()"), "a1")
    notebook.until("bench.history", ["a1"])
    notebook.page.evaluate("harness.panel.sessionContext.restartKernel()")
    for game, moves in ((pk.GiantsChase, ["NE", "N"]), (pk.Knightfish, ["a1"])):
        offer = notebook.play(f"pk.{game.__name__}()").root.locator(".pk-offer")
        expect(offer).to_contain_text(f"Last time: {game.title}")
        assert notebook.value("bench.history") == []
        press(offer, "Resume")
        notebook.until("bench.history", moves)
        expect(offer).to_be_hidden()


def test_a_game_of_chance_reaches_the_browsers_storage_only_by_choice(notebook):
    board, pane = opened(notebook, "pk.Knightfish(), seed=918273645")
    notebook.page.evaluate("localStorage.clear()")
    with notebook.frames() as frames:
        board.press("ArrowRight", "Enter")
        notebook.wait(lambda: list(notebook.lab.home.glob("autosaves/Knightfish*.json")))
    assert not [frame for frame in frames if b"918273645" in frame or b"pk1-" in frame]
    pane.get_by_label("Autosave in this browser too").check()
    notebook.wait(lambda: notebook.page.evaluate(KEPT), 1)
    _, pane = opened(notebook, "pk.Knightfish()")
    expect(pane.get_by_label("Autosave in this browser too")).to_be_checked()
    notebook.page.evaluate("localStorage.clear()")
