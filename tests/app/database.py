"""The browser's database, in memory, for the tests that need no browser."""

import json


class MemoryDatabase:
    def __init__(self):
        self.games, self.days, self.stamp, self.screen = {}, {}, "", None
        self.failure = None
        self.before_next_write = None

    async def read(self, known_stamp):
        found = {"stamp": self.stamp, "games": list(self.games.values()), "days": self.days}
        return json.dumps(None if known_stamp == self.stamp else found)

    async def write(self, changes):
        interruption, self.before_next_write = self.before_next_write, None
        if interruption:
            await interruption()
        changes = json.loads(changes)
        if self.failure or changes["after"] != self.stamp:
            return self.failure or "overtaken"
        self.games.update({game["id"]: game for game in changes["put"]})
        self.days.update(changes["days"])
        for name in changes["remove"]:
            del self.games[name]
        self.stamp, self.screen = changes["stamp"], changes["screen"] or self.screen
        return "written"

    @property
    def texts(self):
        return sorted(game["text"] for game in self.games.values())


def finished(coroutine):
    """Nothing here really waits, and Playwright may hold this thread's event loop."""
    try:
        coroutine.send(None)
    except StopIteration as stop:
        return stop.value
    raise AssertionError("it waited")
