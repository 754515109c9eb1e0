"""Scripts for developers, run as `python -m tools.NAME`. They are not part of the package."""
