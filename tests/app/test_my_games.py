"""The list of games, the daily puzzles' log beside it, and the backup of both."""

import json
import re

import pytest

from tests.app.database import MemoryDatabase
from tests.app.days import solution
from tests.app.test_app import STATE, Tab


def tab_on(database, day=21):
    tab = Tab(database)
    tab.now = f"2026-12-{day}T09:00:00+01:00"
    return tab


def solve(tab, day):
    tab.do("new", mode="puzzle", day=f"2026-12-{day}")
    tab.do("enter", event={"type": "guess", "tiles": solution(day)})


def titles(tab):
    return re.findall(r'data-open="game\?game=\w+">(.*?) <small>', tab.ask("panel/games")["html"])


@pytest.fixture
def played():
    database = MemoryDatabase()
    for day in (21, 22):
        solve(tab := tab_on(database, day), day)
    tab.ask("open", STATE)
    tab.do("new", mode="practice", bots=1, bot="casual", seed=7, sure=True)
    return tab


def test_each_game_is_listed_once_under_its_own_name():
    tab = tab_on(MemoryDatabase())
    for tile in solution(21)[:2]:
        tab.ask("open", STATE)
        tab.do("new", mode="puzzle", difficulty="easy", seed=3, sure=True)
        tab.do("new", mode="puzzle", sure=True)
        tab.do("cross", tile=tile)
    assert titles(tab) == ["Daily #355 · easy", "Puzzle 3 · easy", "Ana, Ben, Chloé"]
    assert tab.state["html"].count(", crossed off") == 2


def test_the_streak_outlasts_its_games_and_two_tabs():
    database = MemoryDatabase()
    one, other = tab_on(database, 21), tab_on(database, 22)
    solve(one, 21)
    other.state = other.ask("state")
    solve(other, 22)
    for name in list(database.games):
        other.do("delete game", game=name, sure=True)
    assert "2 days in a row" in other.state["html"]
    assert "2 days in a row" in tab_on(database, 23).ask("state")["html"]


def test_a_backup_brings_games_and_statistics_to_another_browser(played):
    backup = played.ask("backup")["file"]
    assert "seed" not in json.loads(json.loads(backup)["games"][0]["file"])
    fresh = tab_on(MemoryDatabase(), 22)
    fresh.do("new", mode="puzzle", day="2026-12-21")
    assert "Games added: 4. Daily puzzles added: 2" in fresh.ask("open", backup.encode())["said"]
    assert "2 days in a row" in fresh.ask("panel/home")["html"]
    assert set(titles(played)[1:]) < set(titles(fresh))
    assert "Games added: 0. Daily puzzles added: 0" in played.ask("open", backup.encode())["said"]


def test_a_damaged_backup_changes_nothing(played):
    backup, fresh = played.ask("backup")["file"], Tab(database := MemoryDatabase())
    for damaged in (backup[:-40], backup.replace('"parts": {}', '"parts": 3')):
        assert "damaged" in fresh.ask("open", damaged.encode())["error"]
    assert (database.games, database.days) == ({}, {})


def test_a_shared_day_opens_unless_it_is_still_to_come():
    tab = tab_on(MemoryDatabase())
    result = "Got Five! Daily %23355%0Ahttps://host.test/app/%23day=2026-12-2"
    assert "21 December 2026" in tab.ask(f"panel/link?link={result}1 Try it")["html"]
    assert "not out yet" in tab.ask(f"panel/link?link={result}2")["html"]
    tab.do("new", mode="puzzle")
    friend = tab_on(MemoryDatabase())
    friend.do("open link", link=tab.link())
    assert "Daily #355" in friend.state["html"]


def test_a_game_is_listed_as_won_only_once_the_last_guess_is_let_go():
    database, players = MemoryDatabase(), [{"name": "Ana", "colours": "gpbro"}, {"name": "Ben"}]
    won = {"type": "guess", "player": "Ben", "correct": True}
    game = {"rules": {"equal_turns": True}, "players": players, "events": [won]}
    (tab := tab_on(database)).ask("open", json.dumps(game).encode())
    assert "has won" not in tab.ask("panel/games")["html"]
    tab.do("enter", event={"type": "pass", "player": "Ana"}, sure=True)
    assert "Ben has won" in tab_on(database).ask("panel/games")["html"]
