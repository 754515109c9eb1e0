from pathlib import Path
from typing import Annotated

import typer

from gotfive_solver._cli import context
from gotfive_solver._cli.new_files import check_writable, write_new, wrote_puzzles
from gotfive_solver._cli.options import (
    DeckFile,
    JsonErrors,
    Sort,
    WhichGame,
    choice_option,
    refuse_together,
    text_option,
)
from gotfive_solver._cli.output import Status, status_of, write_json
from gotfive_solver._cli.show_reasons import show_error
from gotfive_solver._errors import GotFiveError
from gotfive_solver._present.booklet import Booklet
from gotfive_solver._present.booklet_fit import CARD_SIZES, PER_PAGE
from gotfive_solver._present.booklet_puzzle import NotSolved, Printable, printable
from gotfive_solver._text.message import tr

_FILES = typer.Argument(metavar="FILE...", help=tr("Puzzles, or sets of cards, in order."))
_PER_PAGE = choice_option("--per-page", tr("Puzzles to a page."), [str(n) for n in PER_PAGE])
_CARDS = choice_option("--cards", tr("Print cards to cut out, of this size."), list(CARD_SIZES))
_KEY = text_option("--key", "FILE", tr("Write the solutions there, apart."))


def command(
    files: Annotated[list[str], _FILES],
    out: Annotated[str, text_option("--out", "FILE", tr("The HTML file to write."))],
    which: WhichGame,
    title: Annotated[str | None, text_option("--title", "TEXT", tr("The booklet's title."))] = None,
    per_page: Annotated[str | None, _PER_PAGE] = None,
    cards: Annotated[str | None, _CARDS] = None,
    key: Annotated[str | None, _KEY] = None,
    sort: Sort = None,
    deck: DeckFile = None,
    as_json: JsonErrors = False,
) -> int:
    refuse_together(per_page and "--per-page", cards and "--cards")
    check_writable([Path(name) for name in (out, key) if name is not None])
    booklet = Booklet(context.language.get(), title, int(per_page or 1), cards)
    messages = context.screen(stderr=True)
    sources = context.games_in(files, which, deck=context.deck_in(deck))
    puzzles: list[tuple[context.NamedGame, Printable]] = []
    refused: list[tuple[context.NamedGame, GotFiveError]] = []
    for source in messages.tracked(tr("Puzzles"), sources):
        try:
            if isinstance(source.game, GotFiveError):
                raise source.game
            puzzles.append((source, printable(source.game, which.player)))
        except GotFiveError as error:
            refused.append((source, error))
    # Cards keep their own numbers, unless two would share one.
    has_numbers = len({source.card for source in sources} - {None}) == len(sources)
    for source, puzzle in sorted(puzzles, key=lambda pair: pair[1].effort if sort else 0):
        try:
            booklet.add(puzzle, source.card if has_numbers else None)
        except GotFiveError as error:
            refused.append((source, error))
    if refused:
        return _refuse(refused, as_json)
    write_new(Path(out), booklet.page(with_solutions=key is None))
    messages.line(wrote_puzzles(len(puzzles), out))
    if key is not None:
        write_new(Path(key), booklet.key())
        messages.line(tr("Wrote their solutions to {path}", path=key))
    if cards:
        messages.say(tr("Print at 100%, not fitted to the page."))
    if cards and key is None:
        messages.say(tr("Cards have no solutions on them: --key FILE writes those."))
    return Status.DONE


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
