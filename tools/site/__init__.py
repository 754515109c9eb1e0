"""Builds the phone app as a static site: `python -m tools.site`."""
