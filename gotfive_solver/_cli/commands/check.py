"""The `check` command: whether the clues of a game or a card leave one hand, and are legal."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Annotated

import typer

from gotfive_solver._analysis.diagnosis import consistent_view
from gotfive_solver._analysis.pencil_steps import walk_through
from gotfive_solver._cli import context
from gotfive_solver._cli.check_rows import CheckRow, by_effort, rows_as_csv, show_rows, with_twins
from gotfive_solver._cli.new_files import check_outputs, write_new
from gotfive_solver._cli.options import (
    After,
    AsJson,
    DeckFile,
    Force,
    HouseRules,
    Sort,
    WhichGame,
    flag,
    number_option,
    refuse_together,
    text_option,
)
from gotfive_solver._cli.output import Status, status_of, write_json, write_out
from gotfive_solver._cli.show_check import show_any_hand, show_check
from gotfive_solver._design.any_hand import AnyHand, check_any_hand
from gotfive_solver._design.check import (
    PROOF_SECONDS,
    Check,
    check,
    unsolvable_message,
    with_completion,
    without_redundant,
)
from gotfive_solver._design.effort import shortest_answers
from gotfive_solver._engines.time_limit import GRACE, countdown, time_limit
from gotfive_solver._errors import GotFiveError, InvalidInput
from gotfive_solver._formats.read_options import ReadOptions
from gotfive_solver._formats.write import dump_game
from gotfive_solver._game.game import Game
from gotfive_solver._game.legality import violations
from gotfive_solver._game.view import first_events
from gotfive_solver._present.explanations import worded_walkthrough
from gotfive_solver._rules.deck import Deck
from gotfive_solver._text.message import joined, labelled, tr, tr_n

_FILES = typer.Argument(
    metavar="FILE...", help=tr("Game files or sets of cards. Give - to read standard input.")
)
_SECONDS = number_option(
    "--seconds",
    tr("The time limit for the whole command, in seconds. By default, each puzzle has 10 seconds."),
    0,
)
_UNPROVED = tr("Time ran out: fewer clues might do.")


@dataclass(frozen=True)
class _Request:
    """The options of one `check` command, which apply to each game or card that it checks."""

    after: int | None
    seconds: int
    left: Callable[[], float]
    """The seconds that the whole command still has."""
    strict: bool
    any_hand: bool
    kinds: str | None
    steps: bool
    rules: list[str] | None

    def run(
        self, game: Game, player: str | None, *, is_last: bool = True
    ) -> tuple[Game, Check | AnyHand, Status]:
        """One puzzle may take only half of the time left, or it could starve those after it."""
        game = replace(game, rules=context.rules_in(self.rules, game.rules, deck=game.deck))
        limit = self.left() if is_last else self.left() / 2
        seconds = min(self.seconds, max(limit - GRACE, limit / 2))
        result: Check | AnyHand
        with time_limit(limit):
            if self.any_hand:
                result = check_any_hand(game, player, after=self.after, seconds=seconds)
                passed = result.solved == result.hands
            else:
                kinds, steps = self.kinds, self.steps
                result = check(
                    game, player, after=self.after, seconds=seconds, kinds=kinds, steps=steps
                )
                passed = result.solvable
        if self.strict and violations(first_events(game, self.after)):
            passed = False
        return game, result, Status.DONE if passed else Status.NOT_SOLVABLE

    def rows(
        self, source: context.NamedGame, player: str | None, all_players: bool, is_last: bool
    ) -> Iterator[CheckRow]:
        """A file, card or seat that fails gets its row too, so that one run reports everything."""
        file, card, game = source
        if isinstance(game, GotFiveError):
            yield CheckRow(file, card, player, None, game, status_of(game))
            return
        names = game.names if all_players else [player or game.me]
        for name in names:
            try:
                outcome = self.run(game, name, is_last=is_last and name == names[-1])
                yield CheckRow(file, card, name, *outcome)
            except GotFiveError as error:
                yield CheckRow(file, card, name, game, error, status_of(error))


def command(
    files: Annotated[list[str], _FILES],
    which: WhichGame,
    strict: Annotated[
        bool, flag("--strict", tr("Also fail if the events are not a legal game."))
    ] = False,
    any_hand: Annotated[
        bool,
        flag(
            "--any-hand",
            tr(
                "Ignore the answers, and check whether the same questions would solve every "
                "hand that fits the colours and the tiles in sight."
            ),
        ),
    ] = False,
    minimise: Annotated[
        bool,
        flag(
            "--minimise",
            tr(
                "Print the game file without its needless clues. Their tiles stay in sight, "
                "as `seen` events."
            ),
        ),
    ] = False,
    complete: Annotated[
        bool,
        flag(
            "--complete",
            tr(
                "Print the game file with the fewest clues added that make it solvable. This "
                "needs the player's real tiles."
            ),
        ),
    ] = False,
    kinds: Annotated[
        str | None,
        text_option(
            "--kinds",
            "KINDS",
            tr(
                "The kinds of clue that may be added to make a puzzle solvable, such as "
                "interval+count. By default, all that the rules allow."
            ),
        ),
    ] = None,
    walkthrough: Annotated[
        bool, flag("--walkthrough", tr("Also show the steps that lead to the solution."))
    ] = False,
    steps: Annotated[bool, flag("--steps", tr("Show what each event rules out."))] = False,
    all_players: Annotated[
        bool,
        flag("--all-players", tr("Check every player's clues, and show a row for each player.")),
    ] = False,
    sort: Sort = None,
    csv: Annotated[
        str | None,
        text_option(
            "--csv",
            "FILE",
            tr(
                "Write the results to this CSV file. With --complete, write the completed set "
                "of cards instead."
            ),
        ),
    ] = None,
    seconds: Annotated[int | None, _SECONDS] = None,
    deck: DeckFile = None,
    rules: HouseRules = None,
    after: After = None,
    force: Force = False,
    as_json: AsJson = False,
) -> int:
    rows_wanted = "--all-players" if all_players else "FILE..." if len(files) > 1 else None
    refuse_together("--all-players" * all_players, "--player" * bool(which.player))
    outputs = ("--minimise" * minimise, "--complete" * complete, "--walkthrough" * walkthrough)
    refuse_together(*outputs, rows_wanted)
    refuse_together(*outputs[:2], "--steps" * steps)
    for option in (*outputs, kinds and "--kinds", "--steps" * steps, csv and "--csv"):
        refuse_together(option, "--any-hand" * any_hand)
    # A mistyped option is one error, and not one a card.
    context.rules_in(rules)
    context.check_kinds(kinds)
    left = countdown(math.inf if seconds is None else seconds + GRACE)
    seconds = int(PROOF_SECONDS) if seconds is None else seconds
    request = _Request(after, seconds, left, strict, any_hand, kinds, steps, rules)
    tiles = context.deck_in(deck)
    contents = cache(context.contents_of) if complete else context.contents_of
    sources = context.games_in(files, which, contents, deck=tiles, tells_answers=True)
    check_outputs({"--csv": csv}, force=force)
    is_set = sources[0].card is not None and (which.card is None or bool(complete and csv))
    if is_set and complete:
        refuse_together("--complete", "--after" * (after is not None) or "--strict" * strict)
        if not csv:
            cause = tr("--complete takes one card, with --card, or writes them all to --csv FILE")
            raise InvalidInput(cause)
    elif is_set and (option := next(filter(None, outputs), None)):
        raise InvalidInput(tr("{option} takes one card: name it with --card", option=option))
    if rows_wanted or is_set:
        rows: list[CheckRow] = []
        for source in context.screen(stderr=True).tracked(tr("Puzzles"), sources):
            rows += request.rows(source, which.player, all_players, source is sources[-1])
        rows = with_twins(by_effort(rows) if sort else rows)
        if csv:
            text = _completed(contents(files[0]), tiles, rows) if complete else rows_as_csv(rows)
            write_new(Path(csv), text, force=force)
        if as_json:
            write_json([row.to_dict() for row in rows])
        else:
            show_rows(context.screen(), rows, is_strict=strict, is_completed=complete)
            _warn_of_unproved(rows)
        if complete and csv:
            return _present_mended(rows, csv)
        return max(row.status for row in rows)
    file, card, read = sources[0]
    if isinstance(read, GotFiveError):
        raise read
    game, result, status = request.run(read, which.player)
    if csv:
        row = CheckRow(file, card, result.player, game, result, status)
        write_new(Path(csv), rows_as_csv([row]), force=force)
    if isinstance(result, AnyHand):
        context.present(result, as_json, show_any_hand)
        if strict and not as_json:
            context.screen().bullets(v.message for v in violations(first_events(game, after)))
    elif complete:
        return _present_completed(first_events(game, after), result, strict)
    elif minimise:
        _present_minimised(first_events(game, after), result, as_json)
    else:
        with time_limit(left() if walkthrough else math.inf):
            _present_check(game, result, request, walkthrough, as_json)
    return status


def _warn_of_unproved(rows: list[CheckRow]) -> None:
    for row in rows:
        if row.check and not row.check.proved:
            name = joined([row.file, row.player if row.card is None else row.card], ":")
            context.screen(stderr=True).say(labelled(name, _UNPROVED))


def _completed(contents: bytes, deck: Deck, rows: list[CheckRow]) -> str:
    from gotfive_solver._formats.completed_cards import completed_cards

    added = {str(row.card): row.check.completion or () for row in rows if row.check}
    return completed_cards(contents, ReadOptions(deck=deck, warn=lambda _: None), added)


def _present_mended(rows: list[CheckRow], path: str) -> Status:
    """The exit code is that of the set that was written."""
    left = [row for row in rows if not (row.check and row.check.completion)]
    done = tr_n(
        "Wrote the set to {path}, with more clues on {n} card",
        "Wrote the set to {path}, with more clues on {n} cards",
        len(rows) - len(left),
        path=path,
    )
    context.screen(stderr=True).line(done)
    return max((row.status for row in left), default=Status.DONE)


def _present_check(
    game: Game, result: Check, request: _Request, with_steps: bool, as_json: bool
) -> None:
    view, knowledge = consistent_view(game, result.player, request.after, guesses=False)
    steps = None
    if with_steps and result.solvable:
        steps = worded_walkthrough(walk_through(view, knowledge, shortest_answers(knowledge)))
    if as_json:
        write_json(result.to_dict() | ({"walkthrough": steps.steps} if steps else {}))
        return
    screen = context.screen()
    with screen.console:
        show_check(screen, view, result, steps, seconds=request.seconds, is_strict=request.strict)


def _present_completed(game: Game, result: Check, is_strict: bool) -> Status:
    """The exit code is that of the file that is printed."""
    finished = with_completion(game, result)
    write_out(dump_game(finished))
    messages = context.screen(stderr=True)
    if not result.solvable and not result.proved:
        messages.say(_UNPROVED)
    broken = violations(finished) if is_strict else ()
    messages.bullets(violation.message for violation in broken)
    return Status.NOT_SOLVABLE if broken else Status.DONE


def _present_minimised(game: Game, result: Check, as_json: bool) -> None:
    if result.solvable:
        write_out(dump_game(without_redundant(game, result)))
        if not result.proved:
            context.screen(stderr=True).say(_UNPROVED)
    elif as_json:
        write_json(result.to_dict())
    else:
        context.screen(stderr=True).say(unsolvable_message(result))
