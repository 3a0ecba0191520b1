"""Moves as a tree, so that nothing played is lost."""

import time
from collections.abc import Iterable
from copy import deepcopy
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Any, NamedTuple

from .journal import UNKNOWN, Entry, Hand, Kind

ROOT = -1


class NamedLine(NamedTuple):
    """A line kept by its last node. `expect` is an outcome that it must still reach, or None."""

    node: int
    expect: str | None = None


def path(parents: list[int], node: int) -> list[int]:
    nodes = []
    while node != ROOT:
        nodes.append(node)
        node = parents[node]
    return nodes[::-1]


@dataclass
class History:
    """All that was played from one opening. It holds no positions, so it outlasts any change of rule.

    Node *n* is the move `moves[n]`, played after node `parents[n]`. `line` lists the nodes of the line being
    played, and the first `cursor` of them are done; the rest are there to redo.
    """

    seed: int
    #: The values of the parameters tagged `level`.
    level: dict[str, Any] = field(default_factory=dict)
    #: What `game.position` needs, when play did not begin at the start.
    setup: dict[str, Any] | None = None
    moves: list[str] = field(default_factory=list)
    parents: list[int] = field(default_factory=list)
    line: list[int] = field(default_factory=list)
    cursor: int = 0
    names: dict[str, NamedLine] = field(default_factory=dict)
    #: Each seat's notes, selection and viewport.
    ui: dict[int, dict[str, Any]] = field(default_factory=dict)
    #: All that was done, oldest first. Add to it only through `record` and `note`.
    journal: list[Entry] = field(default_factory=list)
    #: The identity of the level, in a game with a pack. An old save has none.
    level_id: str = ""

    def __post_init__(self) -> None:
        self._nodes: dict[tuple[int, str], int] = {}
        self._latest_child: dict[int, int] = {}
        self._depths = {ROOT: 0}
        self._tips: dict[int, None] = {}
        self._makers: dict[int, Hand] = {}
        #: For each node of a line, the makers of the moves up to it.
        self._trail: list[tuple[int, frozenset[Hand]]] = []
        self._jumped = False
        #: Who has moved since a move was last made at the opening, counting moves that were taken back.
        self.hands_in_attempt: frozenset[Hand] = frozenset()
        #: When a person last made a move, or None if none did.
        self.last_by_hand: float | None = None
        for node in range(len(self.moves)):
            self._index_node(node)
        for entry in self.journal:
            self._index_entry(entry)

    def _index_node(self, node: int) -> None:
        parent = self.parents[node]
        self._nodes[parent, self.moves[node]] = self._latest_child[parent] = node
        self._depths[node] = self._depths[parent] + 1
        self._tips.pop(parent, None)
        self._tips[node] = None

    def _index_entry(self, entry: Entry) -> None:
        if entry.kind != "hint":
            self._jumped = entry.kind == "jump"
        if entry.kind == "move":
            self._makers[entry.node] = entry.by
            self._latest_child[self.parents[entry.node]] = entry.node
            earlier = frozenset() if self.opens_attempt(entry) else self.hands_in_attempt
            self.hands_in_attempt = earlier if entry.by in earlier else earlier | {entry.by}
            del self._trail[self._depths[entry.node] - 1 :]
            if entry.by.who == "person":
                self.last_by_hand = entry.when or 0.0

    def opens_attempt(self, entry: Entry) -> bool:
        return entry.kind == "move" and self.parents[entry.node] == ROOT

    def note(self, kind: Kind, node: int, by: Hand) -> None:
        self.journal.append(Entry(kind, node, by, round(time.time(), 3)))
        self._index_entry(self.journal[-1])

    def record(self, index: int, move: str, by: Hand = UNKNOWN) -> None:
        """Make `move` the line's move number `index`, from 0. What followed there stays in the tree."""
        parent = self.node_at(index)
        node = self._nodes.get((parent, move), len(self.moves))
        if node == len(self.moves):
            self.moves.append(move)
            self.parents.append(parent)
            self._index_node(node)
        self.note("move", node, by)
        if self.line[index : index + 1] != [node]:
            self.line[index:] = [node]
            while self.line[-1] in self._latest_child:
                self.line.append(self._latest_child[self.line[-1]])
        self.cursor = index + 1

    def cut_back(self, nodes: int, entries: int) -> None:
        """Forget all but the first nodes and entries, as if the rest had never been played."""
        del self.moves[nodes:], self.parents[nodes:], self.journal[entries:]
        self.__post_init__()

    def node_at(self, index: int) -> int:
        """The node reached by `index` moves of the line."""
        return self.line[index - 1] if index else ROOT

    def depth(self, node: int) -> int:
        """How many moves lead to a node."""
        return self._depths[node]

    def on_line(self, node: int) -> bool:
        return self.depth(node) <= len(self.line) and self.node_at(self.depth(node)) == node

    def is_at(self, level: dict[str, Any], level_id: str) -> bool:
        """Whether it was played at a level. Where both have an id, the level's number may have changed."""
        if level_id and self.level_id:
            return self.level | {"level": self.level_id} == level | {"level": level_id}
        return self.level == level

    def copy(self) -> "History":
        return replace(
            self,
            **{name: deepcopy(getattr(self, name)) for name in ("level", "setup", "names", "ui")},
            **{name: getattr(self, name)[:] for name in ("moves", "parents", "line", "journal")},
        )

    def maker(self, node: int) -> Hand:
        """Who last made a move."""
        return self._makers.get(node, UNKNOWN)

    def hands_on_line(self, at: int) -> frozenset[Hand]:
        """The latest makers of the line's first `at` moves."""
        trail = self._trail
        while trail and not self.on_line(trail[-1][0]):
            trail.pop()
        for node in self.line[len(trail) : at]:
            hands = trail[-1][1] if trail else frozenset()
            trail.append((node, hands if self.maker(node) in hands else hands | {self.maker(node)}))
        return trail[at - 1][1] if at else frozenset()

    @property
    def looking_back(self) -> bool:
        """Whether someone has stepped back along the line, and not played on from there."""
        return self._jumped and self.cursor < len(self.line)

    def path(self, node: int) -> list[int]:
        """The nodes from the first move to this one."""
        return path(self.parents, node)

    def spelt(self, nodes: Iterable[int]) -> list[str]:
        return [self.moves[node] for node in nodes]

    def tips(self, most: int | None = None) -> list[int]:
        """The last node of every line, or of the newest few."""
        return list(islice(reversed(self._tips), most))[::-1]
