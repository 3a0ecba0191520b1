"""What a rule can ask of a world."""

from operator import xor
from typing import Any, TypeAlias

from puzzlekit._core.squares import Place, Squares

from .layout import EVERYWHERE, NOWHERE, BoardSquares, Layout, Things, WorldState, numbers_in


class Piece:
    """One thing on the board. It follows its thing through a turn, and means nothing in the next."""

    __slots__ = ("body", "kind", "layout")

    def __init__(self, layout: Layout, kind: int, body: tuple[int, ...]) -> None:
        self.layout = layout
        self.kind = kind
        #: The numbers of its squares, in order. It has none once it is removed.
        self.body = body

    @property
    def name(self) -> str:
        return self.layout.names[self.kind]

    @property
    def square(self) -> Place | None:
        """Its first square in reading order, or None once it is removed."""
        return self.layout.places[self.body[0]] if self.body else None

    @property
    def squares(self) -> Squares:
        return BoardSquares(self.layout.places[at] for at in self.body)

    @property
    def width(self) -> int:
        return len({x for x, _ in self.squares})

    @property
    def height(self) -> int:
        return len({y for _, y in self.squares})

    def __eq__(self, other: object) -> bool:
        return self.square == other if isinstance(other, tuple) else self is other

    # It moves, so it cannot hash as its square does.
    __hash__ = object.__hash__

    def __repr__(self) -> str:
        return f"<{self.name} at {self.square}>" if self.body else f"<removed {self.name}>"


#: A square, or a piece for its square. None is off the board, where there is nothing.
Where: TypeAlias = Piece | Place | None


class Reading:
    """A position, asked about by the names in the legend."""

    __slots__ = ("_layout", "_links", "_looked_at", "_masks", "_pieces", "seat")

    def __init__(self, layout: Layout, state: WorldState) -> None:
        self._layout = layout
        self._masks: list[int] = list(map(xor, layout.start, state[0]))
        self._looked_at = [0] * len(self._masks)
        self._links = state[1]
        #: The pieces that rules hold, by kind and first square, so that each thing has only one.
        self._pieces: dict[tuple[int, int], Piece] = {}
        #: Whose turn it is.
        self.seat = state[3]

    @property
    def ways(self) -> tuple[str, ...]:
        """The board's directions."""
        return tuple(self._layout.grid.ways)

    def one(self, thing: str) -> Piece:
        """The piece of a kind that the board has exactly one of."""
        kinds = self._layout.kinds[thing]
        if len(kinds) == 1 and (mask := self._look(kinds[0])).bit_count() == 1:
            return self._piece(kinds[0], mask.bit_length() - 1)
        pieces = self.all(thing)
        if len(pieces) != 1:
            raise ValueError(f"world.one needs one {thing}, and there are {len(pieces)}. Use world.all.")
        return pieces[0]

    def all(self, *things: Things) -> list[Piece]:
        """Every piece of these kinds, in reading order."""
        kinds = self._layout.kinds_of(_hashable(things))
        found = sorted((at, kind) for kind in kinds for at in numbers_in(self._look(kind)))
        return list(dict.fromkeys(self._piece(kind, at) for at, kind in found))

    def at(self, where: Where, *things: Things) -> Piece | None:
        """The piece on a square, or under another piece. With no kinds named, any kind will do."""
        kinds = self._layout.kinds_of(_hashable(things)) if things else range(len(self._masks))
        for at in self._body(where):
            for kind in kinds:
                if self._look(kind, 1 << at) and (piece := self._piece(kind, at)) is not where:
                    return piece
        return None

    def squares(self, *things: Things) -> Squares:
        """The squares that hold any of these things. With none named, the whole board."""
        return self._layout.squares[self._mask(_hashable(things))] if things else self._layout.grid.without()

    def beside(self, where: Where, way: str) -> Place | None:
        """The next square that way, or None at the board's edge or a wall between squares."""
        body = self._body(where)
        ahead = self._layout.ahead[way][body[0]] if body else NOWHERE
        return None if ahead == NOWHERE else self._layout.places[ahead]

    def neighbours(self, where: Where) -> list[Place]:
        """The squares that are one step away."""
        return [square for way in self.ways if (square := self.beside(where, way))]

    def towards(self, where: Where, target: Where) -> list[str]:
        """The ways that lead nearer to a target, whatever is in the way. Those that go across come first."""
        if not self._body(where) or not self._body(target):
            return []
        return list(self._layout.nearer[self._body(where)[0], self._body(target)[0]])

    def reach(self, piece: Piece, way: str) -> list[Place]:
        """The squares that a piece could get to in a straight line, nearest first."""
        ahead, body, squares = self._layout.ahead[way], piece.body, []
        while body and self._fits(piece.kind, body := tuple([ahead[at] for at in body]), piece):
            squares.append(self._layout.places[body[0]])
        return squares

    def line(self, where: Where) -> list[Place]:
        """A square, and then each square that links lead on to, as far as the line's end or a fork."""
        line = list(self._body(where)[:1])
        for at in line:
            onward = [a + b - at for a, b in self._links if at in (a, b) and a + b - at not in line]
            line += onward if len(onward) == 1 else ()
        return [self._layout.places[at] for at in line]

    @property
    def links(self) -> list[tuple[Place, Place]]:
        """Each pair of squares that a line joins."""
        return [(self._layout.places[a], self._layout.places[b]) for a, b in sorted(self._links)]

    @property
    def linked(self) -> Squares:
        """The squares that a line touches."""
        return BoardSquares(self._layout.places[at] for link in self._links for at in link)

    def _look(self, kind: int, squares: int = EVERYWHERE) -> int:
        """Those of the squares that hold a kind. Every reading comes here, since `Memory` relies on it."""
        self._looked_at[kind] |= squares
        return self._masks[kind] & squares

    def _piece(self, kind: int, at: int) -> Piece:
        layout = self._layout
        body = layout.bodies[self._look(kind), at] if kind in layout.joined else (at,)
        piece = self._pieces.get(key := (kind, body[0]))
        if piece is None:
            piece = self._pieces[key] = Piece(layout, kind, body)
        else:
            piece.body = body
        return piece

    def _body(self, where: Where) -> tuple[int, ...]:
        if isinstance(where, Piece):
            return where.body
        return () if where is None else (self._layout.number(where),)

    def _mask(self, things: Things) -> int:
        mask = 0
        for kind in self._layout.kinds_of(things):
            mask |= self._look(kind)
        return mask

    def _fits(self, kind: int, body: tuple[int, ...], *leaving: Piece) -> bool:
        """Whether a kind could be on these squares once some pieces have left theirs."""
        if NOWHERE in body:
            return False
        wanted = sum([1 << at for at in body])
        for other in self._layout.blockers[kind]:
            if clash := self._look(other, wanted):
                vacated = sum([1 << at for piece in leaving if piece.kind == other for at in piece.body])
                if clash & ~vacated:
                    return False
        return True


def _hashable(things: tuple[Things, ...]) -> Any:
    return things[0] if len(things) == 1 else tuple(t if isinstance(t, str) else tuple(t) for t in things)
