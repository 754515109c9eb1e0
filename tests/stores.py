from gotfive_solver._table.store import NoStore


class Memory(NoStore):
    """A store that keeps all in memory."""

    name = "memory"

    def __init__(self):
        self.text, self.parts = None, {}

    def save(self, text):
        self.text = text

    def keep(self, part, text):
        self.parts[part] = text

    def kept(self, part):
        return self.parts.get(part)
