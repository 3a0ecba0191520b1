"""Every Python example in the docs runs, a page's blocks in order, and every link leads somewhere."""

import doctest
import re
import runpy
import sys
import types
from pathlib import Path

import pytest

import puzzlekit as pk

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(?:python|pycon)\n(.*?)^```", re.MULTILINE | re.DOTALL)
LINK = re.compile(r"\]\((?!https?:|#)([\w./-]+\.\w+)[#)]")
SHORT_PATH = ["playing", "changing-a-rule", "levels", "making-a-game", "testing-on-people"]
WORDS_A_MINUTE = 180


def named(page):
    return page.name


@pytest.mark.parametrize("page", [page for page in PAGES if BLOCK.search(page.read_text("utf-8"))], ids=named)
def test_the_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    # As in a notebook, classes belong to __main__, which is how workers know to be sent their code.
    module = types.ModuleType("__main__")
    monkeypatch.setitem(sys.modules, "__main__", module)
    names = vars(module)
    try:
        for number, block in enumerate(BLOCK.findall(page.read_text("utf-8"))):
            if block.startswith(">>>"):
                example = doctest.DocTestParser().get_doctest(block, names, page.name, str(page), 0)
                runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE)
                assert runner.run(example, clear_globs=False).failed == 0
                names.update(example.globs)
            else:
                file = tmp_path / f"block{number}.py"
                file.write_text(block, encoding="utf-8")
                exec(compile(block, file, "exec"), names)
    finally:
        for value in list(names.values()):
            if isinstance(value, pk.Workbench):
                value.close()


@pytest.mark.parametrize("page", PAGES + sorted((ROOT / "notebooks").glob("*.ipynb")), ids=named)
def test_links_lead_somewhere(page):
    targets = LINK.findall(page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_contents_list_every_page():
    contents = ROOT / "docs" / "index.md"
    linked = {contents.parent / target for target in LINK.findall(contents.read_text("utf-8"))}
    assert [page.name for page in PAGES[1:] if page not in {*linked, contents}] == []


def test_the_reference_is_up_to_date():
    pages = runpy.run_path(str(ROOT / "docs_build" / "reference.py"))["pages"]()
    stale = [name for name, text in pages.items() if (ROOT / "docs" / name).read_text("utf-8") != text]
    assert stale == [], "Run: python docs_build/reference.py"


def test_the_readme_shows_what_its_rule_really_does():
    readme = (ROOT / "README.md").read_text("utf-8")
    names = {"__name__": __name__}
    *definitions, last = BLOCK.search(readme)[1].splitlines()
    exec("\n".join(definitions), names)
    table = eval(last, names).table
    for variant, rows in table.groupby("variant"):
        cells = [
            f"{row.shortest}" if row.change == "same" else f"**{row.shortest}, {row.change}**"
            for row in rows.itertuples()
        ]
        assert f"| {variant} | {' | '.join(cells)} |" in readme


def test_the_short_path_takes_fifteen_minutes():
    words = sum(len((ROOT / "docs" / f"{name}.md").read_text("utf-8").split()) for name in SHORT_PATH)
    assert words / WORDS_A_MINUTE <= 15


def test_the_film_of_the_loop_is_small():
    assert (ROOT / "docs" / "loop.gif").stat().st_size < 600_000
