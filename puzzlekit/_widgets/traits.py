"""Traits whose values live in the session, and the telling of their changes to observers."""

import weakref
from collections.abc import Callable
from typing import Any, Generic, Self, TypeVar

from traitlets import All, Bunch, HasTraits, TraitError, TraitType

from puzzlekit._core.contract.parameters import explicit
from puzzlekit._core.faults import Fault
from puzzlekit._session.session import Session

Value = TypeVar("Value")

#: In the order that observers hear of them.
_OBSERVABLE = ("game", "seed", "history", "state", "verdict")
#: Observers that answer each change with another are stopped after this many.
MAX_ANSWERS = 1000


class ReadOnly(TraitError, AttributeError):
    """A trait that only playing can change was assigned."""


class SessionTrait(TraitType[Value, Any], Generic[Value]):
    """Written like a property. It holds nothing, so it is never out of date, and no page is sent it."""

    def __init__(self, read: Callable[[Any], Value]) -> None:
        super().__init__(read_only=True, help=read.__doc__)
        self._read = read
        self._write: Callable[[Any, Any], None] | None = None

    def written_by(self, write: Callable[[Any, Any], None]) -> Self:
        self._write, self.read_only = write, False
        return self

    def get(self, obj: HasTraits, cls: type[Any] | None = None) -> Value:
        return self._read(obj)

    def set(self, obj: HasTraits, value: Any) -> None:
        if self._write is None:
            raise ReadOnly(
                f"bench.{self.name} follows the play. Change it with bench.move() or bench.undo()."
            )
        self._write(obj, value)

    def __set__(self, obj: HasTraits, value: Any) -> None:
        self.set(obj, value)


class Observers:
    """Tells observers what a change did, once it is complete, so that they may make changes of their own."""

    def __init__(self, owner: HasTraits, session: Session) -> None:
        # As in `Comm`, the session must not hold the workbench.
        self._reference, self._session = weakref.ref(owner), session
        #: What the observers of each trait last heard. A trait that has none costs nothing.
        self._told: dict[str, Any] = {}
        self._rules = session.play.game
        self._busy = False

    @property
    def _owner(self) -> Any:
        return self._reference()

    def follow(self) -> None:
        """Note the present value of each trait that has gained an observer, and forget those with none."""
        notifiers = self._owner._trait_notifiers  # noqa: SLF001
        observed = {name for name, kinds in notifiers.items() if any(kinds.values())}
        names = [name for name in _OBSERVABLE if observed & {name, All}]
        if "game" not in self._told:
            self._rules = self._session.play.game
        self._told = {name: self._told[name] if name in self._told else self._now(name) for name in names}

    def _now(self, name: str) -> Any:
        return getattr(self._owner, name)

    def announce(self) -> None:
        if self._busy or not self._told or self._owner is None:
            return
        self.follow()
        self._busy, faults = True, list[Fault]()
        try:
            with self._session.asked_by(None):
                if all(self._round(faults) for _ in range(MAX_ANSWERS)):
                    faults.append(Fault(f"Observers changed the play {MAX_ANSWERS:,} times in a row."))
                if faults:
                    # Only now, since an observer's move would have cleared it.
                    with self._session.change():
                        self._session.report(faults[-1])
        finally:
            self._busy = False

    def _round(self, faults: list[Fault]) -> bool:
        """Whether anything had changed."""
        changed = False
        for name in list(self._told):
            if change := self._change(name):
                changed = True
                try:
                    # Through the class, or `hold_trait_notifications` would end by assigning the trait.
                    type(self._owner).notify_change(self._owner, change)
                except Exception as error:
                    fault = Fault.of(error)
                    faults.append(fault._replace(message=f"An observer of {name} raised {fault.message}"))
        return changed

    def _change(self, name: str) -> Bunch | None:
        if name not in self._told or self._session.closed:
            return None
        old, new = self._told[name], self._now(name)
        if name == "game":
            before, self._rules = self._rules, self._session.play.game
            if old is new:
                # A parameter changes the designer's object in place, so the old value is the last snapshot.
                if before is self._rules or explicit(before) == explicit(self._rules):
                    return None
                old = before
        elif old is new or old == new:
            return None
        self._told[name] = new.copy() if isinstance(new, list) else new
        return Bunch(name=name, old=old, new=new, owner=self._owner, type="change")
