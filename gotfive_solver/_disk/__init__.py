"""Saving games and the daily puzzles' log as files, with locks and atomic writes."""
