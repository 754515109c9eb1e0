from gotfive_solver import parse_game
from gotfive_solver._game.view import view_of
from gotfive_solver._present.layout import rack_layout
from tests.files import solo


def test_a_points_tile_stands_upright_for_yes_and_lies_on_its_side_for_no():
    game = solo(
        {"type": "points", "tile": 12, "slot": 1, "match": True},
        {"type": "points", "tile": 6, "slot": 3, "match": False},
        {"type": "interval", "tile": 30, "gap": 2},
    )
    layout = rack_layout(view_of(parse_game(game)))
    behind = [[(c.tile, c.answer, c.words.tag(c.answer)) for c in slot] for slot in layout.behind]
    assert behind == [[(12, True, "yes")], [], [(6, False, "no")], [], []]
    assert layout.gaps == [[], [], [30], [], [], []]
