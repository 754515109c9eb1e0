"""No game is lost, whatever the storage and the other tabs do."""

import pytest
from hypothesis import given, strategies as st

from gotfive_solver._browser.storage import Storage
from gotfive_solver._table.store import SaveFailed
from tests.app.database import MemoryDatabase, finished


def tab(database):
    storage = Storage(database)
    finished(storage.catch_up())
    return storage


def with_a_game():
    database = MemoryDatabase()
    storage = tab(database)
    game = storage.new_game()
    game.keep("seats", "kept")
    game.save("first")
    finished(storage.write())
    return database, storage, game


def test_a_game_and_its_parts_come_back():
    database, storage, game = with_a_game()
    storage.new_game().keep("seats", "of a game never saved")
    finished(storage.write())
    (again,) = tab(database).games.values()
    assert (again.row, again.kept("seats")) == (game.row, "kept")


def test_a_row_from_a_later_release_is_read():
    database, _, game = with_a_game()
    database.games[game.row.id]["starred"] = True
    assert tab(database).find(game.row.id).row.text == "first"


@pytest.mark.parametrize("cause", ["full", "blocked"])
def test_a_failed_write_is_said_and_tried_again(cause):
    database, storage, game = with_a_game()
    database.failure = cause
    game.save("second")
    finished(storage.write())
    with pytest.raises(SaveFailed, match=cause):
        game.save("third")
    assert database.texts == ["first"]
    database.failure = None
    finished(storage.write())
    game.save("third")
    assert (database.texts, storage.failure) == (["third"], None)


def test_a_screen_that_is_not_stored_is_no_failure():
    database, storage, _ = with_a_game()
    database.failure = "full"
    finished(storage.write(lambda: {"state": {}}))
    assert storage.failure is None


def test_two_tabs_that_change_one_game_keep_both_versions():
    database, storage, game = with_a_game()
    other = tab(database)
    other.find(game.row.id).save("theirs")
    game.save("mine")
    database.before_next_write = lambda: other.write()
    finished(storage.write())
    assert database.texts == ["mine", "theirs"]
    assert "Both versions" in storage.notice
    game.save("mine again")
    finished(storage.write())
    assert database.texts == ["mine again", "theirs"]


def test_a_deletion_spares_a_game_that_another_tab_has_since_changed():
    database, storage, game = with_a_game()
    other = tab(database)
    other.find(game.row.id).save("theirs")
    finished(other.write())
    del storage.games[game.row.id]
    finished(storage.write())
    assert database.texts == ["theirs"]


@given(st.lists(st.tuples(st.integers(0, 2), st.sampled_from(["save", "write", "read", "jam"]))))
def test_every_save_ends_up_stored(steps):
    database, _, _ = with_a_game()
    tabs, entries = [tab(database) for _ in range(3)], set()
    for number, (which, step) in enumerate(steps):
        storage = tabs[which]
        if step == "save":
            game = list(storage.games.values())[number % len(storage.games)]
            entries.add(str(number))
            try:
                game.save(f"{game.row.text} {number}")
            except SaveFailed:
                assert storage.failure
        elif step == "jam":
            database.failure = None if database.failure else "full"
        else:
            finished(storage.write() if step == "write" else storage.catch_up())
    database.failure = None
    for storage in tabs:
        finished(storage.write())
    assert entries <= set(" ".join(database.texts).split())
