"""The `hint` command: gives a hint, or checks the numbers that a player has crossed off."""

from typing import Annotated, Any

from gotfive_solver._analysis.hints import MarkedSheet
from gotfive_solver._cli import context
from gotfive_solver._cli.options import (
    After,
    AsJson,
    File,
    WhichGame,
    flag,
    number_option,
    text_option,
)
from gotfive_solver._present.hints import Hint, SheetCheck, hint_for, sheet_check
from gotfive_solver._text.message import tr

_CROSSED = text_option(
    "--crossed",
    "1,6,11",
    tr(
        "Every number that is crossed off on your sheet, including the tiles in "
        "sight. By default, the marks in the game file."
    ),
)
_LEVEL = number_option(
    "--level",
    tr(
        "How much the hint tells you: 1 names a colour, 2 gives the reason, and 3 names the "
        "numbers."
    ),
    1,
    3,
)
_CHECK = flag(
    "--check",
    tr(
        "Count the numbers that are wrongly crossed off, and those that could still "
        "be crossed off. With --level 3, name the mistakes."
    ),
)
_MORE = flag(
    "--more",
    tr("Name every number that could still be crossed off. This may give the solution away."),
)


def command(
    file: File,
    which: WhichGame,
    crossed: Annotated[str | None, _CROSSED] = None,
    level: Annotated[int, _LEVEL] = 1,
    check: Annotated[bool, _CHECK] = False,
    more: Annotated[bool, _MORE] = False,
    after: After = None,
    as_json: AsJson = False,
) -> None:
    game = context.game_in(file, which)
    sheet = MarkedSheet.of(game, which.player, after, context.numbers_option("--crossed", crossed))
    result: Hint | SheetCheck
    if check or more:
        names: Any = "more" if more else "wrong" if level == 3 else None
        result = sheet_check(sheet, names=names, lists_both=level == 3)
    else:
        result = hint_for(sheet, level)
    context.present(result, as_json, lambda screen, _: screen.say(result.text))
