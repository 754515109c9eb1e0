"""Text for people: translatable messages, and the reading of the words that people type."""
