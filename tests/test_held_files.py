"""Another program, such as a virus scanner, has one of our files open for a moment."""

import errno
import io
import os
import sys
import time
from contextlib import ExitStack, closing
from pathlib import Path

import pytest

from gotfive_solver import InvalidInput, dump_game, load_game, parse_game
from gotfive_solver._cli import new_files
from gotfive_solver._disk.file_store import FileStore
from gotfive_solver._disk.puzzle_folder import _Files
from gotfive_solver._editing.commands import Enter
from gotfive_solver._game.record import Draw
from gotfive_solver._table.table import Table
from tests.files import solo

DRAW = Draw("Ana", 7)


class Scanner(ExitStack):
    """On Windows it really opens the file. Other systems don't mind that, so there it pretends."""

    def hold(self, path, *, lets_others_read=True):
        if sys.platform == "win32":
            from _winapi import GENERIC_READ, OPEN_EXISTING, CloseHandle, CreateFile

            sharing = 3 if lets_others_read else 0
            handle = CreateFile(str(path), GENERIC_READ, sharing, 0, OPEN_EXISTING, 0, 0)
            self.callback(CloseHandle, handle)
            return

        def deny(module, name):
            def call(*arguments, **options):
                if str(path) in map(str, arguments):
                    raise PermissionError(errno.EACCES, "")
                return real(*arguments, **options)

            real = getattr(module, name)
            setattr(module, name, call)
            self.callback(setattr, module, name, real)

        deny(os, "replace")
        deny(os, "unlink")
        if not lets_others_read:
            deny(io, "open")


@pytest.fixture
def scanner(monkeypatch):
    """It lets go as soon as anything waits, so no test depends on the clock."""
    with Scanner() as scanner:
        monkeypatch.setattr(time, "sleep", lambda seconds: scanner.close())
        yield scanner


@pytest.fixture
def path(tmp_path):
    (path := tmp_path / "game.json").write_bytes(dump_game(parse_game(solo())).encode())
    return path


@pytest.fixture
def table(path):
    with closing(FileStore(path)) as store:
        yield Table(store.load(), store)


@pytest.mark.parametrize("lets_others_read", [True, False])
def test_the_game(lets_others_read, table, path, scanner):
    scanner.hold(path, lets_others_read=lets_others_read)
    table.do(Enter((DRAW,)))
    assert (table.unsaved, load_game(path).events) == (None, (DRAW,))


def test_the_temporary_file_that_a_kill_left(table, path, scanner):
    (left := path.with_name(".game.json.tmp")).touch()
    scanner.hold(left)
    table.store.save("new")
    assert (path.read_text(), left.exists()) == ("new", False)


def test_a_file_beside_the_game(table, path, scanner):
    table.store.keep("seats", "old")
    scanner.hold(seats := path.with_name(".game.json.seats"))
    table.store.keep("seats", "new")
    scanner.hold(seats, lets_others_read=False)
    assert table.store.kept("seats") == "new"


def test_the_lock(path, scanner):
    if sys.platform == "win32":
        (lock := path.with_name(".game.json.lock")).touch()
        scanner.hold(lock, lets_others_read=False)
    else:
        scanner.callback(FileStore(path).close)
    with closing(FileStore(path)) as store:
        assert store.load().names == ("Ana",)


def test_a_day_in_the_log_of_puzzles(tmp_path, scanner):
    days = _Files(tmp_path)
    days["2026-12-01"] = "old"
    scanner.hold(file := tmp_path / "2026-12-01.json")
    days["2026-12-01"] = "new"
    scanner.hold(file, lets_others_read=False)
    assert days.get("2026-12-01") == "new"


def test_a_half_written_file_is_still_removed(tmp_path, scanner):
    class TooLong(str):
        def encode(self):
            scanner.hold(tmp_path / "new.json")
            raise OSError(errno.ENOSPC, "")

    with pytest.raises(InvalidInput, match="the disk is full"):
        new_files.write_new(tmp_path / "new.json", TooLong())
    assert list(tmp_path.iterdir()) == []


def test_a_failed_save_leaves_no_temporary_file(table, path, scanner, monkeypatch):
    def fail(descriptor):
        scanner.hold(path.with_name(".game.json.tmp"))
        raise OSError(errno.ENOSPC, "")

    monkeypatch.setattr(os, "fsync", fail)
    table.do(Enter((DRAW,)))
    assert "the disk is full" in table.unsaved.message
    assert not path.with_name(".game.json.tmp").exists()


def test_the_file_that_tries_a_folder_is_still_removed(tmp_path, scanner, monkeypatch):
    def touch(path, **options):
        path.write_bytes(b"")
        scanner.hold(path)

    monkeypatch.setattr(Path, "touch", touch)
    new_files.check_writable([tmp_path / "new.json"])
    assert list(tmp_path.iterdir()) == []


def test_a_file_that_is_never_let_go_is_saved_later(table, path, scanner, monkeypatch):
    monkeypatch.setattr(time, "sleep", (waits := []).append)
    scanner.hold(path)
    table.do(Enter((DRAW,)))
    assert table.unsaved.message == f"can't write {path}: permission is denied"
    assert (load_game(path).events, sum(waits)) == ((), pytest.approx(2))
    scanner.close()
    table.do(Enter((Draw("Ana", 8),)))
    assert (table.unsaved, len(load_game(path).events)) == (None, 2)
