"""Reading and writing games: JSON, transcripts, spreadsheets, and the lines that people type."""
