"""What depends on the mode (solo, shared, practice or puzzle) when a game starts or resumes.

This makes a new game from the form, tells a file's mode, and picks the `Table` and `Taps` classes.
"""

from __future__ import annotations

from dataclasses import replace

from gotfive_solver import _limits as limits
from gotfive_solver._analysis.possible import Deduction
from gotfive_solver._design.difficulty import DIFFICULTIES
from gotfive_solver._design.puzzles import seeded_puzzle
from gotfive_solver._editing import edits
from gotfive_solver._errors import GotFiveError, InvalidInput
from gotfive_solver._game.game import Game
from gotfive_solver._game.record import HELP_LEVELS, Draw, Guess
from gotfive_solver._page.actions import Action, entries_of
from gotfive_solver._page.host import Host
from gotfive_solver._page.house_rules import rules_in_form
from gotfive_solver._page.requests import NotUnderstood
from gotfive_solver._page.shared_taps import SharedTaps
from gotfive_solver._page.taps import Taps
from gotfive_solver._present.lesson import guided_game
from gotfive_solver._rules.deck import Deck
from gotfive_solver._rules.rules import Rules
from gotfive_solver._table import practice
from gotfive_solver._table.mode import Mode
from gotfive_solver._table.practice import PracticeTable
from gotfive_solver._table.puzzle import PuzzleTable, daily_puzzle, puzzle_game, read_day
from gotfive_solver._table.puzzle_log import PuzzleLog
from gotfive_solver._table.seats.seating import Seating
from gotfive_solver._table.shared import SharedTable
from gotfive_solver._table.store import Store
from gotfive_solver._table.table import Table
from gotfive_solver._text.json_node import clean_name
from gotfive_solver._text.message import Language, tr


def table_for(mode: Mode, game: Game, store: Store, host: Host) -> Table:
    if mode is Mode.PUZZLE:
        return PuzzleTable(game, store, host.puzzle_log)
    return {Mode.SHARED: SharedTable, Mode.PRACTICE: PracticeTable}.get(mode, Table)(game, store)


def taps_for(table: Table, seating: Seating) -> Taps:
    return (SharedTaps if seating.mode.is_shared else Taps)(table, seating)


def modes_of(host: Host) -> list[Mode]:
    return [mode for mode in Mode if host.has_seats or not mode.is_shared]


def mode_of(game: Game, host: Host) -> Mode:
    """The mode for a game from a file. With every rack, it is shared if the host has seats."""
    if practice.is_practice(game):
        return Mode.PRACTICE
    has_every_rack = len(game.players) > 1 and all(player.tiles for player in game.players)
    return Mode.SHARED if has_every_rack and host.has_seats else Mode.SOLO


def opens_as_puzzle(game: Game) -> bool:
    """Whether a game has one player, no centre, draw or guess, and clues that leave one hand."""
    is_played = game.centre or any(isinstance(event, Draw | Guess) for event in game.events)
    return len(game.players) == 1 and not is_played and _has_one_hand(game)


def _has_one_hand(game: Game) -> bool:
    try:
        return Deduction.of(game).hands == 1
    except GotFiveError:
        return False


def still_fits(seating: Seating, game: Game, host: Host) -> bool:
    """Whether a saved seating still suits the game, which may have been changed elsewhere."""
    mode = seating.mode
    if mode not in modes_of(host) or practice.is_practice(game) != (mode is Mode.PRACTICE):
        return False
    if not mode.is_shared:
        return set(seating.held) <= {game.me} and (mode.has_turns or _has_one_hand(game))
    complete = all(player.tiles for player in game.players)
    return set(seating.held) <= set(game.names) and (
        complete or not (seating.started or game.events)
    )


def new_game(
    mode: Mode, action: Action, deck: Deck, rules: Rules, language: Language, host: Host
) -> Game:
    if mode is Mode.PRACTICE and "teaches" in action:
        return guided_game(language)
    level = action["level"].choice(HELP_LEVELS) if "level" in action else "everything"
    seed = _seed(action)
    if mode is Mode.PUZZLE:
        return _puzzle_asked_for(action, seed, deck, host.puzzle_log)
    names = _bots(action) if mode is Mode.PRACTICE else _names(action, mode, language)
    if "guesses" in action:
        rules = rules_in_form(action.values, rules, deck, len(names) + (mode is Mode.PRACTICE))
    if mode is Mode.PRACTICE:
        you = language.say(tr("You"))
        return practice.practice_game(you, names, seed, deck, level, rules, language)
    game = edits.new_game(deck, names, rules)
    players = tuple(replace(player, help=level) for player in game.players)
    return replace(game, players=players, entries=entries_of(action))


def rematch(mode: Mode, game: Game, language: Language) -> Game:
    if mode is Mode.PUZZLE:
        raise NotUnderstood
    return practice.another_deal(game, language) if mode is Mode.PRACTICE else edits.rematch(game)


def _seed(action: Action) -> int:
    is_given = "seed" in action and action["seed"].value != ""
    try:
        return action["seed"].integer(0, 999_999_999) if is_given else practice.any_seed()
    except InvalidInput:
        raise InvalidInput(tr("type the number in digits, or leave it empty for any")) from None


def _bots(action: Action) -> list[str]:
    """The strategy of each bot. The form sends one for each bot, or one for all."""
    count, given = action["bots"].integer(1, practice.MOST_OPPONENTS), action["bot"]
    each = given.items(practice.MOST_OPPONENTS, "bot") if isinstance(given.value, list) else []
    return [strength.choice(practice.OPPONENTS) for strength in (each or [given] * count)[:count]]


def _names(action: Action, mode: Mode, language: Language) -> list[str]:
    """There are as many players as were asked for, or more if more are named."""
    typed = [name.strip() for name in action.texts("names", limits.MAX_PLAYERS)]
    asked = action["players"].integer(2, limits.MAX_PLAYERS) if "players" in action else 2
    count = max([asked, *(place for place, name in enumerate(typed, 1) if name)])

    def unnamed(place: int) -> str:
        if mode.is_shared:
            return tr("Seat {n}", n=place + 1)
        return tr("Rival {n}", n=place) if place else tr("You")

    return [
        clean_name(name or language.say(unnamed(place)))
        for place, name in enumerate([*typed, *[""] * count][:count])
    ]


def _puzzle_asked_for(action: Action, seed: int, deck: Deck, log: PuzzleLog) -> Game:
    if "difficulty" in action:
        difficulty = action["difficulty"].choice(DIFFICULTIES)
        return puzzle_game(seeded_puzzle(seed, difficulty, deck=deck))
    return daily_puzzle(log, read_day(action["day"].text()) if "day" in action else None)
