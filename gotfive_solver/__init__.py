"""A deduction assistant for the tabletop game Got Five!

Only the names in `__all__` are public, with the attributes that docs/library.md lists. All else,
and every module whose name starts with an underscore, is internal and may change in any release.
"""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from gotfive_solver._advice.advice import Advice, advise
    from gotfive_solver._advice.review import Review, review
    from gotfive_solver._analysis.diagnosis import Contradiction
    from gotfive_solver._analysis.possible import HandList, hands
    from gotfive_solver._bots.named import bot
    from gotfive_solver._design.any_hand import AnyHand, check_any_hand
    from gotfive_solver._design.check import Check, check, complete, minimise
    from gotfive_solver._design.generate import generate
    from gotfive_solver._engines.cp_sat.model import build_model
    from gotfive_solver._errors import GotFiveError, InvalidInput, NoSuchPuzzle, TooLarge
    from gotfive_solver._formats.read import load_cards, load_game, parse_deck, parse_game
    from gotfive_solver._formats.write import dump_game
    from gotfive_solver._game.game import Game
    from gotfive_solver._game.record import Clue, Draw, Guess, Pass, Pool, Seen
    from gotfive_solver._present.balance import Balance, balance
    from gotfive_solver._present.booklet import booklet
    from gotfive_solver._present.explanations import Explanation, Walkthrough, walkthrough, why
    from gotfive_solver._present.hints import Hint, hint
    from gotfive_solver._present.possibilities import Possibilities, possible
    from gotfive_solver._rules.deck import Deck
    from gotfive_solver._rules.questions import Count, Higher, Interval, Points, Question
    from gotfive_solver._rules.rules import Rules
    from gotfive_solver._simulation.simulation import Simulation, simulate

__version__ = "1.3.0"

__all__ = [
    "Advice",
    "AnyHand",
    "Balance",
    "Check",
    "Clue",
    "Contradiction",
    "Count",
    "Deck",
    "Draw",
    "Explanation",
    "Game",
    "GotFiveError",
    "Guess",
    "HandList",
    "Higher",
    "Hint",
    "Interval",
    "InvalidInput",
    "NoSuchPuzzle",
    "Pass",
    "Points",
    "Pool",
    "Possibilities",
    "Question",
    "Review",
    "Rules",
    "Seen",
    "Simulation",
    "TooLarge",
    "Walkthrough",
    "advise",
    "balance",
    "booklet",
    "bot",
    "build_model",
    "check",
    "check_any_hand",
    "complete",
    "dump_game",
    "generate",
    "hands",
    "hint",
    "load_cards",
    "load_game",
    "minimise",
    "parse_deck",
    "parse_game",
    "possible",
    "review",
    "simulate",
    "walkthrough",
    "why",
]

# Loaded on first use, so that counting hands doesn't wait for ortools or numpy.
_HOMES = {
    "_analysis.diagnosis": ("Contradiction",),
    "_analysis.possible": ("HandList", "hands"),
    "_design.any_hand": ("AnyHand", "check_any_hand"),
    "_design.check": ("Check", "check", "complete", "minimise"),
    "_design.generate": ("generate",),
    "_engines.cp_sat.model": ("build_model",),
    "_errors": ("GotFiveError", "InvalidInput", "NoSuchPuzzle", "TooLarge"),
    "_formats.read": ("load_cards", "load_game", "parse_deck", "parse_game"),
    "_formats.write": ("dump_game",),
    "_present.booklet": ("booklet",),
    "_present.explanations": ("Explanation", "Walkthrough", "walkthrough", "why"),
    "_present.hints": ("Hint", "hint"),
    "_present.possibilities": ("Possibilities", "possible"),
    "_game.game": ("Game",),
    "_game.record": ("Clue", "Draw", "Guess", "Pass", "Pool", "Seen"),
    "_rules.deck": ("Deck",),
    "_rules.questions": ("Count", "Higher", "Interval", "Points", "Question"),
    "_rules.rules": ("Rules",),
    "_advice.advice": ("Advice", "advise"),
    "_advice.review": ("Review", "review"),
    "_bots.named": ("bot",),
    "_present.balance": ("Balance", "balance"),
    "_simulation.simulation": ("Simulation", "simulate"),
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        for home, names in _HOMES.items():
            if name in names:
                return getattr(_import_module(f"{__name__}.{home}"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
