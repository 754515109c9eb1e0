"""The terminal face of the table."""
