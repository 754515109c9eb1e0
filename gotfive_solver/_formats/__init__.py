"""A game as text: reading and writing its file, and the lines that people type."""
