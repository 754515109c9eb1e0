"""The `booklet` command: lays out puzzles as pages or cards to print, in HTML or PDF."""

from collections import Counter
from pathlib import Path
from typing import Annotated

import typer

from gotfive_solver._cli import context
from gotfive_solver._cli.new_files import check_writable, is_pdf, write_new, wrote_puzzles
from gotfive_solver._cli.options import (
    DeckFile,
    Force,
    JsonErrors,
    Paper,
    Sort,
    WhichGame,
    choice_option,
    flag,
    refuse_together,
    text_option,
)
from gotfive_solver._cli.output import Status, status_of, write_json
from gotfive_solver._cli.show_reasons import show_error
from gotfive_solver._errors import GotFiveError
from gotfive_solver._present.booklet import Booklet, PrintOptions
from gotfive_solver._present.booklet_fit import CARD_SIZES, PER_PAGE
from gotfive_solver._present.booklet_puzzle import NotSolved, Printable, printable
from gotfive_solver._text.message import quoted, tr
from gotfive_solver._text.words import wrong_value

_FILES = typer.Argument(
    metavar="FILE...", help=tr("The puzzles or sets of cards, in the order in which to print them.")
)
_PER_PAGE = choice_option(
    "--per-page",
    tr("How many puzzles go on each page. By default, one."),
    [str(n) for n in PER_PAGE],
)
_CARDS = choice_option(
    "--cards",
    tr(
        "Make cards to cut out, instead of a booklet. Poker cards are 63 by 88 mm, and tarot "
        "cards are 70 by 120 mm."
    ),
    list(CARD_SIZES),
)
_KEY = text_option("--key", "FILE", tr("Write the solutions to this separate .pdf or .html file."))
_BACKS = flag(
    "--backs",
    tr("After each page of cards, add a page with their backs, for printing on both sides."),
)
_BLEED = text_option(
    "--bleed",
    "MM",
    tr(
        "For a print shop: put one card on each page, with this many millimetres to "
        "trim off each side. Most shops ask for 3."
    ),
)


def command(
    files: Annotated[list[str], _FILES],
    out: Annotated[str, text_option("--out", "FILE", tr("The .pdf or .html file to write."))],
    which: WhichGame,
    title: Annotated[
        str | None,
        text_option(
            "--title",
            "TEXT",
            tr("The title of the booklet, or the title on the backs of the cards."),
        ),
    ] = None,
    per_page: Annotated[str | None, _PER_PAGE] = None,
    cards: Annotated[str | None, _CARDS] = None,
    backs: Annotated[bool, _BACKS] = False,
    bleed: Annotated[str | None, _BLEED] = None,
    paper: Paper = None,
    key: Annotated[str | None, _KEY] = None,
    sort: Sort = None,
    deck: DeckFile = None,
    force: Force = False,
    as_json: JsonErrors = False,
) -> int:
    refuse_together(per_page and "--per-page", cards and "--cards")
    options = PrintOptions(title, int(per_page or 1), cards, paper, backs, _millimetres(bleed))
    outputs = [name for name in (out, key) if name is not None]
    booklet = Booklet(context.language.get(), options, for_pdf=any(map(is_pdf, outputs)))
    messages = context.screen(stderr=True)
    sources = context.games_in(files, which, deck=context.deck_in(deck))
    check_writable([Path(name) for name in outputs], force=force)
    puzzles: list[tuple[context.NamedGame, Printable]] = []
    refused: list[tuple[context.NamedGame, GotFiveError]] = []
    for source in messages.tracked(tr("Puzzles"), sources):
        try:
            if isinstance(source.game, GotFiveError):
                raise source.game
            puzzles.append((source, printable(source.game, which.player)))
        except GotFiveError as error:
            refused.append((source, error))
    renumbering = _why_renumbered([source.card for source in sources])
    for source, puzzle in sorted(puzzles, key=lambda pair: pair[1].effort if sort else 0):
        try:
            booklet.add(puzzle, None if renumbering else source.card)
        except GotFiveError as error:
            refused.append((source, error))
    if refused:
        return _refuse(refused, as_json)
    # Both are made before either is written, since making a PDF can fail.
    pages = booklet.pages(with_solutions=key is None)
    documents = [pages] if key is None else [pages, booklet.key()]
    made = [d.pdf() if is_pdf(n) else d.html() for n, d in zip(outputs, documents, strict=True)]
    for name, contents in zip(outputs, made, strict=True):
        write_new(Path(name), contents, force=force)
    messages.line(wrote_puzzles(len(puzzles), out))
    if key is not None:
        messages.line(tr("Wrote their solutions to {path}", path=key))
    for name in outputs:
        if Path(name).suffix.lower() not in (".pdf", ".html", ".htm"):
            messages.say(tr("{path} is HTML. For a PDF, end the name in .pdf.", path=name))
    if renumbering:
        messages.say(renumbering)
    if cards:
        messages.say(tr("Print at 100%, not fitted to the page."))
    if backs and bleed is None:
        messages.say(tr("Print on both sides, turning the paper on its long edge."))
    if cards and key is None:
        messages.say(tr("Cards have no solutions on them: --key FILE writes those."))
    return Status.DONE


def _millimetres(typed: str | None) -> float | None:
    try:
        return None if typed is None else float(typed.replace(",", ".").removesuffix("mm"))
    except ValueError:
        raise wrong_value("--bleed", tr("a number"), typed) from None


def _why_renumbered(numbers: list[str | None]) -> str | None:
    """Cards keep their own numbers, if each puzzle has a different one."""
    counts = Counter(number for number in numbers if number is not None)
    if shared := next((number for number, count in counts.items() if count > 1), None):
        return tr(
            "Several cards have the number {number}, so all the cards are renumbered from 1.",
            number=quoted(shared),
        )
    if counts and None in numbers:
        return tr("Some puzzles have no card number, so all the cards are renumbered from 1.")
    return None


def _refuse(refused: list[tuple[context.NamedGame, GotFiveError]], as_json: bool) -> Status:
    if as_json:
        write_json([{"file": s.file, "card": s.card, **error.to_dict()} for s, error in refused])
    else:
        messages = context.screen(stderr=True)
        for (file, card, _), error in refused:
            place = file if card is None else tr("{file}, card {card}", file=file, card=card)
            messages.line(messages.styled(place, "bold"))
            show_error(messages, error)
        messages.line(tr("Nothing is written."))
    return max(
        Status.NOT_SOLVABLE if isinstance(error, NotSolved) else status_of(error)
        for _, error in refused
    )
