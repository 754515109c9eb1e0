# The public names. lazy_loader reads this list, and so do type checkers.

from ._advice.advice import Advice as Advice, advise as advise
from ._advice.review import Review as Review, review as review
from ._analysis.diagnosis import Contradiction as Contradiction
from ._analysis.possible import HandList as HandList, hands as hands
from ._bots.dealer import Bot as Bot
from ._bots.named import bot as bot
from ._design.any_hand import AnyHand as AnyHand, check_any_hand as check_any_hand
from ._design.check import (
    Check as Check,
    check as check,
    complete as complete,
    minimise as minimise,
)
from ._design.generate import generate as generate
from ._engines.cp_sat.model import RackModel as RackModel, build_model as build_model
from ._errors import (
    GotFiveError as GotFiveError,
    InvalidInput as InvalidInput,
    NoSuchPuzzle as NoSuchPuzzle,
    TooLarge as TooLarge,
)
from ._formats.read import (
    load_cards as load_cards,
    load_deck as load_deck,
    load_game as load_game,
    parse_deck as parse_deck,
    parse_game as parse_game,
)
from ._formats.write import dump_game as dump_game
from ._game.game import Game as Game
from ._game.record import (
    Clue as Clue,
    Draw as Draw,
    Guess as Guess,
    Pass as Pass,
    Pool as Pool,
    Seen as Seen,
)
from ._present.balance import Balance as Balance, balance as balance
from ._present.booklet import booklet as booklet, booklet_pdf as booklet_pdf
from ._present.explanations import (
    Explanation as Explanation,
    Walkthrough as Walkthrough,
    walkthrough as walkthrough,
    why as why,
)
from ._present.hints import Hint as Hint, hint as hint
from ._present.possibilities import Possibilities as Possibilities, possible as possible
from ._rules.deck import Deck as Deck
from ._rules.questions import (
    Count as Count,
    Higher as Higher,
    Interval as Interval,
    Points as Points,
    Question as Question,
)
from ._rules.rules import Rules as Rules
from ._simulation.simulation import Simulation as Simulation, simulate as simulate

__version__: str
