"""Measures the figures in docs/benchmarks.md: `python -m benchmarks [GROUP ...]`.

Each group is a module with a function `rows`. Most times are given as a ratio to a *yardstick*, a
fixed task that is timed on the same machine.
"""
