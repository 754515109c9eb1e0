"""Tiles, the deck, and the questions with their answers."""
