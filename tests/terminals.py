"""`play` and `practice` in this process, with a keyboard that a test types on."""

from gotfive_solver._cli.play import dialogue


class Keyboard:
    """Stands in for a terminal. Each text arrives at once, as a typed line or a paste does."""

    def __init__(self, texts, interactive=True):
        self.texts, self.interactive, self.prompts = iter(texts), interactive, []

    def read(self, prompt, completions=()):
        self.prompts.append(prompt)
        if (text := next(self.texts, None)) is None:
            raise EOFError
        return text


def plug_in(monkeypatch, keyboard):
    monkeypatch.setattr(dialogue, "Pipe", lambda interactive: keyboard)
    return keyboard
