"""Every screen and panel, at three sizes, light and dark."""

import json

import pytest
from playwright.sync_api import expect

from gotfive_solver import dump_game
from gotfive_solver._editing.commands import DrawColour, Enter, PlayOn
from gotfive_solver._game.record import Clue
from gotfive_solver._rules.questions import Points
from gotfive_solver._table.practice import PracticeTable, practice_game
from tests.browser.looks import faults, out_of_view_at_other_sizes, spills
from tests.files import EXAMPLES, case, solo
from tests.serving import CENTRE, RACKS
from tests.stores import Memory

LONG_NAMES = ["Maximilienne", "Barthélemy W", "Wolfgang-Emm", "Marie-Hélène"]


@pytest.fixture
def look():
    found = []
    yield lambda phone, name: found.extend(faults(phone, name))
    assert not found, "\n".join(found)


def _visit(phone, look, name, panel):
    phone.visit(panel)
    look(phone, name)
    phone.close()


def test_starting_a_game(serve, phone, look):
    ana = phone(serve().link)
    ana.sees("Help at the table")
    look(ana, "home")
    for mode in ("solo", "shared", "practice", "puzzle"):
        _visit(ana, look, f"new-{mode}", f"new?mode={mode}")
    ana.new_game("Just me", ["Ana", "Ben", "Chloé"])
    ana.enter("Ben", RACKS["Ben"])
    look(ana, "setup")
    ana.tap("Enter", "section[aria-label='Ana']")
    ana.colours("green", "pink")
    look(ana, "colours")
    ana.close()
    for panel in ("rack?seat=1", "centre", "players", "options", "open", "rules"):
        _visit(ana, look, panel.partition("?")[0], panel)


def test_playing_alone(serve, phone, look):
    ana = phone(serve((EXAMPLES / "state.json").read_text()).link)
    ana.sees("9 hands left")
    look(ana, "play")
    tile = ana.screen.locator(".pool .tile b").first.inner_text()
    panels = {
        "clue": f"clue?tile={tile}&seat=0",
        "why": "tile?tile=31",
        "greyed": "tile?tile=30",
        "event": "event?number=2",
        "pad": "pad?purpose=draw&number=1",
    }
    for name in ("advice", "guess", "log", "menu", "racks", "pool", "legend", *panels):
        _visit(ana, look, name, panels.get(name, name))
    ana.more("Rematch")
    look(ana, "confirm")


def test_the_end_of_a_game(serve, phone, look):
    ana = phone(serve(json.dumps(case("solved"))).link)
    ana.sees("Now guess")
    look(ana, "solved")
    _visit(ana, look, "checklist", "guess")
    _visit(ana, look, "steps", "steps")
    ana.open_file(json.dumps(case("slip")).encode())
    ana.sees("Something doesn't fit")
    look(ana, "clash")
    _visit(ana, look, "mend", "mend")
    ana.open_file(json.dumps(case("lost-by-a-slip")).encode())
    ana.tap("Where was the slip?")
    look(ana, "real")
    ana.pick([1, 2, 3, 4, 10])
    expect(ana.button("Mend", "#panel")).to_be_visible()
    look(ana, "slips")


def test_an_older_misheard_answer_is_on_screen_on_a_small_phone(serve, phone):
    clues = [{"type": "interval", "tile": tile, "gap": gap} for tile, gap in ((38, 1), (47, 3))]
    server = serve(json.dumps({**solo(*clues), "centre": CENTRE}))
    ana = phone(server.link, reduced_motion="reduce")
    ana.page.set_viewport_size({"width": 320, "height": 568})
    ana.ask(35, "between blue and red")
    for suspect in ana.panel.locator(".suspect").all():
        expect(suspect).to_be_in_viewport(ratio=1)
    ana.touch(ana.panel.locator("summary", has_text="38 stands"))
    true = ana.button("38 stands between blue and red", "#panel", exact=False)
    expect(true).to_be_in_viewport(ratio=1)
    newer = ana.panel.locator(".suspect").nth(1)
    ana.touch(newer.locator("summary"))
    expect(newer.locator("button").last).to_be_in_viewport(ratio=1)
    ana.touch(true)
    assert [clue.answer for clue in server.page.game.events] == [3, 3, 3]


def test_questions_before_a_change(serve, phone, look):
    clue = {"type": "interval", "tile": 35, "gap": 5}
    events = [clue, {"type": "points", "tile": 12, "slot": 1, "match": True}]
    ana = phone(serve(json.dumps({**solo(*events), "centre": CENTRE})).link)
    ana.ask(6, "after orange")
    look(ana, "clash-prompt")
    expect(ana.button("Keep it all, and mend later", "#panel")).to_be_in_viewport(ratio=1)
    ana.choose("Just a mis-tap?", exact=False)
    ana.more("Set-up")
    ana.tap("Change", "#panel section[aria-label='Ana']")
    ana.colours("pink", "green", "blue", "red")
    ana.sees("Which is your rack?", "#panel")
    look(ana, "reading")


def _lost_practice_game():
    table = PracticeTable(practice_game("Ana", ["expert"], 3), Memory())
    while table.phase != "over":
        clue = Enter((Clue("Ana", Points(table.game.pool[0], 1)),))
        moves = {"draw": DrawColour(table.state.drawable[0]), "ask": clue, "wait": PlayOn()}
        table.do(moves[table.phase])
    return dump_game(table.game)


def test_practice_and_a_puzzle(serve, phone, look):
    ana = phone(serve(_lost_practice_game()).link)
    expect(ana.screen.locator(".plot")).to_be_visible()
    look(ana, "review")
    ana.tap("Review")
    expect(ana.screen.locator(".plot")).to_be_in_viewport()
    ana.touch(ana.screen.locator("[data-open^=retry]").last)
    look(ana, "retry")
    ana.close()
    ana.home()
    ana.new_game_in_panel("Practice", seed=5)
    look(ana, "practice-draw")
    ana.tap("pink")
    ana.touch(ana.screen.locator(".pool .tile").first)
    look(ana, "practice-clue")
    ana.choose("Where does", exact=False)
    look(ana, "practice-wait")
    ana.tap("Play on")
    look(ana, "practice-bot")
    ana.home()
    ana.new_game_in_panel("A puzzle", "Hard", seed=3)
    ana.choose("Leave it")
    ana.tap("Hint")
    ana.choose("Tell me more")
    ana.choose("Show me")
    look(ana, "hint")
    ana.choose("Cross them off for me")
    look(ana, "puzzle")
    _visit(ana, look, "check", "sheet")


def test_a_shared_table(serve, phone, look):
    server = serve()
    ana, ben = phone(server.invitation), phone(server.invitation)
    ana.new_game("The whole table", ["Ana", "Ben"])
    look(ana, "invitation")
    look(ben, "lobby")
    ben.tap("I am Ben")
    ana.sees("asks for Ben's seat")
    look(ana, "claim")
    ana.tap("Approve")
    ben.sees("Tap Ana's tiles")
    look(ben, "task")
    for reader, owner in [(ben, "Ana"), (ana, "Ben")] * 2:
        reader.pick(RACKS[owner], "#task")
    ben.sees("Look at your own rack")
    look(ben, "order")
    ben.tap("Yes, the same order")
    look(ben, "waiting")
    ana.tap("Yes, the same order")
    ana.pick(CENTRE, "#task")
    ben.tap("Yes: start the game")
    _visit(ana, look, "seats", "seats")
    ana.ask(6, "Where does 6 stand?")
    look(ana, "prompt")
    ana.choose("Cancel")
    ana.more("Seats")
    ana.choose("Move to another browser")
    look(ana, "move")
    ben.tap("Guess")
    ben.pick(CENTRE)
    ben.choose("Guess (it is final)")
    look(ben, "guess-warning")
    ben.choose("Guess it anyway")
    ana.sees("the last one left")
    look(ana, "over")


def _crowded(own_clues):
    """Four long names, a pool of six, a long answer to say and a rack full of clues."""
    racks = [[6, 17, 28, 39, 50], [4, 16, 27, 43, 45], [3, 10, 22, 34, 46], [2, 8, 19, 25, 26]]
    me, other = LONG_NAMES[:2]
    events = [{"player": me, **clue} for clue in own_clues]
    events += [
        {"type": "pool", "tiles": [12, 13, 14, 15, 36, 60, 59]},
        {"type": "points", "player": other, "tile": 59, "slot": 5},
    ]
    players = [{"name": n, "tiles": t} for n, t in zip(LONG_NAMES, racks, strict=True)]
    return json.dumps({"version": 2, "players": players, "events": events})


@pytest.mark.parametrize("stage", ["start", "crowded", "solved"])
def test_the_rack_the_sheet_and_the_pool_are_in_view_in_french(serve, phone, look, stage):
    def intervals(*tiles):
        return [{"type": "interval", "tile": tile} for tile in tiles]

    crowd = intervals(1, 11, 21, 31, 41, 51, 52, 53, 54)
    crowd += [{"type": "points", "tile": 55 + n, "slot": 1 + n // 4} for n in range(4)]
    proof = intervals(5, 7, 11, 18, 23, 29, 35, 40, 49, 51, 21, 1, 24, 33, 44, 55)
    clues = {"start": [], "crowded": crowd, "solved": proof}[stage]
    server = serve(_crowded(clues))
    server.page.seating.started = True
    ana = phone(server.invitation, locale="fr")
    ana.tap(LONG_NAMES[0], exact=False)
    ana.choose("Oui, même ordre")
    ana.sees("Annoncez" if stage == "solved" else "mains")
    server.page.seating.announce(" ".join(LONG_NAMES * 3))
    ana.page.reload()
    expect(ana.screen.locator(".strip")).to_be_visible()
    expect(ana.screen.locator(".pool .tile")).to_have_count(6)
    look(ana, f"french-{stage}")
    if stage == "start":
        _visit(ana, look, "french-clue", "clue?tile=12")
        _visit(ana, look, "french-new", "new?mode=practice")
    assert out_of_view_at_other_sizes(ana) == []


def test_the_other_ways_to_play_are_in_view_in_french(serve, phone, look):
    server = serve(json.dumps(case("slip")))
    ana = phone(server.link, locale="fr")
    expect(ana.screen.locator(".clash")).to_be_visible()
    look(ana, "french-clash")
    for name, choice in (("light", "Moins"), ("hints", "Pistes")):
        ana.more("Niveau d'aide")
        ana.choose(choice, exact=False)
        look(ana, f"french-{name}")
    server.page.begin(practice_game(LONG_NAMES[0], ["casual"] * 3, 1))
    ana.page.reload()
    ana.tap("rose")
    look(ana, "french-ask")
    ana.ask(server.page.game.pool[0], "tuile rose")
    for _ in range(3):
        ana.tap("Suite")
    look(ana, "french-practice")


def test_a_large_deck_scrolls_and_does_not_spill(serve, phone, look):
    ana = phone(serve((EXAMPLES / "custom-deck.json").read_text()).link)
    ana.tap("I am Ana")
    ana.choose("Yes, the same order")
    ana.sees("hands left")
    look(ana, "custom-deck")
    ana.open_file(json.dumps(case("largest-deck")).encode())
    expect(ana.screen.locator("[data-tile]")).to_have_count(1000)
    assert not spills(ana)
