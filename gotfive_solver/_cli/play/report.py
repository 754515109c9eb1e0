"""What `play` shows after a line."""

from __future__ import annotations

from gotfive_solver._cli.screen import Screen
from gotfive_solver._cli.show_sheet import painted, show_sheet, show_verdict
from gotfive_solver._engines.counter import tally
from gotfive_solver._engines.knowledge import knowledge_of
from gotfive_solver._present.possibilities import Possibilities, possible
from gotfive_solver._record.record import Clue, answer_of, colour_order
from gotfive_solver._record.turns import Standing, ending
from gotfive_solver._record.view import View
from gotfive_solver._record.wording import describe_answer, describe_event
from gotfive_solver._table.doubts import new_doubts
from gotfive_solver._table.echo import describe_setup, describe_step
from gotfive_solver._text.message import joined, tr

HELP = (
    (tr("30"), tr("the next player draws 30 (or `d 30`)")),
    (tr("i 30 2 | i 30 pink<blue"), tr("your interval clue: 30 has 2 of your tiles below it")),
    (tr("p 12 3 y | p 12 blue y"), tr("your points clue: 12 matches slot 3 (`n` if not)")),
    (tr("30 i 30 2"), tr("a draw and that player's clue")),
    (tr("Ben: i 41"), tr("Ben's line; you are told what to answer")),
    (tr("seen 47 53"), tr("cross tiles off")),
    (tr("guess 1 7 33 44 55 n"), tr("a guess, and whether it was right")),
    (tr("undo | redo"), tr("take a line back, or put it back")),
    (tr("log | show"), tr("the events; the chance of each number")),
    (tr("edit 4 i 30 3 | delete 4"), tr("change event 4 of the log")),
    (tr("turn Ben"), tr("Ben draws next")),
    (tr("why 31 | why"), tr("why 31 is out; how the solution follows")),
    (tr("advise | review"), tr("what to do now; how you played")),
    (tr("colours gpbro"), tr("your colours, from the - end")),
    (tr("tiles Ben 4 16 28 42 50"), tr("an opponent's rack")),
    (tr("centre 6 12 18 24 35"), tr("the tiles turned up at the start")),
    (tr("players Ana Ben | rename Ben Bo"), tr("who plays")),
    (tr("save FILE | new | quit"), tr("carry on in another file; a rematch; leave")),
)


def show_help(screen: Screen) -> None:
    screen.table([(screen.styled(line, "cyan"), use) for line, use in HELP], "<<", headed=False)


def show_log(screen: Screen, view: View) -> None:
    for line in describe_setup(view):
        screen.say(screen.with_paint(view.deck, line))
    screen.numbered([screen.with_paint(view.deck, describe_event(view, e)) for e in view.events])


def show_echo(screen: Screen, before: View, after: View) -> None:
    for line in describe_step(before, after):
        screen.say(screen.with_paint(after.deck, line))
    for doubt in new_doubts(before, after):
        screen.say(doubt, "yellow")


def show_new_clue(screen: Screen, after: View) -> None:
    """What to answer an opponent, or a word if the clue looks like theirs."""
    clue = after.events[-1]
    if not isinstance(clue, Clue):
        return
    if clue.player != after.me and clue.answer is None:
        colours = colour_order(after, after.player(clue.player))
        answer = describe_answer(colours, clue.question, answer_of(after, clue))
        screen.say(tr("Answer {name}: {answer}", name=clue.player, answer=answer), "bold reverse")


def show_state(screen: Screen, view: View, before: View | None = None) -> None:
    result = possible(view, engine="count")
    show_sheet(screen, result)
    if before and (gone := _just_ruled_out(before, result)):
        lead = joined([tr("Just ruled out:"), ""])
        screen.flow(painted(screen, view.deck, gone), lead=lead, gap=" ")
    standing = Standing.after(view)
    if standing.pool:
        lead = joined([tr("Pool:"), ""])
        screen.flow(painted(screen, view.deck, sorted(standing.pool)), lead=lead, gap=" ")
    if over := ending(standing, view.me):
        screen.say(over, "bold")
    else:
        show_verdict(screen, result)


def _just_ruled_out(before: View, result: Possibilities) -> list[int]:
    if before.player().colours is None:
        return []
    return [number for number in tally(knowledge_of(before)).through if not result.chance(number)]
