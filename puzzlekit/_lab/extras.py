"""A clear message when an optional dependency is missing."""

from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def needs(package: str, feature: str) -> Iterator[None]:
    """Goes around the imports that need `package`."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError(
            f"{feature} needs {package}, which is optional. Install it with: pip install {package}",
            name=error.name,
        ) from error
