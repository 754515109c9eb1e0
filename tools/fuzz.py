"""Feeds mangled files and lines to the product: `python -m tools.fuzz [SECONDS] [SEED]`.

Each must end in a result or a `GotFiveError`. Anything else stops the run, with its input.
"""

from __future__ import annotations

import io
import json
import sys
import time
import warnings
import zipfile
from collections.abc import Callable, Sequence
from contextlib import redirect_stdout, suppress
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any

from gotfive_solver import GotFiveError, advise, dump_game, load_game, parse_game, possible, why
from gotfive_solver._cli import context
from gotfive_solver._cli.play.dialogue import Dialogue
from gotfive_solver._cli.play.session import Session
from gotfive_solver._disk.file_store import FileStore
from gotfive_solver._formats.line_words import spellings
from gotfive_solver._formats.read import read_any_deck, read_games
from gotfive_solver._formats.read_options import ReadOptions
from gotfive_solver._formats.write_sheet import dump_cards
from gotfive_solver._game.game import Game
from gotfive_solver._table.table import Table
from gotfive_solver._text.languages import language_codes, named_language

ROOT = Path(__file__).parent.parent
SAMPLES = [
    path.read_bytes() for at in ("examples", "tests/formats") for path in (ROOT / at).glob("*.json")
]
ODD_TEXT = [
    *("", " ", "\x00", "\x1b[2J", "[/]", "{n}", "²", "٣", "ß", "İ", "\u0301", "\u202e", "-0"),
    *("1e3", "9" * 5000, "<", "<<", "r<r", "-<+", ":", ",", "~", "gpbro", "vrbro", "yes", "n", "o"),
    *("#REF!", "Total", "FALSE", "n/a", "'=a", "won", "out", "rule centre=0", "rule clues=count"),
    *("Ana", "Ben", "Ana:", "b:", "Chloé:", "rs", "blue", "sun", "moon<star", "pink<blue"),
    *(
        "between",
        "after",
        "et",
        "on",
        "yellow",
        "got five",
        "ben",
        "#",
        "note",
        "30,0",
        "VRAI",
        '"',
    ),
]
ODD_VALUES: list[Any] = [None, True, -1, 0, 1.5, 1e308, 10**40, [], {}, [[]], "\ud800", *ODD_TEXT]
TRANSCRIPT, SHEET = (
    (ROOT / "examples" / name).read_text() for name in ("transcript.txt", "clues.csv")
)
SETS = [
    ROOT / "examples" / "cards.csv",
    ROOT / "seeds" / "tiles.csv",
    *sorted((ROOT / "tests" / "cases" / "sheets").glob("cards.*")),
]
COLUMNS = ["type", "player", "tile", "tiles", "gap", "slot", "match", "correct", "answer", "note"]
SYNTAX = [
    b"'",
    "\u201c".encode(),
    b"```\n",
    b";",
    b"\t",
    b"|",
    b'"',
    b",",
    b"{",
    b"]",
    b"//",
    b"/*",
    b"\\",
    b"\xff",
    b"\x00",
    b"\n",
    b"\xef\xbb\xbf",
]


def _places(value: Any) -> list[tuple[Any, Any]]:
    keys = value if isinstance(value, dict) else range(len(value) if isinstance(value, list) else 0)
    return [place for key in keys for place in [(value, key), *_places(value[key])]]


def _spliced(rng: Random, data: bytes) -> bytes:
    start = rng.randrange(len(data))
    return data[:start] + rng.choice(SYNTAX) + data[start + rng.randrange(4) :]


def _mangled(rng: Random) -> bytes:
    data = rng.choice(SAMPLES)
    if rng.random() < 0.3:
        return _spliced(rng, data.replace(b'"', rng.choice([b'"', b"'"])))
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
    """Stands in for the keyboard. Its random lines are mostly valid, so that games progress."""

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


def _read_another_form(rng: Random, text: str, inputs: list[object]) -> None:
    data = text.encode()
    data = _spliced(rng, data) if rng.random() < 0.2 else data
    player, colours = rng.choice([None, None, "Ben"]), rng.choice([None, "gpbro", "gpbro"])
    tiles = rng.choice([None, None, (1, 7, 33, 44, 55)])
    inputs.append((data, player, colours, tiles))
    with warnings.catch_warnings(action="ignore"):
        try:
            game = parse_game(data, player, colours=colours, tiles=tiles)
        except GotFiveError as error:
            json.dumps(error.to_dict())
        else:
            assert parse_game(dump_game(game)) == game


def fuzz_a_transcript(rng: Random, inputs: list[object]) -> None:
    lines = [line for line in TRANSCRIPT.splitlines() if rng.random() < 0.9]
    for _ in range(rng.choice([1, 1, 2, 3, 12])):
        lines.insert(rng.randint(0, len(lines)), _Typist(rng, []).read(""))
    _read_another_form(rng, "\n".join([*lines, "#"]), inputs)


def fuzz_a_spreadsheet(rng: Random, inputs: list[object]) -> None:
    rows = [line.split(",") + [""] * 2 for line in SHEET.splitlines()]
    rows[0][-2:] = rng.sample(["player", "answer", "note", "correct", ""], 2)
    for _ in range(rng.randint(1, 3)):
        row, words = rng.choice(rows), rng.choice([ODD_TEXT, COLUMNS, [*spellings()], range(62)])
        row[rng.randrange(len(row))] = str(rng.choice(words))
    _read_another_form(rng, "\n".join(map(rng.choice(",;\t| ").join, rows)), inputs)


def fuzz_cards_and_decks(rng: Random, inputs: list[object]) -> None:
    path = rng.choice(SETS)
    data = path.read_bytes()
    if path.suffix == ".csv":
        rows = [line.split(",") for line in data.decode().splitlines()]
        row = rng.choice(rows)
        row[rng.randrange(len(row))] = rng.choice(ODD_TEXT)
        data = "\n".join(map(rng.choice(",;\t").join, rows)).encode()
    else:
        data = _repacked(rng, data)
    inputs.append(data := _spliced(rng, data) if rng.random() < 0.2 else data)
    options = ReadOptions(warn=lambda message: None)
    with suppress(GotFiveError):
        read_any_deck(data, options)
    try:
        read = read_games(data, options)
    except GotFiveError:
        return
    if cards := {name: game for name, game in read.items() if name and isinstance(game, Game)}:
        assert read_games(dump_cards(cards), options) == cards


def _repacked(rng: Random, workbook: bytes) -> bytes:
    out = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(workbook)) as old, zipfile.ZipFile(out, "w") as new:
        for name in old.namelist():
            part = old.read(name)
            new.writestr(name, _spliced(rng, part) if part and rng.random() < 0.3 else part)
    return out.getvalue()


def fuzz_a_sitting(rng: Random, inputs: list[object]) -> None:
    with TemporaryDirectory() as folder, redirect_stdout(io.StringIO()) as shown:
        inputs.append(sample := rng.choice(SAMPLES))
        context.language.set(named_language(rng.choice(language_codes())))
        dialogue: Any = Dialogue()
        dialogue.messages, dialogue.keyboard = dialogue.screen, _Typist(rng, inputs)
        store = FileStore(Path(folder, "game.json"))
        session = Session(dialogue, Table(parse_game(sample), store), is_new=rng.random() < 0.2)
        session.table.save()
        with suppress(EOFError):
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
    files = (fuzz_a_file, fuzz_a_transcript, fuzz_a_spreadsheet, fuzz_cards_and_decks)
    for target in (*files, fuzz_a_sitting):
        _run(target, seconds, Random(seed))
