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


def test_it_has_a_button_for_each_answer_where_the_answer_must_be_tapped():
    game = parse_game({"players": [{"name": "Ana", "colours": "gpbro"}]}, rules=RULES)
    ana = Alone(game, "solo")
    assert "total with 12 yes no" in ana.panel("clue?tile=12")
    ana.press(ana.open("clue?tile=12"), "total with 12 gives no")
    assert ana.page.game.events[-1].answer is False


def test_it_stays_when_another_house_rule_changes():
    game = parse_game({"players": [{"name": "Ana", "colours": "gpbro"}]}, rules=RULES)
    ana = Alone(game, "solo")
    assert 'value="total" checked' in ana.open("house")["html"]
    ana.do("rules", clues=["interval", "total"], guesses="2")
    assert ana.page.game.rules == Rules(clues=RULES.clues, guesses=2)
