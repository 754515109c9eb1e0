"""And, or and not for CP-SAT literals, mixed with plain bools for values that are known already."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, TypeAlias

from ortools.sat.python import cp_model

Truth: TypeAlias = Any
"""A bool, or a literal of the model."""


def negated(truth: Truth) -> Truth:
    return not truth if isinstance(truth, bool) else ~truth


class Logic:
    """Builds a CP-SAT model from logical expressions. A known value adds no variable to it."""

    def __init__(self) -> None:
        self.model = cp_model.CpModel()

    def free(self) -> Truth:
        return self.model.new_bool_var("")

    def any_of(self, truths: Iterable[Truth]) -> Truth:
        """A value that is true exactly when one of these is, so it can safely be negated."""
        if (unknown := _unknown(truths)) is None:
            return True
        if len(unknown) < 2:
            return unknown[0] if unknown else False
        result = self.free()
        self.model.add_bool_or([~result, *unknown])
        self.model.add_bool_and([~literal for literal in unknown]).only_enforce_if(~result)
        return result

    def none_of(self, truths: Iterable[Truth]) -> Truth:
        return negated(self.any_of(truths))

    def all_of(self, *truths: Truth) -> Truth:
        return self.none_of(map(negated, truths))

    def require_any(self, truths: Iterable[Truth]) -> None:
        if (unknown := _unknown(truths)) is not None:
            self.model.add_bool_or(unknown)


def _unknown(truths: Iterable[Truth]) -> list[Truth] | None:
    """The literals among these values, or None if one of the values is True."""
    unknown = []
    for truth in truths:
        if truth is True:
            return None
        if truth is not False:
            unknown.append(truth)
    return unknown
