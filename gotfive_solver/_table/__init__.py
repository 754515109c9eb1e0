"""A live game: apply, undo, edit, save. The terminal and the page share it."""
