"""The games of the Sokoban notebook and of the cookbook, read from the notebooks themselves."""

import json
import linecache
from pathlib import Path

for _name in ("sokoban", "cookbook"):
    _notebook = json.loads((Path(__file__).parents[2] / "notebooks" / f"{_name}.ipynb").read_text("utf-8"))
    for _cell in _notebook["cells"]:
        if "rules" in _cell["metadata"].get("tags", ()):
            # A kernel keeps each cell's text in this way, for tracebacks, saves and the lines of beats.
            _source, _file = "".join(_cell["source"]), f"<{_cell['id']}>"
            linecache.cache[_file] = (len(_source), None, _source.splitlines(keepends=True), _file)
            exec(compile(_source, _file, "exec"))
