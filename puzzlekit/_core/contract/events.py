"""One thing that a move did."""

from collections.abc import Iterable
from typing import Any, TypeAlias

#: The seat or seats that alone may hear of something. None is everyone.
Audience: TypeAlias = int | Iterable[int] | None


class Event:
    """What one call of `tell` said: its kind, a sentence for the player, and the reason for the designer.

    Further keywords become attributes, for the scene to animate.

    >>> Event("step", "You step north.", to="a2").to
    'a2'
    """

    def __init__(
        self, kind: str, text: str = "", why: str = "", audience: Audience = None, **data: Any
    ) -> None:
        self.kind = kind
        self.text = text
        self.why = why
        self.audience = (
            None if audience is None else (audience,) if isinstance(audience, int) else (*audience,)
        )
        self.data = data

    def __getattr__(self, name: str) -> Any:
        try:
            return self.__dict__["data"][name]
        except KeyError:
            raise AttributeError(f"A {self.__dict__.get('kind')!r} event has no {name!r}.") from None

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Event) and vars(self) == vars(other)

    def __repr__(self) -> str:
        return f"<{self.kind}{f': {self.text}' if self.text else ''}{f' ({self.why})' if self.why else ''}>"
