"""The same lines give the same game as a transcript, piped into `play`, and pasted into it."""

from dataclasses import replace
from itertools import count
from random import Random

import pytest

from gotfive_solver import Contradiction, Guess, InvalidInput, load_game, parse_game, possible
from tests.files import CASES
from tests.terminals import Keyboard, plug_in

LINES = CASES / "lines"
NAMES = ["Ana", "Ben", "Cléo"]
_FIRST = [
    "# Friday",
    "rule guesses=2",
    "rule equal_turns=yes",
    "rule clues=interval+higher+count",
    "note A good game",
    "",
]
_PLAYERS = ["players Ana Ben", "players: Ana, Ben, Cléo", "joueurs Ana et Ben"]
_COLOURS = ["colours gpbro", "colours: green pink blue red orange", "couleurs v rs b rg o"]
_SET_UP = [
    "tiles Ben 4 16 28 42 50",
    "Cléo: tiles 3 10 22 39 56",
    "tiles 1 7 33 44 55",
    "centre 6 12 18 24 35",
    "entries light",
    "level hints",
]
_MOVES = [
    *("{tile}", "{name}: {tile}", "pioche {tile}", "{tile} i {tile} {gap}", "{tile} i 12"),
    *("i {tile} {gap}", "{name}: i {tile}", "p {tile} blue {yes}", "higher {tile} 2 {yes}"),
    *("count {tile} 2", "seen {tile} 59", "pool 6 12 {tile}", "turn {name}", "{name} won"),
    *("{name} is out", "guess 1 7 33 44 55 {yes}", "guess {yes}", "pass", "{name}: pass"),
]
_CORRECTIONS = [
    *("undo", "undo", "undo", "redo", "delete {event}", "edit {event} {tile}"),
    *("edit {event} i {tile} {gap}", "insert {event} {name}: {tile}", "swap Ben Cléo"),
    *("rename Ben Bo", "colours pgbro", "tiles Ben 4 16 28 42 45", "centre 6 12 18 24 40"),
    *("cross {tile}", "uncross {tile}", "entries all", "level everything", "repair 1"),
]
_LOOKS = ["log", "pool", "help", "  # a comment", ""]


@pytest.fixture
def played(cli, pipe, monkeypatch, tmp_path):
    """Gives a text to `play` in a new file, and returns the run with the game that it left."""
    files = (tmp_path / f"game{number}.json" for number in count())

    def run(text, *, is_pasted=False):
        path = next(files)
        with monkeypatch.context() as patch:
            if is_pasted:
                plug_in(patch, Keyboard([text]))
            else:
                pipe(text)
            result = cli("play", path)
        result.game = _plain(load_game(path))
        return result

    return run


def _plain(game):
    """`play` always writes how the game is entered, and a transcript only where it is told."""
    return replace(game, entries=game.entries or "all")


def _transcript(lines):
    try:
        return _plain(parse_game("\n".join(lines)))
    except InvalidInput:
        return None


def _clashes(game):
    try:
        return not possible(game).hands
    except Contradiction:
        return True


def _any_line(rng):
    form = rng.choice(rng.choices([_MOVES, _CORRECTIONS, _LOOKS], [6, 4, 1])[0])
    return form.format(
        tile=rng.randint(1, 60),
        name=rng.choice(NAMES),
        gap=rng.randint(1, 4),
        yes=rng.choice(["yes", "n"]),
        event=rng.randint(1, 4),
    )


def _any_lines(rng):
    """Lines that a transcript takes; and those before each line that `play` refuses, with it."""
    lines = [*rng.sample(_FIRST, 2), rng.choice(_PLAYERS), rng.choice(_COLOURS)]
    unreadable, clashing = [], []
    # Without the player's own tiles, and with all the help, a line can clash.
    set_up = rng.sample(_SET_UP, 4) if rng.random() < 0.5 else [_SET_UP[0], "i 30 4", "i 45 1"]
    for line in [*set_up, *(_any_line(rng) for _ in range(25))]:
        before, after = _transcript(lines), _transcript([*lines, line])
        if after is None:
            unreadable = [[*lines, line]]
            continue
        lines.append(line)
        # `play` refuses a new entry after which no hand fits, unless it is told to keep it.
        is_entry = len(after.events) > len(before.events) and not line.startswith(_NO_ENTRY)
        is_told = after.player().help == "everything" and not after.player().tiles
        if is_entry and is_told and _clashes(after) and not _clashes(before):
            clashing.append(lines.copy())
            lines.append("keep")
    return lines, unreadable + clashing


_NO_ENTRY = ("undo", "redo", "edit", "insert", "guess", *(f"{name} " for name in NAMES))


@pytest.mark.parametrize("seed", range(25))
def test_any_lines_give_one_game(seed, played):
    lines, refusals = _any_lines(Random(seed))
    lines += ["quit"] * (seed % 2)
    piped, pasted = (played("\n".join(lines), is_pasted=flag) for flag in (False, True))
    assert (piped.status, piped.err) == (0, pasted.err), lines
    assert _transcript(lines) == piped.game == pasted.game, lines

    assert refusals
    for refused in refusals:
        piped, pasted = (played("\n".join(refused), is_pasted=flag) for flag in (False, True))
        assert (piped.status, piped.err) == (2, pasted.err), refused
        assert _transcript(refused[:-1]) == piped.game == pasted.game, refused


@pytest.mark.parametrize("is_pasted", [False, True])
@pytest.mark.parametrize("name", ["undo-after-turn", "rule-first", "own-tiles", "pass", "colon"])
def test_play_gives_the_game_that_convert_does(name, is_pasted, played, cli):
    path = LINES / f"{name}.txt"
    run = played(path.read_text(encoding="utf-8"), is_pasted=is_pasted)
    assert (run.status, run.game.names) == (0, ("Ana", "Ben"))
    assert run.game == _plain(parse_game(cli("convert", path).out))


def test_undo_after_turn_leaves_the_clue():
    assert possible(load_game(LINES / "undo-after-turn.txt")).hands == 495


@pytest.mark.parametrize(("then", "status"), [("", 2), ("keep", 0), ("repair 1", 0), ("30", 2)])
def test_a_pipe_fails_if_a_refused_line_is_not_then_kept_or_repaired(then, status, played):
    assert played(f"colours gpbro\ni 30 4\ni 35 2\n{then}").status == status


def test_free_notes_get_a_few_errors_and_an_example(cli):
    run = cli("convert", LINES / "free-notes.txt")
    errors, _, example = run.err.partition("Write the game like this:")
    assert (run.status, errors.count("line ")) == (2, 3)
    assert parse_game(example).names == ("Ana", "Ben")


def test_a_practice_game_is_over_only_after_the_pass(cli, pipe, tmp_path):
    rules = ["--rule", "opening=interval", "--rule", "equal_turns=yes"]
    path, lines = tmp_path / "game.json", (LINES / "last-guess.txt").read_text(encoding="utf-8")
    pipe(lines.replace("pass", ""))
    before = cli("practice", path, "--seed", 102, "--opponents", "greedy", *rules).text
    pipe("pass")
    after = cli("practice", path).text
    assert ("Last guesses: You" in before, "game is over" in before) == (True, False)
    assert "The game is over: Bot 1 has won. Your tiles were" in after
    assert "Each move, by the chance to win" in after


def test_a_wrong_guess_without_numbers_names_a_hand_only_when_it_is_typed(
    cli, monkeypatch, tmp_path
):
    lines = ["colours gpbro", "i 6 5", "guess no"]
    assert _transcript(lines).events[-1] == Guess("Me", (), False)
    plug_in(monkeypatch, Keyboard(["", lines[0], "", *lines[1:]]))
    cli("play", tmp_path / "game.json")
    assert load_game(tmp_path / "game.json").events[-1] == Guess("You", (1, 2, 3, 4, 5), False)
