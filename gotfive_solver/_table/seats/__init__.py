"""A game on several devices: which device holds each player's seat, and how racks are entered."""
