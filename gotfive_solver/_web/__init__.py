"""The table's face in a browser."""
