"""A game as events: turns, legality, physical checks, edits and a player's view."""
