"""What to draw, what to ask and when to guess, from one player's view alone."""
