"""What must be asked of the player before a command can be carried out."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from gotfive_solver._game.game import Game


@dataclass(frozen=True)
class Option:
    key: str
    label: str
    game: Game | None = None
    """The record that it would leave, where the choice is easier to see than to read."""


@dataclass(frozen=True)
class Prompt:
    """The command is given again, with the key of an option added to its replies."""

    title: str
    lines: tuple[str, ...]
    options: tuple[Option, ...]
    tiles: tuple[int, ...] = ()
    """Numbers that are replies too, as their digits."""
    unasked: str | None = None
    """The reply where nobody can be asked. With none, the command is then refused."""
    drop: str | None = None
    """Words for giving the command up, where that is the likeliest reply and so comes first."""


class MustAsk(Exception):
    """Nothing has changed yet. A face draws the prompt, and gives the command again."""

    def __init__(self, prompt: Prompt) -> None:
        self.prompt = prompt


class Replies:
    """The player's replies so far, in the order in which the prompts arise."""

    def __init__(self, keys: Iterable[str] = (), *, can_ask: bool = True) -> None:
        self._keys = iter(keys)
        self.can_ask = can_ask

    def to(self, prompt: Prompt) -> str:
        """Skips the replies to any prompt that has not come up this time."""
        known = {*(option.key for option in prompt.options), *map(str, prompt.tiles)}
        key = next(filter(known.__contains__, self._keys), None if self.can_ask else prompt.unasked)
        if key is None:
            raise MustAsk(prompt)
        return key

    def confirm(self, key: str, title: str, line: str, yes: str) -> None:
        """Returns once the player has agreed, or where nobody can be asked."""
        self.to(Prompt(title, (line,), (Option(key, yes),), unasked=key))
