"""A tile that could be its sender's own counts only once a second player has seen it."""

import pytest

from gotfive_solver import Draw, InvalidInput
from tests.serving import CENTRE, RACKS, deal, phones_for, read_racks, words_of

OWN, FACE_DOWN = 33, 38
"""Either could be Ana's, for all that she knows."""


def _playing(racks=RACKS):
    phones = phones_for(racks)
    deal(phones, racks)
    return phones.values()


def _answer(witness, words):
    return witness.press(witness.press(witness.state, "Answer"), words)


@pytest.mark.parametrize("slip", [OWN, FACE_DOWN])
def test_a_mis_tapped_draw_is_shown_to_nobody_else_and_the_right_one_takes_its_place(slip):
    ana, ben, chloe = _playing()
    version = ben.state["version"]
    ana.attempt("draw", tile=slip)
    assert ben.state["version"] != version
    assert (
        f"You tapped {slip}. In case you hit one of your own, another player must tap" in ana.text
    )
    assert "Waiting for another player" in ana.text
    assert "Ana has tapped the drawn tile" in ben.text
    assert "witness" not in ben.state["html"]
    assert "moved on" in ben.attempt("witness", player="Ana", tiles=[slip], agrees=True)["error"]
    early = ana.attempt("enter", event={"type": "interval", "player": "Ana", "tile": 6})
    assert "still waits for another player" in early["error"]
    ben.attempt("draw", tile=34)
    assert f"You tapped {slip}, and another player a different tile" in ana.text
    assert ana.page.game.events == ()
    ana.attempt("draw", tile=34)
    assert ana.page.game.events == (Draw("Ana", 34),)
    assert not any("tapped" in phone.text for phone in (ana, ben, chloe))


def test_what_a_witness_is_sent_does_not_depend_on_the_tile_that_was_tapped():
    def heard(slip):
        ana, ben, _ = _playing()
        ana.attempt("draw", tile=slip)
        return ben.state["html"], ben.panel("alerts"), ben.get("download")

    assert heard(OWN) == heard(FACE_DOWN)


def test_nobody_is_their_own_witness_and_a_tap_can_be_taken_back():
    ana, ben, _ = _playing()
    for replies in ([], ["in sight"]):
        assert "state" in ana.attempt("draw", tile=OWN, replies=replies)
    assert "moved on" in ana.attempt("witness", player="Ana", tiles=[OWN], agrees=True)["error"]
    ana.press(ana.state, "Take back")
    assert ("tapped" in ben.text, ana.page.game.events) == (False, ())


def test_a_correction_waits_for_a_yes_and_is_then_its_senders():
    ana, ben, chloe = _playing()
    ana.do("draw", tile=30)
    ana.attempt("retile", old=30, new=FACE_DOWN)
    assert f"Is {FACE_DOWN} face up on the table?" in ben.text
    stale = chloe.press(chloe.state, "Answer")
    assert not _answer(ben, "Yes")["said"]
    assert "state" in chloe.press(stale, "No")
    assert ana.page.game.events == (Draw("Ana", FACE_DOWN),)
    assert "Ana changed the log" in chloe.text


def test_a_witness_cannot_agree_to_the_senders_own_tile_and_the_sender_hears_only_a_no():
    def heard(tile, ben_says):
        ana, ben, _ = _playing({**RACKS, "Ana": [1, 7, tile, 44, 55]})
        ana.do("draw", tile=30)
        ana.attempt("retile", old=30, new=OWN)
        answers = [_answer(ben, words).get("error") for words in ben_says]
        assert ana.page.game.events == (Draw("Ana", 30),)
        return answers, ana.state["html"], ana.state["version"].partition(".")[2]

    (refusal, _), *of_her_own = heard(OWN, ["Yes", "No"])
    assert "33 is recorded in Ana's rack" in refusal
    assert "Ben sees other tiles than Ana tapped" in words_of(of_her_own[0])
    assert of_her_own == [*heard(FACE_DOWN, ["No"])[1:]]


def test_an_answer_is_for_the_tiles_that_were_shown():
    ana, ben, _ = _playing()
    ana.do("draw", tile=30)
    ana.attempt("retile", old=30, new=FACE_DOWN)
    asked = ben.press(ben.state, "Answer")
    ana.attempt("retile", old=30, new=34)
    assert "moved on" in ben.press(asked, "Yes")["error"]


def test_a_correction_outlasts_the_next_move():
    ana, ben, chloe = _playing()
    ana.do("draw", tile=30)
    ana.attempt("retile", old=30, new=34)
    ben.clue("Ana", 30)
    _answer(chloe, "Yes")
    assert [event.tile for event in ana.page.game.events] == [34, 34]


def test_a_correction_that_an_undo_overtakes_is_not_lost_in_silence():
    ana, ben, _ = _playing()
    ana.do("draw", tile=30)
    ana.attempt("retile", old=30, new=34)
    ben.press(ben.state, "Undo draw 30")
    assert "You tapped" not in ana.text
    assert "before Ana's change was checked, so that change was not made" in ana.panel("alerts")


def test_nor_is_one_that_its_senders_next_entry_replaces():
    ana, ben, _ = _playing()
    ana.do("draw", tile=30)
    ana.clue("Ana", 6, "points", slot=1)
    for _ in range(2):
        ana.attempt("retile", old=30, new=34)
    assert "was not made" not in ben.panel("alerts")
    ana.attempt("draw", tile=OWN)
    assert "that change was not made" in ana.panel("alerts")


def test_a_draw_in_place_of_the_last_holds_up_the_clue():
    ana, ben, _ = _playing()
    ana.do("draw", tile=30)
    ana.press(ana.attempt("draw", tile=34), "Ana drew 34, not 30")
    clue = {"type": "interval", "player": "Ana", "tile": 6}
    assert "still waits" in ana.attempt("enter", event=clue)["error"]
    _answer(ben, "Yes")
    assert ana.page.game.events == (Draw("Ana", 34),)


@pytest.mark.parametrize(("guesser", "still_waits"), [(1, True), (0, False)])
def test_a_draw_outlasts_a_wrong_guess_unless_its_player_is_out(guesser, still_waits):
    phones = list(_playing())
    phones[0].attempt("draw", tile=34)
    phones[guesser].guess(list(RACKS)[guesser], [21, 27, 43, 49, 60])
    assert len(phones[0].page.game.events) == 1
    assert ("Tap it too" in phones[2].text) == still_waits


def test_the_same_correction_from_a_second_player_is_a_yes():
    ana, ben, chloe = _playing()
    ana.do("draw", tile=30)
    for phone in (ana, ben):
        phone.attempt("retile", old=30, new=34)
    assert ana.page.game.events == (Draw("Ana", 34),)
    assert "tapped" not in chloe.panel("alerts")


def test_the_owner_of_a_rack_is_not_asked_about_it():
    ana, ben, chloe = _playing()
    before = ben.state["html"]
    ana.attempt("rack", player="Ben", tiles=[4, 16, FACE_DOWN, 42, 50], replies=["reread"])
    assert "You tapped 38. Chloé must check that." in ana.text
    assert ben.state["html"] == before
    assert "error" in ben.attempt("witness", player="Ana", tiles=[FACE_DOWN], agrees=True)
    ben.attempt("draw", tile=FACE_DOWN)
    ben.press(ben.state, "Take back")
    assert "Does Ben really have 38?" in chloe.text
    _answer(chloe, "Yes")
    assert FACE_DOWN in ana.page.game.player("Ben").tiles


def test_the_starting_pool_outlasts_a_change_of_who_starts_and_its_witness_starts_the_game():
    phones = phones_for(RACKS)
    ana, ben, chloe = phones.values()
    read_racks(phones, RACKS)
    for reader, owner in ((chloe, "Ana"), (chloe, "Ben"), (ben, "Chloé")):
        reader.do("confirm", player=owner, tiles=RACKS[owner])
    ana.attempt("centre", tiles=CENTRE)
    ben.attempt("first", player="Ben")
    assert "Are 6, 12, 18, 24 and 35 face up on the table?" in chloe.text
    chloe.press(chloe.state, "Yes: start the game")
    assert list(ana.page.game.centre) == CENTRE
    assert "Ben draws" in ana.text


def test_the_last_phone_left_is_asked_itself_and_a_refusal_is_announced():
    ana, *_ = _playing()
    ana.attempt("draw", tile=OWN)
    for name in ("Ben", "Chloé"):
        ana.attempt("free", seat=name, replies=["free"])
    assert "You tapped" not in ana.text
    asked = ana.attempt("draw", tile=OWN)
    assert "Is 33 face up on the table?" in words_of(asked["html"])
    assert "your own rack" in ana.press(asked, "Yes, I see it")["error"]
    assert "Ana tapped a tile that is recorded as theirs" in ana.panel("alerts")
    ana.press(ana.attempt("draw", tile=FACE_DOWN), "Yes, I see it")
    assert ana.page.game.events == (Draw("Ana", FACE_DOWN),)


def test_a_tile_in_an_opponents_rack_is_refused_at_once():
    ana, ben, _ = _playing()
    assert "1 is in Ana's rack" in words_of(ben.attempt("draw", tile=1)["html"])
    assert ("tapped" in ana.text, ana.page.game.events) == (False, ())


def test_the_other_phone_hears_of_a_refusal_that_nobody_could_witness():
    ana, ben = _playing({name: RACKS[name] for name in ("Ana", "Ben")})
    reread = {"player": "Ben", "tiles": [4, 16, OWN, 42, 50], "replies": ["reread"]}
    assert "error" in ana.attempt("rack", **reread)
    assert "Ana tapped a tile that is recorded as theirs, and so knows its number" in ben.text


def test_a_witness_never_hears_a_refusal_that_was_meant_for_the_sender(monkeypatch):
    def refuse(*_):
        raise InvalidInput("16 is in Ben's rack")

    ana, ben, _ = _playing()
    ana.do("draw", tile=30)
    ana.attempt("retile", old=30, new=34)
    monkeypatch.setattr(ana.page.table, "do", refuse)
    assert "moved on" in _answer(ben, "Yes")["error"]
    assert "that change was not made" in ana.text


def test_a_player_who_is_renamed_taps_again():
    ana, ben, _ = _playing()
    ana.attempt("draw", tile=34)
    ben.do("rename", player="Ana", name="Anna")
    assert not any("tapped" in phone.text for phone in (ana, ben))
