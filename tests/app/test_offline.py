"""One visit, and then no network."""

import re

import pytest
from playwright.sync_api import expect

from gotfive_solver._analysis.possible import Deduction
from gotfive_solver._design.puzzles import seeded_puzzle
from gotfive_solver._table.practice import practice_game
from tests.browser import solo_game


@pytest.fixture
def offline(hosting, handset):
    """Opens the app, in a browser that has been closed since its only visit."""
    first = handset.open(hosting.address).kept()
    first.sees("Ready to use offline")
    assert all(address.startswith(hosting.address) for address in handset.requests)
    hosting.stop()
    first.page.context.new_cdp_session(first.page).send("Network.clearBrowserCache")
    handset.close()

    def reopen():
        handset.context.set_offline(True)
        return handset.open(hosting.address)

    return reopen


def test_a_whole_game_through_a_killed_browser(offline, handset):
    ana = offline().up()
    ana.new_game("Help at the table", ["Ana", "Ben"])
    for stage in solo_game.STAGES:
        stage(ana)
        before = ana.screen.locator("h1").inner_text()
        handset.kill()
        ana = offline().up()
        expect(ana.screen.locator("h1")).to_have_text(before)
        if stage is solo_game.slip_and_advice:
            # Chromium writes localStorage late, so the kill may lose the switch back from Why.
            ana.option("Draw", "#screen")
    ana.sees("You have won")
    events = ana.downloaded(lambda: ana.more("Download the game file"))["events"]
    assert events[-1]["correct"]

    ana.more("Français")
    ana.up().sees("Vous avez gagné")


def test_a_practice_game(offline, handset):
    player = offline().up()
    player.tap("Practice", exact=False)
    player.panel.locator("[name=seed]").fill("7")
    player.choose("Start")
    player.tap("green")
    player.touch(player.screen.locator(".pool .tile").first)
    player.choose("Where does", exact=False)
    player.sees("stands", "#last")

    handset.kill()
    player = offline().up()
    player.tap("Play on")
    player.sees("Bot 1", "#last")
    dealt = practice_game("You", ["casual"], 7).player().tiles
    player.more("Download the game file")
    shown = player.downloaded(lambda: player.choose("Download it anyway"))
    assert "seed" not in shown
    assert "tiles" not in shown["players"][0]

    player.tap("Guess")
    player.pick(dealt)
    player.choose("Guess (it is final)")
    player.choose("Yes, that is the guess")
    player.sees("You have won")
    expect(player.screen.locator(".review")).to_contain_text(re.compile(r"\d%"))


def test_a_puzzle_with_a_hint(offline):
    solver = offline().up()
    solver.tap("A puzzle", exact=False)
    solver.option("Hard")
    solver.panel.locator("[name=seed]").fill("3")
    solver.choose("Start")
    solver.tap("Hint")
    for step in ("Tell me more", "Show me", "Cross them off for me"):
        solver.choose(step)
    assert solver.downloaded(lambda: solver.more("Download the game file"))["players"][0]["crossed"]

    solver.tap("Guess")
    solver.pick(Deduction.of(seeded_puzzle(3, "hard")).solution)
    solver.choose("Guess")
    solver.sees("Solved!")
