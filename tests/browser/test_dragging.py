"""A drag along a row of a puzzle's sheet."""

import pytest
from playwright.sync_api import expect

from gotfive_solver._game.record import tiles_shown


@pytest.fixture
def puzzle(serve, phone):
    server = serve()
    ana = phone(server.link)
    ana.sees("Got Five!")
    ana.send("new", mode="puzzle", difficulty="hard", seed=3)
    seen = {tile for event in server.page.game.events for tile in tiles_shown(event)}
    return ana, lambda: server.page.game.player().crossed, seen


def _drag(ana, start, end, drift=0):
    (x, y), (last_x, _) = ana.spot_of(ana.key(start)), ana.spot_of(ana.key(end))
    points = [{"x": x + (last_x - x) * n / 6, "y": y + drift * n / 6} for n in range(7)]
    for kind, point in zip(["touchStart", *["touchMove"] * 6], points, strict=True):
        ana.devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
    expect(ana.screen.locator(".dragged").first).to_be_visible()
    ana.devtools.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    expect(ana.screen.locator(".dragged")).to_have_count(0)
    ana.settle()


def test_a_run_is_crossed_put_back_and_undone_in_one_step(puzzle):
    ana, crossed, seen = puzzle
    run = tuple(n for n in range(1, 57, 5) if n not in seen)
    _drag(ana, run[0], run[-1], drift=35)  # A thumb strays into the next row.
    assert crossed() == run
    _drag(ana, run[-2], run[1])
    assert crossed() == (run[0], run[-1])
    for left in (run, ()):
        ana.tap("Undo", exact=False)
        assert crossed() == left
    ana.touch(ana.key(min(seen)))
    expect(ana.panel).to_be_hidden()
    ana.touch(ana.key(run[2]))
    ana.key(run[3]).press("Enter")
    ana.settle()
    assert crossed() == run[2:4]


def test_a_mouse_drags_too_and_one_that_slips_a_little_has_clicked(puzzle):
    ana, crossed, seen = puzzle
    first, second, third, *_ = (n for n in range(2, 58, 5) if n not in seen)
    for start, end, expected in (
        (first, second, (first, second)),
        (third, third, (first, second, third)),
    ):
        (x, y), mouse = ana.spot_of(ana.key(end)), ana.page.mouse
        mouse.move(*ana.spot_of(ana.key(start)))
        mouse.down()
        mouse.move(x + 8, y, steps=3)
        ana.page.evaluate("clock.ahead += 1000")
        mouse.up()
        ana.settle()
        assert crossed() == expected
