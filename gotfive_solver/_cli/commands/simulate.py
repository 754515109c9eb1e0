import re
from contextlib import closing
from pathlib import Path
from typing import Annotated

from gotfive_solver._cli import context
from gotfive_solver._cli.new_files import refuse_existing, write_new
from gotfive_solver._cli.options import AsJson, DeckFile, number_option, text_option
from gotfive_solver._cli.output import Status, status_of
from gotfive_solver._cli.show_simulation import show_simulation
from gotfive_solver._cli.signals import Terminated, raising_on_termination
from gotfive_solver._errors import InvalidInput
from gotfive_solver._formats.write import dump_game
from gotfive_solver._limits import MAX_PLAYERS
from gotfive_solver._simulation.simulation import Match, including
from gotfive_solver._simulation.workers import WorkerLost, all_cores
from gotfive_solver._text.message import tr

_STRATEGIES = text_option(
    "--strategies", "A,B", tr("One a player: random, casual, cautious, greedy or expert.")
)
_MOST_JOBS = 256


def command(
    strategies: Annotated[str, _STRATEGIES],
    games: Annotated[int, number_option("--games", tr("How many games."), 1)] = 1000,
    seed: Annotated[int, number_option("--seed", tr("The same seed gives the same games."))] = 0,
    jobs: Annotated[
        int | None, number_option("--jobs", tr("Processes; one a core by default."), 1, _MOST_JOBS)
    ] = None,
    deck: DeckFile = None,
    save: Annotated[
        str | None, text_option("--save", "DIR", tr("Write each game there, as a game file."))
    ] = None,
    as_json: AsJson = False,
) -> Status:
    names = tuple(strategies.lower().replace(",", " ").split())
    match = Match(names, seed, context.deck_in(deck), keep_records=bool(save))
    if save and len(names) > MAX_PLAYERS:
        raise InvalidInput(tr("--save: a game file holds at most {n} players", n=MAX_PLAYERS))

    def path(number: int) -> Path:
        return Path(save or "", f"game-{number:05}.json")

    if save and Path(save).is_dir():
        found = (re.fullmatch(r"game-(\d+)\.json", file.name) for file in Path(save).iterdir())
        numbers = sorted(int(name[1]) for name in found if name)
        refuse_existing(path(number) for number in numbers if 1 <= number <= games)
    totals, status = match.no_games(), Status.DONE
    messages = context.screen(stderr=True)
    try:
        with (
            raising_on_termination(),
            messages.progress(tr("Games"), games) as advance,
            closing(match.games(games, jobs or all_cores())) as played,
        ):
            for game in played:
                if game.record:
                    write_new(path(totals.games + 1), dump_game(game.record))
                totals = including(totals, game)
                advance(totals.games)
    except KeyboardInterrupt:
        status = Status.INTERRUPTED
        messages.say(tr("Stopped. These are the games finished so far."))
    except Terminated as signal:
        raise SystemExit(signal.status) from None
    except WorkerLost as error:
        status = status_of(error)
        messages.say(error.message)
        messages.say(tr("Stopped. These are the games finished so far."))
    context.present(totals, as_json, show_simulation)
    return status
