import csv

from gotfive_solver._rules.deck import BOXED
from gotfive_solver._rules.questions import Interval, Points
from tests.files import ROOT


def test_the_seed_table_is_the_boxed_deck():
    with (ROOT / "seeds" / "tiles.csv").open() as file:
        rows = [(int(r["number"]), r["colour"], int(r["points"])) for r in csv.DictReader(file)]
    assert rows == list(BOXED.tiles)


def test_the_example_in_the_rules():
    hand = (2, 9, 23, 36, 50)
    assert Interval(24).answer(BOXED, hand) == 3
    matches = [n for slot, n in enumerate(hand, 1) if Points(24, slot).answer(BOXED, hand)]
    assert matches == [9, 23, 36]
