"""From facts to hands: the CP-SAT model and the counter."""
