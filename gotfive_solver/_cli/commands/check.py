from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated

import typer

from gotfive_solver._analysis.diagnosis import Contradiction, consistent_view, repair_words
from gotfive_solver._analysis.walkthrough import walk_through
from gotfive_solver._cli import context
from gotfive_solver._cli.options import (
    After,
    AsJson,
    Colours,
    PlayerName,
    Tiles,
    choice_option,
    flag,
    number_option,
)
from gotfive_solver._cli.output import Status, status_of, write_json, write_out
from gotfive_solver._cli.show_check import (
    any_hand_summary,
    check_summary,
    legality_summary,
    show_any_hand,
    show_check,
)
from gotfive_solver._design.any_hand import AnyHand, check_any_hand
from gotfive_solver._design.check import (
    Check,
    check,
    is_clue_sequence,
    unsolvable_message,
    with_completion,
    without_redundant,
)
from gotfive_solver._design.effort import shortest_answers
from gotfive_solver._design.request import kind_choices
from gotfive_solver._errors import GotFiveError, InvalidInput
from gotfive_solver._formats.write import dump_game
from gotfive_solver._game.game import Game
from gotfive_solver._game.legality import violations
from gotfive_solver._game.view import first_events
from gotfive_solver._present.explanations import worded_walkthrough
from gotfive_solver._text.message import joined, tr

_MOST_ERRORS_IN_A_ROW = 10
_FILES = typer.Argument(metavar="FILE...", help=tr("Game files, or - to read a pipe."))


@dataclass(frozen=True)
class _Request:
    after: int | None
    seconds: int
    strict: bool
    any_hand: bool
    colours: str | None
    tiles: str | None
    kinds: str | None

    def read(self, file: str, player: str | None) -> Game:
        return context.game_in(file, player, self.colours, self.tiles, tells_answers=True)

    def run(self, game: Game, player: str | None) -> tuple[Check | AnyHand, Status]:
        result: Check | AnyHand
        if self.any_hand:
            result = check_any_hand(game, player, after=self.after, seconds=self.seconds)
            passed = result.solved == result.hands
        else:
            result = check(game, player, after=self.after, seconds=self.seconds, kinds=self.kinds)
            passed = result.solvable
        if self.strict and violations(first_events(game, self.after)):
            passed = False
        return result, Status.DONE if passed else Status.NOT_SOLVABLE


def command(
    files: Annotated[list[str], _FILES],
    strict: Annotated[bool, flag("--strict", tr("Fail too if it is not a legal game."))] = False,
    any_hand: Annotated[
        bool, flag("--any-hand", tr("Try the questions on every hand with this colour order."))
    ] = False,
    minimise: Annotated[
        bool, flag("--minimise", tr("Print the file with redundant clues turned into `seen`."))
    ] = False,
    complete: Annotated[
        bool, flag("--complete", tr("Print the file with the clues that finish it."))
    ] = False,
    kinds: Annotated[
        str | None,
        choice_option("--kinds", tr("The kind of clue that may finish it."), kind_choices()),
    ] = None,
    walkthrough: Annotated[
        bool, flag("--walkthrough", tr("Add the steps to the solution."))
    ] = False,
    all_players: Annotated[bool, flag("--all-players", tr("Give a row for each seat."))] = False,
    seconds: Annotated[
        int, number_option("--seconds", tr("The time allowed for a proof of fewest clues."), 0)
    ] = 10,
    player: PlayerName = None,
    colours: Colours = None,
    tiles: Tiles = None,
    after: After = None,
    as_json: AsJson = False,
) -> int:
    rows_wanted = "--all-players" if all_players else "FILE..." if len(files) > 1 else None
    _refuse_together("--all-players" * all_players, "--player" * bool(player))
    outputs = ("--minimise" * minimise, "--complete" * complete, "--walkthrough" * walkthrough)
    _refuse_together(*outputs, rows_wanted)
    _refuse_together(*outputs, "--any-hand" * any_hand)
    _refuse_together(kinds and "--kinds", "--any-hand" * any_hand)
    request = _Request(after, seconds, strict, any_hand, colours, tiles, kinds)
    if rows_wanted:
        rows: list[_Row] = []
        with context.screen(stderr=True).progress(tr("Files"), len(files)) as advance:
            for done, file in enumerate(files, 1):
                rows += _rows(request, file, player, all_players)
                advance(done)
        return _present_rows(rows, as_json)
    game = request.read(files[0], player)
    result, status = request.run(game, player)
    if isinstance(result, AnyHand):
        context.present(result, as_json, show_any_hand)
        if strict and not as_json:
            context.screen().bullets(v.message for v in violations(first_events(game, after)))
    elif complete:
        return _present_completed(first_events(game, after), result, strict)
    elif minimise:
        _present_minimised(first_events(game, after), result, as_json)
    else:
        _present_check(game, result, request, walkthrough, as_json)
    return status


def _refuse_together(*options: str | None) -> None:
    if len(given := [option for option in options if option]) > 1:
        raise InvalidInput(tr("{one} can't be used with {other}", one=given[0], other=given[1]))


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
        messages.say(tr("Time ran out: fewer clues might do."))
    broken = violations(finished) if is_strict else ()
    messages.bullets(violation.message for violation in broken)
    return Status.NOT_SOLVABLE if broken else Status.DONE


def _present_minimised(game: Game, result: Check, as_json: bool) -> None:
    if result.solvable:
        write_out(dump_game(without_redundant(game, result)))
        if not result.proved:
            context.screen(stderr=True).say(tr("Time ran out: fewer clues might do."))
    elif as_json:
        write_json(result.to_dict())
    else:
        context.screen(stderr=True).say(unsolvable_message(result))


@dataclass(frozen=True)
class _Row:
    file: str
    player: str | None
    result: Check | AnyHand | GotFiveError
    status: Status
    tells_legality: bool = True

    def summary(self) -> str:
        result = self.result
        if isinstance(result, Check):
            legality = [legality_summary(result)] * self.tells_legality
            return joined([check_summary(result), *legality], "; ")
        if isinstance(result, AnyHand):
            return any_hand_summary(result)
        if isinstance(result, Contradiction) and result.repairs:
            likeliest = tr("Likeliest slip: {repair}", repair=repair_words(result.repairs[0]))
            return joined([result.message, likeliest])
        if isinstance(result, InvalidInput):
            return joined((error.message for error in result.errors[:_MOST_ERRORS_IN_A_ROW]), "; ")
        return result.message


def _rows(request: _Request, file: str, player: str | None, all_players: bool) -> Iterator[_Row]:
    """A file or a seat that fails gets its row too, so that one run reports everything."""
    try:
        game = request.read(file, player)
    except GotFiveError as error:
        yield _Row(file, player, error, status_of(error))
        return
    for name in game.names if all_players else [player or game.me]:
        try:
            yield _Row(
                file, name, *request.run(game, name), request.strict or not is_clue_sequence(game)
            )
        except GotFiveError as error:
            yield _Row(file, name, error, status_of(error))


def _present_rows(rows: list[_Row], as_json: bool) -> Status:
    if as_json:
        write_json([{"file": r.file, "player": r.player, **r.result.to_dict()} for r in rows])
    else:
        screen = context.screen()
        verdicts = screen.styled(tr("pass"), "green"), screen.styled(tr("FAIL"), "bold red")
        cells = [[verdicts[bool(r.status)], r.file, r.player or "", r.summary()] for r in rows]
        screen.table(cells, "<<<<", headed=False)
    return max(row.status for row in rows)
