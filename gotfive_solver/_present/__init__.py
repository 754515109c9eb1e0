"""Turning results into sentences, tables and layouts, for the terminal, the web page and print."""
