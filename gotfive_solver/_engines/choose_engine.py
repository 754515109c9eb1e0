"""Choosing an engine by name. The default is CP-SAT for the boxed deck, else the counter."""

from __future__ import annotations

from gotfive_solver._engines import counter
from gotfive_solver._engines.engine import Engine
from gotfive_solver._errors import InvalidInput
from gotfive_solver._rules.deck import BOXED, Deck
from gotfive_solver._text.message import quoted, tr


def load_engine(name: str | None, deck: Deck) -> Engine:
    """Imported on demand: ortools takes longer to load than anything here takes to run."""
    if name is None:
        name = "cp-sat" if deck == BOXED else "count"
    if name == "count":
        return counter
    if name == "cp-sat":
        from gotfive_solver._engines import cross_checked

        return cross_checked
    raise InvalidInput(tr("unknown engine {name}; use cp-sat or count", name=quoted(name)))
