"""How the tests are shared among pytest's workers."""

import os

import pytest

# The tests start dozens of interpreters, each of which would compile all that it imports.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """One worker keeps the browser. Any other file stays whole, as a notebook's cells need."""
    for item in items:
        file = item.nodeid.partition("::")[0]
        item.add_marker(pytest.mark.xdist_group("browser" if item.path.parent.name == "browser" else file))
