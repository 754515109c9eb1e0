"""The terminal and the page, each taking the same steps in its own way.

A step is an event, a colour to draw, a number to cross off, or a word such as "undo".
"""

import re
from pathlib import Path

from gotfive_solver import Clue, Draw, Guess, Pass, dump_game
from gotfive_solver._cli.app import main
from gotfive_solver._cli.play.session import Session
from gotfive_solver._game.event_dicts import event_to_dict
from tests.serving import Alone, actions_in, deal, phones_for
from tests.terminals import Keyboard, plug_in

_LOOKS = ("help", "log", "hint", "check", "why 7", "advise", "review")
_PANELS = ("rules", "legend", "log", "racks", "hint", "sheet", "guess", "advice", "review")


class Terminal:
    def __init__(self, game, mode, monkeypatch, capsys):
        self.game, self.mode, self.monkeypatch, self.capsys = game, mode, monkeypatch, capsys

    def play(self, steps):
        start = Session.__init__

        def note_table(session, dialogue, table, **options):
            self.table = table
            start(session, dialogue, table, **options)

        self.monkeypatch.setattr(Session, "__init__", note_table)
        self.keyboard = plug_in(self.monkeypatch, Keyboard(self._lines(steps), interactive=False))
        Path("game.json").write_text(dump_game(self.game), encoding="utf-8")
        command = "play" if self.mode in ("solo", "light") else "practice"
        main([command, "game.json", "--level", self.game.player().help])

    def _lines(self, steps):
        self.capsys.readouterr()
        for step in steps:
            yield from _LOOKS if step == "look" else [_line(step)]
            self.printed = self.capsys.readouterr()
            assert "failed" not in self.printed.err
            assert step in ("look", "undo", "redo") or not self.printed.err

    @property
    def saved(self):
        return Path(self.table.store.name).read_text(encoding="utf-8")

    @property
    def says_over(self):
        """By its prompt, and by what it has just printed."""
        prompt, printed = self.keyboard.prompts[-1], " ".join(self.printed.out.split())
        return {bool(re.match("Game over|Solved", prompt)), *[True] * ("game is over" in printed)}


def _line(step):
    match step:
        case Draw(player, tile):
            return f"{player}: {tile}"
        case Clue(player, question, answer):
            words = [*question.to_dict().values(), answer]
        case Guess(player, tiles, answer):
            words = ["guess", *tiles, answer]
        case Pass(player):
            words = ["pass"]
        case int():
            return f"cross {step}"
        case _:
            return {"play on": "", "any": "draw", "undo": step, "redo": step}.get(step, f"d {step}")
    typed = ("yes" if w is True else "no" if w is False else w for w in words if w is not None)
    return f"{player}: {' '.join(map(str, typed))}"


class Page:
    def __init__(self, game, mode):
        self.me = game.me
        if mode == "shared":
            self.phones = phones_for(game.names, game.deck, game.rules, level=game.player().help)
            deal(self.phones, {p.name: p.tiles for p in game.players}, game.centre)
        else:
            self.phones = {game.me: Alone(game, "solo" if mode == "light" else mode)}
            self.phones[game.me].do("help", level=game.player().help, sure=True)
        self.table = self.phones[game.me].page.table

    def play(self, steps):
        for step in steps:
            phone = self.phones.get(getattr(step, "player", None), self.phones[self.me])
            if step == "look":
                for each in self.phones.values():
                    assert not any("error" in each.open(name) for name in _PANELS)
            elif action := self._action(phone, step):
                reply = phone.attempt(sure=True, **action)
                assert "state" in reply, reply

    def _action(self, phone, step):
        """A clue, an undo and a redo need their buttons. The last two may have none."""
        match step:
            case Draw(tile=tile):
                return {"do": "draw", "tile": tile}
            case Clue(player):
                panel = phone.open(
                    f"clue?tile={step.tile}&seat={self.table.game.names.index(player)}"
                )
                (action,) = (a for a in actions_in(panel) if a.get("event") == event_to_dict(step))
                return action
            case Guess() | Pass():
                return {"do": "enter", "event": event_to_dict(step)}
            case int():
                return {"do": "cross", "tile": step}
            case "undo" | "redo":
                shown = [*actions_in(phone.state), *actions_in(phone.open("log"))]
                return next((action for action in shown if action["do"] == step), None)
        return {"do": step} if step == "play on" else {"do": "colour", "colour": step}

    @property
    def saved(self):
        return self.table.store.text

    @property
    def says_over(self):
        """By each phone's screen, and by its words."""
        states = [phone.state for phone in self.phones.values()]
        claims = (
            re.search("game is over|has won|have won|share the win", s["html"]) for s in states
        )
        return {*(state["screen"] == "over" for state in states), *map(bool, filter(None, claims))}
