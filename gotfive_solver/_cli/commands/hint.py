from typing import Annotated

from gotfive_solver._analysis.hints import MarkedSheet
from gotfive_solver._cli import context
from gotfive_solver._cli.options import (
    After,
    AsJson,
    Colours,
    File,
    PlayerName,
    Tiles,
    flag,
    number_option,
    text_option,
)
from gotfive_solver._present.hints import hint_for, sheet_check
from gotfive_solver._text.message import tr

_CROSSED = text_option(
    "--crossed", "1,6,11", tr("All that is crossed off on your sheet, tiles in sight too.")
)
_LEVEL = number_option("--level", tr("1 names a colour, 2 the reason, and 3 the numbers."), 1, 3)
_CHECK = flag("--check", tr("Count the mistakes and what more could go; at level 3, name them."))


def command(
    file: File,
    crossed: Annotated[str | None, _CROSSED] = None,
    level: Annotated[int, _LEVEL] = 1,
    check: Annotated[bool, _CHECK] = False,
    player: PlayerName = None,
    after: After = None,
    colours: Colours = None,
    tiles: Tiles = None,
    as_json: AsJson = False,
) -> None:
    game = context.game_in(file, player, colours, tiles)
    sheet = MarkedSheet.of(game, player, after, context.numbers_option("--crossed", crossed))
    result = sheet_check(sheet, says_which=level == 3) if check else hint_for(sheet, level)
    context.present(result, as_json, lambda screen, _: screen.say(result.text))
