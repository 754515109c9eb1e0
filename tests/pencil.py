"""The manual's techniques on sets of numbers. Like `brute`, it shares no code with the package.

A sheet is a tuple with a frozenset for each slot. It is at a dead end when a slot is empty.
"""

from itertools import pairwise, product

from tests import brute


class Solver:
    def __init__(self, game, name):
        self.game, self.name, self.tiles = game, name, brute.table(game)
        self.start = tuple(map(frozenset, brute.crossed_off(game, name)))
        self.asked = {
            pointer: asked
            for pointer, (_, asked) in brute.entries(game, name, guesses=False).items()
            if asked
        }
        self.quotas = {
            self.tiles[event["tile"]][1]: said
            for event, said in self.asked.values()
            if event["type"] == "count"
        }
        uncounted = {points for _, points in self.tiles.values()} - self.quotas.keys()
        if self.quotas and len(uncounted) == 1:
            self.quotas[uncounted.pop()] = len(self.start) - sum(self.quotas.values())

    def having(self, slot, points):
        return frozenset(n for n in slot if self.tiles[n][1] == points)

    def squeezes(self, sheet):
        for low, high in pairwise(range(len(sheet))):
            yield changed(sheet, {high: {n for n in sheet[high] if n > min(sheet[low])}})
            yield changed(sheet, {low: {n for n in sheet[low] if n < max(sheet[high])}})

    def countings(self, sheet):
        for points, size in self.quotas.items():
            can = [i for i, slot in enumerate(sheet) if self.having(slot, points)]
            must = [i for i in can if self.having(sheet[i], points) == sheet[i]]
            if len(can) < size or len(must) > size:
                yield changed(sheet, {0: set()})
            elif len(can) == size:
                yield changed(sheet, {i: self.having(sheet[i], points) for i in can})
            elif len(must) == size:
                others = set(can) - set(must)
                yield changed(sheet, {i: sheet[i] - self.having(sheet[i], points) for i in others})

    def next_sheets(self, sheet, counting=True):
        return {*self.squeezes(sheet), *(self.countings(sheet) if counting else ())} - {sheet}

    def settled(self, sheet, counting=True):
        while all(sheet) and (after := self.next_sheets(sheet, counting)):
            sheet = after.pop()
        return sheet

    def suppositions(self, sheet):
        """number -> the sheet with that number in its slot, if that leads to a dead end"""
        tried = {n: changed(sheet, {i: {n}}) for i, slot in enumerate(sheet) for n in slot}
        return {n: supposed for n, supposed in tried.items() if not all(self.settled(supposed))}

    def fewest_steps_to_a_dead_end(self, sheets):
        for steps in range(100):
            if not all(map(all, sheets)):
                return steps
            sheets = {after for sheet in sheets for after in self.next_sheets(sheet)}
        raise AssertionError("no dead end")

    def is_solved_by_supposing(self):
        sheet = self.settled(self.start)
        while wrong := {*self.suppositions(sheet)}:
            sheet = self.settled(tuple(slot - wrong for slot in sheet))
        return is_solved(sheet)

    def grade(self):
        if is_solved(self.settled(self.start, counting=False)):
            return brute.difficulty(self.game, self.name)
        built_in = {p for p, (event, _) in self.asked.items() if event["type"] != "total"}
        needs_own_kind = len(brute.fitting(self.game, self.name, answers=built_in)) > 1
        return "tricky" if needs_own_kind or is_solved(self.settled(self.start)) else "fiendish"

    def hands(self, sheet, pointers=()):
        """Those on a sheet that rise, and give these answers."""
        asked = [self.asked[pointer] for pointer in pointers]
        return [
            hand
            for hand in product(*sheet)
            if list(hand) == sorted(hand)
            and all(brute.answer(self.tiles, event, hand) == said for event, said in asked)
        ]

    def without_ties(self):
        """The hands that fit with `count` and the user's kind left unanswered, ascending."""
        kept = {
            p for p, (event, _) in self.asked.items() if event["type"] not in ("count", "total")
        }
        return brute.fitting(self.game, self.name, answers=kept, guesses=False)


def changed(sheet, slots):
    return tuple(frozenset(slots.get(i, slot)) for i, slot in enumerate(sheet))


def is_solved(sheet):
    return all(len(slot) == 1 for slot in sheet)
