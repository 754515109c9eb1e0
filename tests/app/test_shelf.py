"""No game is lost, whatever the storage and the other tabs do."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gotfive_solver._browser.shelf import Shelf
from gotfive_solver._table.store import SaveFailed
from tests.app.database import MemoryDatabase, finished


def tab(database):
    shelf = Shelf(database)
    finished(shelf.catch_up())
    return shelf


def with_a_game():
    database = MemoryDatabase()
    shelf = tab(database)
    game = shelf.new_game()
    game.keep("seats", "kept")
    game.save("first")
    finished(shelf.write())
    return database, shelf, game


def test_a_game_and_its_parts_come_back():
    database, shelf, game = with_a_game()
    shelf.new_game().keep("seats", "of a game never saved")
    finished(shelf.write())
    (again,) = tab(database).games.values()
    assert (again.saved, again.kept("seats")) == (game.saved, "kept")


def test_a_row_from_a_later_release_is_read():
    database, _, game = with_a_game()
    database.games[game.saved.id]["starred"] = True
    assert tab(database).find(game.saved.id).saved.text == "first"


@pytest.mark.parametrize("cause", ["full", "blocked"])
def test_a_failed_write_is_said_and_tried_again(cause):
    database, shelf, game = with_a_game()
    database.failure = cause
    game.save("second")
    finished(shelf.write())
    with pytest.raises(SaveFailed, match=cause):
        game.save("third")
    assert database.texts == ["first"]
    database.failure = None
    finished(shelf.write())
    game.save("third")
    assert (database.texts, shelf.failure) == (["third"], None)


def test_a_screen_that_is_not_stored_is_no_failure():
    database, shelf, _ = with_a_game()
    database.failure = "full"
    finished(shelf.write(lambda: {"state": {}}))
    assert shelf.failure is None


def test_two_tabs_that_change_one_game_keep_both_versions():
    database, shelf, game = with_a_game()
    other = tab(database)
    other.find(game.saved.id).save("theirs")
    game.save("mine")
    database.before_next_write = lambda: other.write()
    finished(shelf.write())
    assert database.texts == ["mine", "theirs"]
    assert "Both versions" in shelf.notice
    game.save("mine again")
    finished(shelf.write())
    assert database.texts == ["mine again", "theirs"]


def test_a_deletion_spares_a_game_that_another_tab_has_since_changed():
    database, shelf, game = with_a_game()
    other = tab(database)
    other.find(game.saved.id).save("theirs")
    finished(other.write())
    del shelf.games[game.saved.id]
    finished(shelf.write())
    assert database.texts == ["theirs"]


@given(st.lists(st.tuples(st.integers(0, 2), st.sampled_from(["save", "write", "read", "jam"]))))
def test_every_save_ends_up_stored(steps):
    database, _, _ = with_a_game()
    tabs, entries = [tab(database) for _ in range(3)], set()
    for number, (which, step) in enumerate(steps):
        shelf = tabs[which]
        if step == "save":
            game = list(shelf.games.values())[number % len(shelf.games)]
            entries.add(str(number))
            try:
                game.save(f"{game.saved.text} {number}")
            except SaveFailed:
                assert shelf.failure
        elif step == "jam":
            database.failure = None if database.failure else "full"
        else:
            finished(shelf.write() if step == "write" else shelf.catch_up())
    database.failure = None
    for shelf in tabs:
        finished(shelf.write())
    assert entries <= set(" ".join(database.texts).split())
