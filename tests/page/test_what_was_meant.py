"""What was seen is what is sent, each once; and mending tells the truth."""

import re
from random import Random

import pytest

from gotfive_solver import Clue, Points, Rules, dump_game, parse_game, review
from gotfive_solver._editing.edits import with_player
from gotfive_solver._game.record import Draw, Guess
from gotfive_solver._rules.deck import BOXED
from gotfive_solver._rules.questions import Interval
from tests.files import case, solo
from tests.page.test_alone import started
from tests.serving import CENTRE, RACKS, Alone, deal, phones_for, read_racks, words_of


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
    read_racks(table.devices, RACKS)
    seen = ben.state
    ana.do("centre", tiles=CENTRE)
    ben.do("confirm", seen=seen, player="Chloé", tiles=RACKS["Chloé"])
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
    assert words_of(first_button).strip() == "Just a mis-tap? Drop it: draw 1"
    ana.press(asked, "Keep it")
    html = ana.state["html"]
    assert re.findall(r'class="ruled-out"\s+data-tile="(\d+)"', html) == ruled_out != []
    assert ("certain" in html, "tile own" in html) == (False, False)
    ana.press(ana.open("mend"), "Drop it: draw 1")
    assert "hands left" in ana.text


@pytest.mark.parametrize(
    ("tile", "gap", "repair"), [(47, 1, "35 stands before green"), (6, 5, "Tile 4 was mistyped")]
)
def test_an_entry_that_comes_with_a_repair_says_so_and_is_undone_as_a_change(tile, gap, repair):
    ana = started()
    assert ana.clue("Ana", 35, gap=5)["said"] == ""
    assert "Undo clue 35" in ana.text
    asked = ana.attempt("enter", event={"type": "interval", "tile": tile, "gap": gap})
    assert f"{tile} stands" in ana.press(asked, repair)["said"]
    assert "Undo the change" in ana.text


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


def _with_two_guesses():
    phones = phones_for(RACKS, rules=Rules(guesses=2))
    deal(phones, RACKS)
    return phones.values()


def test_a_guess_that_two_phones_enter_counts_once():
    ana, ben, _ = _with_two_guesses()
    ana.do("free", seat="Chloé", sure=True)
    panel, event = ben.open("guess?seat=2"), {"type": "guess", "player": "Chloé"}
    ana.attempt("enter", sure=True, event=event | {"tiles": CENTRE})
    assert "has just been changed" in ben.refresh(panel)["said"]
    mis_tapped = event | {"tiles": [11, *CENTRE[1:]]}
    assert "moved on" in ben.attempt("enter", seen=panel, event=mis_tapped)["error"]
    assert "recorded already" in ben.attempt("enter", event=event | {"tiles": CENTRE})["error"]
    assert len(ana.page.game.events) == 1


@pytest.mark.parametrize("is_shared", [True, False])
def test_repeating_a_wrong_guess_is_warned_of(is_shared):
    ana = next(iter(_with_two_guesses())) if is_shared else started(guesses="2", clues=["interval"])
    event = {"type": "guess", "player": "Ana", "tiles": [11, 17, 38, 54, 60], "correct": False}
    ana.attempt("enter", sure=True, event=event)
    asked = ana.attempt("enter", event=event)
    assert "that guess has been made already" in words_of(asked["html"])
    assert len(ana.page.game.events) == 1


def test_the_colours_are_mended_before_any_clue_is_judged():
    game = parse_game(case("colours-swapped-lost"))
    real = [9, 13, 40, 46, 57]
    assert [slip.path for slip in review(game, tiles=real).slips] == ["/players/0/colours"]
    ana = Alone(game, "solo")
    slips = ana.attempt("real", tiles=real)
    assert words_of(slips["html"]).count("Mend") == 1
    ana.press(slips, "Mend")
    assert "Everything now fits" in ana.panel("real")
    assert ana.page.game.events[1] == Clue("Ana", Points(36, 2), False)


def test_a_clue_that_is_false_either_way_is_offered_after_the_colours():
    source = case("colours-swapped-lost")
    source["events"].insert(2, {"type": "interval", "tile": 22, "gap": 1})
    ana = Alone(parse_game(source), "solo")
    slips = ana.attempt("real", tiles=[9, 13, 40, 46, 57])
    assert "22 stands" not in words_of(slips["html"])
    ana.press(slips, "Mend")
    ana.press(ana.open("real"), "Mend")
    assert [event.answer for event in ana.page.game.events[1:3]] == [False, 2]


@pytest.mark.parametrize("seed", range(20))
def test_mending_the_colours_makes_no_true_clue_false(seed):
    """Each clue was entered by its place, or by the colours that the screen showed."""
    rng, real = Random(seed), (9, 13, 40, 46, 57)
    true = BOXED.colours_of(real)
    shown = true[::-1] if seed % 2 else tuple(rng.sample(true, 5))
    game = parse_game(solo(colours=true))
    for tile in rng.sample([n for n in BOXED.numbers if n not in real], 4):
        question = rng.choice([Interval(tile), Points(tile, rng.randint(1, 5))])
        answer = question.answer(BOXED, real)
        if isinstance(question, Points) and rng.random() < 0.5:
            question = Points(tile, shown.index(true[question.slot - 1]) + 1)
        game = game.with_events(Clue("Ana", question, answer))
    lost = with_player(game, "Ana", colours=shown).with_events(Guess("Ana", (), False))
    ana = Alone(lost, "solo")
    ana.press(ana.attempt("real", tiles=real), "Mend")
    assert "Everything now fits" in words_of(ana.attempt("real", tiles=real)["html"])


def test_a_real_tile_that_is_in_sight_is_settled_before_anything_is_mended():
    ana = Alone(parse_game(case("colours-swapped-lost")), "solo")
    slips = words_of(ana.attempt("real", tiles=[9, 18, 40, 46, 57])["html"])
    assert ("18 is in Cleo's rack" in slips, "Mend" in slips) == (True, False)


def test_a_phone_on_the_reviews_stays_through_a_rename_and_not_past_its_seat(table):
    ana, ben, chloe = table.start()
    ana.guess("Ana", RACKS["Ana"])
    ana.do("rematch")
    seen = ana.state
    ana.do("rename", player="Ben", name="Bo")
    assert "moved on" in ana.attempt("rack", seen=seen, player="Ben", tiles=RACKS["Ben"])["error"]
    ana.do("free", seat="Chloé", sure=True)
    chloe.do("claim", seat="Chloé")
    for device in (ana, ben):
        device.press(device.state, "Approve")
    assert (ben.state["screen"], chloe.state["screen"]) == ("over", "setup")
    ben.press(ben.state, "Join the rematch")
    assert "Set-up Bo" in ben.text


def test_who_starts_asks_once_the_game_runs_and_is_final_after_a_right_guess():
    phones = phones_for(RACKS, rules=Rules(equal_turns=True))
    deal(phones, RACKS)
    ana, ben, _ = phones.values()
    ana.do("first", player="Chloé")
    ana.do("draw", tile=30)
    asked = ana.press(ana.open("setup"), "Ben")
    assert "who still has a turn" in words_of(asked["html"])
    assert ana.page.game.names[0] == "Chloé"
    ana.press(asked, "Yes, correct it")
    assert ana.page.game.names[0] == "Ben"
    ben.guess("Ben", RACKS["Ben"])
    assert "is final" in ana.attempt("first", sure=True, player="Ana")["error"]


def test_those_who_are_still_reading_hear_the_next_games_claims_and_notices(table):
    ana, ben, chloe = table.start()
    ben.attempt("enter", sure=True, event={"type": "guess", "player": "Ben", "tiles": CENTRE})
    ana.guess("Ana", RACKS["Ana"])
    ana.do("rematch")
    assert ("A rematch is being set up" in ben.text, "the slip" in ben.text) == (True, False)
    assert ben.open("real").get("html") is None
    ana.do("free", seat="Chloé", sure=True)
    assert "Ana freed Chloé's seat" in ben.text
    ben.press(ben.state, "OK")
    chloe.do("claim", seat="Chloé")
    for device in (ben, ana):
        device.press(device.state, "Approve")
    assert [device.state["screen"] for device in (ana, ben)] == ["setup", "over"]
    assert (table.page.seating.held, "freed" in ben.text) == (list(RACKS), False)


def test_a_player_who_is_out_hears_how_the_game_goes_and_who_won():
    racks = RACKS | {"Dan": [2, 9, 13, 15, 21]}
    phones = phones_for(racks, rules=Rules(equal_turns=True))
    deal(phones, racks)
    ana, ben, chloe, dan = phones.values()
    ana.guess("Ana", CENTRE)
    dan.guess("Dan", CENTRE)
    ben.guess("Ben", RACKS["Ben"])
    assert "Ben guessed right" in ana.text
    assert "Dan is out" in ana.panel("alerts")
    chloe.guess("Chloé", CENTRE)
    assert "Ben has won" in words_of(re.search("<h1.*?</h1>", ana.state["html"], re.S)[0])
