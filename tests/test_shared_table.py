from functools import partial

import pytest

from gotfive_solver import InvalidInput, parse_game
from gotfive_solver._editing.commands import (
    Cross,
    Delete,
    Edit,
    Enter,
    Redo,
    Rename,
    Retile,
    SetCentre,
    SetHelp,
    SetRack,
    SwapRacks,
    Undo,
)
from gotfive_solver._editing.corrections import NamesHiddenTile
from gotfive_solver._editing.prompts import MustAsk, Replies
from gotfive_solver._game.record import Clue, Draw, Guess, Pool
from gotfive_solver._game.state import GameState
from gotfive_solver._rules.questions import Interval
from gotfive_solver._table.shared import SharedTable
from gotfive_solver._table.table import Outcome
from tests.stores import Memory, prompt_for

ANA = (1, 7, 33, 44, 55)


def _table(*events, ana=ANA):
    racks = {"Ana": ana, "Ben": (4, 16, 28, 42, 50), "Cleo": (3, 10, 22, 39, 56)}
    players = [{"name": name, "tiles": list(tiles)} for name, tiles in racks.items()]
    game = parse_game({"players": players, "centre": [6, 12, 18, 24, 35]})
    return SharedTable(game.with_events(*events), Memory())


def test_a_rack_is_read_again_and_everyone_is_told_what_moves():
    table = _table(
        Draw("Ana", 30),
        Clue("Ana", Interval(35)),
        Guess("Ana", (1, 7, 38, 44, 55)),
    )
    told = table.do(SetRack("Ana", (1, 7, 38, 44, 55)), "Ben").announcement
    assert told == (
        "Ben changed the rack recorded for Ana. "
        "These clue tiles must move: Ana's clue: 35 stands between pink and blue (gap 2). "
        "Now Ana guesses 1 7 38 44 55: right."
    )
    assert GameState.after(table.game).winners == ["Ana"]


@pytest.mark.parametrize("command", [SetRack("Ana", ANA), SwapRacks("Ana", "Ben"), Retile(33, 38)])
def test_nobody_reaches_their_own_rack(command):
    with pytest.raises(InvalidInput):
        _table().do(command, "Ana", Replies(["in sight"]))


def test_only_an_opponent_takes_a_reading_back_and_is_asked_first():
    table, corrected = _table(), (1, 7, 38, 44, 55)
    table.do(SetRack("Ana", corrected), "Ben")
    for command, rack in ((Undo(), ANA), (Redo(), corrected)):
        pending = partial(table.pending, is_undo=command == Undo())
        assert (pending("Ana"), bool(pending("Cleo"))) == (None, True)
        with pytest.raises(InvalidInput, match="only an opponent"):
            table.do(command, "Ana", Replies(["rack"]))
        assert prompt_for(table, command, "Cleo").unasked == "rack"
        assert table.game.player("Ana").hand != rack
        assert "Cleo changed the rack" in table.do(command, "Cleo", Replies(["rack"])).announcement
        assert table.game.player("Ana").hand == rack


def test_what_a_seat_is_asked_depends_on_its_view_alone():
    def heard(own):
        table, answers = _table(Draw("Ana", 30), Clue("Ana", Interval(30)), ana=own), []
        commands = [Enter((Draw("Ben", tile),)) for tile in (16, 6, 2, 9)]
        for command in [*commands, Retile(33, 43), SetRack("Ben", (4, 6, 28, 42, 50)), Undo()]:
            try:
                answers.append(table.do(command, "Ana"))
            except InvalidInput as error:
                answers.append(error.message)
            except MustAsk as question:
                answers.append(question.prompt)
        return answers, table.pending("Ana", is_undo=True)

    assert heard(ANA) == heard((11, 17, 38, 54, 60))


def test_only_a_tile_that_is_likely_ones_own_is_confirmed_first():
    assert prompt_for(_table(), Enter((Draw("Ana", 31),))) is None
    table, draw = _table(), Enter((Draw("Ana", 1),))
    assert prompt_for(table, draw, "Ana").title == "Is 1 face up on the table?"
    with pytest.raises(NamesHiddenTile):
        table.do(draw, "Ana", Replies(["in sight"]))
    assert table.do(Enter((Draw("Ana", 59),)), "Ben", Replies(["in sight"])).announcement is None
    assert table.game.events == (Draw("Ana", 59),)


def test_a_second_draw_or_an_early_clue_is_asked_about():
    assert (
        prompt_for(_table(), Enter((Clue("Ana", Interval(6)),))).title
        == "Ana's draw isn't entered yet."
    )
    table, second = _table(Draw("Ana", 30)), Enter((Draw("Ben", 31),))
    assert [option.key for option in prompt_for(table, second).options] == ["instead", "anyway"]
    outcome = table.do(second, replies=Replies(["instead", "in sight"]))
    assert table.game.events == (Draw("Ana", 31),)
    assert "Event 1 is now: Ana draws 31" in outcome.announcement


@pytest.mark.parametrize("command", [Undo(), Delete(1), Edit(1, (Guess("Ana", ANA),))])
def test_a_guess_is_final(command):
    table = _table(Guess("Ana", (2, 6, 33, 44, 55)))
    with pytest.raises(InvalidInput, match="final"):
        table.do(command)
    assert table.pending(is_undo=True) is None
    assert "Ana is now called Anna" in table.do(Rename("Ana", "Anna")).announcement


def test_marks_stay_private_and_the_level_of_help_is_public():
    table = _table()
    table.do(Cross(ANA), "Ben")
    assert table.do(SetHelp("none"), "Ben").announcement == "Help for Ben: none."
    ben = table.view("Ana").player("Ben")
    assert (ben.crossed, ben.help) == ((), "none")


@pytest.mark.parametrize(("level", "is_asked"), [("everything", False), ("hints", True)])
def test_below_everything_a_confirmation_gives_no_deduction_away(level, is_asked):
    table = _table(Draw("Ana", 30), Clue("Ana", Interval(30)))
    table.do(SetHelp(level))
    table.do(Cross((2, 17, 27, 32, 37, 47)))
    assert bool(prompt_for(table, Enter((Draw("Ben", 57),)))) == is_asked


def _commands_naming(tile):
    of_its_colour = [n for n in (4, 16, 28, 42, 50) if n % 5 != tile % 5]
    centre = [n for n in (6, 12, 18, 24, 35) if n % 5 != tile % 5]
    events = [Draw("Ben", tile), Clue("Ben", Interval(tile)), Clue("Ana", Interval(tile))]
    for event in [*events, Pool("Ana", (6, tile))]:
        yield Enter((event,))
        for number in range(1, 7):
            yield from (Edit(number, (event,)), Enter((event,), number))
    yield from (Retile(old, tile) for old in (30, 41, 12, 50, 35))
    yield from (SetRack("Ben", (*of_its_colour, tile)), SetCentre((*centre, tile)))


@pytest.mark.parametrize(
    "replies", [[], ["in sight"], ["here"], ["everywhere"], ["anyway"], ["25"]]
)
def test_no_command_rules_a_tile_out_in_secret(replies):
    """With 45 in Ana's rack or face down, she is told the same, or else the whole table is told."""

    def outcome(own, command):
        missing_a_clue = [Draw("Ana", 30), Draw("Ben", 41), Draw("Cleo", 43)]
        events = [*missing_a_clue, Clue("Cleo", Interval(30)), Guess("Cleo", ANA), Draw("Ana", 9)]
        table = _table(*events, ana=(1, 7, 33, 44, own))
        try:
            return table.do(command, "Ana", Replies(replies))
        except InvalidInput as error:
            return "hidden" if isinstance(error, NamesHiddenTile) else error.message
        except MustAsk as question:
            return question.prompt

    for command in _commands_naming(45):
        mine, not_mine = outcome(45, command), outcome(55, command)
        if mine == "hidden":
            is_new_turn = isinstance(command, Enter) and command.before is None
            assert isinstance(not_mine, Outcome), command
            assert not_mine.announcement or is_new_turn, command
        else:
            assert mine == not_mine, command
