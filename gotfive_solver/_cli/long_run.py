"""What `simulate` and `balance` share: options, files, and a run that may be cut short."""

import sys
from collections.abc import Callable, Generator
from contextlib import closing, redirect_stdout
from pathlib import Path
from typing import Annotated, NamedTuple, TypeVar

from gotfive_solver._bots.failures import BotFailed
from gotfive_solver._cli import context
from gotfive_solver._cli.new_files import write_new
from gotfive_solver._cli.options import number_option
from gotfive_solver._cli.output import Status, status_of, write_json
from gotfive_solver._cli.screen import Screen
from gotfive_solver._cli.show_reasons import show_error
from gotfive_solver._cli.signals import Terminated, on_termination
from gotfive_solver._errors import InvalidInput, TooLarge
from gotfive_solver._simulation.workers import WorkerLost
from gotfive_solver._text.message import tr

Item = TypeVar("Item")
_MOST_JOBS = 256

Seed = Annotated[
    int,
    number_option(
        "--seed",
        tr(
            "The seed for the random deals. The same seed gives the same games, unless your own "
            "bot makes random choices of its own."
        ),
    ),
]
Jobs = Annotated[
    int | None,
    number_option(
        "--jobs",
        tr("How many processes play the games. By default, one for each processor core."),
        1,
        _MOST_JOBS,
    ),
]


class Ending(NamedTuple):
    """How a run of games ended: its exit code, and the bot's error if one stopped it."""

    status: Status
    failure: BotFailed | None = None

    def after_writing(self, file: str, text: str, *, force: bool) -> "Ending":
        """Writes a file. A failure is printed and sets the exit code, so the results still show."""
        try:
            # An argument may not be UTF-8.
            write_new(Path(file), text.encode(errors="replace"), force=force)
        except InvalidInput as error:
            context.screen(stderr=True).say(error.message)
            return self._replace(status=Status.INVALID)
        return self

    def present(
        self, result: context.Result, as_json: bool, show: Callable[[Screen, context.Result], None]
    ) -> Status:
        """Prints the result. If a bot failed, its error's keys join the result's JSON object."""
        if as_json and self.failure:
            write_json(result.to_dict() | self.failure.to_dict())
        else:
            context.present(result, as_json, show)
        return self.status


def run_games(
    played: Generator[Item, None, None], games: int, keep: Callable[[Item], None]
) -> Ending:
    """Passes each game to `keep` under a progress bar, until the run ends or is stopped."""
    messages, finished = context.screen(stderr=True), 0
    try:
        with (
            on_termination(),
            messages.progress(tr("Games"), games) as advance,
            redirect_stdout(sys.stderr),  # What a bot prints stays out of the results.
            closing(played),
        ):
            for finished, item in enumerate(played, 1):
                keep(item)
                advance(finished)
        return Ending(Status.DONE)
    except Terminated as signal:
        raise SystemExit(signal.status) from None
    except BotFailed as failure:
        show_error(messages, failure)
        return Ending(status_of(failure), failure)
    except KeyboardInterrupt:
        status = Status.INTERRUPTED
    except TooLarge as error:  # One late deal may have too many hands.
        if not (finished or isinstance(error, WorkerLost)):
            raise
        status = status_of(error)
        messages.say(error.message)
    messages.say(tr("Stopped. These are the games finished so far."))
    return Ending(status)
