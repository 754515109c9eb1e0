"""The Chromium that the tests, the benchmarks and the pictures drive."""

import shutil

_NAMES = ("chromium", "chromium-browser", "google-chrome")

CHROMIUM = next(filter(None, map(shutil.which, _NAMES)), None)
"""With None, Playwright uses the browser that it has installed."""
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
"""Flags that keep Chromium off the network."""
