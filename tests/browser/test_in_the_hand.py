"""Every screen and panel on three phones, with house rules and four long names."""

from contextlib import closing
from pathlib import Path

import httpx2
import pytest
from playwright.sync_api import expect

from gotfive_solver import advise, possible
from gotfive_solver._editing.edits import renamed
from gotfive_solver._game.view import first_events
from gotfive_solver._page import screens
from gotfive_solver._present.lesson import STEPS
from tests.browser.looks import hidden_in_the_hand
from tests.rated import dealt_games
from tests.serving import COLOURS, Device, read_racks

ME, NEXT, THIRD, LAST = NAMES = [
    "Maximilienne",
    "Barthélemy Wagner",
    "Wolfgang-Emm",
    "Marie-Hélène",
]
HANDS = [1, 7, 33, 44, 55], [4, 16, 28, 42, 50], [3, 10, 22, 39, 56], [2, 8, 19, 25, 26]
RACKS = dict(zip(NAMES, HANDS, strict=True))
CENTRE = [6, 12, 18, 24, 35, 31]
RULES = {
    "centre": "6",
    "clues": ["interval", "points", "higher", "count"],
    "guesses": "2",
    "equal_turns": "yes",
}
_TAUGHT = "for (const name of ['counting', 'supposing']) localStorage[`taught ${name}`] = 'yes'"
_TEMPLATES = Path(screens.__file__).with_name("templates")
_PARTS = {"panels/new/form", "panels/new/names"}
EVERY_SCREEN = {
    "home",
    "lobby",
    "setup",
    "play",
    "over",
    "lesson",
    "puzzle/play",
    "puzzle/over",
} | {
    path.relative_to(_TEMPLATES).with_suffix("").as_posix()
    for path in _TEMPLATES.glob("panels/**/*.html")
} - _PARTS


class Tour:
    """It ends with the faults of every screen that it looked at."""

    def __init__(self, serve, phone, locale):
        self.server, self._locale, self.faults = serve(), locale, []
        self.phone = phone(self.server.link, before=_TAUGHT, locale=locale, reduced_motion="reduce")
        expect(self.phone.screen.locator(".bar")).to_be_visible()

    @property
    def game(self):
        return self.server.page.game

    def look(self, name):
        self.faults += hidden_in_the_hand(self.phone, f"{self._locale}-{name}")

    def reload(self, name):
        self.phone.page.reload()
        expect(self.phone.screen.locator(".bar")).to_be_visible()
        self.look(name)

    def panels(self, prefix, *addresses):
        for address in addresses:
            self.phone.visit(address)
            self.phone.page.evaluate(
                "document.querySelectorAll('details').forEach(d => d.open = true)"
            )
            self.look(f"{prefix}-{address.replace('?', '-')}")
            self.phone.close()

    def do(self, do, **fields):
        """It agrees to whatever is asked."""
        self.phone.send(do, **fields)
        while self.phone.panel.is_visible():
            self.look(f"asked-{do}")
            self.phone.touch(self.phone.panel.locator("[data-do]").last)
        assert self.phone.screen.locator(".refusal").all_inner_texts() == []

    def enter(self, kind, player, **fields):
        self.do("enter", event={"type": kind, "player": player, **fields})


def _one_phone(tour):
    tour.look("home")
    modes = (f"new?mode={mode}" for mode in ("solo", "shared", "practice", "puzzle"))
    tour.panels("home", *modes, "menu", "rules", "open", "calendar")
    tour.panels("lesson", "technique?name=counting", "technique?name=supposing")
    tour.do("new", mode="solo", names=NAMES, **RULES)
    tour.look("solo-colours")
    tour.do("colours", colours=COLOURS)
    tour.look("solo-rack")
    for name in NAMES[1:]:
        tour.do("rack", player=name, tiles=RACKS[name])
    tour.look("solo-centre")
    tour.do("centre", tiles=CENTRE)
    tour.look("solo-set-up")
    tour.do("start")
    for name, tile, clue in (
        (ME, 30, {"kind": "interval", "gap": 2}),
        (NEXT, 47, {"kind": "points", "slot": 3}),
        (THIRD, 53, {"kind": "count"}),
        (LAST, 41, {"kind": "higher", "slot": 5}),
        (ME, 38, {"kind": "count", "count": 2}),
    ):
        tour.do("draw", tile=tile)
        tour.look(f"solo-drew-{tile}")
        tour.enter(player=name, tile=tile, **clue)
        tour.look(f"solo-asked-{tile}")
    tour.panels(
        "solo",
        *("home", "menu", "new?mode=solo", "legend", "rules", "options", "download", "setup"),
        *("players", "swap", "centre", "colours", "rack?seat=1", "racks", "log", "pool", "turn"),
        *("clue?tile=6&seat=0", "clue?tile=6&seat=1", "tile?tile=36", "tile?tile=30"),
        *("event?number=4", "pad?purpose=draw", "advice", "guess", "guess?seat=2", "house"),
    )
    for tile in (5, 9):
        tour.do("draw", tile=tile)
    expect(tour.phone.screen.locator("[data-open^='pad?purpose=clue']")).to_be_visible()
    tour.look("solo-skipped-clue")
    tour.panels("skipped", "log", "pad?purpose=clue&before=12", "clue?tile=6&before=12")
    for _ in range(2):
        tour.do("undo", step=tour.server.page.table.pending(is_undo=True).name)
    tour.phone.send("centre", tiles=RACKS[NEXT])
    expect(tour.phone.screen.locator(".refusal")).to_be_visible()
    tour.look("solo-refusal")
    tour.do("help", level="hints")
    tour.look("solo-hints")
    tour.panels("solo", "hint?level=3", "sheet")
    tour.do("help", level="everything")
    tour.enter("interval", ME, tile=12, gap=5)
    tour.look("solo-clash")
    tour.panels("solo", "mend", "alerts")
    tour.do("undo", step=tour.server.page.table.pending(is_undo=True).name)
    tour.look("solo-undone")
    for hand in ([1, 7, 33, 44, 45], [1, 7, 33, 49, 55]):
        tour.enter("guess", ME, tiles=hand, correct=False)
        tour.look(f"solo-wrong-{hand[-1]}")
    tour.panels("solo", "real")
    tour.enter("guess", LAST, correct=True)
    for name, tile in ((NEXT, 5), (THIRD, 9)):
        tour.enter("draw", name, tile=tile)
        tour.enter("interval", name, tile=tile)
    assert tour.server.page.table.state.last_guessers == [NEXT, THIRD]
    tour.look("solo-last-guesses")


def _shared_table(tour, client):
    host = Device(client, tour.server.page.seating.invite_key)
    host.headers = {"Authorization": f"Bearer {next(iter(tour.server.page.seating.devices))}"}
    others = {name: Device(client, tour.server.page.seating.invite_key) for name in NAMES[1:]}
    devices = {ME: host, **others}
    tour.do("new", mode="shared", names=NAMES, **RULES)
    tour.look("shared-lobby")
    tour.do("claim", seat=ME)
    for place, (name, device) in enumerate(others.items(), 1):
        device.do("claim", seat=name)
        tour.reload(f"shared-claim-{place}")
        for seated in list(devices.values())[:place]:
            seated.press(seated.state, "Approve")
    read_racks(devices, RACKS)
    tour.reload("shared-confirm")
    for name in NAMES:
        [*(d for other, d in devices.items() if other != name)][1].do(
            "confirm", player=name, tiles=RACKS[name]
        )
    others[NEXT].attempt("centre", tiles=CENTRE)
    tour.reload("shared-pool-to-check")
    tour.do("witness", player=NEXT, tiles=sorted(CENTRE), agrees=False)
    tour.do("centre", tiles=CENTRE)
    tour.look("shared-pool-waits")
    others[NEXT].do("witness", player=ME, tiles=sorted(CENTRE), agrees=True)
    tour.reload("shared-ready")
    tour.do("start")
    tour.do("draw", tile=30)
    tour.look("shared-draw-waits")
    others[NEXT].attempt("draw", tile=29)
    tour.reload("shared-draws-differ")
    tour.do("witness", player=ME, tiles=[30], agrees=False)
    tour.look("shared-draw-to-check")
    tour.do("draw", tile=29)
    others[NEXT].attempt("retile", old=29, new=30)
    tour.reload("shared-correction-to-check")
    tour.panels("witness", "alerts")
    tour.do("witness", player=NEXT, tiles=[30], agrees=True)
    tour.enter("points", ME, tile=30, slot=4)
    tour.look("shared-answer")
    tour.panels("shared", "seats", "clue?tile=6", "racks", "guess", "home")
    tour.phone.send("move")
    tour.look("shared-move")
    tour.phone.close()
    for name in (NEXT, THIRD):
        others[name].attempt("draw", tile=47)
    others[NEXT].guess(NEXT, RACKS[NEXT])
    tour.reload("shared-last-guesses")
    for name in (THIRD, LAST):
        others[name].guess(name, RACKS[name])
    tour.reload("shared-my-last-guess")
    tour.enter("guess", ME, tiles=RACKS[ME])
    tour.look("shared-over")
    assert tour.server.page.table.state.winners == [*NAMES[1:], ME]


def _time_to_gamble(tour):
    """It has the box's rules, since with equal turns nobody gambles."""
    games = dealt_games("expert", "expert", "expert", "expert")
    game = next(g for g in games if advise(g, after=len(g.events) - 1).summary.startswith("Risk"))
    tour.server.page.begin(first_events(renamed(game, game.me, ME), len(game.events) - 1), "shared")
    tour.reload("gamble-lobby")
    tour.do("claim", seat=ME)
    expect(tour.phone.screen.locator("nav .main")).to_have_attribute("data-open", "advice")
    tour.look("gamble")
    tour.panels("gamble", "advice")


def _practice(tour):
    rules = RULES | {"clues": ["interval", "points"]}  # A review has no plot with the others.
    tour.do("new", mode="practice", bots=3, bot=["expert"] * 3, seed=3, **rules)
    table, turn = tour.server.page.table, 0
    while table.phase != "over":
        turn += 1
        if table.phase == "draw":
            tour.do("colour", colour=table.state.drawable[0])
        elif table.phase == "ask":
            tour.enter("points", table.game.me, tile=table.game.pool[0], slot=4)
        elif table.phase == "wait":
            tour.do("play on")
        else:
            tour.enter("pass", table.game.me)
        if turn < 8 or table.phase not in ("draw", "ask", "wait"):
            tour.look(f"practice-{turn}")
    expect(tour.phone.screen.locator(".plot")).to_be_visible()
    tour.look("practice-review")
    tour.panels("practice", "review?best=1", "retry?index=0", "retry?index=1")
    tour.do("new", mode="practice", bots=1, bot=["cautious"], seed=3)
    tour.enter("guess", tour.game.me, tiles=[1, 2, 3, 4, 5])
    tour.panels("hasty", "retry?index=0&choice=0")


def _guided_game(tour):
    phone = tour.phone
    tour.do("new", mode="practice", teaches=True)
    for number, step in enumerate(STEPS):
        tour.look(f"guide-{number}")
        phone.touch(phone.screen.locator(":is([data-next], .dock button):enabled"))
        if step.tip:
            tour.look(f"guide-{number}-tip")
            phone.touch(phone.panel.locator("[data-do]:enabled"))
    tour.look("guide-guess")
    phone.touch(phone.panel.locator(".submit .main"))
    phone.touch(phone.panel.locator(".answers .main"))
    tour.look("guide-won")


def _puzzles(tour):
    """Of each grade, the one with the most clues among the first 25."""
    for grade, seed in (("fiendish", 20), ("tricky", 17), ("hard", 7), ("easy", 2)):
        tour.do("new", mode="puzzle", difficulty=grade, seed=seed)
        tour.look(f"puzzle-{grade}")
        if grade == "fiendish":
            tour.do("suppose", tile=possible(tour.game).solution[0])
            tour.look("puzzle-supposing")
    tour.do("new", mode="puzzle", day="2026-12-27")
    tour.panels("puzzle", "first_check", "hint?level=3", "sheet", "guess", "menu", "home")
    tour.enter("guess", tour.game.me, tiles=[1, 2, 3, 4, 5])
    tour.look("puzzle-wrong")
    tour.enter("guess", tour.game.me, tiles=possible(tour.game).solution)
    tour.look("puzzle-solved")
    tour.panels("puzzle", "steps", "calendar")


@pytest.mark.parametrize("locale", ["en", "fr"])
def test_no_text_is_clipped_and_no_control_is_covered(serve, phone, locale, monkeypatch):
    drawn, fragment = set(), screens.fragment

    def noting(template, /, *others, **values):
        drawn.add(template)
        return fragment(template, *others, **values)

    monkeypatch.setattr(screens, "fragment", noting)
    tour = Tour(serve, phone, locale)
    for part in (_one_phone, _practice, _guided_game, _puzzles):
        part(tour)
    with closing(httpx2.Client(base_url=tour.server.address, trust_env=False)) as client:
        _shared_table(tour, client)
    _time_to_gamble(tour)
    assert not tour.faults, "\n".join(tour.faults)
    assert EVERY_SCREEN - drawn == set()
