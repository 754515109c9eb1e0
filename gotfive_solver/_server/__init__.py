"""The web server behind `gotfive-solve serve`, which lets phones at the table open the page."""
