from gotfive_solver._editing.prompts import MustAsk, Replies
from gotfive_solver._table.store import Store


class Memory(Store):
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


def prompt_for(table, command, seat=None, replies=()):
    """What a table asks before it carries out a command, or None once it has."""
    try:
        table.do(command, seat, Replies(replies))
    except MustAsk as question:
        return question.prompt
    return None
