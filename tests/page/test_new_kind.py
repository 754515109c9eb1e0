"""A kind of one's own gets its buttons with no change in the page."""

from gotfive_solver import Interval, Rules, parse_game
from tests.own_kind import Total
from tests.serving import RACKS, Alone

RULES = Rules(clues=(Interval, Total))


def test_its_answer_is_worked_out_and_stands_beside_the_rack():
    game = parse_game({"players": [{"name": "Ana", "tiles": RACKS["Ana"]}]}, rules=RULES)
    ana = Alone(game, "solo")
    ana.press(ana.open("clue?tile=12"), "total with 12")
    assert "otal with 12 gives yes" in ana.text
    assert "12 ••• yes" in ana.panel("racks")


def test_it_is_not_offered_where_its_answer_would_have_to_be_tapped():
    game = parse_game({"players": [{"name": "Ana", "colours": "gpbro"}]}, rules=RULES)
    panel = Alone(game, "solo").panel("clue?tile=12")
    assert ("Where does 12 stand?" in panel, "total" in panel) == (True, False)
