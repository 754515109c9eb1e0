"""Printing text, lists, tables and progress bars on a terminal."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TypeVar

from rich.cells import cell_len
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text as Styled

from gotfive_solver._cli.output import ClosedPipe
from gotfive_solver._present.layout import Bar, Section
from gotfive_solver._present.palette import paint
from gotfive_solver._rules.colour_names import colour_name
from gotfive_solver._rules.deck import Deck
from gotfive_solver._text.message import Language

Item = TypeVar("Item")

WIDEST = 80
# Control characters and direction overrides, which would let a name drive the terminal.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


class _Console(Console):
    """Rich's console, but raising `ClosedPipe` on a broken pipe instead of exiting."""

    def on_broken_pipe(self) -> None:
        raise ClosedPipe


class Screen:
    """Prints to standard output or error, translating messages and wrapping them to fit.

    No text is read as markup, and control characters are escaped, so a user's text is safe to
    print.
    """

    def __init__(self, language: Language, *, stderr: bool = False) -> None:
        self.language = language
        self.console = _Console(stderr=stderr, markup=False, highlight=False, emoji=False)
        if self.console.width < 1 or self.console.height < 1:  # rich would print nothing at all.
            self.console.size = WIDEST, 25

    @property
    def width(self) -> int:
        return max(min(self.console.width, WIDEST), 20)

    def words(self, value: object) -> str:
        return _UNSAFE.sub(lambda match: repr(match[0])[1:-1], self.language.say(value))

    def styled(self, value: object, style: str = "") -> Styled:
        if isinstance(value, Styled):
            return value
        if isinstance(value, Bar):
            return self.bar(*value)
        return Styled.assemble((self.words(value), style))

    def with_paint(self, deck: Deck, text: str) -> Styled:
        """Text with the names of the deck's colours in those colours."""
        styled = self.styled(text)
        for colour in deck.colours:
            name = re.escape(self.words(colour_name(colour)))
            styled.highlight_regex(rf"\b{name}\b", f"bold {paint(deck, colour)}")
        return styled

    def line(self, *parts: object) -> None:
        """One line, as it is."""
        line = Styled.assemble(*map(self.styled, parts))
        line.rstrip()
        self.console.print(line, soft_wrap=True)

    def say(self, text: object, style: str = "", *, lead: object = "") -> None:
        """Prints a wrapped paragraph after `lead`, such as a bullet, and indents it to match."""
        body = self.styled(text, style)
        self.flow(body.split(" ", allow_blank=True), lead=lead, gap=" ")

    def flow(self, items: Iterable[Styled], *, lead: object = "", gap: str = "  ") -> None:
        """Prints items after `lead`, and wraps between them, never inside one."""
        line = self.styled(lead).copy()
        indent = used = line.cell_len
        for position, item in enumerate(items):
            if position and used + len(gap) + item.cell_len > self.width:
                self.line(line)
                line, used = Styled(" " * indent), indent
            elif position:
                line.append(gap)
                used += len(gap)
            line.append_text(item)
            used += item.cell_len
        self.line(line)

    def heading(self, text: object) -> None:
        self.line()
        self.say(text, "bold")

    def bullets(self, items: Iterable[object]) -> None:
        for item in items:
            self.say(item, lead="  - ")

    def numbered(self, items: Sequence[object]) -> None:
        for number, item in enumerate(items, 1):
            self.say(item, lead=f"  {number:>{len(str(len(items)))}}. ")

    def table(self, rows: Sequence[Sequence[object]], align: str, *, headed: bool = True) -> None:
        """`align` has "<" or ">" for each column."""
        columns = (
            Column(justify="left" if at == "<" else "right", overflow="fold") for at in align
        )
        table = Table(*columns, box=None, show_header=False, padding=(0, 0, 0, 2))
        for index, row in enumerate(rows):
            table.add_row(*map(self.styled, row), style="bold" if headed and not index else "")
        for line in self.console.render_lines(table, self.console.options.update_width(self.width)):
            self.line(Styled.assemble(*((part.text, part.style or "") for part in line)))

    def definitions(self, rows: Iterable[tuple[str, ...]]) -> None:
        self.table([(self.styled(term, "cyan"), use) for term, use in rows], "<<", headed=False)

    def sections(self, sections: Iterable[Section]) -> None:
        for section in sections:
            self.heading(section.title)
            if section.rows:
                self.table(section.rows, section.align)
            for remark in section.remarks:
                self.say(remark, lead="  ")

    def bar(self, share: float, width: int, style: str = "cyan") -> Styled:
        return self.styled("█" * max(round(share * width), share > 0), style)

    def label(self, text: object, width: int) -> str:
        words = self.words(text)
        return words if cell_len(words) <= width else words[: width - 1] + "~"

    @contextmanager
    def progress(self, title: str, total: int) -> Iterator[Callable[[int], None]]:
        """A bar on a terminal, and nothing elsewhere. Call what it yields with the work done."""
        # Some releases of rich end even a disabled bar with a blank line.
        if not self.console.is_terminal:
            yield lambda done: None
            return
        from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

        columns = (self.words(title), BarColumn(), MofNCompleteColumn(), TimeRemainingColumn())
        with Progress(
            *columns, console=self.console, transient=True, redirect_stdout=False
        ) as progress:
            task = progress.add_task("", total=total)
            yield lambda done: progress.update(task, completed=done)

    def tracked(self, title: str, items: Collection[Item]) -> Iterator[Item]:
        """The items, under a bar that shows how many have been taken."""
        with self.progress(title, len(items)) as advance:
            for done, item in enumerate(items, 1):
                yield item
                advance(done)


def pad(cell: Styled, width: int, align: str) -> Styled:
    spare = max(width - cell.cell_len, 0)
    left = {"<": 0, ">": spare, "^": spare // 2}[align]
    return Styled.assemble(" " * left, cell, " " * (spare - left))
