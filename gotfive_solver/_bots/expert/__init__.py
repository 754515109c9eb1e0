"""The strongest strategy, and its fitted model of the chance to win."""
