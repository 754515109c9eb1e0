"""The commands' names and summaries. Each command is a module here, imported only when needed."""

from gotfive_solver._text.message import tr

COMMANDS = {
    "play": tr("Keep up with a live game, one short line a turn."),
    "serve": tr("Put the assistant on the phones at the table."),
    "practice": tr("Play against bots, or solve a puzzle."),
    "possible": tr("Show which numbers each tile can still be, and how likely each is."),
    "hands": tr("List the hands that still fit."),
    "why": tr("Explain why a number is ruled out, or how the solution follows."),
    "hint": tr("Give a nudge from your own sheet, without spoiling it."),
    "advise": tr("Say what to draw, what to ask, and when to gamble."),
    "review": tr("Tell skill from luck, after a game."),
    "check": tr("Check that a clue sequence is solvable, and legal."),
    "generate": tr("Make puzzles with exactly one solution."),
    "booklet": tr("Make a booklet to print from your own puzzles."),
    "kit": tr("Print a pad of sheets, and the tiles of a custom deck."),
    "convert": tr("Print a transcript or a spreadsheet as a JSON game file."),
    "simulate": tr("Play strategies against each other."),
    "balance": tr("Compare house rules, side by side."),
    "init": tr("Write a small game file to fill in."),
    "schema": tr("Print the JSON Schema of the game file."),
}
