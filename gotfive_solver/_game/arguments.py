"""Checks the types of a public function's arguments.

The type goes by the argument's name: `game` must be a `Game` in every function, and so on. A
library such as beartype could read the annotations instead, but importing it would slow every
command by 0.1 s.
"""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterable, Mapping
from functools import wraps
from numbers import Integral, Real
from os import PathLike
from typing import ParamSpec, TypeVar

from gotfive_solver._game.game import Game
from gotfive_solver._rules.deck import Deck
from gotfive_solver._rules.rules import Rules
from gotfive_solver._text.message import tr
from gotfive_solver._text.words import wrong_value

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

_TYPES: list[tuple[type | tuple[type, ...], str, str]] = [
    (Game, tr("a Game, from load_game or parse_game"), "game"),
    (Deck, tr("a Deck, from parse_deck"), "deck"),
    (Rules, tr("a Rules"), "rules"),
    (
        str,
        tr("text"),
        "player engine difficulty against language title name cards paper sort",
    ),
    ((str, bytes, PathLike), tr("a path"), "path"),
    ((str, bytes, Mapping), tr("text, bytes or a dict"), "source"),
    ((str, list, tuple), tr("text or a list"), "colours kinds"),
    (Integral, tr("a whole number"), "after limit number level per_page games jobs seed players"),
    (Mapping, tr("a dict of lists"), "vary"),
    (bool, tr("true or false"), "skill backs key"),
    (Real, tr("a number"), "seconds bleed"),
    (Iterable, tr("a list"), "crossed solution tiles pool puzzles strategies"),
]
_EXPECTED = {name: (kind, words) for kind, words, names in _TYPES for name in names.split()}


def checks_arguments(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Makes a function raise `InvalidInput` for a wrong type. A default is always accepted."""
    parameters = inspect.signature(function).parameters

    @wraps(function)
    def checked(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        for name, value in [*zip(parameters, args, strict=False), *kwargs.items()]:
            if name in parameters and not _fits(parameters[name], value):
                raise wrong_value(name, _EXPECTED[name][1], repr(value))
        return function(*args, **kwargs)

    return checked


def _fits(parameter: inspect.Parameter, value: object) -> bool:
    kind, _ = _EXPECTED.get(parameter.name, (object, ""))
    # Asking whether it is a `RackModel` would load ortools.
    is_model = "RackModel" in str(parameter.annotation) and hasattr(value, "view")
    is_text_for_a_list = kind is Iterable and isinstance(value, str | bytes)
    return (
        is_model
        or value is parameter.default
        or (isinstance(value, kind) and not is_text_for_a_list)
    )
