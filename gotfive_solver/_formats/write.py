"""Writing a `Game` as the text of a JSON file."""

from __future__ import annotations

import json
import re
from typing import Any

from gotfive_solver._game.game import Game

# JSON lets these stand unescaped, but a terminal that is shown the file would obey them.
_HIGH_CONTROLS = re.compile("[\x7f-\x9f]")


def dump_game(game: Game) -> str:
    """Give the text of a game's JSON file. Save it as UTF-8.

    Args:
        game: The game to write.

    Returns:
        JSON, with a line for each player and each event. It has every tile that the game records,
        including those of `me`.

    Raises:
        InvalidInput: `game` is not a `Game`.

    Examples:
        >>> from gotfive_solver import dump_game, load_game, parse_game
        >>> game = load_game("examples/state.json")
        >>> parse_game(dump_game(game)) == game
        True
    """
    text = _laid_out(game.to_dict(), "") + "\n"
    return _HIGH_CONTROLS.sub(lambda match: f"\\u{ord(match[0]):04x}", text)


def _is_table(value: object) -> bool:
    return isinstance(value, list) and bool(value) and isinstance(value[0], dict)


def _laid_out(value: Any, indent: str) -> str:
    inner = indent + "  "
    if _is_table(value):
        rows = [inner + json.dumps(row, ensure_ascii=False) for row in value]
        return "[\n" + ",\n".join(rows) + f"\n{indent}]"
    if isinstance(value, dict) and any(map(_is_table, value.values())):
        rows = [f'{inner}"{key}": {_laid_out(member, inner)}' for key, member in value.items()]
        return "{\n" + ",\n".join(rows) + f"\n{indent}}}"
    return json.dumps(value, ensure_ascii=False)
