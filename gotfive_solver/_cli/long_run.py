"""What `simulate` and `balance` share: their options, and a run that may be cut short."""

from collections.abc import Callable, Generator
from contextlib import closing
from typing import Annotated, TypeVar

from gotfive_solver._cli import context
from gotfive_solver._cli.options import number_option
from gotfive_solver._cli.output import Status, status_of
from gotfive_solver._cli.signals import Terminated, on_termination
from gotfive_solver._errors import TooLarge
from gotfive_solver._simulation.workers import WorkerLost
from gotfive_solver._text.message import tr

Item = TypeVar("Item")
_MOST_JOBS = 256

Seed = Annotated[int, number_option("--seed", tr("The same seed gives the same games."))]
Jobs = Annotated[
    int | None, number_option("--jobs", tr("Processes; one a core by default."), 1, _MOST_JOBS)
]


def run_games(
    played: Generator[Item, None, None], games: int, keep: Callable[[Item], int]
) -> Status:
    """`keep` takes each item as it comes, and returns how many games are finished."""
    messages, finished = context.screen(stderr=True), 0
    try:
        with (
            on_termination(),
            messages.progress(tr("Games"), games) as advance,
            closing(played),
        ):
            for item in played:
                advance(finished := keep(item))
        return Status.DONE
    except Terminated as signal:
        raise SystemExit(signal.status) from None
    except KeyboardInterrupt:
        status = Status.INTERRUPTED
    except TooLarge as error:  # One late deal may have too many hands.
        if not (finished or isinstance(error, WorkerLost)):
            raise
        status = status_of(error)
        messages.say(error.message)
    messages.say(tr("Stopped. These are the games finished so far."))
    return status
