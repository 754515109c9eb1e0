"""The two engines that work out which hands fit what a player knows: the counter and CP-SAT.

A *hand* is a set of numbers that the player may hold, one of each colour. The pencil techniques,
which explain a deduction step by step, are here too.
"""
