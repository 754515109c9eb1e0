"""The checklist that a player compares with the real table before guessing.

It lists the few entries that prove the solution, and says where each tile lies.
"""

from __future__ import annotations

from typing import NamedTuple

from gotfive_solver._analysis.possible import Deduction
from gotfive_solver._engines.crossing_off import rivals
from gotfive_solver._engines.knowledge import Answered, Guessed, Visible
from gotfive_solver._game.mentions import mentions
from gotfive_solver._game.record import Clue, event_index, event_number
from gotfive_solver._game.state import GameState
from gotfive_solver._game.view import View
from gotfive_solver._game.wording import describe_answer, describe_event, describe_tile
from gotfive_solver._rules.colour_names import colour_names
from gotfive_solver._text.message import tr

CHECKLIST_TITLE = tr(
    "Before you guess, check each line below on the real table. If every line is true, your guess "
    "is right, even if something else was mistyped."
)


class Item(NamedTuple):
    """One line of the checklist. `entry` is the JSON Pointer of its place in the game file.

    To correct it, retype `tile` if that is set, or else edit `event` (counted from 1). With
    neither, the item is the player's colours.
    """

    entry: str
    text: str
    tile: int | None = None
    event: int | None = None


def checklist_items(result: Deduction) -> list[Item]:
    """The colours, the player's own answers, then the tiles in sight; none until it is solved."""
    if result.checklist is None or result.solution is None:
        return []
    view, proof = result.view, result.knowledge.only(result.checklist)
    colours = tr("Your colours, from - to +: {colours}", colours=colour_names(view.rack.colours))
    items = [Item(f"/players/{view.names.index(view.me)}/colours", colours)]
    answers = [fact for fact in proof.facts if not isinstance(fact, Visible)]
    items += (
        Item(fact.entry, _answer(view, fact), event=event_number(fact.entry)) for fact in answers
    )
    asked = proof.only(fact.entry for fact in answers)
    # A `seen` may show many tiles, of which few matter.
    needed = asked.allowed
    if not (proof.wrong_hands or proof.ties):
        needed &= rivals(view.rack, result.solution)
    seen = {
        f.tile: f.entry
        for f in proof.facts
        if isinstance(f, Visible) and view.deck.only(f.tile) & needed
    }
    places = whereabouts(view)
    for tile in sorted(seen, key=lambda tile: (places[tile], tile)):
        text = tr("{tile} is {where}", tile=describe_tile(view.deck, tile), where=places[tile])
        items.append(Item(seen[tile], text, tile, event_number(seen[tile]) or None))
    return items


def whereabouts(view: View) -> dict[int, str]:
    """Where each tile in sight lies now, as far as the record tells."""
    places: dict[int, str] = {
        mention.tile: tr("face up on the table") for mention in mentions(view)
    }
    if not (state := GameState.after(view)).pool_in_doubt:
        places |= dict.fromkeys(state.pool, tr("in the pool"))
    for event in view.events:
        if isinstance(event, Clue):
            is_mine = event.player == view.me
            places[event.tile] = (
                tr("among your clues") if is_mine else tr("among {name}'s clues", name=event.player)
            )
    for player in view.opponents:
        places |= dict.fromkeys(player.tiles or (), tr("in {name}'s rack", name=player.name))
    return places


def _answer(view: View, fact: Answered | Guessed) -> str:
    if isinstance(fact, Answered):
        answer = describe_answer(view.rack.colours, fact.question, fact.answer)
        return tr("In your rack: {answer}", answer=answer)
    return describe_event(view, view.events[event_index(fact.entry) or 0])
