"""Printing a player's rack, their sheet, and how many hands are left, on a terminal."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from itertools import zip_longest

from rich.text import Text as Styled

from gotfive_solver._analysis.possible import Deduction, Mark
from gotfive_solver._cli.screen import Screen, pad
from gotfive_solver._game.view import View
from gotfive_solver._game.wording import describe_answer, hands_left
from gotfive_solver._present.checklist import CHECKLIST_TITLE, checklist_items
from gotfive_solver._present.layout import (
    MARK_NAMES,
    Cell,
    Sheet,
    rack_layout,
    sheet_of,
    unrecorded_warning,
)
from gotfive_solver._present.palette import paint
from gotfive_solver._rules.colour_names import colour_name
from gotfive_solver._rules.deck import Deck
from gotfive_solver._text.message import joined, percent, tr

_LONGEST_LABEL = 12
_MOST_DOTS = 3
_SIGNS = {Mark.SEEN: " x ", Mark.RULED_OUT: " . ", Mark.POSSIBLE: " {} ", Mark.CERTAIN: "[{}]"}
_SUPPOSED = {
    Mark.CERTAIN: (" {}?", tr("supposed")),
    Mark.RULED_OUT: (" - ", tr("out, if that is right")),
}


def painted(screen: Screen, deck: Deck, tiles: Iterable[int]) -> list[Styled]:
    return [screen.styled(tile, f"bold {paint(deck, deck.colour[tile])}") for tile in tiles]


def painted_hand(screen: Screen, deck: Deck, tiles: Iterable[int]) -> Styled:
    return Styled(" ").join(painted(screen, deck, tiles))


def _colour_label(screen: Screen, deck: Deck, colour: str) -> Styled:
    return screen.styled(screen.label(colour_name(colour), _LONGEST_LABEL), paint(deck, colour))


def _colour_labels(screen: Screen, deck: Deck, at_least: int = 0) -> dict[str, Styled]:
    labels = {colour: _colour_label(screen, deck, colour) for colour in deck.colours}
    width = max(at_least, *(label.cell_len for label in labels.values()))
    return {colour: pad(label, width, "<") for colour, label in labels.items()}


def show_possibilities(screen: Screen, result: Deduction) -> None:
    screen.say(tr("{name}'s rack, from the low end", name=result.player), "bold")
    show_slots(screen, result)
    screen.line()
    show_sheet(screen, result.view.deck, sheet_of(result))
    screen.line()
    show_verdict(screen, result)


def show_slots(screen: Screen, result: Deduction) -> None:
    deck = result.view.deck
    labels = _colour_labels(screen, deck)
    digits = max(len(str(number)) for slot in result.slots for number in slot.possible)
    for slot in result.slots:
        style = f"bold {paint(deck, slot.colour)}"
        items = [
            Styled.assemble(
                (f"{number:>{digits}}", style),
                " ",
                pad(screen.styled(joined(["(", percent(hands, result.hands), ")"], "")), 5, "<"),
            )
            for number, hands in slot.possible.items()
        ]
        if len(items) == 1:
            (number,) = slot.possible
            items = [
                Styled.assemble((f"{number:>{digits}}", style), " ", screen.words(tr("known")))
            ]
        screen.flow(items, lead=Styled.assemble(f"{slot.slot:>3} ", labels[slot.colour], "  "))


def show_sheet(
    screen: Screen, deck: Deck, sheet: Sheet, legend: Mapping[Mark, str] = MARK_NAMES
) -> None:
    heading = screen.styled(tr("dots"), "dim")
    labels = _colour_labels(screen, deck, heading.cell_len)
    label_width = next(iter(labels.values())).cell_len
    width = max(len(str(number)) for number in deck.numbers) + 3
    per_block = max((screen.width - label_width - 2) // width, 1)
    for start in range(0, len(sheet.points), per_block):
        block = slice(start, start + per_block)
        if start:
            screen.line()
        dots = "".join(f"{_dots(points):>{width - 1}} " for points in sheet.points[block])
        if deck.has_points:
            screen.line("  ", pad(heading, label_width, "<"), screen.styled(dots, "dim"))
        for colour, row in sheet.rows.items():
            ink = paint(deck, colour)
            screen.line("  ", labels[colour], *(_cell(cell, ink, width) for cell in row[block]))
    key = {_SIGNS[mark]: name for mark, name in legend.items()}
    if any(cell.is_supposed for row in sheet.rows.values() for cell in row):
        key |= dict(_SUPPOSED.values())
    signs = [joined([sign.format("12").strip(), name]) for sign, name in key.items()]
    screen.flow((screen.styled(item, "dim") for item in signs), lead="  ", gap="   ")


def _dots(points: int | None) -> str:
    if points is None:
        return "?"
    return "•" * points if 0 < points <= _MOST_DOTS else str(points)


def _cell(cell: Cell, ink: str, width: int) -> Styled:
    style = {Mark.POSSIBLE: f"bold {ink}", Mark.CERTAIN: f"bold reverse {ink}"}.get(
        cell.mark, "dim"
    )
    sign = (_SUPPOSED[cell.mark][0] if cell.is_supposed else _SIGNS[cell.mark]).format(cell.number)
    return Styled.assemble(" " * (width - len(sign)), (sign, style))


def show_verdict(screen: Screen, result: Deduction) -> None:
    view = result.view
    if result.solution:
        screen.say(tr("Got five! {hand}", hand=joined(result.solution)), "bold reverse green")
        screen.line()
        show_rack(screen, view, result.solution)
        screen.line()
        show_checklist(screen, result)
        return
    screen.say(hands_left(result.hands), "bold")
    hands = [painted_hand(screen, view.deck, hand) for hand in result.few_hands()]
    for hand in hands:
        screen.say(hand, lead="  ")
    if warning := unrecorded_warning(result):
        screen.say(warning, "yellow")


def show_checklist(screen: Screen, result: Deduction) -> None:
    screen.say(CHECKLIST_TITLE)
    for item in checklist_items(result):
        text = (
            item.text
            if item.event is None
            else tr("{item} (event {n})", item=item.text, n=item.event)
        )
        screen.say(screen.with_paint(result.view.deck, text), lead="  - ")


def show_rack(screen: Screen, view: View, hand: Sequence[int | None] = ()) -> None:
    """The rack as it stands on the table, or from top to bottom where that is too wide."""
    deck, layout = view.deck, rack_layout(view)
    columns: list[list[Styled]] = [[Styled("-")]]
    for gap, colour, number, behind in zip_longest(
        layout.gaps, layout.colours, hand, layout.behind
    ):
        if gap:
            columns.append([painted_hand(screen, deck, gap)])
        if colour is not None:
            tile = screen.styled(
                f"[{'?' if number is None else number}]", f"bold reverse {paint(deck, colour)}"
            )
            answers = [
                screen.styled(joined([clue.tile, clue.words.tag(clue.answer)])) for clue in behind
            ]
            columns.append([tile, _colour_label(screen, deck, colour), *answers])
    columns.append([Styled("+")])
    widths = [max(cell.cell_len for cell in column) + 2 for column in columns]
    if sum(widths) > screen.width:
        for column in columns:
            screen.say(Styled("  ").join(column), lead="  ")
    else:
        for row in zip_longest(*columns, fillvalue=Styled()):
            screen.line(*(pad(cell, width, "^") for cell, width in zip(row, widths, strict=True)))
    for clue in layout.beside:
        screen.say(describe_answer(layout.colours, clue.question, clue.answer), lead="  ")
