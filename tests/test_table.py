import json
from contextlib import suppress
from dataclasses import replace

import pytest
from hypothesis import settings, strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule

from gotfive_solver import GotFiveError, InvalidInput, dump_game, parse_game
from gotfive_solver._analysis.diagnosis import repair_of
from gotfive_solver._editing.commands import (
    Cross,
    Delete,
    Edit,
    Enter,
    Mend,
    Redo,
    Rename,
    Retile,
    SetCentre,
    SetColours,
    SetFirst,
    SetHelp,
    SetRack,
    Undo,
)
from gotfive_solver._editing.edits import with_player
from gotfive_solver._editing.prompts import MustAsk, Replies
from gotfive_solver._game.record import Clue, Draw, Guess, Player, Seen
from gotfive_solver._rules.questions import Interval, Points
from gotfive_solver._table.table import Table
from tests.files import solo
from tests.stores import Memory, prompt_for

START = parse_game(
    {"entries": "all", "players": [{"name": "Ana", "colours": "gpbro"}, {"name": "Ben"}]}
)
TILES, NAMES = st.integers(1, 60), st.sampled_from(["Ana", "Ben"])
EVENTS = st.one_of(
    st.builds(Draw, NAMES, TILES),
    st.builds(Seen, NAMES, st.tuples(TILES, TILES)),
    st.builds(Clue, NAMES, st.builds(Interval, TILES), st.integers(0, 5)),
    st.builds(Clue, NAMES, st.builds(Points, TILES, st.integers(1, 5)), st.booleans()),
)
REPLIES = st.lists(
    st.sampled_from(["keep", "1", "colour", "everywhere", "earlier", "delete", "7", "38"]),
    max_size=2,
)
RACKS = st.tuples(*(st.sampled_from(range(first, 61, 5)) for first in range(1, 6)))


class Sitting(RuleBasedStateMachine):
    """The model is a list of the files that have been saved, and a place in it."""

    def __init__(self):
        super().__init__()
        self.store = Memory()
        self.table = Table(START, self.store)
        self.table.save()
        self.files, self.place = [self.store.text], 0

    def _try(self, command, replies=()):
        before = self.table.game
        with suppress(GotFiveError, MustAsk):
            if command is Mend:
                command = Mend(repair_of(before, 1).changes)
            self.table.do(command, replies=Replies(replies))
        if self.table.game != before:
            self.place += 1
            self.files[self.place :] = [dump_game(self.table.game)]

    @rule(events=st.lists(EVENTS, min_size=1, max_size=2), replies=REPLIES)
    def add(self, events, replies):
        self._try(Enter(tuple(events)), replies)

    @rule(number=st.integers(0, 6), event=EVENTS, which=st.integers(0, 2), replies=REPLIES)
    def change_an_event(self, number, event, which, replies):
        self._try([Edit(number, (event,)), Enter((event,), number), Delete(number)][which], replies)

    @rule(
        colours=st.permutations(START.deck.colours),
        rack=RACKS,
        which=st.integers(0, 5),
        replies=REPLIES,
    )
    def change_the_set_up(self, colours, rack, which, replies):
        commands = [
            SetColours("Ana", tuple(colours)),
            SetRack("Ben", rack),
            SetCentre(rack),
            SetFirst("Ben"),
            Retile(*rack[:2]),
            Mend,
        ]
        self._try(commands[which], replies)

    @rule()
    def undo(self):
        self._retrace(Undo(), -1)

    @rule()
    def redo(self):
        self._retrace(Redo(), 1)

    def _retrace(self, command, step):
        if 0 <= self.place + step < len(self.files):
            assert self.table.do(command).echo
            self.place += step
        else:
            with pytest.raises(InvalidInput):
                self.table.do(command)

    @invariant()
    def equals_a_replay_of_the_file(self):
        assert self.store.text == self.files[self.place]
        replayed = parse_game(self.store.text)
        assert replayed == self.table.game


TestSitting = Sitting.TestCase
TestSitting.settings = settings(max_examples=60, stateful_step_count=25)


def _draws(table, *tiles):
    table.do(Enter(tuple(Draw("Ana", tile) for tile in tiles)))


def _tiles(table):
    return [event.tile for event in table.game.events]


def test_undo_reaches_back_past_this_sitting():
    table = Table(parse_game(solo({"type": "draw", "tile": 7})), Memory())
    assert table.do(Undo()).echo == ("Event 1 is removed: Ana draws 7 (pink, 2 dots)",)
    table.do(Redo())
    assert table.game.events == (Draw("Ana", 7),)


def test_undo_and_redo_survive_a_restart():
    table = Table(START, store := Memory())
    _draws(table, 7, 8)
    table.do(Edit(1, (Draw("Ana", 9),)))
    _draws(table, 10)
    table.do(Undo())
    for command, tiles in [
        (Redo, [9, 8, 10]),
        (Undo, [9, 8]),
        (Undo, [7, 8]),
        (Undo, []),
        (Redo, [7, 8]),
    ]:
        table = Table(parse_game(store.text), store)
        table.do(command())
        assert _tiles(table) == tiles


@pytest.mark.parametrize(
    "kept", [None, "{oops", "[]", '{"history": {"states": [1], "place": 0}}', '{"history": 3}']
)
def test_a_history_of_another_game_is_dropped(kept):
    table = Table(START, store := Memory())
    _draws(table, 7)
    table.do(Edit(1, (Draw("Ana", 9),)))
    store.parts["table"] = kept or store.parts["table"]
    table = Table(START.with_events(Draw("Ana", 30)), store)
    assert "were not kept" in table.do(Undo()).echo[0]
    assert _tiles(table) == []


@pytest.mark.parametrize("writes", [0, 1, 2])
def test_a_kill_between_any_two_writes_leaves_undo_true(writes):
    class Dying(Memory):
        left = None

        def _write(self, how, *what):
            if self.left == 0:
                raise KeyboardInterrupt
            self.left = self.left and self.left - 1
            how(self, *what)

        def save(self, text):
            self._write(Memory.save, text)

        def keep(self, part, text):
            self._write(Memory.keep, part, text)

    table = Table(START, store := Dying())
    _draws(table, 7)
    drawn, store.left = table.game, writes
    with suppress(KeyboardInterrupt):
        table.do(SetColours("Ana", START.deck.colours[::-1]))
    saved, store.left = parse_game(store.text), None
    table = Table(saved, store)
    table.do(Undo())
    assert table.game == (START if saved == drawn else drawn)


def test_what_release_1_1_kept_still_opens():
    history = {"digest": 1, "earlier": [[90, 3, "[]"]], "later": []}
    (store := Memory()).keep(
        "table", json.dumps({"revision": 4, "light": True, "history": history})
    )
    table = Table(replace(START, entries=None).with_events(Draw("Ana", 30)), store)
    assert (table.revision, table.game.are_entries_light) == (4, True)
    assert "were not kept" in table.do(Undo()).echo[0]


def test_an_undo_takes_back_only_the_step_that_it_named():
    table = Table(START, Memory())
    _draws(table, 7)
    _draws(table, 8)
    pending = table.pending(is_undo=True)
    assert pending.label == "draw 8"
    table.do(Undo(pending.name))
    with pytest.raises(InvalidInput, match="moved on"):
        table.do(Undo(pending.name))
    assert (_tiles(table), table.pending(is_undo=False).label) == ([7], "draw 8")


def test_marks_and_the_level_of_help_outlast_an_undo():
    table = Table(START, store := Memory())
    _draws(table, 7)
    table.do(Rename("Ana", "Anna"))
    table.do(Cross((1, 6)))
    table.do(SetHelp("hints"))
    # A cross made in another program leaves the saved marks out of date, so they can't be undone.
    table = Table(with_player(parse_game(store.text), "Anna", crossed=(1,)), store)
    assert table.do(Undo()).echo == ("Anna is now called Ana",)
    table = Table(parse_game(store.text), store)
    table.do(Undo())
    assert (table.game.player().crossed, table.game.player().help, _tiles(table)) == (
        (1,),
        "hints",
        [],
    )


def test_an_edit_keeps_the_note():
    table = Table(replace(START, events=(Draw("Ana", 7, "lucky"),)), Memory())
    table.do(Edit(1, (Draw("Ben", 8),)))
    assert table.game.events == (Draw("Ben", 8, "lucky"),)


def test_a_file_near_the_limit_is_written_tightly_and_can_shrink():
    events = [{"type": "seen", "tiles": [47] * 50}] * 9_000
    text = json.dumps(solo(*events), separators=(",", ":"))
    table = Table(parse_game(text), store := Memory())
    assert len(text) < 2**21 < len(dump_game(table.game))
    table.do(Delete(1))
    assert (table.unsaved, parse_game(store.text)) == (None, table.game)
    with pytest.raises(InvalidInput, match="2 MB"):
        table.do(Enter((Seen("Ana", (47,) * 10_000),) * 20))
    assert len(table.game.events) == 8_999


@pytest.mark.parametrize("restarts", [False, True])
def test_undo_takes_back_marks_and_steps_in_the_order_that_they_were_made(restarts):
    table = Table(START, store := Memory())

    def now():
        return _tiles(table), table.game.player().crossed

    states = [now()]
    draws = [Enter((Draw("Ana", tile),)) for tile in (7, 8)]
    for command in (draws[0], Cross((1,)), draws[1], Cross((1, 6)), Cross((1,), False)):
        table.do(command)
        states.append(now())
    assert table.pending(is_undo=True).label == "uncross 1"
    for command, expected in ((Undo, states[-2::-1]), (Redo, states[1:])):
        for state in expected:
            table = Table(parse_game(store.text), store) if restarts else table
            table.do(command())
            assert now() == state


@pytest.mark.parametrize(
    "done", [7, [7], [["Ana"]], [["Ana", "Ana", [99], [], []]], [["Ana", None, [], [], []]]]
)
def test_damaged_marks_leave_the_other_steps_to_undo(done):
    table = Table(START, store := Memory())
    _draws(table, 7)
    table.do(Cross((1,)))
    kept = json.loads(store.parts["table"])
    kept["history"]["marks"]["done"] = done
    store.parts["table"] = json.dumps(kept)
    table = Table(parse_game(store.text), store)
    table.do(Undo())
    assert (_tiles(table), table.game.player().crossed) == ([], (1,))


def test_a_guess_after_the_last_is_asked_about_and_a_pipe_is_warned():
    table = Table(replace(START, players=(*START.players, Player("B"))), Memory())
    again = Enter((Guess("B", (1, 2, 3, 4, 5), False),))
    table.do(again)
    assert prompt_for(table, again).title == "B is out, after a wrong guess."
    assert table.do(again, replies=Replies(can_ask=False)).doubts[0].startswith("B is out")
