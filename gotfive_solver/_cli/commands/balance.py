"""The `balance` command: simulates variants of the rules, and reports which is fairest."""

import json
import shlex
import subprocess
import sys
from typing import Annotated

from gotfive_solver._cli import context
from gotfive_solver._cli.long_run import Ending, Jobs, Seed, run_games
from gotfive_solver._cli.new_files import check_outputs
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
from gotfive_solver._cli.show_simulation import show_balance
from gotfive_solver._game.game_dicts import deck_to_dict
from gotfive_solver._present.balance import Balance
from gotfive_solver._rules.rule_words import rules_to_dict
from gotfive_solver._simulation.choice import wanted_rounds
from gotfive_solver._simulation.measures import Deal, Sweep
from gotfive_solver._simulation.variants import Variant, key_named, typed_value, variants_of
from gotfive_solver._simulation.workers import all_cores
from gotfive_solver._text.message import tr
from gotfive_solver._text.words import wrong_value

_VARY = text_option(
    "--vary",
    "KEY=A,B",
    tr(
        "A setting and the values to compare, such as equal_turns=no,yes. The setting "
        "is a house rule, `players`, `colours`, per_colour or max_points. Repeat the "
        "option to try every combination."
    ),
)
_STRATEGY = text_option(
    "--strategy",
    "NAME",
    tr(
        "The bot that plays every seat: random, casual, cautious, greedy, expert, or "
        "your own, such as my_bots.py:Bot."
    ),
)
_ROUNDS = text_option(
    "--rounds",
    "N",
    tr(
        "How many rounds a game should last. The fairest variant within half a round of that "
        "length is chosen."
    ),
)
_TITLE = text_option("--title", "TEXT", tr("The report's title."))
_HTML = text_option("--html", "FILE", tr("Write a report with plots to this HTML file."))
_SAVE_DECK = text_option(
    "--save-deck",
    "FILE",
    tr("Write the chosen variant's deck to this file, which --deck can read."),
)
_CSV = text_option("--csv", "FILE", tr("Write a CSV file with a row for each variant."))


def command(
    vary: Annotated[list[str] | None, _VARY] = None,
    rounds: Annotated[str | None, _ROUNDS] = None,
    players: Annotated[int, number_option("--players", tr("How many players."), 2)] = 2,
    games: Annotated[
        int, number_option("--games", tr("How many games to play for each variant."), 1)
    ] = 1000,
    strategy: Annotated[str, _STRATEGY] = "greedy",
    seed: Seed = 0,
    jobs: Jobs = None,
    deck: DeckFile = None,
    rule: HouseRules = None,
    title: Annotated[str | None, _TITLE] = None,
    html: Annotated[str | None, _HTML] = None,
    csv: Annotated[str | None, _CSV] = None,
    save_deck: Annotated[str | None, _SAVE_DECK] = None,
    force: Force = False,
    as_json: AsJson = False,
) -> Status:
    if len(strategies := strategies_in(strategy)) != 1:
        raise wrong_value("--strategy", tr("one strategy"), strategy)
    base = Variant({}, players, context.deck_in(deck), context.rules_in(rule))
    sweep = Sweep(variants_of(_choices(vary or []), base), strategies[0], seed)
    wanted = wanted_rounds(rounds, "--rounds")
    check_outputs({"--html": html, "--csv": csv, "--save-deck": save_deck}, force=force)
    deals: list[Deal] = []
    jobs = jobs or all_cores()
    ending = run_games(sweep.deals(games, jobs), games, deals.append)
    result = Balance(sweep, deals, base.deck, title, wanted)
    if ending.status in (Status.DONE, Status.INTERRUPTED):
        timed = run_games(result.time_games(jobs), result.games_to_time, lambda _: None)
        ending = ending._replace(status=ending.status or timed.status)
    again = _command_again({"--games": result.games, "--seed": seed, "--title": title})
    if html and result.games:
        page = result.to_html(context.language.get().code, command=again)
        ending = ending.after_writing(html, page, force=force)
    if csv and result.games:
        ending = ending.after_writing(csv, result.to_csv(), force=force)
    if save_deck and result.games:
        ending = _after_saving_deck(ending, result, save_deck, force=force)
    return ending.present(result, as_json, lambda screen, _: show_balance(screen, result, again))


def _after_saving_deck(ending: Ending, result: Balance, file: str, *, force: bool) -> Ending:
    messages = context.screen(stderr=True)
    if result.chosen is None:
        messages.say(tr("No variant is chosen, so {path} is not written.", path=file))
        return ending
    chosen = result.chosen.variant
    text = json.dumps(deck_to_dict(chosen.deck), ensure_ascii=False)
    saved = ending.after_writing(file, f"{text}\n", force=force)
    if saved.status == ending.status:
        words = ["gotfive-solve", "kit", "--deck", file, "--out", "kit.pdf"]
        for key, value in rules_to_dict(chosen.rules).items():
            words += ["--rule", f"{key}={typed_value(value)}"]
        messages.line(tr("Wrote the chosen deck. To print it: {command}", command=_typed(words)))
    return saved


def _typed(words: list[str]) -> str:
    return subprocess.list2cmdline(words) if sys.platform == "win32" else shlex.join(words)


def _command_again(explicit: dict[str, object]) -> str:
    """As it was typed, but writing no file: the files of this run would be in its way."""
    words, typed = [], iter(context.command_line.get())
    for word in typed:
        option, equals, _ = word.partition("=")
        if option in (*explicit, "--html", "--csv", "--save-deck", "--jobs"):
            if not equals:
                next(typed, None)
        elif word not in ("--json", "--force", "--"):
            words.append(word)
    for option, value in explicit.items():
        words += [] if value is None else [option, str(value)]
    return _typed(words)


def _choices(vary: list[str]) -> dict[str, list[str]]:
    """A key that is given again gains more values."""
    choices: dict[str, list[str]] = {}
    for typed in vary:
        key, _, rest = typed.partition("=")
        if not (values := [value.strip() for value in rest.split(",") if value.strip()]):
            raise wrong_value("--vary", tr("a key and its values, such as centre=0,5"), typed)
        choices.setdefault(key_named(key), []).extend(values)
    return choices
