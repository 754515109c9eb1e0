"""What a correction carries along with it, and what it leaves alone."""

import pytest

from gotfive_solver import check, parse_game
from gotfive_solver._analysis.possible import Deduction
from gotfive_solver._editing.commands import Edit, Enter, SetColours, SetPlayers, SwapRacks
from gotfive_solver._editing.corrections import edited
from gotfive_solver._editing.prompts import Replies
from gotfive_solver._formats.line_reader import LineReader
from gotfive_solver._formats.line_words import split_line
from gotfive_solver._game.record import Clue, Draw, Pool, Seen, tiles_shown
from gotfive_solver._game.state import GameState
from gotfive_solver._game.view import view_of
from gotfive_solver._present.checklist import checklist_items, whereabouts
from gotfive_solver._rules.questions import Interval
from gotfive_solver._table.store import Store
from gotfive_solver._table.table import Table
from gotfive_solver._text.message import ENGLISH
from tests.files import solo
from tests.test_mending import TWO


def _game(*events):
    return parse_game(TWO).with_events(*events)


def _ben(tile):
    return Clue("Ben", Interval(tile))


@pytest.mark.parametrize(
    ("events", "command", "shown"),
    [
        # The old tile is real too: it was drawn.
        ([Draw("Ana", 30), Seen("Ana", (30,))], Edit(2, (Seen("Ana", (31,)),)), [(30,), (31,)]),
        # A clue has the new tile already, so the other clue's is no part of this typo.
        ([Draw("Ana", 29), _ben(34), _ben(29)], Edit(1, (Draw("Ana", 34),)), [(34,), (34,), (29,)]),
        # The draw belongs to the earlier clue.
        ([Draw("Ana", 29), _ben(29), _ben(29)], Edit(3, (_ben(34),)), [(29,), (29,), (34,)]),
        # The centre has one tile of each colour, so a typo there keeps its colour.
        ([_ben(12)], Edit(1, (_ben(13),)), [(13,)]),
    ],
)
def test_what_a_corrected_tile_leaves_alone(events, command, shown):
    game = edited(_game(*events), command, Replies(can_ask=False))
    assert ([tiles_shown(event) for event in game.events], list(game.centre)) == (
        shown,
        TWO["centre"],
    )


@pytest.mark.parametrize(
    ("order", "gaps"),
    [("bpgro", [0, 2, 1, 3, 4, 5]), ("brogp", [0, 4, 2, 1, 2, 5]), ("orbpg", [5, 4, 3, 2, 1, 0])],
)
def test_a_gap_follows_its_two_colours(order, gaps):
    game = _game(*(Clue("Ana", Interval(51 + gap), gap) for gap in range(6)))
    colours = parse_game(solo(colours=order)).player().colours
    moved = edited(game, SetColours("Ana", colours, "colour"), Replies())
    assert [clue.answer for clue in moved.events] == gaps


def test_a_rack_that_is_swapped_away_leaves_the_answers_that_were_given():
    game = edited(_game(_ben(18)), SetPlayers(("Ana", "Ben", "Cleo")), Replies())
    game = edited(game, SwapRacks("Ben", "Cleo"), Replies())
    assert (game.player("Ben").tiles, game.events[0].answer) == (None, 2)


def test_a_draw_that_never_happened_gives_way():
    game = edited(
        _game(Draw("Ana", 30), Draw("Ben", 31)), Enter((Draw("Ana", 30),)), Replies(["delete"])
    )
    assert game.events == (Draw("Ben", 31), Draw("Ana", 30))


def test_an_inserted_draw_goes_to_whoever_was_due_then():
    game = _game(Draw("Ana", 30), Draw("Ben", 31))
    reader, line = LineReader(Table(game, Store()), ENGLISH), split_line(game, "insert 2 41")
    assert reader.command(line, Replies()) == Enter((Draw("Ben", 41),), 2)


def test_tiles_that_a_pool_event_leaves_out_are_spent():
    game = _game(Pool("Ana", (6, 12)))
    assert GameState.after(game).spent == {18, 24, 35}
    assert [violation.path for violation in check(game).violations] == ["/events/0"]
    assert check(_game(Pool("Ana", (35, 6, 12, 18, 24)))).legal


def test_the_checklist_says_where_to_look():
    events = [Clue("Ana", Interval(11), 5), _ben(30), Seen("Ana", (10, 59, 60))]
    items = checklist_items(
        Deduction.of(
            parse_game(
                {"players": [TWO["players"][0], {"name": "Ben", "tiles": [34, 36, 38, 42, 50]}]}
            ).with_events(*events)
        )
    )
    assert [item[1:] for item in items] == [
        ("Your colours, from - to +: green pink blue red orange", None, None),
        ("In your rack: 11 stands after orange (gap 5)", None, 1),
        ("10 (orange, 2 dots) is face up on the table", 10, 3),
    ]
    for events, where in [
        ([], "in the pool"),
        ([Draw("Ana", 1), Draw("Ben", 2)], "face up on the table"),
        ([_ben(6)], "among Ben's clues"),
    ]:
        assert whereabouts(view_of(_game(*events)))[6] == where
