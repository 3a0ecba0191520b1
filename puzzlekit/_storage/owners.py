"""Which notebook or module a designer's game belongs to, so that two games of one name are kept apart.

A ledger in puzzlekit's folder knows each such file again after it has been renamed or moved.
"""

import hashlib
import json
import os
import shutil
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any

from puzzlekit._core.disk import set_aside, write_atomically

from .game_names import goes_by_name
from .home import notebook_path
from .store import Store, read_json
from .store.kinds import NewerFormat

VERSION = 1
#: `files` has the `path` and `marks` of each owner, by its id. `names` has the first `owner` of each class's
#: name, and the records that were `inherited` from a release that kept them by that name alone.
Ledger = dict[str, Any]


def notebook_id(store: Store) -> str:
    path = notebook_path()
    return _consulting(store, lambda ledger, root: _id_of(path, ledger)) or _first_id(path)


def stored_name(store: Store, cls: type) -> str:
    """The name under which a class's progress and drawings are kept. The first owner has the plain one."""
    name = cls.__name__
    if goes_by_name(cls):
        return name
    file = (
        None if cls.__module__ == "__main__" else getattr(sys.modules.get(cls.__module__), "__file__", None)
    )
    path = Path(file) if file else notebook_path()
    if (name, path) not in store.names:
        claimed = _consulting(store, lambda ledger, root: _claim(name, _id_of(path, ledger), ledger, root))
        store.names[name, path] = claimed or name
    return store.names[name, path]


def _consulting(store: Store, ask: Callable[[Ledger, Path], str]) -> str:
    """Empty if there is no ledger to be had. The store tells of a disk that fails when it next writes."""
    if not store.folder:
        return ""
    with suppress(OSError, NewerFormat), store.folder.locked():
        file = store.folder.root / ".owners"
        before = json.dumps(ledger := _read(file))
        answer = ask(ledger, store.folder.root)
        if (after := json.dumps(ledger)) != before:
            with suppress(OSError):
                write_atomically(file, after.encode())
        return answer
    return ""


def _read(file: Path) -> Ledger:
    if file.exists():
        try:
            match ledger := read_json(file.read_text("utf-8"), VERSION):
                case {"files": dict(files), "names": dict(names)} if all(
                    map(_is_entry, [*files.values(), *names.values()])
                ):
                    return dict(ledger)
        except NewerFormat:
            raise
        except ValueError:
            pass
        set_aside(file)
    return {"version": VERSION, "files": {}, "names": {}}


def _is_entry(data: object) -> bool:
    match data:
        case {"path": str(), "marks": list()} | {"owner": str(), "inherited": list(), "heirs": list()}:
            return True
    return False


def _first_id(path: Path) -> str:
    return hashlib.blake2b(os.fsencode(path), digest_size=4).hexdigest()


def _marks(path: Path) -> set[str]:
    """What a file keeps when it moves: a module its name, and a notebook the ids of its cells."""
    if path.suffix != ".ipynb":
        return {path.name} if path.exists() else set()
    try:
        status = path.stat()
        # A notebook that is new may not have been saved with any cell yet.
        return set(_cell_ids(path, (status.st_ino, status.st_mtime_ns))) or {f"inode {status.st_ino}"}
    except (OSError, ValueError, LookupError, TypeError):
        return set()


@lru_cache(maxsize=16)
def _cell_ids(path: Path, stamp: tuple[int, int]) -> tuple[str, ...]:
    """A notebook may hold megabytes of pictures, so it is read again only when its `stamp` changes."""
    return tuple(str(cell["id"]) for cell in json.loads(path.read_bytes())["cells"] if "id" in cell)


def _id_of(path: Path, ledger: Ledger) -> str:
    files, marks = ledger["files"], _marks(path)
    found = next((id for id, each in files.items() if each["path"] == str(path)), None)
    if found and marks and marks.isdisjoint(old := files[found]["marks"]):
        # A new notebook has taken the name of one that was renamed, as each Untitled.ipynb does.
        for sibling in path.parent.glob("*.ipynb"):
            if not _marks(sibling).isdisjoint(old):
                files[found]["path"], found = str(sibling), None
                break
    if not found:
        known = marks | ({f"inode {path.stat().st_ino}"} if marks else set())
        moved = (
            id
            for id, each in files.items()
            if not known.isdisjoint(each["marks"]) and _marks(Path(each["path"])).isdisjoint(each["marks"])
        )
        found = next(moved, os.urandom(4).hex() if _first_id(path) in files else _first_id(path))
    # A kernel goes on under the old name of a notebook that was renamed while it ran.
    files[found] = {"path": str(path), "marks": sorted(marks) or files.get(found, {}).get("marks", [])}
    return str(found)


def _claim(name: str, owner: str, ledger: Ledger, root: Path) -> str:
    if name not in ledger["names"]:
        older = [*root.glob(f"progress/{name}.json"), *root.glob(f"drawings/{name}/*.json")]
        inherited = [path.relative_to(root).as_posix() for path in older]
        ledger["names"][name] = {"owner": owner, "inherited": inherited, "heirs": []}
    claim, own = ledger["names"][name], f"{name}-{owner}"
    if claim["owner"] == owner:
        return name
    if owner not in claim["heirs"]:
        # Nobody can tell whose those were, so each game of that name gets a copy.
        for place in claim["inherited"]:
            kind, _, rest = place.partition("/")
            copy = root / kind / rest.replace(name, own, 1)
            if (root / place).exists() and not copy.exists():
                copy.parent.mkdir(exist_ok=True)
                shutil.copyfile(root / place, copy)
        claim["heirs"].append(owner)
    return own
