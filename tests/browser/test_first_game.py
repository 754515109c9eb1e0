"""The phone tutorial, tapped in as its text says."""

import re

from gotfive_solver import check, possible, review
from tools.pictures.camera import PHONE
from tools.pictures.taps import FIRST_GAME, play_first_game


def test_the_tutorial_leads_to_a_win(serve, phone):
    server = serve()
    ana = phone(server.invitation, viewport=PHONE)
    pictures = list(play_first_game(ana.page))

    text = FIRST_GAME.read_text(encoding="utf-8")
    assert pictures == re.findall(r"pictures/([\w-]+)\.png", text)
    ana.sees("You have won")
    game = server.page.game
    assert check(game).legal
    assert not review(game).slips
    after_one_turn = possible(game, after=2, engine="count")
    chances = re.findall(r'(\d+)\s\("(\d+)%"\)', text)
    assert chances == [(str(n), str(round(100 * after_one_turn.chance(n)))) for n in (16, 21)]
