"""Reading Python's own syntax, one thread at a time.

Early releases of 3.11 and 3.12 count the depth of every thread's parse in one place, and raise SystemError if
two overlap (CPython's gh-106905).
"""

import ast
import threading
from typing import Any

_PARSING = threading.RLock()


def parse(code: str | bytes) -> ast.Module:
    with _PARSING:
        return ast.parse(code)


def literal(text: str | ast.expr) -> Any:
    with _PARSING:
        return ast.literal_eval(text)
