from collections.abc import Callable
from pathlib import Path
from typing import Annotated

from gotfive_solver._cli import context
from gotfive_solver._cli.long_run import Jobs, Seed, run_games
from gotfive_solver._cli.new_files import check_writable, write_new
from gotfive_solver._cli.options import AsJson, DeckFile, HouseRules, number_option, text_option
from gotfive_solver._cli.output import Status
from gotfive_solver._cli.own_bots import strategies_in
from gotfive_solver._cli.show_simulation import show_balance
from gotfive_solver._errors import InvalidInput
from gotfive_solver._present.balance import Balance
from gotfive_solver._simulation.measures import Deal, Sweep
from gotfive_solver._simulation.variants import Variant, key_named, variants_of
from gotfive_solver._simulation.workers import all_cores
from gotfive_solver._text.message import tr
from gotfive_solver._text.words import wrong_value

_VARY = text_option(
    "--vary",
    "KEY=A,B",
    tr("Values to compare, of a rule, players, per_colour or max_points. May be repeated."),
)
_STRATEGY = text_option(
    "--strategy", "NAME", tr("Who plays every seat: a strategy, or my_bots.py:Bot.")
)
_HTML = text_option("--html", "FILE", tr("Write a report with plots."))
_CSV = text_option("--csv", "FILE", tr("Write a row for each variant."))


def command(
    vary: Annotated[list[str] | None, _VARY] = None,
    players: Annotated[int, number_option("--players", tr("How many players."), 2)] = 2,
    games: Annotated[int, number_option("--games", tr("Games for each variant."), 1)] = 1000,
    strategy: Annotated[str, _STRATEGY] = "greedy",
    seed: Seed = 0,
    jobs: Jobs = None,
    deck: DeckFile = None,
    rule: HouseRules = None,
    html: Annotated[str | None, _HTML] = None,
    csv: Annotated[str | None, _CSV] = None,
    as_json: AsJson = False,
) -> Status:
    if len(strategies := strategies_in(strategy)) != 1:
        raise wrong_value("--strategy", tr("one strategy"), strategy)
    base = Variant({}, players, context.deck_in(deck), context.rules_in(rule))
    sweep = Sweep(variants_of(_choices(vary or []), base), strategies[0], seed)
    check_writable([Path(file) for file in (html, csv) if file])
    deals: list[Deal] = []
    ending = run_games(sweep.deals(games, jobs or all_cores()), games, deals.append)
    result = Balance(sweep, deals)
    writers: list[tuple[str | None, Callable[[], str]]] = [
        (html, lambda: result.to_html(context.language.get().code)),
        (csv, result.to_csv),
    ]
    for file, text in writers:
        try:
            if file and result.games:
                write_new(Path(file), text())
        except InvalidInput as error:  # The games took a while, so they are still shown.
            context.screen(stderr=True).say(error.message)
            ending = ending._replace(status=Status.INVALID)
    return ending.present(result, as_json, show_balance)


def _choices(vary: list[str]) -> dict[str, list[str]]:
    """A key that is given again gains more values."""
    choices: dict[str, list[str]] = {}
    for typed in vary:
        key, _, rest = typed.partition("=")
        if not (values := [value.strip() for value in rest.split(",") if value.strip()]):
            raise wrong_value("--vary", tr("a key and its values, such as centre=0,5"), typed)
        choices.setdefault(key_named(key), []).extend(values)
    return choices
