"""All that release 1.2 stored goes on opening. It wrote the samples, and they never change."""

import json
import shutil
from datetime import datetime

import pytest

from gotfive_solver import load_game, parse_game, possible
from gotfive_solver._browser.links import read_link
from gotfive_solver._disk.puzzle_folder import puzzle_log_in
from gotfive_solver._page.requests import Request
from tests.app.database import MemoryDatabase
from tests.app.test_app import Tab
from tests.files import EXAMPLES, ROOT
from tests.serving import Served, words_of

STORED = ROOT / "tests" / "formats" / "release-1.2"


@pytest.fixture
def resume(cli, pipe, tmp_path, monkeypatch):
    """Pipes lines into a command, in a copy of the folder that 1.2 left."""
    shutil.copytree(STORED / "disk", tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)

    def run(command, *lines):
        pipe("\n".join(lines))
        return cli(*command.split())

    return run


def test_undo_and_redo_go_on_from_where_they_were(resume):
    resume("play undone.json", "redo")
    assert [event.tile for event in load_game("undone.json").events] == [30, 30, 41, 41, 53, 12]


@pytest.mark.parametrize(("file", "kind"), [("light.json", "Seen"), ("every-turn.json", "Draw")])
def test_the_way_of_entering_is_kept_where_the_events_suggest_the_other(resume, file, kind):
    resume(f"play {file}", "53")
    assert type(load_game(file).events[-1]).__name__ == kind


@pytest.mark.parametrize("command", ["play passed.json", "practice practice.json"])
def test_a_game_that_ended_with_a_pass_is_still_over(resume, command):
    run = resume(command)
    assert (run.status, "The game is over" in run.out) == (0, True)


def test_a_puzzle_keeps_its_marks_and_its_counts(resume):
    hand = " ".join(map(str, possible(load_game("puzzle.json")).solution))
    assert "1 hint, 1 wrong guess" in resume("practice puzzle.json", f"guess {hand}").text
    assert load_game("puzzle.json").player().crossed == (1, 6)


def test_the_terminals_log_of_daily_puzzles():
    log = puzzle_log_in(STORED / "settings" / "gotfive-solver" / "puzzles")
    progress = log.of(datetime(2026, 12, 1).date())
    assert (progress.marks.crossed, progress.hints, progress.wrong_guesses) == ((1, 6), 1, 1)


def test_a_shared_table_keeps_its_seats_and_waits_for_its_last_guess(resume, tmp_path):
    page = Served(tmp_path / "shared.json").page
    tokens = {device.seat: token for token, device in page.seating.devices.items()}
    shown = words_of(page.handle(Request("state", token=tokens["Ben"])).data["html"])
    page.close()
    assert (list(tokens), "Last guesses: Chloé" in shown) == (["Ana", "Ben", "Chloé"], True)


def _stored():
    database, stored = MemoryDatabase(), json.loads((STORED / "app.json").read_bytes())
    database.games, database.days, database.stamp = stored["games"], stored["days"], "1.2"
    return Tab(database)


def _restored():
    tab = Tab(MemoryDatabase())
    assert "Games added: 6" in tab.ask("open", (STORED / "backup.json").read_bytes())["said"]
    return tab


def _backed_up_again():
    tab = Tab(MemoryDatabase())
    tab.ask("open", _stored().ask("backup")["file"].encode())
    return tab


@pytest.mark.parametrize("opened", [_stored, _restored, _backed_up_again])
def test_the_apps_games_and_statistics(opened):
    tab = opened()
    listing = words_of(tab.ask("panel/games")["html"])
    for words in ("13 moves", "Bot 1 has won", "Ben has won", "1st December 2026 · Solved! 2:00"):
        assert words in listing
    statistics = words_of(tab.ask("panel/calendar")["html"])
    assert statistics.endswith("Streak 2 Best streak 2 Days solved 2 Best time 2:00")

    screens = []
    for row in tab.app._storage.newest_first:
        state = tab.do("resume game", game=row.id)["state"]
        screens.append((state["screen"], "Tap each tile that is turned up" in state["html"]))
    assert screens == [("play", False), ("play", True), *[("over", False)] * 4]


def test_links():
    links = json.loads((STORED / "links.json").read_bytes())
    game, puzzle = read_link(links["game"]), read_link(links["puzzle"])
    state = parse_game((EXAMPLES / "state.json").read_bytes())
    assert (game.is_puzzle, game.game.events) == (False, state.events)
    assert (puzzle.is_puzzle, puzzle.game.note) == (True, "Puzzle of 2026-12-01")
    assert possible(puzzle.game).hands == 1
