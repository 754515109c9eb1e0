"""A game as events: reading, checking and writing its file."""
