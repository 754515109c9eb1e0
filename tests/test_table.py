import errno
import os
from dataclasses import replace

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule

from gotfive_solver import GotFiveError, InvalidInput, dump_game, load_game, parse_game, possible
from gotfive_solver._disk.file_store import FileStore, InUse
from gotfive_solver._record import edits
from gotfive_solver._record.record import Clue, Draw, Seen
from gotfive_solver._rules.questions import Interval, Points
from gotfive_solver._table.table import Table
from tests.files import solo

START = parse_game({"players": [{"name": "Ana", "colours": "gpbro"}, {"name": "Ben"}]})
TILES, NAMES = st.integers(1, 60), st.sampled_from(["Ana", "Ben"])
EVENTS = st.one_of(
    st.builds(Draw, NAMES, TILES),
    st.builds(Seen, NAMES, st.tuples(TILES, TILES)),
    st.builds(Clue, NAMES, st.builds(Interval, TILES), st.integers(0, 5)),
    st.builds(Clue, NAMES, st.builds(Points, TILES, st.integers(1, 5)), st.booleans()),
)
RACKS = st.tuples(*(st.sampled_from(range(first, 61, 5)) for first in range(1, 6)))


class Memory:
    text = dump_game(START)

    def save(self, text):
        self.text = text

    def keep(self, part, text):
        pass

    def kept(self, part):
        return None


class Sitting(RuleBasedStateMachine):
    """The model is a list of the files that have been saved, and a place in it."""

    def __init__(self):
        super().__init__()
        self.store = Memory()
        self.table = Table(START, self.store)
        self.files, self.place = [self.store.text], 0

    def _try(self, edit, *arguments):
        try:
            game = edit(self.table.game, *arguments)
            self.table.apply(game)
        except GotFiveError:
            return
        self.place += 1
        self.files[self.place :] = [dump_game(game)]

    @rule(events=st.lists(EVENTS, min_size=1, max_size=2))
    def add(self, events):
        self._try(edits.appended, events)

    @rule(number=st.integers(0, 6), events=st.lists(EVENTS, max_size=1))
    def edit_or_delete(self, number, events):
        self._try(edits.replaced, number, events)

    @rule(colours=st.permutations(START.deck.colours), rack=RACKS, which=st.integers(0, 3))
    def change_the_set_up(self, colours, rack, which):
        self._try(
            *[
                (edits.with_colours, "Ana", tuple(colours)),
                (edits.with_tiles, "Ben", rack),
                (edits.with_centre, rack),
                (edits.started_by, "Ben"),
            ][which]
        )

    @rule()
    def undo(self):
        if self.place:
            self.table.undo()
            self.place -= 1
        else:
            with pytest.raises(InvalidInput):
                self.table.undo()

    @rule()
    def redo(self):
        if self.place + 1 < len(self.files):
            self.table.redo()
            self.place += 1
        else:
            with pytest.raises(InvalidInput):
                self.table.redo()

    @invariant()
    def equals_a_replay_of_the_file(self):
        assert self.store.text == self.files[self.place]
        replayed = parse_game(self.store.text)
        assert replayed == self.table.game
        assert possible(replayed, engine="count") == possible(self.table.game, engine="count")


TestSitting = Sitting.TestCase
TestSitting.settings = settings(max_examples=60, stateful_step_count=25)


def _draw(table, tile):
    table.apply(edits.appended(table.game, [Draw("Ana", tile)]))


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "game.json"
    path.write_text(dump_game(START))
    return path


def _open(path):
    store = FileStore(path)
    return Table(store.load(), store)


def test_undo_reaches_back_past_this_sitting():
    table = Table(parse_game(solo({"type": "draw", "tile": 7})), Memory())
    table.undo()
    assert table.game.events == ()
    table.redo()
    assert table.game.events == (Draw("Ana", 7),)


def test_an_edit_keeps_the_note():
    game = replace(START, events=(Draw("Ana", 7, "lucky"),))
    assert edits.replaced(game, 1, [Draw("Ben", 8)]).events == (Draw("Ben", 8, "lucky"),)


def test_the_data_is_synced_before_it_replaces_the_file(path, monkeypatch):
    calls = []
    for name in ("fsync", "replace"):
        real = getattr(os, name)
        monkeypatch.setattr(os, name, lambda *a, n=name, f=real: (calls.append(n), f(*a)))
    _draw(_open(path), 7)
    assert calls == ["fsync", "replace", "fsync", "replace"]


@pytest.mark.parametrize(("code", "words"), [(errno.ENOSPC, "full"), (errno.EROFS, "read-only")])
def test_a_disk_that_fails_loses_nothing(path, monkeypatch, code, words):
    def fail(_):
        raise OSError(code, "")

    table = _open(path)
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", fail)
        _draw(table, 7)
    assert words in table.unsaved.message
    assert load_game(path) == START
    _draw(table, 8)
    assert table.unsaved is None
    assert len(load_game(path).events) == 2


def test_a_second_writer_is_refused(path):
    first = FileStore(path)
    (link := path.with_name("link.json")).symlink_to(path)
    for name in (path, link):
        with pytest.raises(InUse):
            FileStore(name)
    first.close()
    FileStore(path).close()


def test_a_file_changed_from_outside_is_not_overwritten(path):
    table = _open(path)
    path.write_text("someone else's")
    _draw(table, 7)
    assert "not overwritten" in table.unsaved.message
    assert path.read_text() == "someone else's"


def test_a_hand_written_file_is_backed_up_once(path):
    path.write_text(typed := "// my game\n" + path.read_text())
    path.with_name("game.json.bak").write_text("older")
    table = _open(path)
    _draw(table, 7)
    _draw(table, 8)
    backups = {backup.name: backup.read_text() for backup in path.parent.glob("*.bak*")}
    assert backups == {"game.json.bak": "older", "game.json.bak1": typed}
