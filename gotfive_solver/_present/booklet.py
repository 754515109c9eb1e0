"""Puzzles to print: a booklet, or cards to cut out, and their key."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import NamedTuple

from gotfive_solver._errors import InvalidInput
from gotfive_solver._game.game import Game
from gotfive_solver._present.booklet_fit import (
    CARD_SIZES,
    PER_PAGE,
    Fit,
    fit_on_card,
    fit_on_page,
    heading_height,
)
from gotfive_solver._present.booklet_puzzle import Printable, printable
from gotfive_solver._present.layout import blank_sheet
from gotfive_solver._present.rendering import templates
from gotfive_solver._text.languages import named_language, plain
from gotfive_solver._text.message import Language, quoted, tr

_TITLE = tr("Got Five! puzzles")
_RULES = tr(
    "Find your hidden tiles. You have one of each colour, and their numbers rise from left to "
    "right. No tile that you can see is yours, so cross those off the sheet. Then use the clues "
    "and the order, until one number of each colour is left."
)
_LONGEST_TITLE = 200
# Control characters and direction overrides, which a note or a name may bring in.
_UNPRINTABLE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def booklet(
    puzzles: Iterable[Game], *, language: str = "en", title: str | None = None, per_page: int = 1
) -> str:
    """One HTML page that needs no other file: the puzzles, then their solutions.

    Raises `InvalidInput` for a puzzle that its clues don't solve. Guesses are left out.
    """
    pages = Booklet(named_language(language), title, per_page)
    for puzzle in puzzles:
        pages.add(printable(puzzle))
    return pages.page()


class _Entry(NamedTuple):
    number: str
    puzzle: Printable
    size: Fit


class Booklet:
    """With `cards`, a key of `CARD_SIZES`, the puzzles are cards and not pages."""

    def __init__(
        self,
        language: Language,
        title: str | None = None,
        per_page: int = 1,
        cards: str | None = None,
    ) -> None:
        if per_page not in PER_PAGE:
            raise InvalidInput(tr("a page holds 1, 2 or 4 puzzles, not {n}", n=quoted(per_page)))
        self.title = " ".join((title or "").split()) or language.say(_TITLE)
        if len(self.title) > _LONGEST_TITLE:
            raise InvalidInput(tr("a title is over the limit of {n} characters", n=_LONGEST_TITLE))
        self.language, self.per_page = plain(language), per_page
        self.card = CARD_SIZES[cards] if cards else None
        self.entries: list[_Entry] = []

    def add(self, puzzle: Printable, number: str | None = None) -> None:
        """Refuses a puzzle that would not fit. By default they are numbered from 1."""
        number = number or str(len(self.entries) + 1)
        if self.card:
            size = fit_on_card(puzzle, number, self.card, self.language)
            if not size.fits:
                raise InvalidInput(tr("it has too many tiles or words for a card of this size"))
        else:
            is_first = len(self.entries) < self.per_page
            heading = heading_height(self.title, self.language.say(_RULES)) if is_first else 0
            size = fit_on_page(puzzle, number, self.per_page, heading, self.language)
            if not size.fits and self.per_page > 1:
                raise InvalidInput(
                    tr("it is too long for {n} to a page; ask for fewer", n=self.per_page)
                )
        self.entries.append(_Entry(number, puzzle, size))

    def page(self, *, with_solutions: bool = True) -> str:
        """Cards never have their solutions with them."""
        size = self.card.across * self.card.down if self.card else self.per_page
        leaves = [self.entries[start : start + size] for start in range(0, len(self.entries), size)]
        if self.card:
            return self._render("booklet_cards.html", leaves=leaves, card=self.card)
        return self._render("booklet.html", leaves=leaves, has_solutions=with_solutions)

    def key(self) -> str:
        return self._render("booklet.html", leaves=[], has_solutions=True)

    def _render(self, template: str, **values: object) -> str:
        shared = {"title": self.title, "rules": _RULES, "per_page": self.per_page}
        page = templates(self.language).get_template(template)
        html = page.render(entries=self.entries, blank_sheet=blank_sheet, **shared, **values)
        return _UNPRINTABLE.sub("", html)
