"""The app's Python, with a database in memory in place of the browser."""

import json
import re
from html import unescape

import pytest

from gotfive_solver import dump_game
from gotfive_solver._analysis.possible import Deduction
from gotfive_solver._browser.app import App
from gotfive_solver._browser.links import read_link
from gotfive_solver._design.puzzles import seeded_puzzle
from tests.app.database import MemoryDatabase, finished
from tests.files import EXAMPLES
from tests.serving import only_reply

SITE = "https://host.test/app/"
NOW = "2026-12-01T09:00:00+01:00"
STATE = (EXAMPLES / "state.json").read_bytes()


class Tab:
    now = NOW

    def __init__(self, database, unsaved=""):
        self.app = App(
            database, SITE, "release", database.screen["game"] if database.screen else ""
        )
        self.app.restore(unsaved)
        self.state = self.ask("state")

    def ask(self, target, body=b""):
        self.reply = json.loads(finished(self.app.answer(target, body, "en", self.now)))
        self.state = self.reply["data"].get("state") or getattr(self, "state", None)
        return self.reply["data"]

    def do(self, do, sure=False, **fields):
        stamp = {key: self.state[key] for key in ("game", "revision")}
        reply = self.ask("do", json.dumps({"action": {"do": do, **fields}, **stamp}).encode())
        return self.do(**yes) if sure and (yes := only_reply(reply)) else reply

    def link(self):
        link = unescape(re.search('data-copy="(.*?)"', self.ask("panel/share")["html"])[1])
        assert link.startswith(f"{SITE}#")
        return link.partition("#")[2]


@pytest.fixture
def database():
    return MemoryDatabase()


@pytest.fixture
def tab(database):
    tab = Tab(database)
    tab.ask("open", STATE)
    return tab


def last_tiles(database):
    return sorted(json.loads(text)["events"][-1]["tile"] for text in database.texts)


def test_a_tap_is_stored_with_its_screen_before_it_is_answered(database, tab):
    tab.do("draw", tile=13)
    assert last_tiles(database) == [13]
    assert database.screen["state"] == tab.state
    assert (tab.reply["hasWritten"], bool(tab.reply["unsaved"])) == (True, False)


def test_undo_outlasts_the_tab(database, tab):
    before = database.texts
    tab.do("draw", tile=13)
    tab.do("undo", step=re.search(r'"step": "(\w+)"', tab.state["html"])[1])
    assert database.texts == before
    assert "Redo draw 13" in Tab(database).state["html"]


def test_the_reply_to_a_tap_that_was_not_stored_says_so(database, tab):
    database.failure = "full"
    tab.do("draw", tile=13)
    assert "NOT SAVED" in tab.state["html"]
    assert (tab.reply["hasWritten"], bool(tab.reply["unsaved"])) == (False, True)
    assert "full" in tab.do("save")["error"]
    database.failure = None
    assert "NOT SAVED" not in tab.do("save")["state"]["html"]
    assert last_tiles(database) == [13]


@pytest.mark.parametrize("meanwhile", ["nothing", "another tap", "the same restored"])
def test_what_was_not_stored_outlasts_a_reload(database, tab, meanwhile):
    database.failure = "lost"
    tab.do("draw", tile=13)
    assert tab.reply["isConnectionLost"]
    assert "NOT SAVED" in Tab(database, tab.reply["unsaved"]).state["html"]
    database.failure = None
    if meanwhile == "another tap":
        Tab(database).do("draw", tile=9)
    elif meanwhile == "the same restored":
        Tab(database, tab.reply["unsaved"])
    reloaded = Tab(database, tab.reply["unsaved"])
    assert reloaded.reply["unsaved"] == ""
    assert ("Both versions" in reloaded.do("help", level="hints")["said"]) == (
        meanwhile == "another tap"
    )
    assert last_tiles(database) == ([9, 13] if meanwhile == "another tap" else [13])


def test_a_tap_on_what_another_tab_has_changed_is_refused(database, tab):
    Tab(database).do("draw", tile=13)
    assert "moved on" in tab.do("draw", tile=9)["error"]
    assert last_tiles(database) == [13]
    assert "draws 13" in tab.ask("state")["html"]


def test_taps_in_two_tabs_at_once_are_both_kept(database, tab):
    other = Tab(database)
    stamp = {key: other.state[key] for key in ("game", "revision")}
    body = json.dumps({"action": {"do": "draw", "tile": 13}, **stamp}).encode()
    database.before_next_write = lambda: other.app.answer("do", body, "en", NOW)
    assert "Both versions" in tab.do("draw", tile=9)["said"]
    assert last_tiles(database) == [9, 13]
    assert "draws 9" in Tab(database).state["html"]


def test_a_game_that_cannot_be_read_is_kept_and_can_be_exported(database, tab):
    ((name, row),) = database.games.items()
    row["text"] = '{"version": 99}'
    reopened = Tab(database)
    assert reopened.state["screen"] == "home"
    assert "version" in reopened.do("resume game", game=name)["error"]
    assert reopened.ask("export", name.encode())["file"] == row["text"]


def test_a_practice_game_gives_its_deal_to_no_link_or_export(database):
    tab = Tab(database)
    tab.do("new", mode="practice", bots=1, bot="casual", seed=7)
    (name,) = database.games
    exported = json.loads(tab.ask("export", name.encode())["file"])
    for game in (exported, json.loads(dump_game(read_link(tab.link()).game))):
        assert "seed" not in game
        assert [("tiles" in player) for player in game["players"]] == [False, True]


def test_a_solved_puzzle_is_shared_unsolved(database):
    tab = Tab(database)
    tab.do("new", mode="puzzle", difficulty="easy", seed=3)
    fresh = tab.link()
    solution = Deduction.of(seeded_puzzle(3, "easy")).solution
    tab.do("cross", tiles=[solution[0]], crossed=True)
    tab.do("enter", event={"type": "guess", "tiles": solution})
    assert tab.state["screen"] == "over"
    assert tab.link() == fresh
    tab.do("open link", link=fresh)
    assert tab.state["screen"] == "play"
    assert [row["summary"]["mode"] for row in database.games.values()] == ["puzzle"] * 2


def test_a_link_changes_nothing_until_it_is_accepted(database, tab):
    link, before = tab.link(), database.texts
    assert "Open it" in tab.ask(f"panel/link?link={link}")["html"]
    assert "damaged" in tab.do("open link", link=link[:-5])["error"]
    assert "error" in tab.do("open link", link=link.replace("game=", "puzzle=", 1))
    assert database.texts == before


def test_links_and_stored_games_keep_their_rules_and_less(database):
    rules = {"clues": ["interval", "count"], "guesses": 2}
    tab = Tab(database)
    game = {"rules": rules, "players": [{"name": "Ana", "colours": "gpbro"}, {"name": "Ben"}]}
    tab.ask("open", json.dumps(game).encode())
    tab.do("entries", light=True)
    tab.do("draw", tile=13)
    friend = Tab(other := MemoryDatabase())
    friend.do("open link", link=Tab(database).link())
    assert [json.loads(text)["rules"] for text in database.texts + other.texts] == [rules] * 2
    assert "Tap each tile that is turned up" in friend.state["html"]


def test_names_stay_text(database):
    tab = Tab(database)
    tab.ask("open", STATE.replace(b"Ben", b"<i>Ben"))
    (name,) = database.games
    for panel in ("games", f"game?game={name}", f"link?link={tab.link()}"):
        assert "&lt;i&gt;Ben" in tab.ask(f"panel/{panel}")["html"]
