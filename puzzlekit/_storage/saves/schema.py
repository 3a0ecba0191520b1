"""Checking the shape of stored data against `schema.json`, before anything is made of it."""

import json
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

from puzzlekit._core.errors import SaveError, brief

from .json_data import damaged


def check_version(data: dict[str, Any], what: str, newest: int) -> None:
    version = data.get("version")
    if not isinstance(version, int | float) or version < 1:
        raise damaged(f"its version cannot be {brief(version)}")
    if version > newest:
        raise SaveError(
            f"This {what} is from a newer puzzlekit: its format is version {brief(version)}, and this "
            f"release reads up to {newest}. Upgrade to open it."
        )


def check(data: Any, definition: str) -> None:
    """Some tools write 1 as 1.0, and that passes for a whole number."""
    from fastjsonschema import JsonSchemaValueException

    try:
        _validator(definition)(data)
    except JsonSchemaValueException as error:
        name = error.name or "data"
        where = brief(name.removeprefix("data."), 120) if name != "data" else "it"
        if error.rule == "required":
            missing = next(key for key in error.rule_definition if key not in error.value)
            raise damaged(f"{missing!r} is missing from {where}") from None
        wanted = error.definition.get("description")
        fault = f"should be {wanted}" if wanted else error.message.removeprefix(name).strip()
        raise damaged(f"{where} {fault}, not {brief(error.value)}") from None


@cache
def _validator(definition: str) -> Callable[[Any], Any]:
    import fastjsonschema

    schema = json.loads(Path(__file__).with_name("schema.json").read_text(encoding="utf-8"))
    validator: Callable[[Any], Any] = fastjsonschema.compile(schema | schema["definitions"][definition])
    return validator
