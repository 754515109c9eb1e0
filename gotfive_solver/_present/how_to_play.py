"""The rules, for someone who has never played."""

from __future__ import annotations

from gotfive_solver._text.message import tr

RULES = (
    tr(
        "You have one hidden tile of each colour, standing from the lowest number to the "
        "highest. Everyone can read them but you. Be the first to name them all."
    ),
    tr("No tile that you can see is yours, so cross it off."),
    tr(
        "On your turn, draw a tile of any colour into the pool. Then spend one tile of the pool"
        " on a clue."
    ),
    tr(
        "An interval clue tells you where that number stands among your tiles. A points clue "
        "tells you whether one of your tiles has as many dots."
    ),
    tr("You have one guess, at any moment. Right wins; wrong puts you out."),
)
