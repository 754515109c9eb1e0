"""Playing in a terminal, for the commands `play` and `practice`. Start with `session.py`."""
