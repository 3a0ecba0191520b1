"""What the store needs to know about one kind of record."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from typing import Any, ClassVar, Generic, Literal, NamedTuple, TypeVar

from puzzlekit._storage.saves import json_data

T = TypeVar("T")
Where = Literal["disk", "browser"]


class NewerFormat(ValueError):
    """Sound, for all that this release can tell, so it must not be written over."""


class Kind(ABC, Generic[T]):
    """Records come in groups, such as one for each game, and each has a name within its group."""

    #: What one is called, in messages and in the browser's keys.
    noun: ClassVar[str]
    #: Its path in puzzlekit's folder, with `{group}` and perhaps `{name}`.
    file: ClassVar[str]
    #: Whether the disk and the browser are each given what only the other has.
    mirrored: ClassVar[bool] = True
    #: The most characters of one record that the browser is given. A site has five million for everything.
    largest_copy: ClassVar[float] = 300_000

    @abstractmethod
    def read(self, text: str, written: float) -> T:
        """Raises NewerFormat, or ValueError for damage. `written` is the time of the file, or else 0."""

    @abstractmethod
    def text(self, record: T, where: Where) -> str: ...

    def merged(self, known: T, other: T) -> T:
        """One record from two copies of it."""
        return other

    def surplus(self, sizes: Mapping["Address", int], where: Where) -> Iterable["Address"]:
        """The records to let go, given the size of each of this kind, newest first."""
        return ()


class Address(NamedTuple):
    kind: Kind[Any]
    group: str
    name: str = ""


def read_json(text: str, newest: int) -> Any:
    """The data of a record whose format is known up to this version."""
    data = json_data.loads(text.lstrip("\ufeff"))
    match data:
        case {"version": int(version)} if version > newest:
            raise NewerFormat("it is from a newer puzzlekit")
    return data
