"""The expert: the strongest strategy, and its fitted model of the chance to win.

In this package, "I" is the player whose move is being chosen. The *race* is the contest to guess
first. A docstring such as "[hand, tile]" names an array's axes.
"""
