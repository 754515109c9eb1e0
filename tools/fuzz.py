"""Feeds mangled files and lines to the product: `python -m tools.fuzz [SECONDS] [SEED]`.

Each must end in a result or a `GotFiveError`. Anything else stops the run, with its input.
"""

from __future__ import annotations

import io
import json
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import redirect_stdout, suppress
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any

from gotfive_solver import GotFiveError, advise, dump_game, load_game, parse_game, possible, why
from gotfive_solver._cli.play.dialogue import Dialogue
from gotfive_solver._cli.play.session import Session
from gotfive_solver._cli.screen import Screen
from gotfive_solver._disk.file_store import FileStore
from gotfive_solver._file.line_words import spellings
from gotfive_solver._text.languages import language_codes, named_language

ROOT = Path(__file__).parent.parent
SAMPLES = [
    path.read_bytes() for at in ("examples", "tests/formats") for path in (ROOT / at).glob("*.json")
]
ODD_TEXT = [
    *("", " ", "\x00", "\x1b[2J", "[/]", "{n}", "²", "٣", "ß", "İ", "\u0301", "\u202e", "-0"),
    *("1e3", "9" * 5000, "<", "<<", "r<r", "-<+", ":", ",", "~", "gpbro", "vrbro", "yes", "n", "o"),
    *("Ana", "Ben", "Ana:", "b:", "Chloé:", "rs", "blue", "sun", "moon<star", "pink<blue"),
]
ODD_VALUES: list[Any] = [None, True, -1, 0, 1.5, 1e308, 10**40, [], {}, [[]], "\ud800", *ODD_TEXT]
SYNTAX = [b'"', b",", b"{", b"]", b"//", b"/*", b"\\", b"\xff", b"\x00", b"\n", b"\xef\xbb\xbf"]


def _places(value: Any) -> list[tuple[Any, Any]]:
    keys = value if isinstance(value, dict) else range(len(value) if isinstance(value, list) else 0)
    return [place for key in keys for place in [(value, key), *_places(value[key])]]


def _mangled(rng: Random) -> bytes:
    data = rng.choice(SAMPLES)
    if rng.random() < 0.3:
        start = rng.randrange(len(data))
        return data[:start] + rng.choice(SYNTAX) + data[start + rng.randrange(4) :]
    game = json.loads(data)
    for _ in range(rng.randint(1, 3)):
        if places := _places(game):
            (holder, key), (donor, other) = rng.choice(places), rng.choice(places)
            value = rng.choice([rng.choice(ODD_VALUES), rng.randrange(62), donor[other]])
            holder[key] = json.loads(json.dumps(value))
            if rng.random() < 0.2:
                del holder[key]
    return json.dumps(game).encode()


def fuzz_a_file(rng: Random, inputs: list[object]) -> None:
    inputs.append(data := _mangled(rng))
    with suppress(GotFiveError):
        game = parse_game(data)
        assert parse_game(dump_game(game)) == game
        name = rng.choice(game.names)
        possible(game, name, engine="count")
        why(game, rng.choice(game.deck.numbers), name)
        advise(game, name)


class _Typist:
    """Types mostly sense, so that games get somewhere before the nonsense arrives."""

    interactive = True

    def __init__(self, rng: Random, lines: list[object]) -> None:
        self.rng, self.lines = rng, lines

    def read(self, prompt: str, completions: Sequence[str] = ()) -> str:
        if len(self.lines) > 60:
            raise EOFError
        rng = self.rng
        verbs = [
            words for verb, words in spellings().items() if verb not in ("save", "new", "quit")
        ]
        shape = rng.choice(
            [
                "",
                "s",
                "t",
                "t i t s",
                "t p t s y",
                "i t s",
                "v",
                "v s",
                "v t",
                "v s v t s",
                "v ? ?",
                "v t t t t t ?",
                "v ? t t t t t",
                "? v t ?",
                "? ? ?",
            ]
        )
        words = {
            "v": lambda: rng.choice(rng.choice(verbs)),
            "t": lambda: str(rng.randrange(62)),
            "s": lambda: str(rng.randrange(7)),
            "?": lambda: rng.choice(ODD_TEXT),
        }
        self.lines.append(line := " ".join(words[w]() if w in words else w for w in shape.split()))
        return line


def fuzz_a_sitting(rng: Random, inputs: list[object]) -> None:
    with TemporaryDirectory() as folder, redirect_stdout(io.StringIO()) as shown:
        inputs.append(sample := rng.choice(SAMPLES))
        screen = Screen(named_language(rng.choice(language_codes())))
        store = FileStore(Path(folder, "game.json"))
        session = Session(Dialogue(screen, screen, _Typist(rng, inputs)), parse_game(sample), store)
        session.table.save()
        with suppress(EOFError):
            session.open(is_new=rng.random() < 0.2)
            session.run()
        store.close()
        assert load_game(store.path) == session.game
        assert "Error(" not in shown.getvalue(), "an analysis failed"
        assert "\x1b" not in shown.getvalue()


def _run(target: Callable[[Random, list[object]], None], seconds: float, rng: Random) -> None:
    deadline, tried = time.monotonic() + seconds, 0
    while time.monotonic() < deadline:
        inputs: list[object] = []
        try:
            target(rng, inputs)
        except Exception:
            print(*(repr(item)[:3000] for item in inputs), sep="\n")
            raise
        tried += len(inputs)
    print(f"{target.__name__}: {tried:,} inputs, no fault")


if __name__ == "__main__":
    seconds, seed = map(int, [*sys.argv[1:], *("120", "0")[len(sys.argv) - 1 :]])
    for target in (fuzz_a_file, fuzz_a_sitting):
        _run(target, seconds, Random(seed))
