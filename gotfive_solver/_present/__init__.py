"""Results in words and in layout, for every face."""
