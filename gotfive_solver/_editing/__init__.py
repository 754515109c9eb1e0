"""Changing a game's record: the commands, their side effects, questions to the player, and undo."""
