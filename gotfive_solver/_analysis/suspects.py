"""When no hand fits: the things to check on the real table, each with its own repairs.

The record can't tell which of two clashing answers was misheard, but a look at the table can.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from gotfive_solver._editing.value_changes import Change
from gotfive_solver._engines.knowledge import Answered, Knowledge, Visible
from gotfive_solver._game.view import View
from gotfive_solver._game.wording import describe_answer, describe_entry
from gotfive_solver._rules.colour_names import colour_names
from gotfive_solver._text.message import listed, tr, tr_n

_COLOURS, _TILES = "colours", "tiles"


class Suspect(NamedTuple):
    """One thing that may be wrong, with the numbers (from 1) of the repairs that change it."""

    words: str
    repairs: tuple[int, ...]


def suspects_of(
    view: View, clash: Knowledge, repairs: Sequence[Sequence[Change]]
) -> tuple[Suspect, ...]:
    """The player's own answers and guesses, then their colours, then the tiles in sight."""
    colours = view.rack.colours
    answers = {
        fact.entry: describe_answer(colours, fact.question, fact.answer)
        if isinstance(fact, Answered)
        else describe_entry(view, fact.entry)
        for fact in clash.facts
        if not isinstance(fact, Visible)
    }
    words = answers | {_COLOURS: tr("Your colours: {colours}", colours=colour_names(colours))}
    if tiles := tiles_in_sight(clash):
        words[_TILES] = tr_n(
            "{tiles} is in sight", "{tiles} are in sight", len(tiles), tiles=listed(tiles)
        )
    blamed = [_blamed(changes, list(answers)) for changes in repairs]
    return tuple(
        Suspect(text, tuple(number for number, each in enumerate(blamed, 1) if each == key))
        for key, text in words.items()
    )


def tiles_in_sight(clash: Knowledge) -> list[int]:
    """The clash's visible tiles, other than those of the player's own clues."""
    answered = {fact.entry for fact in clash.answers}
    visible = (fact for fact in clash.facts if isinstance(fact, Visible))
    return sorted({fact.tile for fact in visible if fact.entry not in answered})


def _blamed(changes: Sequence[Change], answers: Sequence[str]) -> str:
    """A repair of several answers at once says that the rack was read from the wrong end."""
    changed = [entry for entry in answers if any(c.path.startswith(f"{entry}/") for c in changes)]
    if changes[0].path.endswith("/colours") or changed[1:]:
        return _COLOURS
    return changed[0] if changed else _TILES
