"""What the guided game says is what its deal gives."""

import re

import pytest

from gotfive_solver import possible
from gotfive_solver._editing.commands import DrawColour, Enter, PlayOn, SetHelp
from gotfive_solver._game.record import Clue, answer_of
from gotfive_solver._present.lesson import STEPS, guided_game, lesson_in
from gotfive_solver._table.practice import PracticeTable, practice_game
from gotfive_solver._text.languages import named_language
from gotfive_solver._text.message import ENGLISH
from tests.stores import Memory


def _follow(table):
    for number, step in enumerate(STEPS):
        lesson = lesson_in(table.game, number)
        assert lesson.step == step
        yield lesson, table.game
        if step.points_at == "pile":
            table.do(DrawColour(step.move))
        elif step.points_at == "pool":
            table.do(Enter((Clue(table.game.me, step.move),)))
        elif step.points_at == "play on":
            table.do(PlayOn())


@pytest.mark.parametrize("code", ["en", "fr"])
def test_the_script_fits_the_deal(code):
    table = PracticeTable(guided_game(named_language(code)), Memory())
    hands, lefts = [], [set()]
    for lesson, game in _follow(table):
        result = possible(game, engine="count")
        if crossed := lesson.step.crosses:
            assert (crossed in lefts[-1], result.chance(crossed)) == (True, 0)
            continue
        lefts.append({n for n in game.deck.numbers if result.chance(n)})
        if game.events and isinstance(last := game.events[-1], Clue) and last.player == game.me:
            said = re.search(r"rules out (.*?)\.", lesson.text)[1]
            assert set(map(int, re.findall(r"\d+", said))) == lefts[-2] - lefts[-1]
            hands.append(result.hands)
    game = table.game
    assert hands == [120, 12, 1]
    assert game.deck.colours_of(game.player().hand)[2:4] == ("blue", "pink")
    assert game.events[0].tile == 47
    assert (game.deck.colours_of(game.player().hand)[0], 55 in lefts[1]) == ("orange", False)
    assert [n for n in lefts[8] if game.deck.colour[n] == "pink"] == [52]
    assert [answer_of(game, game.events[index]) for index in (1, 5, 9)] == [3, True, 0]


def test_a_game_that_leaves_the_script_has_no_lesson():
    for command in (DrawColour("green"), SetHelp("hints")):
        table = PracticeTable(guided_game(ENGLISH), Memory())
        table.do(command)
        assert lesson_in(table.game, 0) is None
    assert lesson_in(practice_game("Ana", ["casual"], 5), 0) is None
