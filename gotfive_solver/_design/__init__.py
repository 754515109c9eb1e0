"""The designer's tools: checking and generating clue sequences."""
