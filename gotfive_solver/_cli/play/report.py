"""What `play` shows after a line."""

from __future__ import annotations

from collections.abc import Sequence

from gotfive_solver._analysis.possible import Deduction, Mark
from gotfive_solver._cli.screen import Screen
from gotfive_solver._cli.show_sheet import painted, show_rack, show_sheet, show_verdict
from gotfive_solver._engines.counter import tally
from gotfive_solver._engines.knowledge import knowledge_of
from gotfive_solver._game.record import Clue, answer_of, colour_order
from gotfive_solver._game.state import GameState, ending
from gotfive_solver._game.view import View
from gotfive_solver._game.wording import describe_answer, describe_event
from gotfive_solver._present.layout import MARK_NAMES, own_sheet, sheet_of
from gotfive_solver._table.echo import describe_setup
from gotfive_solver._text.message import joined, tr

# Each page fits a terminal of 24 lines.
HELP = (
    (tr("30"), tr("the next player draws 30 (or `d 30`)")),
    (tr("i 30 2 | i 30 pink<blue"), tr("your interval clue: 30 has 2 of your tiles below it")),
    (tr("p 12 3 y | p 12 blue y"), tr("your points clue: 12 matches slot 3 (`n` if not)")),
    (tr("30 i 30 2"), tr("a draw and that player's clue")),
    (tr("Ben: i 41"), tr("Ben's line; you are told what to answer")),
    (tr("turn Ben"), tr("Ben draws next")),
    (tr("seen 47 53"), tr("cross tiles off")),
    (tr("guess 1 7 33 44 55 n"), tr("a guess, and whether it was right")),
    (tr("guess yes | guess no"), tr("you guessed the one hand that is left")),
    (tr("Ben won | Ben out"), tr("Ben guessed, and was right; or wrong")),
    (tr("undo | redo"), tr("take a line back, or put it back")),
    (tr("log | show"), tr("the events; the chance of each number")),
    (tr("why 31 | why"), tr("why 31 is out; how the solution follows")),
    (tr("advise | review"), tr("what to do now; how you played")),
    (tr("new | quit"), tr("another one; leave")),
    (tr("help more"), tr("corrections, hints and settings")),
)
MORE_HELP = (
    (tr("edit 4 i 30 3 | delete 4"), tr("change event 4 of the log")),
    (tr("insert 4 Ben: 41"), tr("a forgotten line, before event 4")),
    (tr("repair | repair 2"), tr("when no hand fits: list the repairs; make one")),
    (tr("review 1 7 33 44 55"), tr("with your real tiles: which entry was wrong")),
    (tr("pool 4 8 15 22 27"), tr("what the pool holds now")),
    (tr("colours gpbro"), tr("your colours, from the - end")),
    (tr("tiles Ben 4 16 28 42 50"), tr("an opponent's rack")),
    (tr("centre 6 12 18 24 35"), tr("the tiles turned up at the start")),
    (tr("players Ana Ben | rename Ben Bo"), tr("who plays")),
    (tr("swap Ben Cleo"), tr("their racks were entered the wrong way round")),
    (tr("cross 1 6 | uncross 6"), tr("your own marks")),
    (tr("hint | check"), tr("a nudge; check your sheet. Repeat it to hear more")),
    (tr("level everything|hints|none"), tr("how much is shown unasked")),
    (tr("entries light | entries all"), tr("only tiles and your own clues; or every turn")),
    (tr("save FILE"), tr("carry on in another file")),
)


_OWN_LEGEND = {Mark.SEEN: MARK_NAMES[Mark.SEEN], Mark.RULED_OUT: tr("crossed off by you")}


def show_help(screen: Screen, lines: Sequence[tuple[str, str]]) -> None:
    screen.table([(screen.styled(line, "cyan"), use) for line, use in lines], "<<", headed=False)


def show_log(screen: Screen, view: View) -> None:
    for line in describe_setup(view):
        screen.say(screen.with_paint(view.deck, line))
    screen.numbered([screen.with_paint(view.deck, describe_event(view, e)) for e in view.events])


def show_own_clues(screen: Screen, view: View) -> None:
    clues = [clue for clue in view.events if isinstance(clue, Clue) and clue.player == view.me]
    answers = (describe_answer(view.rack.colours, c.question, answer_of(view, c)) for c in clues)
    screen.bullets(screen.with_paint(view.deck, answer) for answer in answers)


def show_what_to_answer(screen: Screen, view: View) -> None:
    clue = view.events[-1]
    if isinstance(clue, Clue) and clue.player != view.me and clue.answer is None:
        colours = colour_order(view, view.player(clue.player))
        answer = describe_answer(colours, clue.question, answer_of(view, clue))
        screen.say(tr("Answer {name}: {answer}", name=clue.player, answer=answer), "bold reverse")


def show_state(screen: Screen, view: View, before: View | None, *, with_pool: bool) -> None:
    result = Deduction.of(view) if view.player().help == "everything" else None
    if result is None:
        show_rack(screen, view)
        show_sheet(screen, view.deck, own_sheet(view), _OWN_LEGEND)
    else:
        show_sheet(screen, view.deck, sheet_of(result))
        if before and (gone := _just_ruled_out(before, result)):
            lead = joined([tr("Just ruled out:"), ""])
            screen.flow(painted(screen, view.deck, gone), lead=lead, gap=" ")
    if with_pool and view.pool:
        show_pool(screen, view)
    if over := ending(GameState.after(view), view.me):
        screen.say(over, "bold")
    elif result is not None:
        show_verdict(screen, result)


def show_pool(screen: Screen, view: View) -> None:
    tiles = painted(screen, view.deck, sorted(view.pool)) or [screen.styled(tr("empty"))]
    screen.flow(tiles, lead=joined([tr("Pool:"), ""]), gap=" ")


def _just_ruled_out(before: View, result: Deduction) -> list[int]:
    if before.player().colours is None:
        return []
    return [number for number in tally(knowledge_of(before)).through if not result.chance(number)]
