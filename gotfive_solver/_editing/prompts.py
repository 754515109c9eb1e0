"""Questions that the player must answer before a command can be carried out."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from gotfive_solver._game.game import Game


@dataclass(frozen=True)
class Option:
    """One reply that a prompt offers: `key` is sent back, and `label` is shown."""

    key: str
    label: str
    game: Game | None = None
    """The game that this reply would leave, for a choice that is easier to see than to read."""


@dataclass(frozen=True)
class Prompt:
    """A question for the player, with the replies that it accepts.

    To answer, the caller gives the command again, with the chosen option's key among its replies.
    """

    title: str
    lines: tuple[str, ...]
    options: tuple[Option, ...]
    tiles: tuple[int, ...] = ()
    """Tile numbers that are also valid replies, as strings of digits."""
    unasked: str | None = None
    """The reply to assume when nobody can be asked. If it is None, the command is refused."""
    drop: str | None = None
    """A label for cancelling the command, if that is the likeliest reply and should come first."""


class MustAsk(Exception):
    """A command needs a reply from the player, and has changed nothing yet.

    The terminal or the page shows the prompt, and then gives the command again with the reply.
    """

    def __init__(self, prompt: Prompt) -> None:
        self.prompt = prompt


class Replies:
    """The player's replies so far, in the order in which the prompts arise."""

    def __init__(
        self, keys: Iterable[str] = (), *, can_ask: bool = True, is_witnessed: bool = False
    ) -> None:
        self._keys = iter(keys)
        self.can_ask = can_ask
        self.is_witnessed = is_witnessed
        """At a shared table, whether a second player has seen the tiles that the command names."""

    def to(self, prompt: Prompt) -> str:
        """The next reply that fits this prompt, skipping any others. Raises `MustAsk` if none."""
        known = {*(option.key for option in prompt.options), *map(str, prompt.tiles)}
        key = next(filter(known.__contains__, self._keys), None if self.can_ask else prompt.unasked)
        if key is None:
            raise MustAsk(prompt)
        return key

    def confirm(self, key: str, title: str, line: str, yes: str) -> None:
        """Returns once the player has agreed, or where nobody can be asked."""
        self.to(Prompt(title, (line,), (Option(key, yes),), unasked=key))
