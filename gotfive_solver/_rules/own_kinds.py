"""The user's own kinds of clue that `--clue` has loaded, and the advice when one is missing."""

from __future__ import annotations

from collections.abc import Callable
from contextvars import ContextVar
from dataclasses import dataclass, field

from gotfive_solver._rules.questions import Question
from gotfive_solver._text.message import quoted, tr
from gotfive_solver._text.words import is_command_line

is_phone_app = ContextVar("is_phone_app", default=False)


@dataclass
class Loaded:
    """The kinds of clue that `--clue` has loaded into this process.

    They are kept in a global and not in a `ContextVar`, since the server's threads need them too.
    """

    kinds: dict[str, type[Question]] = field(default_factory=dict)
    """Every game can read these, as it can the built-in kinds."""
    load_again: Callable[[], object] | None = None
    """Gives the same kinds to a worker process."""

    def clear(self) -> None:
        self.kinds, self.load_again = {}, None


LOADED = Loaded()


def with_remedy(problem: str, typed: str) -> str:
    """Adds to an error about an unknown word how to load a kind of clue of that name.

    A game file never says which code to load, so the user must.
    """
    name = quoted(typed)
    if is_phone_app.get():
        remedy = tr(
            "if {name} is a clue of someone's own making, this app can't open the game", name=name
        )
    elif is_command_line.get():
        remedy = tr("if {name} is a clue of your own, add --clue FILE.py:Class", name=name)
    else:
        remedy = tr("if {name} is a clue of your own, give its class in `rules`", name=name)
    return tr("{problem} ({remedy})", problem=problem, remedy=remedy)
