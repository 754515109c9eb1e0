"""The `gotfive-solve` command line. `app.py` runs it, and `commands/` has each command."""
