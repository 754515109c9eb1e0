"""A new kind of clue gets its buttons with no change in the page."""

import pytest

from gotfive_solver import parse_game
from gotfive_solver._game.event_dicts import event_to_dict
from tests.files import solo
from tests.serving import RACKS, Alone
from tests.test_new_kind import ODD, odd  # noqa: F401

pytestmark = pytest.mark.usefixtures("odd")


def test_its_answer_is_tapped_in_and_explained():
    ana = Alone(parse_game(solo()), "solo")
    ana.press(ana.get("panel/clue?tile=12"), "slot 1 (green) is odd")
    assert [event_to_dict(event) for event in ana.page.game.events] == [ODD | {"player": "Ana"}]
    assert "your green tile is odd" in ana.panel("tile?tile=6")
    assert "12 ••• odd" in ana.panel("racks")


def test_its_answer_is_worked_out():
    ana = Alone(parse_game({"players": [{"name": "Ana", "tiles": RACKS["Ana"]}]}), "solo")
    ana.press(ana.get("panel/clue?tile=12"), "odd with 12 on slot 4")
    assert "slot 4 (red) is even" in ana.text
