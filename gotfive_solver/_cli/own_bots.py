"""Reading the strategies on the command line: built-in names, or a user's `my_bots.py:Bot`."""

from __future__ import annotations

import sys
from contextlib import redirect_stdout
from functools import partial

from gotfive_solver._bots.dealer import Bot
from gotfive_solver._bots.failures import blame, defined_at
from gotfive_solver._bots.named import can_play
from gotfive_solver._cli.own_code import FILE_AND_NAME, named_in
from gotfive_solver._errors import InvalidInput
from gotfive_solver._text.message import labelled, tr


def strategies_in(typed: str) -> list[str | Bot]:
    """The strategies in a list. Commas separate them, and so do spaces between built-in names."""
    found: list[str | Bot] = []
    with redirect_stdout(sys.stderr):  # What a bot prints stays out of the results.
        for part in typed.split(","):
            own = FILE_AND_NAME.fullmatch(part.strip())
            found += [_bot(own[1], own[2])] if own else part.lower().split()
    return found


def _bot(file: str, name: str | None) -> Bot:
    if not name:
        raise InvalidInput(tr("name the bot too, as in {file}:Bot", file=file))
    named = named_in(file, name, partial(blame, name))
    try:
        if can_play(bot := named() if callable(named) else named):
            return bot
    except BaseException as error:
        blame(name, error, named)
    cause = tr("the bot {name} needs the methods draw, ask and guess", name=name)
    raise InvalidInput(labelled(defined_at(named) if callable(named) else file, cause))
