"""Writes docs/reference/api.md from the docstrings of the public names.

griffe reads the source without running it, so the page is the same on every version of Python.
"""

from __future__ import annotations

import re
import textwrap
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import griffe

import gotfive_solver

_INTRODUCTION = """\
# The API

<!-- `make reference` writes this page from the docstrings of the public names. -->

This page lists every public function and class. Import each from `gotfive_solver`.
[The library](library.md) is an introduction. To try an example, start Python in the repository's
folder. A default that is shown as `...` is explained under the signature."""
_TITLES = {
    "parameters": "Arguments",
    "attributes": "Attributes",
    "returns": "Returns",
    "yields": "Yields",
    "raises": "Raises",
    "warns": "Warns",
}
_PARSING = {
    "warnings": False,
    "returns_multiple_items": False,
    "returns_named_value": False,
    "trim_doctest_flags": False,
}
_PUBLIC: list[str] = vars(gotfive_solver)["__all__"]  # The package's stub doesn't declare it.
_WIDTH = 80


def api_page() -> str:
    source = Path(gotfive_solver.__file__).parent
    package = griffe.load(source.name, search_paths=[source.parent], allow_inspection=False)
    groups: dict[str, dict[str, Any]] = {"Functions": {}, "Classes": {}, "Errors": {}}
    for name in sorted(_PUBLIC, key=str.lower):
        item = package[name].final_target
        group = "Functions" if item.is_function else "Errors" if _is_error(name) else "Classes"
        # An anchor has no capitals, so the class `Check` would share one with the function `check`.
        has_twin = item.is_class and name.lower() in _PUBLIC
        groups[group][f"`{name}` (class)" if has_twin else f"`{name}`"] = item
    blocks = [_INTRODUCTION]
    for group, items in groups.items():
        links = (f"[`{item.name}`](#{_anchor(heading)})" for heading, item in items.items())
        blocks += [f"## {group}", textwrap.fill(", ".join(links), 100, break_on_hyphens=False)]
        for heading, item in items.items():
            blocks += [f"### {heading}", *_entry(item)]
    return "\n\n".join(blocks) + "\n"


def _is_error(name: str) -> bool:
    return issubclass(getattr(gotfive_solver, name), Exception)


def _anchor(heading: str) -> str:
    return heading.lower().translate(str.maketrans(" ", "-", "`()"))


def _entry(item: Any) -> Iterator[str]:
    """A class shows its constructor only if its docstring explains the arguments."""
    sections = item.docstring.parse("google", **_PARSING) if item.docstring else []
    if item.is_function or any(section.kind.value == "parameters" for section in sections):
        yield f"```python\n{_signature(item)}\n```"
    for section in sections:
        yield from _section(section)
    if item.is_class:
        for name, member in item.members.items():
            if not name.startswith("_") and member.is_function and member.docstring:
                yield f"#### `{item.name}.{name}`"
                yield from _entry(member)


def _section(section: Any) -> Iterator[str]:
    kind = section.kind.value
    if kind == "text":
        # GitHub would start a list where a sentence happens to break before "1."
        yield re.sub(r"(?<=\w)\n(?=1\. )", " ", section.value)
    elif kind == "examples":
        yield "**Example:**"
        for part, text in section.value:
            yield f"```pycon\n{text}\n```" if part.value == "examples" else text
    elif kind == "admonition":
        yield f"**{section.title}:** {section.value.description}"
    elif kind in ("returns", "yields"):
        yield f"**{_TITLES[kind]}:** {section.value[0].description}"
    else:
        yield f"**{_TITLES[kind]}:**"
        yield "\n".join(
            f"- `{getattr(entry, 'name', entry.annotation)}`: "
            + entry.description.replace("\n", "\n  ")
            for entry in section.value
        )


def _signature(item: Any) -> str:
    parts: list[str] = []
    for parameter in item.parameters:
        if parameter.kind.name == "keyword_only" and not any(p[0] == "*" for p in parts):
            parts.append("*")
        stars = {"var_positional": "*", "var_keyword": "**"}.get(parameter.kind.name, "")
        part = stars + parameter.name
        if parameter.annotation:
            part += f": {_spelt_out(parameter.annotation, item)}"
        if parameter.default is not None and not stars:
            part += f" = {_default(parameter.default, item)}"
        if parameter.name not in ("self", "cls"):
            parts.append(part)
    result = f" -> {_spelt_out(item.returns, item)}" if item.is_function else ""
    if len(line := f"{item.name}({', '.join(parts)}){result}") <= _WIDTH:
        return line
    return "\n".join([f"{item.name}(", *(f"    {part}," for part in parts), f"){result}"])


def _spelt_out(expression: Any, item: Any) -> str:
    """The expression, with each private constant or type alias replaced by its value."""
    if not isinstance(expression, griffe.Expr):
        return str(expression)
    words = []
    for word in expression.iterate(flat=True):
        if isinstance(word, griffe.ExprName) and word.canonical_path.startswith("gotfive_solver."):
            named = item.modules_collection[word.canonical_path]
            word = _spelt_out(named.value, item) if named.is_attribute else word
        words.append(str(word))
    return "".join(words)


def _default(expression: Any, item: Any) -> str:
    """A default that is built by a call, such as the boxed deck, would be too long to show."""
    text = _spelt_out(expression, item)
    return "..." if text.find("(") > 0 else text
