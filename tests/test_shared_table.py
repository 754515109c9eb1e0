from functools import partial

import pytest

from gotfive_solver import InvalidInput, parse_game, possible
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
from gotfive_solver._editing.edits import with_tiles
from gotfive_solver._editing.prompts import MustAsk, Replies
from gotfive_solver._game.mentions import mentions
from gotfive_solver._game.record import Clue, Draw, Guess, Pool
from gotfive_solver._game.state import GameState
from gotfive_solver._game.view import in_public, redacted
from gotfive_solver._rules.questions import Interval
from gotfive_solver._table.shared import SharedTable
from gotfive_solver._table.table import Outcome
from gotfive_solver._table.witness import NeedsWitness
from tests.stores import Memory, prompt_for

ANA = (1, 7, 33, 44, 55)


def _table(*events, ana=ANA):
    racks = {"Ana": ana, "Ben": (4, 16, 28, 42, 50), "Cleo": (3, 10, 22, 39, 56)}
    players = [{"name": name, "tiles": list(tiles)} for name, tiles in racks.items()]
    game = parse_game({"players": players, "centre": [6, 12, 18, 24, 35]})
    return SharedTable(game.with_events(*events), Memory())


def _witnessed(*keys):
    return Replies(keys, is_witnessed=True)


def _waits(table, tile, seat="Ana"):
    try:
        table.do(Enter((Draw(table.state.next_to_draw, tile),)), seat)
    except NeedsWitness as need:
        return need.tiles == (tile,)
    return False


def test_a_rack_is_read_again_and_everyone_is_told_what_moves():
    table = _table(
        Draw("Ana", 30),
        Clue("Ana", Interval(35)),
        Guess("Ana", (1, 7, 38, 44, 55)),
    )
    told = table.do(SetRack("Ana", (1, 7, 38, 44, 55)), "Ben", _witnessed()).announcement
    assert told == (
        "Ben changed the rack recorded for Ana. "
        "These clue tiles must move: Ana's clue: 35 stands between pink and blue (gap 2). "
        "Now Ana guesses 1 7 38 44 55: right."
    )
    assert GameState.after(table.game).winners == ["Ana"]


@pytest.mark.parametrize("command", [SetRack("Ana", ANA), SwapRacks("Ana", "Ben"), Retile(33, 38)])
def test_nobody_reaches_their_own_rack(command):
    with pytest.raises(InvalidInput):
        _table().do(command, "Ana", _witnessed())


def test_only_an_opponent_takes_a_reading_back_and_is_asked_first():
    table, corrected = _table(), (1, 7, 38, 44, 55)
    table.do(SetRack("Ana", corrected), "Ben", _witnessed())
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
        commands = [Enter((Draw("Ben", tile),)) for tile in (16, 6, 1, 2, 7, 9, 17, 38)]
        for command in [*commands, Retile(33, 43), SetRack("Ben", (4, 6, 28, 42, 50)), Undo()]:
            try:
                answers.append(table.do(command, "Ana"))
            except InvalidInput as error:
                answers.append(error.message)
            except MustAsk as question:
                answers.append(question.prompt)
            except NeedsWitness as need:
                answers.append(need.tiles)
        return answers, table.pending("Ana", is_undo=True)

    assert heard(ANA) == heard((11, 17, 38, 54, 60))


def test_only_a_tile_that_could_be_ones_own_waits_for_a_witness():
    turn = Draw("Ana", 30), Clue("Ana", Interval(30))
    public = redacted(in_public(_table(*turn).game), "Ana")
    unseen = set(range(1, 61)) - {mention.tile for mention in mentions(_table(*turn).view("Ana"))}
    waiting = {tile for tile in unseen if _waits(_table(*turn), tile)}
    assert waiting == unseen & {n for slot in possible(public).slots for n in slot.possible}
    assert set(ANA) < waiting < unseen
    with pytest.raises(NamesHiddenTile):
        _table().do(Enter((Draw("Ana", 1),)), "Ana", _witnessed())


def test_the_wait_for_a_witness_tells_an_opponent_nothing_of_their_rack():
    def waiting(ben):
        game = _table(Draw("Ana", 30), Clue("Ana", Interval(30))).game
        tiles = set(range(1, 61)) - {*ben, 4, 16, 28, 42, 50, 9, 21, 23, 47, 60}
        tiles -= {*game.centre, 30, *game.player("Cleo").tiles}
        tables = {tile: SharedTable(with_tiles(game, "Ben", ben), Memory()) for tile in tiles}
        return {tile for tile, table in tables.items() if _waits(table, tile)}

    assert waiting((4, 16, 28, 42, 50)) == waiting((9, 21, 23, 47, 60))


def test_a_second_draw_or_an_early_clue_is_asked_about():
    assert (
        prompt_for(_table(), Enter((Clue("Ana", Interval(6)),))).title
        == "Ana's draw isn't entered yet."
    )
    asked_already = _table(Draw("Ana", 30), Clue("Ana", Interval(30)))
    again = prompt_for(asked_already, Enter((Clue("Ana", Interval(6)),)))
    assert (again.title, again.drop) == ("It is Ben's turn, not Ana's.", "Cancel")
    table, second = _table(Draw("Ana", 30)), Enter((Draw("Ben", 31),))
    assert [option.key for option in prompt_for(table, second).options] == ["instead", "anyway"]
    outcome = table.do(second, replies=_witnessed("instead"))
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


@pytest.mark.parametrize(("level", "waits"), [("everything", False), ("hints", True)])
def test_below_everything_the_wait_gives_no_deduction_away(level, waits):
    table = _table(Draw("Ana", 30), Clue("Ana", Interval(30)))
    table.do(SetHelp(level))
    table.do(Cross((57,)))
    assert _waits(table, 57) == waits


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


@pytest.mark.parametrize("replies", [[], ["here"], ["everywhere"], ["anyway"], ["25"], ["45"]])
def test_no_command_rules_a_tile_out_in_secret(replies):
    """With 45 in Ana's rack or face down, she is told the same until she has a witness.

    With one, she is told the same, or else the whole table is told.
    """

    def outcome(own, command, is_witnessed):
        missing_a_clue = [Draw("Ana", 30), Draw("Ben", 41), Draw("Cleo", 43)]
        events = [*missing_a_clue, Clue("Cleo", Interval(30)), Guess("Cleo", ANA), Draw("Ana", 9)]
        table = _table(*events, ana=(1, 7, 33, 44, own))
        try:
            return table.do(command, "Ana", Replies(replies, is_witnessed=is_witnessed))
        except InvalidInput as error:
            return "hidden" if isinstance(error, NamesHiddenTile) else error.message
        except MustAsk as question:
            return question.prompt
        except NeedsWitness as need:
            return need.tiles

    for command in [*_commands_naming(45), *_commands_naming(41)]:
        assert outcome(45, command, False) == outcome(55, command, False), command
        mine, not_mine = outcome(45, command, True), outcome(55, command, True)
        if mine == "hidden":
            is_new_turn = isinstance(command, Enter) and command.before is None
            assert isinstance(not_mine, Outcome), command
            assert not_mine.announcement or is_new_turn, command
        else:
            assert mine == not_mine, command
