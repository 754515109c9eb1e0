"""Puzzles to print: a booklet, or cards to cut out, and their key."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from gotfive_solver._errors import InvalidInput
from gotfive_solver._game.game import Game
from gotfive_solver._present.booklet_fit import (
    CARD_SIZES,
    PER_PAGE,
    CardSize,
    Fit,
    fit_on_card,
    fit_on_page,
    fit_rules,
    heading_height,
)
from gotfive_solver._present.booklet_puzzle import Printable, printable
from gotfive_solver._present.pdf import check_drawable, typeset
from gotfive_solver._present.rendering import templates, without_controls
from gotfive_solver._present.rules_card import RulesCard, rules_card
from gotfive_solver._text.languages import named_language, plain
from gotfive_solver._text.message import Language, joined, labelled, listed, quoted, tr
from gotfive_solver._text.words import option, wrong_value

_TITLE = tr("Got Five! puzzles")
_RULES = tr(
    "Find your hidden tiles. You have one of each colour, and their numbers rise from left to "
    "right. No tile that you can see is yours, so cross those off the sheet. Then use the clues "
    "and the order, until one number of each colour is left."
)
_LONGEST_TITLE = 200
_MOST_BLEED = 20


def booklet(
    puzzles: Iterable[Game] | Mapping[str, Game],
    *,
    language: str = "en",
    title: str | None = None,
    per_page: int = 1,
    cards: str | None = None,
    paper: str | None = None,
    backs: bool = False,
    bleed: float | None = None,
    sort: str | None = None,
    key: bool | None = None,
    player: str | None = None,
) -> str:
    """Lay out puzzles for printing from a browser, as a booklet or as cards.

    Args:
        puzzles: A list of games, or the dict of cards from `load_cards`. A dict's keys are printed
            as the puzzles' numbers. Guesses in the games are left out.
        language: `"en"` for English, or `"fr"` for French.
        title: The title of the booklet, or the words on the backs of the cards.
        per_page: How many puzzles go on a page: 1, 2 or 4. It can't be used with `cards`.
        cards: `"poker"` or `"tarot"` prints cards of that size to cut out, in place of a booklet.
        paper: `"a4"` or `"letter"`. By default a PDF is A4, and HTML fits both.
        backs: Whether each page of cards is followed by a page of their backs. It needs `cards`.
        bleed: For a print shop: put one card on each page, with this many millimetres more on each
            side, from 0 to 20. It needs `cards`.
        sort: `"effort"` puts the puzzles that take least work first. By default the order is kept.
        key: True gives only the solutions, and False gives only the puzzles. By default a booklet
            has both, and cards have no solutions.
        player: Whose rack is the puzzle in each game. By default it is the game's `me`.

    Returns:
        The text of a web page that needs no other file.

    Raises:
        InvalidInput: A puzzle's clues leave several hands, a puzzle does not fit its card or its
            part of the page, or an argument is wrong.
        Contradiction: No hand fits a puzzle.

    Examples:
        >>> from gotfive_solver import booklet, generate
        >>> page = booklet([generate(1), generate(2)], title="Club night", per_page=2)
        >>> "Club night" in page
        True
    """
    options = PrintOptions(title, per_page, cards, paper, backs, bleed)
    return _document(Booklet(named_language(language), options), puzzles, sort, key, player).html()


def booklet_pdf(
    puzzles: Iterable[Game] | Mapping[str, Game],
    *,
    language: str = "en",
    title: str | None = None,
    per_page: int = 1,
    cards: str | None = None,
    paper: str | None = None,
    backs: bool = False,
    bleed: float | None = None,
    sort: str | None = None,
    key: bool | None = None,
    player: str | None = None,
) -> bytes:
    """Lay out puzzles as a PDF, as a booklet or as cards.

    It needs the package's extra `pdf`. To install that, run `python -m pip install ".[pdf]"` in the
    repository's folder.

    Args:
        puzzles: A list of games, or the dict of cards from `load_cards`. A dict's keys are printed
            as the puzzles' numbers. Guesses in the games are left out.
        language: `"en"` for English, or `"fr"` for French.
        title: The title of the booklet, or the words on the backs of the cards.
        per_page: How many puzzles go on a page: 1, 2 or 4. It can't be used with `cards`.
        cards: `"poker"` or `"tarot"` prints cards of that size to cut out, in place of a booklet.
        paper: `"a4"` or `"letter"`. By default a PDF is A4, and HTML fits both.
        backs: Whether each page of cards is followed by a page of their backs. It needs `cards`.
        bleed: For a print shop: put one card on each page, with this many millimetres more on each
            side, from 0 to 20. It needs `cards`.
        sort: `"effort"` puts the puzzles that take least work first. By default the order is kept.
        key: True gives only the solutions, and False gives only the puzzles. By default a booklet
            has both, and cards have no solutions.
        player: Whose rack is the puzzle in each game. By default it is the game's `me`.

    Returns:
        The bytes of a PDF file.

    Raises:
        InvalidInput: The extra is not installed, no font can print a title, or `booklet` would
            refuse the same arguments.
        Contradiction: No hand fits a puzzle.

    Examples:
        >>> from gotfive_solver import booklet_pdf, generate
        >>> booklet_pdf([generate(1)], cards="poker", backs=True)[:4]
        b'%PDF'
    """
    options = PrintOptions(title, per_page, cards, paper, backs, bleed)
    empty = Booklet(named_language(language), options, for_pdf=True)
    return _document(empty, puzzles, sort, key, player).pdf()


def _document(
    pages: Booklet,
    puzzles: Iterable[Game] | Mapping[str, Game],
    sort: str | None,
    key: bool | None,
    player: str | None,
) -> Document:
    _check_choice("sort", sort, ["effort"])
    named = puzzles.items() if isinstance(puzzles, Mapping) else ((None, p) for p in puzzles)
    ready: list[tuple[str | None, Printable]] = []
    name = None
    try:
        for name, game in named:
            if not isinstance(game, Game):
                raise wrong_value("puzzles", tr("a Game, from load_game or parse_game"), repr(game))
            ready.append((None if name is None else str(name), printable(game, player)))
        for name, puzzle in sorted(ready, key=lambda pair: pair[1].effort if sort else 0):
            pages.add(puzzle, name)
    except InvalidInput as error:
        if name is None:
            raise
        raise InvalidInput(labelled(tr("card {card}", card=name), error.message)) from None
    return pages.key() if key else pages.pages(with_solutions=key is None)


def _check_choice(name: str, value: str | None, choices: Iterable[str]) -> None:
    if value is not None and value not in choices:
        raise wrong_value(name, listed(choices, either=True), value)


class PrintOptions(NamedTuple):
    """How puzzles are laid out. `booklet` explains each option."""

    title: str | None = None
    per_page: int = 1
    cards: str | None = None
    """A key of `CARD_SIZES`, for cards and not pages."""
    paper: str | None = None
    backs: bool = False
    bleed: float | None = None

    def check(self) -> None:
        if self.per_page not in PER_PAGE:
            raise InvalidInput(
                tr("a page holds 1, 2 or 4 puzzles, not {n}", n=quoted(self.per_page))
            )
        _check_choice("cards", self.cards, CARD_SIZES)
        _check_choice("paper", self.paper, ["a4", "letter"])
        if self.cards and self.per_page != 1:
            raise InvalidInput(
                tr("{one} can't be used with {other}", one="per_page", other="cards")
            )
        if not self.cards and (self.backs or self.bleed is not None):
            name = option("backs" if self.backs else "bleed")
            raise InvalidInput(
                tr(
                    "{name} is only for cards: add {cards}",
                    name=name,
                    cards=option("cards", "poker"),
                )
            )
        if not 0 <= (self.bleed or 0) <= _MOST_BLEED:
            kind = tr("a number from {low} to {high}", low=0, high=_MOST_BLEED)
            raise wrong_value(option("bleed"), kind, f"{self.bleed:g}")


class Document(NamedTuple):
    """A booklet, a key or a set of cards, ready to be drawn as HTML or as a PDF.

    `template` names both an HTML template and a typst template, which take the same `values`.
    """

    template: str
    values: Mapping[str, object]
    language: Language

    def html(self) -> str:
        page = templates(self.language).get_template(f"{self.template}.html")
        return without_controls(page.render(self.values))

    def pdf(self) -> bytes:
        return typeset(self.template, self.values, self.language)


class _Entry(NamedTuple):
    number: str
    heading: str
    puzzle: Printable
    size: Fit


class _Rules(NamedTuple):
    rules: RulesCard
    size: Fit


class Booklet:
    """Collects puzzles, checks that each fits its page or card, and lays them out."""

    def __init__(self, language: Language, options: PrintOptions, *, for_pdf: bool = False) -> None:
        options.check()
        self.title = " ".join((options.title or "").split()) or language.say(_TITLE)
        if len(self.title) > _LONGEST_TITLE:
            raise InvalidInput(tr("a title is over the limit of {n} characters", n=_LONGEST_TITLE))
        if for_pdf:
            check_drawable([self.title])
        self.language, self.options, self.for_pdf = plain(language), options, for_pdf
        self.card = CARD_SIZES[options.cards] if options.cards else None
        self.entries: list[_Entry] = []

    def add(self, puzzle: Printable, number: str | None = None) -> None:
        """Refuses a puzzle that would not fit. By default, puzzles are numbered from 1."""
        number, per_page = number or str(len(self.entries) + 1), self.options.per_page
        if self.for_pdf:
            colours = (slot.colour.name for slot in puzzle.rack.slots)
            worded = (clue.words for clue in puzzle.rack.worded)
            check_drawable(map(self.language.say, [number, puzzle.title, *colours, *worded]))
        if self.card:
            size = fit_on_card(puzzle, number, self.card, self.language)
            if not size.fits:
                raise InvalidInput(tr("it has too many tiles or words for a card of this size"))
        else:
            is_first = len(self.entries) < per_page
            heading = heading_height(self.title, self.language.say(_RULES)) if is_first else 0
            size = fit_on_page(puzzle, number, per_page, heading, self.language)
            if not size.fits and per_page > 1:
                raise InvalidInput(
                    tr("it is too long for {n} to a page; ask for fewer", n=per_page)
                )
        name = tr("Puzzle {n} ({grade})", n=number, grade=puzzle.grade)
        self.entries.append(_Entry(number, name, puzzle, size))

    def pages(self, *, with_solutions: bool) -> Document:
        """Cards never have their solutions with them."""
        if self.card:
            return self._cards(self.card)
        return self._document(
            "booklet",
            leaves=_batched(self.entries, self.options.per_page),
            rules=joined([_RULES, *[tr("The solutions are at the back.")] * with_solutions]),
            solved=self.entries if with_solutions else [],
            key_title=tr("Solutions"),
        )

    def key(self) -> Document:
        title = tr("{title}: solutions", title=self.title)
        return self._document("booklet", leaves=[], solved=self.entries, key_title=title)

    def _cards(self, card: CardSize) -> Document:
        if self.options.bleed is not None:
            card = card._replace(across=1, down=1)
        # Each deck of the set gets a rules card.
        by_deck: dict[str, list[Printable]] = {}
        for entry in self.entries:
            by_deck.setdefault(repr(entry.puzzle.sheet), []).append(entry.puzzle)
        rules = [self._rules(puzzles, card) for puzzles in by_deck.values()]
        return self._document(
            "booklet_cards",
            card=card,
            leaves=_batched([*rules, *self.entries], card.across * card.down),
            points=min((entry.size.points for entry in self.entries), default=0),
        )

    def _rules(self, puzzles: list[Printable], card: CardSize) -> _Rules:
        whole = rules_card(puzzles)
        for rules in (whole, whole.without_sheet()):
            if (size := fit_rules(rules, card, self.language)).fits:
                break
        return _Rules(rules, size)

    def _document(self, template: str, **values: object) -> Document:
        shared = {
            **self.options._asdict(),
            "title": self.title,
            "not_yours": tr("Not yours either"),
        }
        return Document(template, shared | values, self.language)


def _batched(items: Sequence[object], size: int) -> list[list[object]]:
    return [list(items[start : start + size]) for start in range(0, len(items), size)]
