"""Reading a game, a set of cards or a deck, from a file in any of the formats.

The readers of transcripts and spreadsheets are imported only when needed, to keep start-up quick.
"""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any, BinaryIO, TypeAlias

from gotfive_solver import _limits as limits
from gotfive_solver._errors import Faults, InvalidInput
from gotfive_solver._formats.columns import TILE_COLUMNS, Columns, event_columns
from gotfive_solver._formats.csv_text import SheetText
from gotfive_solver._formats.lenient_json import parse_json
from gotfive_solver._formats.read_deck import read_deck
from gotfive_solver._formats.read_json import read_json
from gotfive_solver._formats.read_options import ReadOptions
from gotfive_solver._formats.which_format import form_of_text, is_json, is_workbook, text_of
from gotfive_solver._game.event_dicts import event_keys
from gotfive_solver._game.game import Game
from gotfive_solver._rules.deck import BOXED, Deck
from gotfive_solver._rules.rules import Rules
from gotfive_solver._text.json_node import Node
from gotfive_solver._text.message import listed, quoted, tr, tr_n
from gotfive_solver._text.system import system_error

Source: TypeAlias = str | bytes | Mapping[str, Any]
Games: TypeAlias = Mapping[str | None, Game | InvalidInput]

_NO_CARD_SET = tr(
    'this is not a set of cards: a spreadsheet with the columns "card", and "solution" or "colours"'
)


def load_game(
    path: str | os.PathLike[str],
    player: str | None = None,
    *,
    colours: str | Sequence[str] | None = None,
    tiles: Sequence[int] | None = None,
    deck: Deck = BOXED,
    rules: Rules | None = None,
) -> Game:
    """Read a game from a file.

    Args:
        path: The file. It may be JSON, a transcript, or a spreadsheet: CSV, `.xlsx` or `.ods`.
        player: The player whom `colours` and `tiles` describe. By default it is the file's `me`.
            Error messages never name this player's tiles.
        colours: The player's colour order, from the low end, in place of the file's. Give initials
            such as `"gpbro"`, or a list of names.
        tiles: The numbers in the player's rack, in place of the file's.
        deck: The deck to use if the file names none. By default it is the boxed deck.
        rules: Rules to use in place of the file's. If the game has a kind of clue of your own, give
            rules that hold its class.

    Returns:
        The game.

    Raises:
        InvalidInput: The file can't be read, or says something that can't be true. The error's
            `errors` list every fault that was found.

    Warns:
        UserWarning: A part of a spreadsheet was not read.

    Examples:
        >>> from gotfive_solver import load_game
        >>> game = load_game("examples/state.json")
        >>> game.me, game.names
        ('Ana', ('Ana', 'Ben', 'Chloé'))
    """
    options = ReadOptions(
        player, colours, tiles, deck=deck, rules=rules, filename=os.fsdecode(path)
    )
    return read_as(read_bytes(path), options)


def parse_game(
    source: Source,
    player: str | None = None,
    *,
    colours: str | Sequence[str] | None = None,
    tiles: Sequence[int] | None = None,
    deck: Deck = BOXED,
    rules: Rules | None = None,
) -> Game:
    """Read a game from a dict, or from the contents of a file.

    Args:
        source: A dict with the keys of a game file. It may also be the text or the bytes of any
            file that `load_game` reads.
        player: The player whom `colours` and `tiles` describe. By default it is the file's `me`.
            Error messages never name this player's tiles.
        colours: The player's colour order, from the low end, in place of the file's. Give initials
            such as `"gpbro"`, or a list of names.
        tiles: The numbers in the player's rack, in place of the file's.
        deck: The deck to use if the file names none. By default it is the boxed deck.
        rules: Rules to use in place of the file's. If the game has a kind of clue of your own, give
            rules that hold its class.

    Returns:
        The game.

    Raises:
        InvalidInput: The source can't be read, or says something that can't be true. The error's
            `errors` list every fault that was found.

    Warns:
        UserWarning: A part of a spreadsheet was not read.

    Examples:
        >>> from gotfive_solver import parse_game
        >>> ana = {"name": "Ana", "colours": "gpbro"}
        >>> parse_game({"players": [ana], "centre": [6, 12, 18, 24, 35]}).pool
        (6, 12, 18, 24, 35)
    """
    return read_as(source, ReadOptions(player, colours, tiles, deck=deck, rules=rules))


def load_cards(
    path: str | os.PathLike[str], *, deck: Deck = BOXED, rules: Rules | None = None
) -> dict[str, Game]:
    """Read a set of puzzle cards from a spreadsheet.

    Args:
        path: The spreadsheet. It needs the column `card`, and the column `solution` or `colours`.
        deck: The deck that the cards are for. By default it is the boxed deck.
        rules: Rules to use in place of the file's. If a card has a kind of clue of your own, give
            rules that hold its class.

    Returns:
        A dict from each card's name to its game. The card's title is the game's `note`.

    Raises:
        InvalidInput: The file is not a set of cards, or a card has a fault. The error's `errors`
            give the card and the cell of every fault.

    Warns:
        UserWarning: A part of a spreadsheet was not read.

    Examples:
        >>> from gotfive_solver import load_cards
        >>> cards = load_cards("examples/cards.csv")
        >>> list(cards), cards["2"].note
        (['1', '2', '3'], 'Warm-up')
    """
    options = ReadOptions(deck=deck, rules=rules, filename=os.fsdecode(path))
    cards = read_games(read_bytes(path), options, needs_cards=True)
    errors = (card for card in cards.values() if isinstance(card, InvalidInput))
    Faults(fault for error in errors for fault in error.errors).raise_any()
    return {str(name): card for name, card in cards.items() if isinstance(card, Game)}


def load_deck(path: str | os.PathLike[str]) -> Deck:
    """Read a custom deck from a file, as the option `--deck` does.

    Args:
        path: The file. It may be a deck in JSON, a game file that has a deck, or a spreadsheet with
            the columns `number`, `colour` and `points`.

    Returns:
        The deck.

    Raises:
        InvalidInput: The file can't be read, or does not describe a deck.

    Warns:
        UserWarning: A part of a spreadsheet was not read.

    Examples:
        >>> from gotfive_solver import load_deck
        >>> load_deck("examples/junior-deck.json")
        <Deck of 40 tiles: green pink blue red>
    """
    return read_any_deck(read_bytes(path), ReadOptions(filename=os.fsdecode(path)))


def parse_deck(source: Source) -> Deck:
    """Read a custom deck from a dict, or from the contents of a file.

    Args:
        source: A dict with the keys `colours`, `per_colour` and `max_points`, each optional, or
            with a list of `tiles`. It may also be the text or the bytes of any file that
            `load_deck` reads.

    Returns:
        The deck.

    Raises:
        InvalidInput: The source can't be read, or does not describe a deck.

    Warns:
        UserWarning: A part of a spreadsheet was not read.

    Examples:
        >>> from gotfive_solver import parse_deck
        >>> parse_deck({"colours": ["sun", "moon"], "per_colour": 20})
        <Deck of 40 tiles: sun moon>
    """
    return read_any_deck(source, ReadOptions())


def read_game(source: Source, viewer: str | None = None) -> Game:
    """As `parse_game`, with errors that name no tile of the viewer's own."""
    return read_as(source, ReadOptions(viewer))


def read_as(source: Source, options: ReadOptions) -> Game:
    """The file's one game, or the card that the options name."""
    (game,) = read_games(source, options, only_one=True).values()
    if isinstance(game, InvalidInput):
        raise game
    return game


def read_games(
    source: Source, options: ReadOptions, *, only_one: bool = False, needs_cards: bool = False
) -> Games:
    """Maps each card's name to its game, or to its error. A single game has the key None."""
    needs_cards |= options.card is not None
    columns = event_columns(event_keys(options.base_rules))
    sheets = sheets_of(source, columns, options) if isinstance(source, str | bytes) else []
    text = sheets[0].text if sheets else ""
    form = form_of_text(text, options.extension, columns) if text else "json"
    if form == "spreadsheet" or is_workbook(source):
        if not needs_cards and not is_workbook(source) and (game := _by_extension(text, options)):
            return {None: game}
        from gotfive_solver._formats.cards import is_card_set, read_cards
        from gotfive_solver._formats.spreadsheet import read_spreadsheet

        sets = [sheet for sheet in sheets if is_card_set(sheet, columns)]
        if sets and (needs_cards or not options.has_rack):
            _warn_of_unread(sheets, sets, options)
            return dict(read_cards(sets, options, only_one=only_one).items())
        if not needs_cards:
            _warn_of_unread(sheets, sheets[:1], options)
            return {None: read_spreadsheet(sheets[0], options)}
    if needs_cards:
        raise InvalidInput(_NO_CARD_SET)
    if form == "transcript":
        from gotfive_solver._formats.transcript import read_transcript

        return {None: read_transcript(text, options)}
    return {None: read_json(Node(parse_json(text) if text else source), options)}


def _by_extension(text: str, options: ReadOptions) -> Game | None:
    """Tries to read a `.txt` file as a transcript, even though it starts like a spreadsheet."""
    if options.extension == ".txt":
        from gotfive_solver._formats.transcript import read_transcript

        with suppress(InvalidInput):
            game = read_transcript(text, options)
            options.warn(tr("it is read as a transcript; if it is a spreadsheet, name it .csv"))
            return game
    return None


def read_any_deck(source: Source, options: ReadOptions) -> Deck:
    root = Node(source)
    if isinstance(source, str | bytes):
        first, *_ = sheets = sheets_of(source, TILE_COLUMNS, options)
        if is_workbook(source) or not is_json(first.text, TILE_COLUMNS):
            from gotfive_solver._formats.spreadsheet import read_deck_sheet

            _warn_of_unread(sheets, [first], options)
            return read_deck_sheet(first, options.warn)
        root = Node(parse_json(first.text))
    members = root.keyed()
    if "players" in members:
        return read_json(root, ReadOptions(rules=options.rules)).deck
    return read_deck(members.get("deck", Node(root.value, "/deck")))


def sheets_of(source: str | bytes, columns: Columns, options: ReadOptions) -> list[SheetText]:
    """The sheets of a workbook. Any other file gives its whole text as one sheet."""
    if isinstance(source, bytes) and is_workbook(source):
        from gotfive_solver._formats.workbook.sheets import sheets_in

        return sheets_in(source, columns, options.warn)
    return [SheetText(text_of(source))]


def _warn_of_unread(sheets: list[SheetText], read: list[SheetText], options: ReadOptions) -> None:
    if unread := [quoted(sheet.name) for sheet in sheets if sheet not in read]:
        names = listed(quoted(sheet.name) for sheet in read)
        options.warn(
            tr_n(
                "only the sheet {names} is read, and not {others}",
                "only the sheets {names} are read, and not {others}",
                len(read),
                names=names,
                others=listed(unread),
            )
        )


def read_bytes(path: str | os.PathLike[str]) -> bytes:
    try:
        with open(path, "rb") as file:
            return read_stream(file)
    except (OSError, ValueError) as error:
        raise InvalidInput(
            tr("can't read {path}: {cause}", path=os.fspath(path), cause=system_error(error))
        ) from None


def read_stream(stream: BinaryIO) -> bytes:
    """Just enough of a stream to know whether it is over the limit."""
    return stream.read(limits.MAX_BYTES + 1)
