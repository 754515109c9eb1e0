"""Puzzles as a booklet to print."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from markupsafe import Markup

from gotfive_solver._analysis.diagnosis import consistent_view
from gotfive_solver._analysis.steps import InSight, Narrowed
from gotfive_solver._analysis.walkthrough import walk_through
from gotfive_solver._design.difficulty import DIFFICULTY_NAMES, grade
from gotfive_solver._design.effort import shortest_answers
from gotfive_solver._engines.counter import count_fitting, list_hands
from gotfive_solver._engines.knowledge import Knowledge
from gotfive_solver._errors import InvalidInput
from gotfive_solver._game.game import Game
from gotfive_solver._game.record import event_pointer
from gotfive_solver._game.view import View
from gotfive_solver._present.booklet_fit import PER_PAGE, Contents, fit, heading_height
from gotfive_solver._present.layout import blank_sheet, rack_layout
from gotfive_solver._present.reasons import Reasons
from gotfive_solver._present.rendering import templates
from gotfive_solver._rules.colour_names import colour_name, short_form
from gotfive_solver._text.languages import named_language
from gotfive_solver._text.message import Language, figure, joined, listed, quoted, tr, tr_n

_TITLE = tr("Got Five! puzzles")
_RULES = tr(
    "Find your hidden tiles: one of each colour, rising from left to right. Every tile has a "
    "number, a colour and points (its dots), as the sheet shows. No tile in sight is yours, so "
    "cross those off. A clue tile in a gap has its number there; one under a hidden tile says "
    "whether the two have the same points. Then use the order, until one number of each colour is "
    "left. The solutions are at the back."
)
_LONGEST_TITLE = 200


class NotSolved(InvalidInput):
    pass


def booklet(
    puzzles: Iterable[Game], *, language: str = "en", title: str | None = None, per_page: int = 1
) -> str:
    """One HTML page that needs no other file: the puzzles, then their solutions.

    Raises `InvalidInput` for a puzzle that its clues don't solve. Guesses are left out.
    """
    pages = Booklet(named_language(language), title, per_page)
    for puzzle in puzzles:
        pages.add(puzzle)
    return pages.page()


class Booklet:
    """Each puzzle is laid out as it is added, so that finishing is quick."""

    def __init__(self, language: Language, title: str | None = None, per_page: int = 1) -> None:
        if per_page not in PER_PAGE:
            raise InvalidInput(tr("a page holds 1, 2 or 4 puzzles, not {n}", n=quoted(per_page)))
        self.title = " ".join((title or "").split()) or language.say(_TITLE)
        if len(self.title) > _LONGEST_TITLE:
            raise InvalidInput(tr("a title is over the limit of {n} characters", n=_LONGEST_TITLE))
        self.language, self.per_page = language, per_page
        self.cards: list[Markup] = []
        self.solutions: list[Markup] = []

    def add(self, puzzle: Game, player: str | None = None) -> None:
        view, knowledge = consistent_view(puzzle, player, guesses=False)
        if (hands := count_fitting(knowledge)) > 1:
            raise NotSolved(
                tr("its clues leave {n} hands, so it can't be printed as a puzzle", n=figure(hands))
            )
        # A clue that is given twice is printed once.
        facts = {(fact.question, fact.answer): fact for fact in knowledge.answers}
        order = {asked: number for number, asked in enumerate(facts, 1)}
        numbers = {f.entry: order[f.question, f.answer] for f in knowledge.answers}
        reasons = Reasons(
            view, lambda event: tr("Clue {n}", n=numbers[event_pointer(event - 1)]), is_plain=True
        )
        shared = {
            "deck": view.deck,
            "name": tr(
                "Puzzle {n} ({grade})",
                n=len(self.cards) + 1,
                grade=DIFFICULTY_NAMES[grade(view.rack, knowledge.allowed)],
            ),
        }
        clues = [self.language.say(reasons.cause(fact)) + "." for fact in facts.values()]
        card = self._card(view, knowledge, puzzle.note or "", clues)
        solution = {
            "hand": list_hands(knowledge, 1)[0],
            "steps": _steps(knowledge, reasons, numbers),
        }
        self.solutions.append(self._render("booklet_solution.html", **shared, **solution))
        self.cards.append(self._render("booklet_puzzle.html", **shared, **card))

    def page(self) -> str:
        size = self.per_page
        leaves = [self.cards[start : start + size] for start in range(0, len(self.cards), size)]
        values = {"title": self.title, "rules": _RULES, "per_page": size}
        return str(self._render("booklet.html", leaves=leaves, solutions=self.solutions, **values))

    def _card(
        self, view: View, knowledge: Knowledge, note: str, clues: list[str]
    ) -> dict[str, Any]:
        deck = view.deck
        clue_tiles = deck.set_of(fact.question.tile for fact in knowledge.answers)
        seen = deck.numbers_in(deck.everything & ~knowledge.unseen & ~clue_tiles)
        initials = max(len(short_form(deck, colour, self.language)) for colour in deck.colours)
        letters = initials + max(len(str(number)) for number in deck.numbers)
        contents = Contents(note, clues, len(seen), rack_layout(view), blank_sheet(deck), letters)
        is_first = len(self.cards) < self.per_page
        heading = heading_height(self.title, self.language.say(_RULES)) if is_first else 0
        size = fit(contents, self.per_page, heading)
        if not size.fits and self.per_page > 1:
            raise InvalidInput(
                tr("it is too long for {n} to a page; ask for fewer", n=self.per_page)
            )
        return {**contents._asdict(), "seen": seen, "size": size}

    def _render(self, name: str, /, **values: object) -> Markup:
        return Markup(templates(self.language).get_template(name).render(values))


def _steps(knowledge: Knowledge, reasons: Reasons, numbers: dict[str, int]) -> list[str]:
    """The shortest walkthrough, with its routine crossing off told in one sentence."""
    rack, answers = knowledge.rack, shortest_answers(knowledge)
    allowed = knowledge.with_answers_of(answers).allowed
    left = listed(
        joined([colour_name(colour), *rack.deck.numbers_in(tiles & allowed)])
        for colour, tiles in zip(rack.colours, rack.slots, strict=True)
    )
    start = tr("The tiles in sight leave {left}.", left=left)
    if answers:
        start = tr_n(
            "The tiles in sight and clue {clues} leave {left}.",
            "The tiles in sight and clues {clues} leave {left}.",
            len(answers),
            clues=listed(numbers[entry] for entry in answers),
            left=left,
        )
    steps = walk_through(reasons.view, knowledge, answers).steps
    return [start, *(reasons.sentence(s) for s in steps if not isinstance(s, InSight | Narrowed))]
