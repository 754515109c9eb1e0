"""The record of a game: its events, where it stands, and what each player may see of it."""
