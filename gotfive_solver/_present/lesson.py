"""The guided game: three turns of practice on a fixed deal, with one idea at each step."""

from __future__ import annotations

from typing import Literal, NamedTuple, TypeAlias

from gotfive_solver._analysis.possible import Deduction
from gotfive_solver._game.game import Game
from gotfive_solver._game.record import Clue, Draw
from gotfive_solver._game.view import View, first_events, redacted
from gotfive_solver._rules.deck import BOXED
from gotfive_solver._rules.questions import Interval, Points, Question
from gotfive_solver._rules.rules import BOXED_RULES
from gotfive_solver._table.practice import practice_game
from gotfive_solver._text.message import Language, joined, listed, tr

_SEED = 681
Part: TypeAlias = Literal[
    "rack", "table", "seen", "sheet", "count", "pile", "pool", "cross", "play on", "guess"
]


class LessonStep(NamedTuple):
    """One step of the guided game: its text, what it points at, and the move that it asks for."""

    events: int
    """How many events the game has at this step."""
    points_at: Part
    text: str
    move: str | Question | None = None
    """The colour to draw, or the question to ask."""
    crosses: int | None = None
    """The number to cross off. Until then, the sheet doesn't show what the answer rules out."""
    tip: str = ""
    """Shown beside the question, once the player has picked its tile."""
    then: str = ""
    """Shown after the list of numbers that the answer has ruled out."""

    @property
    def is_only_read(self) -> bool:
        return self.points_at not in ("pile", "pool", "cross", "play on", "guess")


# tests/test_lesson.py holds these words to what the deal gives.
STEPS = (
    LessonStep(
        0,
        "rack",
        tr(
            "These five tiles are yours. You see their colours, but not their numbers. "
            "Find the numbers first, and you win."
        ),
    ),
    LessonStep(
        0, "rack", tr("They stand in order: the lowest on the left, the highest on the right.")
    ),
    LessonStep(
        0,
        "table",
        tr("A tile that you can see is not yours: the bot's five, and the five in the pool."),
    ),
    LessonStep(
        0,
        "seen",
        tr("Your sheet has all 60 tiles, a row for each colour. Those in sight have a cross."),
    ),
    LessonStep(
        0,
        "sheet",
        tr(
            "A coloured number may be yours. A struck one doesn't fit your order: orange is your "
            "lowest tile, so it can't be 55."
        ),
    ),
    LessonStep(0, "pile", tr("A turn starts with a draw. Tap the pink pile, P, below."), "pink"),
    LessonStep(
        1,
        "pool",
        tr("You drew 47, so it is not yours. Now spend a tile of the pool on a clue: tap 47."),
        Interval(47),
        tip=tr("Ask where it would stand among your five tiles."),
    ),
    LessonStep(
        2,
        "cross",
        tr("47 stands between blue and pink, so your pink tile is higher. Tap 42 to cross it off."),
        crosses=42,
    ),
    LessonStep(
        2,
        "play on",
        tr("Yes! The app does the same for every colour."),
        then=tr("Only 52 is left in pink!"),
    ),
    LessonStep(
        4,
        "pile",
        tr("Its clue was about its own tiles, not yours. Your turn: tap the blue pile."),
        "blue",
    ),
    LessonStep(
        5,
        "pool",
        tr("Each tile has 1 to 3 dots, shown above its column. A clue can compare them: tap 22."),
        Points(22, 3),
        tip=tr("22 has two dots. Has your blue tile two as well? Tap it to ask."),
    ),
    LessonStep(
        6, "play on", tr("Yes: your blue tile has two dots. That hems in its neighbours too.")
    ),
    LessonStep(
        8,
        "count",
        tr(
            "Only a few hands, or sets of five numbers, still fit. Under each number is its "
            "chance of being yours."
        ),
    ),
    LessonStep(8, "pile", tr("One more clue will do it. Tap the red pile."), "red"),
    LessonStep(
        9,
        "pool",
        tr("Any tile of the pool can be a clue, not only the one that you drew. Tap 16."),
        Interval(16),
        tip=tr("Ask where it would stand among your five tiles."),
    ),
    LessonStep(
        10,
        "guess",
        tr("16 is lower than all your tiles."),
        then=tr(
            "Guess the one hand left! You may guess at any time, but a wrong guess puts you out."
        ),
    ),
)


class Lesson(NamedTuple):
    """The step of the guided game that is on screen, and what has just happened in the game."""

    number: int
    step: LessonStep
    ruled_out: list[int]
    """The numbers that the latest answer ruled out."""
    bots_turn: str | None
    """What the bot did, if it has just played."""
    steps_back: int = 0
    """How many steps the learner has gone back. An earlier step can be read, but not played."""

    @property
    def text(self) -> str:
        parts = [
            self.bots_turn,
            self.step.text,
            self.ruled_out and tr("That rules out {numbers}.", numbers=listed(self.ruled_out)),
            self.step.then,
        ]
        return joined(filter(None, parts))

    @property
    def marks(self) -> dict[int, str]:
        """The numbers that the sheet draws the eye to."""
        if self.step.crosses and not self.steps_back:
            return {self.step.crosses: "pointed"}
        return dict.fromkeys(self.ruled_out, "just-out")

    @property
    def progress(self) -> float:
        return (self.number + 1) / len(STEPS)

    def has_met(self, part: Part) -> bool:
        """Whether the lesson has reached a part of the screen. Until then, it can be hidden."""
        return any(step.points_at == part for step in STEPS[: self.number + 1])


def guided_game(language: Language) -> Game:
    return practice_game(language.say(tr("You")), ["casual"], _SEED, language=language)


def is_guided_deal(game: Game) -> bool:
    return (game.seed, game.deck, game.rules, len(game.players)) == (_SEED, BOXED, BOXED_RULES, 2)


def lesson_in(game: Game, steps_read: int, steps_back: int = 0) -> Lesson | None:
    """None once the game has left the script. It then goes on as any practice game does."""
    if not is_guided_deal(game) or game.player().help != "everything":
        return None
    if not all(_was_followed(step, game) for step in STEPS):
        return None
    due = [number for number, step in enumerate(STEPS) if step.events == len(game.events)]
    if not due:
        return None
    number = next((number for number in due if number >= steps_read), due[-1])
    steps_back = min(steps_back, number)
    step = STEPS[number := number - steps_back]
    game, is_first_look = first_events(game, step.events), STEPS[number - 1].events != step.events
    bots_turn = _bots_turn(game) if is_first_look else None
    ruled_out = [] if step.crosses else _just_ruled_out(redacted(game))
    return Lesson(number, step, ruled_out, bots_turn, steps_back)


def _bots_turn(game: Game) -> str | None:
    match game.events[-2:]:
        case (Draw() as draw, Clue() as clue) if draw.player != game.me:
            return tr(
                "The bot drew {tile}, and asked with {spent}.", tile=draw.tile, spent=clue.tile
            )
    return None


def dictated_events(game: Game) -> int:
    """How many of a game's first events are those of the guided game."""
    if not is_guided_deal(game):
        return 0
    strayed = (step.events for step in STEPS if not _was_followed(step, game))
    return next(strayed, STEPS[-1].events)


def _was_followed(step: LessonStep, game: Game) -> bool:
    if step.move is None or step.events >= len(game.events):
        return True
    match event := game.events[step.events]:
        case Draw():
            return game.deck.colour[event.tile] == step.move
        case Clue():
            return event.question == step.move
    return False


def _just_ruled_out(view: View) -> list[int]:
    if not view.events or not isinstance(last := view.events[-1], Clue) or last.player != view.me:
        return []
    return Deduction.of(view).ruled_out_since(first_events(view, len(view.events) - 1))
