"""The `simulate` command: plays many games between bots, and reports who won."""

import re
from pathlib import Path
from typing import Annotated, Any

from gotfive_solver._cli import context
from gotfive_solver._cli.long_run import Jobs, Seed, run_games
from gotfive_solver._cli.new_files import check_outputs, refuse_existing, write_new
from gotfive_solver._cli.options import (
    AsJson,
    DeckFile,
    Force,
    HouseRules,
    number_option,
    text_option,
)
from gotfive_solver._cli.output import Status
from gotfive_solver._cli.own_bots import strategies_in
from gotfive_solver._cli.show_simulation import show_simulation
from gotfive_solver._errors import InvalidInput
from gotfive_solver._formats.write import dump_game
from gotfive_solver._formats.write_sheet import dump_rows
from gotfive_solver._limits import MAX_PLAYERS
from gotfive_solver._simulation.simulation import Match, Played, including
from gotfive_solver._simulation.workers import all_cores
from gotfive_solver._text.message import tr

_STRATEGIES = text_option(
    "--strategies",
    "A,B",
    tr(
        "A bot for each player, separated by commas: random, casual, cautious, "
        "greedy, expert, or your own, such as my_bots.py:Bot."
    ),
)
_CSV = text_option("--csv", "FILE", tr("Write a CSV file with a row for each player of each game."))


def command(
    strategies: Annotated[str, _STRATEGIES],
    games: Annotated[int, number_option("--games", tr("How many games to play."), 1)] = 1000,
    seed: Seed = 0,
    jobs: Jobs = None,
    deck: DeckFile = None,
    rule: HouseRules = None,
    save: Annotated[
        str | None,
        text_option("--save", "DIR", tr("Save each game as a game file in this folder.")),
    ] = None,
    csv: Annotated[str | None, _CSV] = None,
    force: Force = False,
    as_json: AsJson = False,
) -> Status:
    bots = tuple(strategies_in(strategies))
    match = Match(bots, seed, context.deck_in(deck), context.rules_in(rule), bool(save))
    if save and len(bots) > MAX_PLAYERS:
        raise InvalidInput(tr("--save: a game file holds at most {n} players", n=MAX_PLAYERS))

    def path(number: int) -> Path:
        return Path(save or "", f"game-{number:05}.json")

    if save and Path(save).is_dir():
        found = (re.fullmatch(r"game-(\d+)\.json", file.name) for file in Path(save).iterdir())
        numbers = sorted(int(name[1]) for name in found if name)
        refuse_existing((path(number) for number in numbers if 1 <= number <= games), force=force)
    check_outputs({"--csv": csv}, force=force)
    totals = match.no_games()
    rows: list[dict[str, Any]] = []

    def keep(game: Played) -> None:
        nonlocal totals
        if game.record:
            write_new(path(totals.games + 1), dump_game(game.record), force=force)
        if csv:
            rows.extend(game.rows)
        totals = including(totals, game)

    ending = run_games(match.games(games, jobs or all_cores()), games, keep)
    if csv and totals.games:
        counted = rows[: totals.games * len(bots)]  # Ctrl-C may have cut `keep` short.
        text = dump_rows(list(rows[0]), (list(row.values()) for row in counted))
        ending = ending.after_writing(csv, text, force=force)
    return ending.present(totals, as_json, show_simulation)
