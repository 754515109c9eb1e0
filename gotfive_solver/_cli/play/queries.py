"""The lines that show something and change nothing, such as `log`, `why` and `hint`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal

from gotfive_solver._analysis.diagnosis import Contradiction, consistent_view, repair_words
from gotfive_solver._analysis.hints import MarkedSheet
from gotfive_solver._analysis.possible import Deduction
from gotfive_solver._cli.play import report
from gotfive_solver._cli.screen import Screen
from gotfive_solver._cli.show_reasons import show_explanation, show_walkthrough
from gotfive_solver._cli.show_sheet import show_possibilities, show_verdict
from gotfive_solver._errors import InvalidInput
from gotfive_solver._game.view import View
from gotfive_solver._present.explanations import walkthrough, why
from gotfive_solver._present.hints import HINT_LEVELS, hint_for, sheet_check
from gotfive_solver._rules.deck import Hand
from gotfive_solver._text.message import tr
from gotfive_solver._text.words import bare, number_in, numbers_in

if TYPE_CHECKING:
    from gotfive_solver._advice.chances import Choice

MORE_WORDS = ("more", "plus")


class Queries:
    """Answers those lines. It remembers the last `hint` or `check`, so that a repeat tells more."""

    def __init__(self, screen: Screen) -> None:
        self.screen = screen
        self._asked: tuple[str, View, int] | None = None
        self._caveats_told: set[str] = set()

    def answer(self, view: View, verb: str, rest: str) -> None:
        screen = self.screen
        match verb:
            case "log":
                report.show_log(screen, view)
            case "pool":
                report.show_pool(screen, view)
            case "show":
                show_possibilities(screen, Deduction.of(view))
            case "checklist":
                self._checklist(Deduction.of(view))
            case "why" if rest:
                for number in numbers_in(rest):
                    explanation = why(view, number)
                    if explanation.possible and view.player().help != "everything":
                        # Its chance, and a hand that has it, are more than was asked.
                        screen.say(tr("Nothing rules out {number}.", number=number))
                    else:
                        show_explanation(screen, explanation)
            case "why":
                show_walkthrough(screen, walkthrough(view))
            case "repair":
                self._repairs(view)
            case "hint":
                level = self._level(verb, view, rest, HINT_LEVELS[-1])
                screen.say(
                    screen.with_paint(view.deck, hint_for(MarkedSheet.on_screen(view), level).text)
                )
            case "check":
                names: Literal["wrong", "more"] | None = "more"
                if bare(rest) not in MORE_WORDS:
                    names = "wrong" if self._level(verb, view, rest, 2) > 1 else None
                screen.say(sheet_check(MarkedSheet.on_screen(view), names=names).text)
            case "advise":
                self.advise(view)
            case "review":
                self.review(view, numbers_in(rest) or None)
            case _:
                raise InvalidInput(tr("that line has no use in this game; `help` lists the lines"))

    # numpy is loaded only for those who want advice or a review.

    def advise(self, view: View) -> None:
        from gotfive_solver._advice.advice import advise
        from gotfive_solver._cli.show_advice import show_advice

        show_advice(self.screen, advice := advise(view), view.rack.colours, self._caveats_told)
        self._caveats_told.update(advice.caveats)
        if advice.needs_pool:
            self.screen.say(tr("What is in the pool? Type it like `pool 4 8 15 22 27`."), "bold")

    def review(self, view: View, tiles: Hand | None = None, *, shows_best: bool = True) -> bool:
        """Returns whether there is a weak move to try again."""
        from gotfive_solver._advice.review import review
        from gotfive_solver._cli.show_advice import show_review

        show_review(self.screen, result := review(view, tiles=tiles), shows_best=shows_best)
        return any(move.is_weak and move.choices for move in result.moves)

    def retry(self, view: View, index: int, choice: Choice) -> None:
        from gotfive_solver._advice.rated_moves import rate_move
        from gotfive_solver._advice.review import review
        from gotfive_solver._present.review import retry_verdict

        tried = rate_move(view, index, choice)
        self.screen.say(retry_verdict(review(view), tried), "" if tried.is_weak else "green")

    def _level(self, verb: str, view: View, typed: str, most: int) -> int:
        """Asking again, with nothing changed, tells more."""
        level = self._asked[2] + 1 if self._asked and self._asked[:2] == (verb, view) else 1
        level = max(min(number_in(typed) if typed else level, most), 1)
        self._asked = verb, view, level
        return level

    def _checklist(self, result: Deduction) -> None:
        if result.solution is None:
            raise InvalidInput(tr("the checklist comes once one hand is left"))
        show_verdict(self.screen, result)

    def _repairs(self, view: View) -> None:
        try:
            consistent_view(view)
        except Contradiction as clash:
            if not clash.repairs:
                raise
            self.screen.numbered([repair_words(repair) for repair in clash.repairs])
        else:
            self.screen.say(tr("Everything fits, so there is nothing to repair."))
