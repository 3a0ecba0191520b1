"""The draft that a turn edits, and its verbs."""

import itertools
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from typing import Any, NoReturn, TypeAlias, TypeVar

from puzzlekit._core.errors import brief
from puzzlekit._core.squares import opposite
from puzzlekit._core.states import draw

from .beats import Edit
from .layout import EVERYWHERE, NOWHERE, Layout, Things, WorldState
from .reading import Piece, Reading, Where

MOST_ROUNDS = 10_000

T = TypeVar("T")
_Body: TypeAlias = tuple[int, ...]
#: A piece, its new squares, and the verb and the way that are told for it.
_Shift: TypeAlias = tuple[Piece, _Body, str, str | None]


class Refusal(Exception):
    """Ends a turn that turns out to be no move."""


class World(Reading):
    """A position that rules may edit. Each verb says whether it happened, and does nothing if it cannot.

    A counter is an attribute: `world.keys += 1`.
    """

    __slots__ = ("_changes", "_counts", "_on_beat", "_on_entry", "_spread", "_state")

    def __init__(
        self, layout: Layout, state: WorldState, on_entry: Callable[["World", Piece], None] | None = None
    ) -> None:
        super().__init__(layout, state)
        self._state, self._changes, self._spread = state, list(state[0]), state[2]
        self._counts: tuple[Any, ...] = state[5:]
        self._on_entry = on_entry
        self._on_beat: Callable[[World, list[Edit]], None] | None = None

    @property
    def state(self) -> WorldState:
        """The draft as it stands, frozen."""
        self._looked_at[:] = [EVERYWHERE] * len(self._masks)
        return self._frozen()

    def _frozen(self) -> WorldState:
        changes, awaited = tuple(self._changes), self._state[4]
        if awaited and any(changes[kind] != self._state.changes[kind] for kind in awaited):
            awaited = ()
        parts = (changes, self._links, self._spread, self.seat, awaited)
        return tuple.__new__(type(self._state), parts + self._counts)

    # Moving

    def step(
        self, piece: Piece, way: str, pushing: Things = (), pulling: Things = (), chain: int | None = 1
    ) -> bool:
        """Move a piece one square. It pushes a row of up to `chain` things, or with None any number."""
        layout = self._layout
        try:
            body = piece.body
        except AttributeError:
            _no_piece(piece)
        if len(body) == 1 and not pulling:
            # Most steps meet a wall or nothing at all, and a search spends its time on those.
            to = layout.ahead[way][body[0]]
            if to == NOWHERE:
                return False
            for kind in layout.blockers[piece.kind]:
                if self._look(kind, 1 << to):
                    if kind not in layout.kinds_of(pushing):
                        return False
                    break
            else:
                self._shift([(piece, (to,), "step", way)])
                return True
        return self._advance(piece, way, "step", pushing, pulling, chain)

    def slide(
        self, piece: Piece | None, way: str, on: Things = (), pushing: Things = (), chain: int | None = 1
    ) -> bool:
        """Move a piece until something stops it, or until it is no longer `on` such a thing."""
        if piece is None:
            return False
        for steps in range(MOST_ROUNDS):
            if (on and not self.at(piece, on)) or not self._advance(
                _piece(piece), way, "slide", pushing, (), chain
            ):
                return steps > 0
        raise RuntimeError(f"The {piece.name} is still sliding after {MOST_ROUNDS:,} squares.")

    def chase(self, piece: Piece, target: Where) -> bool:
        """Step a piece by the first of the ways `towards` a target that is open."""
        return any(self.step(piece, way) for way in self.towards(_piece(piece), target))

    def together(self, ways: Mapping[Piece, str] | Iterable[Piece], way: str | None = None) -> list[Piece]:
        """Step pieces at the same time, all one `way` or each its own, and list those that moved.

        One may follow another. Two that want one square both stay, as do two that would pass through each
        other.
        """
        if way is None and not isinstance(ways, Mapping):
            raise TypeError('Write world.together(pieces, "S"), or world.together({piece: "S", ...}).')
        wanted = ways if isinstance(ways, Mapping) else dict.fromkeys(ways, way or "")
        going = {piece: self._ahead(piece, each) for piece, each in wanted.items() if _piece(piece).body}
        for stopped in (self._obstructed, self._contesting, self._obstructed):
            while pieces := stopped(going, wanted):
                going = {piece: body for piece, body in going.items() if piece not in pieces}
        if going:
            self._shift([(piece, body, "step", wanted[piece]) for piece, body in going.items()])
        return list(going)

    def move(self, piece: Piece, to: Where) -> bool:
        """Put a piece on any square where it fits, whatever lies between."""
        body = self._carried(_piece(piece), to)
        if not body or body == piece.body or not self._fits(piece.kind, body, piece):
            return False
        self._shift([(piece, body, "move", None)])
        return True

    def swap(self, piece: Piece, other: Piece | None) -> bool:
        """Exchange the places of two pieces."""
        if other is None or _piece(piece).square == _piece(other).square:
            return False
        pairs = (piece, other), (other, piece)
        shifts: list[_Shift] = [(a, self._carried(a, b), "swap", None) for a, b in pairs]
        if not all(body and self._fits(each.kind, body, piece, other) for each, body, _, _ in shifts):
            return False
        if other.kind in self._layout.blockers[piece.kind] and set(shifts[0][1]) & set(shifts[1][1]):
            return False
        self._shift(shifts)
        return True

    # Coming and going

    def add(self, thing: str, where: Where) -> Piece | None:
        """Put a new thing on a square, if there is room."""
        kind, body = self._layout.kind(thing), self._body(where)[:1]
        if not body or not self._fits(kind, body):
            return None
        self._toggle(kind, (), body)
        self._beat([Edit("add", kind, (), body)])
        return self._piece(kind, body[0])

    def remove(self, piece: Piece | None) -> bool:
        """Take a piece off the board. With None, as `at` gives for an empty square, nothing happens."""
        if piece is None or not (body := _piece(piece).body):
            return False
        self._pieces.pop((piece.kind, body[0]), None)
        self._toggle(piece.kind, body, ())
        piece.body = ()
        self._beat([Edit("remove", piece.kind, body, ())])
        return True

    def change(self, pieces: Piece | str | None, into: str) -> bool:
        """Turn a piece, or all things of a name, into another thing. A gate may shut on what stands in it."""
        kind, edits = self._layout.kind(into), []
        for piece in self.all(pieces) if isinstance(pieces, str) else [_piece(pieces)] if pieces else []:
            if piece.body and not any(self._look(kind, 1 << at) for at in piece.body):
                edits.append(Edit("change", kind, piece.body, piece.body, was=piece.kind))
                self._pieces.pop((piece.kind, piece.body[0]), None)
                self._toggle(piece.kind, piece.body, ())
                self._toggle(kind, (), piece.body)
                piece.kind = kind
                self._pieces[kind, piece.body[0]] = piece
        self._beat(edits)
        return bool(edits)

    def link(self, where: Where, other: Where) -> bool:
        """Draw a line between two squares."""
        return self._relink("link", where, other)

    def unlink(self, where: Where, other: Where) -> bool:
        """Rub out the line between two squares."""
        return self._relink("unlink", where, other)

    # The course of a turn

    def until_still(self) -> Iterator[int]:
        """`for _ in world.until_still():` repeats its block until a round changes nothing."""
        seen = {(before := self._frozen()): 0}
        for number in itertools.count(1):
            yield number
            if (after := self._frozen()) == before:
                return
            if after in seen:
                raise RuntimeError(
                    f"This never comes to rest: round {number} brings back the position of "
                    f"{number - seen[after]} rounds before. One rule undoes what another does."
                )
            if number >= MOST_ROUNDS:
                raise RuntimeError(f"This has not come to rest after {MOST_ROUNDS:,} rounds.")
            seen[before := after] = number

    def roll(self, options: Collection[T]) -> T:
        """One of the options, by luck. The class needs `adds_luck = True`."""
        choice, state = draw(self.state, options)
        self._counts = state[5:]
        return choice

    def refuse(self, reason: str = "") -> NoReturn:
        """Undo the whole turn, so that it is no move. A player who tries it is given the reason."""
        raise Refusal(reason)

    # What the verbs share

    def _restore(self, masks: list[int]) -> None:
        """Undo every edit, which is quicker than making another draft."""
        state = self._state
        self._masks, self._changes, self._pieces = masks.copy(), list(state[0]), {}
        self._links, self._spread, self.seat, self._counts = state[1], state[2], state[3], state[5:]

    def _ahead(self, piece: Piece, way: str) -> _Body:
        ahead = self._layout.ahead[way]
        return tuple([ahead[at] for at in piece.body])

    def _carried(self, piece: Piece, to: Where) -> _Body:
        """A piece's squares once its first is on another."""
        target = self._body(to)[:1]
        return self._layout.carried(piece.body, target[0]) if target and piece.body else ()

    def _met(self, kinds: Iterable[int], body: _Body) -> list[Piece]:
        return [self._piece(kind, at) for kind in kinds for at in body if self._look(kind, 1 << at)]

    def _advance(
        self, piece: Piece, way: str, verb: str, pushing: Things, pulling: Things, chain: int | None
    ) -> bool:
        """A step with all that it pushes and pulls, or nothing."""
        layout = self._layout
        pushable, depths = layout.kinds_of(pushing), {piece: 0}
        movers, shifts = [piece], list[_Shift]()
        for mover in movers:
            body = self._ahead(mover, way)
            if not body or NOWHERE in body:
                return False
            for other in self._met(layout.blockers[mover.kind], body):
                if other not in depths:
                    if other.kind not in pushable or depths[mover] == chain:
                        return False
                    depths[other] = depths[mover] + 1
                    movers.append(other)
            shifts.insert(0, (mover, body, "push" if shifts else verb, way))
        if pulling:
            behind = tuple(at for at in self._ahead(piece, opposite(way)) if at != NOWHERE)
            for other in self._met(layout.kinds_of(pulling), behind):
                body = self._ahead(other, way)
                if other not in movers and self._fits(other.kind, body, other, *movers):
                    movers.append(other)
                    shifts.append((other, body, "pull", way))
        self._shift(shifts)
        return True

    def _obstructed(self, going: dict[Piece, _Body], ways: Mapping[Piece, str]) -> set[Piece]:
        """Those that meet the edge, something that stays, or something that comes straight at them."""
        return {
            piece
            for piece, body in going.items()
            if NOWHERE in body
            or any(
                other not in going or ways[other] == opposite(ways[piece])
                for other in self._met(self._layout.blockers[piece.kind], body)
            )
        }

    def _contesting(self, going: dict[Piece, _Body], ways: Mapping[Piece, str]) -> set[Piece]:
        claims = {(piece.kind, at): piece for piece, body in going.items() for at in body}
        rivals = (
            (piece, claims.get((kind, at), piece))
            for piece, body in going.items()
            for kind in self._layout.blockers[piece.kind]
            for at in body
        )
        return {each for pair in rivals if pair[0] is not pair[1] for each in pair}

    def _shift(self, shifts: list[_Shift]) -> None:
        """Move pieces in one beat."""
        pieces = self._pieces
        edits = self._on_beat and [Edit(verb, p.kind, p.body, body, way) for p, body, verb, way in shifts]
        for piece, body, _, _ in shifts:
            kind, origin = piece.kind, piece.body
            # A follower may have taken this entry already.
            if pieces.get(key := (kind, origin[0])) is piece:
                del pieces[key]
            pieces[kind, body[0]] = piece
            piece.body = body
            self._toggle(kind, origin, body)
        if edits:
            self._beat(edits)
        if self._on_entry:
            for piece, body, _, _ in shifts:
                if piece.body == body:
                    self._on_entry(self, piece)

    def _toggle(self, kind: int, left: _Body, reached: _Body) -> None:
        bits, spread = 0, self._spread
        for at in left:
            bits ^= 1 << at
            spread -= at
        for at in reached:
            bits ^= 1 << at
            spread += at
        self._masks[kind] ^= bits
        self._changes[kind] ^= bits
        self._spread = spread

    def _relink(self, verb: str, where: Where, other: Where) -> bool:
        a, b = self._body(where)[:1], self._body(other)[:1]
        if not a or not b or a == b:
            return False
        link = min(*a, *b), max(*a, *b)
        if (link in self._links) == (verb == "link"):
            return False
        self._links ^= {link}
        self._beat([Edit(verb, None, a, b)])
        return True

    def _beat(self, edits: list[Edit]) -> None:
        if self._on_beat and edits:
            self._on_beat(self, edits)


def _piece(piece: object) -> Piece:
    return piece if isinstance(piece, Piece) else _no_piece(piece)


def _no_piece(given: object) -> NoReturn:
    raise TypeError(f'A piece is needed here, such as world.one("player"), not {brief(given)}.') from None
