"""The manual's hooks and theme, and the writers of the pages that come from the code."""
