"""The deck, the kinds of clue, and the rules that a game is played by."""
