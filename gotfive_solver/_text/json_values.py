"""Results as the plain values that `--json` prints."""

from __future__ import annotations

from dataclasses import fields, is_dataclass
from typing import Any


def json_of(result: Any, keys: str = "") -> dict[str, Any]:
    """A dict of the attributes that `keys` lists, separated by spaces; by default, all fields."""
    names = keys.split() or [field.name for field in fields(result)]
    return {name: json_value(getattr(result, name)) for name in names}


def json_value(value: Any) -> Any:
    if hasattr(value, "to_dict"):
        return value.to_dict()
    if is_dataclass(value):
        return json_of(value)
    return list(map(json_value, value)) if isinstance(value, list | tuple) else value
