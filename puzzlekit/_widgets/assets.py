"""The page's code, read from `static/`.

anywidget takes one string, and watches a file if given one, which keeps closed widgets alive. So the modules
travel as text, each after those it imports, and `loader.js` links them in the page.
"""

import json
import posixpath
import re
from collections.abc import Sequence
from functools import cache
from graphlib import TopologicalSorter
from pathlib import Path

_STATIC = Path(__file__).parent / "static"
_IMPORT = re.compile(r'from "(\.[^"]+)"')


def _read(name: str) -> str:
    return (_STATIC / name).read_text(encoding="utf-8")


@cache
def script(panes: Sequence[str]) -> str:
    sources: dict[str, str] = {}
    needs: dict[str, list[str]] = {}
    waiting = ["workbench.js", *(f"panes/{pane}.js" for pane in panes)]
    while waiting:
        name = waiting.pop()
        if name not in sources:
            sources[name], needs[name] = _with_full_paths(name)
            waiting += needs[name]
    ordered = {name: sources[name] for name in TopologicalSorter(needs).static_order()}
    return f"const SOURCES = {json.dumps(ordered)};\nconst PANES = {json.dumps(panes)};\n{_read('loader.js')}"


def _with_full_paths(name: str) -> tuple[str, list[str]]:
    def full(relative: str) -> str:
        return posixpath.normpath(posixpath.join(posixpath.dirname(name), relative))

    source = _read(name)
    return _IMPORT.sub(lambda m: f'from "puzzlekit:{full(m[1])}"', source), list(
        map(full, _IMPORT.findall(source))
    )


@cache
def stylesheet() -> str:
    files = sorted(_STATIC.rglob("*.css"), key=lambda path: (len(path.parts), path))
    return "\n".join(path.read_text(encoding="utf-8") for path in files)
