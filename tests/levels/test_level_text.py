"""One level's text: nothing that could be a row or a setting is dropped or invented."""

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from traitlets import Unicode

import puzzlekit as pk
from tests.levels.games import Dotted, Sokoban, marked

SHEET = "\t\t\tG\n\t#\t\t\n\t\t+\t\n@\t\t\t"
ROOM = ". . . G\n. # . .\n. . + .\n@ . . ."


def text(room):
    return pk.GiantsChase(room=room).level_text()


@pytest.mark.parametrize(
    "typed",
    [
        SHEET,
        SHEET.replace("\t", ","),
        SHEET.replace("\t", ";").replace("\n", "\r\n") + "\r\n",
        "\t\t\tG\n\t#\n\t\t+\n@",
        '"","","","G"\n"","#","",""\n"","","+",""\n"@","","",""',
        "| | | |G|\n|---|---|---|---|\n| |#| | |\n| | |+| |\n|@| | | |",
        "\ta\tb\tc\td\n" + "\n".join(f"{4 - n}\t{row}" for n, row in enumerate(SHEET.split("\n"))),
        ".\t\t\tG\n\t#\t.\t\n\t\t+\t\n@\t\t\t.",
        "\t" + ROOM.replace(" ", "\t").replace("\n", "\n\t"),
        "\t" + ROOM.replace("\n", "\n\t"),
        ROOM.replace(" ", ",").replace("\n", ",,\n") + ",,\n,,,,,",
    ],
)
def test_an_empty_cell_is_floor(typed):
    assert text(typed) == ROOM


def test_a_row_of_empty_cells_is_a_row():
    assert text("\t\t\n\t\tG\n\t\t\n@\t\t\n\t\t\n") == ". . .\n. . G\n. . .\n@ . .\n. . ."


@pytest.mark.parametrize(
    "line", ["reach 3", "Reach 3", "reach\t3\t\t", "reach,3", "  reach   3", "reach: +03"]
)
def test_a_setting_needs_no_colon(line):
    assert text(f"{line}\n{ROOM}") == text(f"{SHEET}\n{line}") == f"{ROOM}\nreach: 3"


@pytest.mark.parametrize(
    "title", ["Lobby", "lobby", "Yard", "Try", "Reach the exit", "Level 3", "12", "Lobby 2"]
)
def test_a_title_may_be_made_of_marks(title):
    assert text(f"{title}\n{ROOM}") == f"{ROOM}\nname: {title}"


def test_a_second_line_of_prose_is_kept_through_an_edit():
    game = pk.GiantsChase(room=f"My first room\nDrawn on a train\n{ROOM}")
    game.update(**game.editor({}).spots["0,0"].click.changes)
    assert pk.kit.current_level(game).notes == "Drawn on a train"


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("Try\n@.G", "line 1: 'Try' could be the title or a row"),
        ("lobby\n@...G", "line 1, column 2: 'o' is not a mark.*If it is the title"),
        (f"raech 3\n{ROOM}", "line 1: .* Did you mean 'reach'"),
        (f"reach 30\n{ROOM}", "line 1: .* from 1 up to 25"),
        (f"open edges\n{ROOM}", "line 1: 'open edges' needs a value"),
        (f"reach:\n{ROOM}", "line 1: .* whole number"),
        (f"{ROOM}\nreach 3 please", "line 5"),
        (ROOM.replace("G", "G  the way out"), "line 1, column 11: 'h' is not a mark"),
        (SHEET.replace("G", "G\tway out"), "line 1, column .* is not a mark"),
        ("@.G\n===\n...", "line 2, column 1: '=' is not a mark"),
        ("@.G1\n...1", "line 1, column 4: '1' is not a mark"),
        ("1.G\n@.2", "line 1, column 1: '1' is not a mark"),
        ("qw.\n@.G", "line 1, column 1: 'q' is not a mark"),
        (SHEET.strip(), "line 1: this row is short"),
        (f"My room\t\t\t\n\t\t\t\n{SHEET}", "line 2: this empty row could be floor or a gap"),
    ],
)
def test_doubt_gets_a_message(typed, message):
    with pytest.raises(pk.ParameterError, match=message):
        text(typed)


@pytest.mark.parametrize(
    "typed",
    [
        "\n      ####\n    ###@ #\n    #.$  #\n    ######\n  ",
        "--####\n###@_#\n#.$--#\n######",
        "  ####\n\n###@ #\n\n#.$  #\n\n######",
        "\t\t#\t#\t#\t#\n#\t#\t#\t@\t\t#\n#\t.\t$\t\t\t#\n#\t#\t#\t#\t#\t#",
    ],
)
def test_where_a_space_is_floor(typed):
    assert Sokoban(room=typed).level_text() == "  ####\n###@ #\n#.$  #\n######"


def test_a_lone_blank_line_among_spaces_is_not_guessed_at():
    with pytest.raises(pk.ParameterError, match="line 3: this blank line"):
        Sokoban(room="#####\n#@$.#\n\n#   #\n#####")


def test_case_counts_only_between_marks_that_differ_by_it():
    grid = Dotted(room="@bOo").level_grid
    assert (grid["box"], grid["goal"]) == ({(1, 0), (2, 0)}, {(2, 0), (3, 0)})


def test_a_numbered_row_of_letters_is_a_row():
    assert text("2  yr\n1  @g") == "y r\n@ G"


@pytest.mark.parametrize("room", ["  G\n # \n@  ", "@  G\n# +"])
def test_spaces_that_may_be_floor_are_not_squeezed_out(room):
    with pytest.raises(pk.ParameterError, match="could be floor or only gaps"):
        pk.GiantsChase(room=room)


MARKS = ["1", "①", "❤️", "👍", "👍🏽", "👩‍🚀", "🇳🇿", "é", "=", "d", "o", "r", "-", "~"]


@given(st.lists(st.lists(st.sampled_from(MARKS), min_size=4, max_size=4), max_size=3), st.integers(0, 3))
@settings(max_examples=60)
def test_a_mark_is_what_a_person_sees_as_one(rows, at):
    rows.insert(at, ["@", ".", ".", "."])
    game = marked({mark: f"thing{n}" for n, mark in enumerate(MARKS)})
    typed = "\n".join(map("".join, rows))
    for read in (game(room=typed), game(level_pack=f"Sample\n{typed}")):
        assert [[read.level_legend.mark(cell) for cell in row] for row in read.level_grid.cells] == rows
        assert game(room=read.level_text()).level_grid.cells == read.level_grid.cells


def test_a_mark_may_be_stored_in_another_way():
    grid = marked({"❤️": "heart", "é": "egg"})(room="＠❤e\u0301").level_grid
    assert grid.cells == ((("player",), ("heart",), ("egg",)),)
    with pytest.raises(ValueError, match="look the same"):
        marked({"❤️": "heart", "❤": "other"})


@given(st.one_of(st.text(max_size=12), st.text("\"' ,;|\\:n“\n", max_size=6)))
@example('Say "open"')
@example("none")
def test_a_setting_reads_back_as_it_was_written(words):
    game = marked({}, password=Unicode("sesame", allow_none=True))
    assert game(room=game(password=words).level_text()).password == words
