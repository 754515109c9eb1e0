"""A game in progress: carrying out a player's commands, undoing them, and saving the game.

The terminal and the web page both play through a `Table`. Start with `table.py`.
"""
