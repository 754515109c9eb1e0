"""The dealer, and the strategies that play from one player's view alone."""
