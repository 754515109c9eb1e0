"""Why a number is out, how a hand follows, and which entry is the slip."""
