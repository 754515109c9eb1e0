"""The `hands` command: lists the hands that a player may still hold."""

from typing import Annotated

from gotfive_solver._analysis.possible import HandList, hands
from gotfive_solver._cli.context import game_in, present
from gotfive_solver._cli.options import (
    After,
    AsJson,
    Engine,
    File,
    WhichGame,
    number_option,
)
from gotfive_solver._cli.output import write_out
from gotfive_solver._cli.screen import Screen
from gotfive_solver._game.wording import hands_left
from gotfive_solver._text.message import figure, labelled, tr


def command(
    file: File,
    which: WhichGame,
    limit: Annotated[int | None, number_option("--limit", tr("List at most N hands."), 0)] = None,
    after: After = None,
    engine: Engine = None,
    as_json: AsJson = False,
) -> None:
    result = hands(
        game_in(file, which),
        which.player,
        after=after,
        limit=limit,
        engine=engine,
    )
    present(result, as_json, _show_count)
    if result.list and not as_json:
        # Plain digits: styling a million rows would take minutes.
        width = max(len(str(hand[end])) for hand in result.list for end in (0, -1))
        row = " ".join([f"%{width}d"] * len(result.list[0]))
        write_out("".join(f"  {row % hand}\n" for hand in result.list))


def _show_count(screen: Screen, result: HandList) -> None:
    heading = labelled(result.player, hands_left(result.hands))
    if len(result.list) < result.hands:
        heading = tr("{heading}; the first {n}", heading=heading, n=figure(len(result.list)))
    screen.say(heading, "bold")
