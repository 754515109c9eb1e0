"""Makes the manual's pictures from the program's real output: `python -m tools.pictures`."""
