"""What `play` shows after a line."""

from __future__ import annotations

from gotfive_solver._analysis.possible import Deduction, Mark
from gotfive_solver._cli.screen import Screen
from gotfive_solver._cli.show_sheet import painted, show_rack, show_sheet, show_verdict
from gotfive_solver._game.record import Clue, answer_of, colour_order
from gotfive_solver._game.state import GameState, ending, last_guesses_due
from gotfive_solver._game.view import View
from gotfive_solver._game.wording import describe_answer, describe_event
from gotfive_solver._present.layout import MARK_NAMES, own_sheet, sheet_of
from gotfive_solver._rules.clue_words import words_of
from gotfive_solver._table.echo import describe_setup
from gotfive_solver._text.message import joined, tr

_OWN_LEGEND = {Mark.SEEN: MARK_NAMES[Mark.SEEN], Mark.RULED_OUT: tr("crossed off by you")}


def show_log(screen: Screen, view: View) -> None:
    for line in describe_setup(view):
        screen.say(screen.with_paint(view.deck, line))
    screen.numbered([screen.with_paint(view.deck, describe_event(view, e)) for e in view.events])


def show_own_clues(screen: Screen, view: View) -> None:
    clues = [clue for clue in view.events if isinstance(clue, Clue) and clue.player == view.me]
    answers = (
        words_of(c.question).on_card(c.question, answer_of(view, c), view.rack) for c in clues
    )
    screen.bullets(screen.with_paint(view.deck, answer) for answer in answers)


def show_what_to_answer(screen: Screen, view: View) -> None:
    clue = view.events[-1]
    if isinstance(clue, Clue) and clue.player != view.me and clue.answer is None:
        colours = colour_order(view, view.player(clue.player))
        answer = describe_answer(colours, clue.question, answer_of(view, clue))
        screen.say(tr("Answer {name}: {answer}", name=clue.player, answer=answer), "bold reverse")


def show_state(screen: Screen, view: View, before: View | None, *, with_pool: bool = True) -> None:
    result = Deduction.of(view) if view.player().help == "everything" else None
    if result is None:
        show_rack(screen, view)
        show_sheet(screen, view.deck, own_sheet(view), _OWN_LEGEND)
    else:
        show_sheet(screen, view.deck, sheet_of(result))
        if before and before.player().colours and (gone := result.ruled_out_since(before)):
            lead = joined([tr("Just ruled out:"), ""])
            screen.flow(painted(screen, view.deck, gone), lead=lead, gap=" ")
    if with_pool and view.pool and not view.are_entries_light:
        show_pool(screen, view)
    state = GameState.after(view)
    if over := ending(state, view.me):
        screen.say(over, "bold")
    elif result is not None:
        show_verdict(screen, result)
    if due := last_guesses_due(state):
        screen.say(due, "bold")


def show_pool(screen: Screen, view: View) -> None:
    tiles = painted(screen, view.deck, sorted(view.pool)) or [screen.styled(tr("empty"))]
    screen.flow(tiles, lead=joined([tr("Pool:"), ""]), gap=" ")
