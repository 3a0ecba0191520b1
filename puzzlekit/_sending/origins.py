"""Whose code is it, and under what name can another interpreter find it?"""

import sys
from importlib.util import find_spec
from pathlib import Path

from puzzlekit._core.faults import is_installed


def own_folder(package: str) -> Path | None:
    """The folder from which a top-level module is imported, if it is the designer's."""
    if package == "__main__":
        return None
    if names := getattr(sys.modules.get(package), "__dict__", None):
        places = list(names.get("__path__") or [names.get("__file__") or ""])
    else:
        spec = find_spec(package)
        places = list(spec.submodule_search_locations or [spec.origin or ""]) if spec else []
    own = (Path(place) for place in places if place and not is_installed(place))
    return next((path.parent for path in own if path.is_dir() or path.suffix == ".py"), None)


def public_home(definition: object, name: str) -> str | None:
    """A module that has it under this name. A public one comes first: a private one may go in a release."""
    home: str = definition.__module__
    package = home.partition(".")[0]
    public = [each for each in sys.modules.copy() if each.startswith(f"{package}.") and "._" not in each]
    modules = (package, *(public if "._" in home else ()), home)
    return next((each for each in modules if getattr(sys.modules.get(each), name, None) is definition), None)
