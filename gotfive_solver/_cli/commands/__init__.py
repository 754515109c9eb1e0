"""The commands' names and summaries. Each command is a module here, imported only when needed."""

from gotfive_solver._text.message import tr

COMMANDS = {
    "play": tr("Follow a real game, by typing one short line for each turn."),
    "serve": tr("Serve the assistant as a web page, for the phones at the table."),
    "practice": tr("Play against bots, or solve a puzzle."),
    "possible": tr("Show which numbers each tile can still be, and how likely each is."),
    "hands": tr("List the hands that still fit."),
    "why": tr("Explain why a number is ruled out, or how the solution follows."),
    "hint": tr("Give a hint about what to cross off next on your sheet."),
    "advise": tr("Say what to draw, what to ask, and when to risk a guess."),
    "review": tr("Review a game, to see what was skill and what was luck."),
    "check": tr("Check that a sequence of clues leaves one hand, and follows the rules."),
    "generate": tr("Make puzzles with exactly one solution."),
    "booklet": tr("Turn your own puzzles into a booklet or cards to print."),
    "kit": tr("Make a PDF of blank sheets, and of a custom deck's tiles."),
    "convert": tr("Convert typed lines or a spreadsheet to a JSON game file, and print it."),
    "simulate": tr("Let bots play many games, and show how often each wins."),
    "balance": tr("Compare house rules or decks, by letting bots play each variant."),
    "init": tr("Write a small game file to fill in."),
    "schema": tr("Print the JSON Schema of the game file."),
}
