"""What was seen is what is sent, each once; and mending tells the truth."""

import re
from random import Random

import pytest

from gotfive_solver import dump_game, parse_game
from gotfive_solver._game.record import Draw, Guess
from tests.page.test_alone import started
from tests.serving import CENTRE, RACKS, Alone, words_of


class _Intent:
    """A device's open panel, and what its player means by the tap that they will make in it."""

    def __init__(self, device, game, choices, spare):
        self.device, self.saw = device, game
        self.kind = choices.choice(["delete", "insert", "change", "centre", "draw"])
        self.tile = choices.choice(spare[:4])  # Few, so that two often mean the same.
        if not game.events:
            self.kind = "draw"
        number = choices.randint(1, min(len(game.events), 3) or 1)
        self.target = game.events[number - 1].tile if game.events else None
        self.panel = device.open(
            {
                "delete": f"event?number={number}",
                "insert": f"pad?purpose=draw&before={number}",
                "change": f"pad?purpose=draw&number={number}",
                "centre": "centre",
                "draw": "pad?purpose=draw",
            }[self.kind]
        )
        self.centre = sorted([choices.choice([6, 11, 21, 26]), *CENTRE[1:]])

    def tap(self):
        if self.kind == "centre":
            reply = self.device.attempt("centre", seen=self.panel, tiles=self.centre)
        else:
            reply = self.device.press(self.panel, "Delete" if self.kind == "delete" else self.key)
        for words in ("Enter it anyway", "Yes, I see it"):
            if words in reply.get("html", ""):
                reply = self.device.press(reply, words)
        return "state" in reply

    @property
    def key(self):
        return str(self.tile)

    def applied_to(self, tiles, centre):
        """By what the entries are, not by where they stand."""
        if self.kind == "centre":
            assert centre in (sorted(self.saw.centre), self.centre)
            return tiles, self.centre
        if self.kind == "draw":
            return (tiles if self.tile in tiles else [*tiles, self.tile]), centre
        place = tiles.index(self.target)
        middle = {"delete": [], "insert": [self.tile, self.target], "change": [self.tile]}
        return [*tiles[:place], *middle[self.kind], *tiles[place + 1 :]], centre


@pytest.mark.parametrize("seed", range(3))
def test_three_devices_with_stale_panels_record_what_they_meant_each_once(table, seed):
    devices, choices, intents = list(table.start()), Random(seed), {}
    taken = {*CENTRE, *(tile for rack in RACKS.values() for tile in rack)}
    spare = [tile for tile in range(27, 61) if tile not in taken]
    tiles, centre, done, void = [], CENTRE, 0, 0
    for _ in range(110):
        device = choices.choice(devices)
        if (intent := intents.pop(device, None)) is None:
            free = [tile for tile in spare if tile not in tiles]
            intents[device] = _Intent(device, table.page.game, choices, free)
        elif choices.random() < 0.4:
            intent.panel = device.refresh(intent.panel)
            intents |= {device: intent} if "html" in intent.panel else {}
            void += "html" not in intent.panel
        elif intent.tap():
            tiles, centre = intent.applied_to(tiles, centre)
            done += 1
        game = table.page.game
        assert ([event.tile for event in game.events], sorted(game.centre)) == (tiles, centre)
    assert done > 10
    assert void


def test_the_same_delete_from_two_open_panels_is_done_once(table):
    ana, ben, _ = table.start()
    ana.do("draw", tile=30)
    ana.clue("Ana", 30)
    panels = [device.press(device.open("log"), "Ana draws 30") for device in (ana, ben)]
    ana.press(panels[0], "Delete")
    assert "has just been changed" in ben.refresh(panels[1])["said"]
    assert "moved on" in ben.press(panels[1], "Delete")["error"]
    assert table.events == 1


def test_a_stale_correction_of_the_set_up_is_refused_but_other_work_goes_on(table):
    ana, ben, _ = table.seat(*RACKS)
    seen = ben.state
    ana.do("centre", tiles=CENTRE)
    ben.do("rack", seen=seen, player="Chloé", tiles=RACKS["Chloé"])
    ben.do("centre", seen=seen, tiles=CENTRE)
    assert "moved on" in ben.attempt("centre", seen=seen, tiles=[11, *CENTRE[1:]])["error"]


def test_the_same_swap_twice_is_one_swap():
    ana = started(tuple(RACKS))
    panel = ana.open("swap")
    ana.press(panel, "Swap the racks")
    assert "moved on" in ana.press(panel, "Swap the racks")["error"]
    assert "html" not in ana.refresh(panel)
    assert list(ana.page.game.player("Ben").tiles) == RACKS["Chloé"]


def test_a_clue_for_someone_else_is_not_taken_for_one_just_made(table):
    ana, ben, _ = table.start()
    ana.do("draw", tile=30)
    seen = ben.state
    ana.clue("Ana", 30)
    event = {"type": "interval", "player": "Ben", "tile": 30}
    assert "moved on" in ben.attempt("enter", seen=seen, event=event)["error"]


@pytest.mark.parametrize(
    ("tiles", "words"),
    [
        ([11, 17, 38, 54, 60], "Is your guess 11 17 38 54 60? Check each number"),
        ([17, 21, 38, 54, 60], "its colours go pink"),
        ([6, 17, 38, 54, 60], "6 is in sight"),
    ],
)
def test_a_final_guess_is_read_back(table, tiles, words):
    ana, _, _ = table.start()
    asked = ana.attempt("enter", event={"type": "guess", "player": "Ana", "tiles": tiles})
    assert (words in words_of(asked["html"]), table.events) == (True, 0)


def test_no_swap_shows_a_player_with_a_phone_their_own_tiles(table):
    ana, _, _ = table.start()
    swap = {"player": "Ben", "other": "Chloé"}
    assert "their own tiles" in ana.attempt("swap", sure=True, **swap)["error"]
    for seat in swap.values():
        ana.do("free", seat=seat, sure=True)
    assert "state" in ana.press(ana.attempt("swap", **swap), "Yes")


def test_the_rack_that_a_phone_is_asked_for_stays_as_others_join(table):
    ana, ben, chloe = table.seat(*RACKS)
    ana.do("free", seat="Chloé", sure=True)
    assert "Tap Chloé's tiles" in ben.text
    chloe.do("claim", seat="Chloé")
    for device in (ana, ben):
        device.press(device.state, "Approve")
    assert "Tap Chloé's tiles" in ben.text


def test_a_game_whose_racks_were_shown_does_not_resume(tables):
    table = tables()
    ana, ben, _ = table.start()
    ana.guess("Ana", RACKS["Ana"])
    ben.do("rack", player="Ana", tiles=[1, 7, 38, 44, 55], sure=True)
    table.page.close()
    again = tables(table.path)
    ben.client = again.client
    assert (ben.state["screen"], "racks have been shown" in ben.text) == ("over", True)
    assert "racks have been shown" in ben.guess("Ben", RACKS["Ben"])["error"]
    assert "racks have been shown" in ben.attempt("draw", tile=30)["error"]


def test_in_a_clash_the_newest_entry_comes_first_and_nothing_is_certain():
    ana = started()
    ana.clue("Ana", 6, gap=2)
    ruled_out = re.findall(r'class="ruled-out"\s+data-tile="(\d+)"', ana.state["html"])
    asked = ana.attempt("draw", tile=1)
    first_button = re.search(r"<button.*?</button>", asked["html"], re.S)[0]
    assert "Drop it: Ben draws 1 " in words_of(first_button)
    ana.press(asked, "Keep it")
    html = ana.state["html"]
    assert re.findall(r'class="ruled-out"\s+data-tile="(\d+)"', html) == ruled_out != []
    assert ("certain" in html, "tile own" in html) == (False, False)
    ana.press(ana.open("mend"), "Drop it")
    assert "hands left" in ana.text


def test_less_outlasts_a_download():
    ana = started(light="yes")
    ana.do("draw", tile=41)
    again = Alone()
    again.post("open", dump_game(ana.page.game).encode())
    again.press(again.attempt("draw", tile=41), "between blue and red")
    assert again.page.game.events[-1].player == "Ana"
    assert "draws" not in again.text


def test_the_turn_line_sets_a_missed_turn_right():
    ana = started(tuple(RACKS))
    ana.press(ana.press(ana.press(ana.state, "Ana draws: tap"), "Chloé"), "41")
    assert ana.page.game.events == (Draw("Chloé", 41),)
    ana.press(ana.press(ana.state, "Chloé asks"), "Ben")
    assert ana.page.game.events == (Draw("Ben", 41),)


def test_an_opponents_result_takes_no_numbers():
    ana = started(tuple(RACKS))
    assert "state" in (reply := ana.press(ana.open("guess"), "Ben is out")), reply
    assert ana.panel("guess?seat=1") == ""
    ana.press(ana.open("guess"), "Chloé has won")
    saved = parse_game(ana.page.store.text)
    assert saved.events == (Guess("Ben", (), False), Guess("Chloé", (), True))
    assert (ana.state["screen"], "Chloé has won" in ana.text) == ("over", True)
