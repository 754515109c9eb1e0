"""The table's face in a browser, apart from whatever carries its requests."""
