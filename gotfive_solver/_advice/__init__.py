"""Advice on the next move, and the review of a game."""
