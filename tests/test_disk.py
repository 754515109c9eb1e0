import errno
import io
import os
import signal
import stat
import subprocess
import sys
import tempfile
from contextlib import closing, suppress
from functools import partial
from pathlib import Path

import pytest
import typer

from gotfive_solver import dump_game, load_game, parse_game
from gotfive_solver._cli import new_files
from gotfive_solver._cli.signals import Terminated, on_termination
from gotfive_solver._disk.file_store import FileStore, InUse, open_store
from gotfive_solver._editing.commands import Enter, Save
from gotfive_solver._game.record import Draw
from gotfive_solver._table.table import Table
from tests.files import PROGRAM, solo
from tests.signals import ENDINGS

START = parse_game(solo())
ON_WINDOWS = sys.platform == "win32"


def _draw(table, tile):
    table.do(Enter((Draw("Ana", tile),)))


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    home = tmp_path_factory.mktemp("home")
    for name in ("HOME", "USERPROFILE", "TMPDIR"):
        monkeypatch.setenv(name, str(home))
    monkeypatch.setattr(tempfile, "tempdir", str(home))
    return home


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "game.json"
    path.write_bytes(dump_game(START).encode())
    return path


def _link(link, target):
    with suppress(OSError):
        link.symlink_to(target)
    if not link.is_symlink():
        pytest.skip("can't make a symbolic link: Wine makes none, and Windows needs a privilege")
    return link


def _open(path):
    store = FileStore(path)
    return Table(store.load(), store)


def test_the_data_is_synced_before_it_replaces_the_file(path, monkeypatch):
    calls = []
    for name in ("fsync", "replace"):
        real = getattr(os, name)
        monkeypatch.setattr(os, name, lambda *a, n=name, f=real: (calls.append(n), f(*a)))
    _draw(_open(path), 7)
    # The last is the folder's sync, which Windows doesn't have.
    expected = ["fsync", "replace"] if ON_WINDOWS else ["fsync", "replace", "fsync"]
    assert calls[-len(expected) :] == expected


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


@pytest.mark.parametrize("by_a_link", [False, True])
def test_a_second_writer_is_refused(path, by_a_link):
    name = _link(path.with_name("link.json"), path) if by_a_link else path
    first = FileStore(path)
    with pytest.raises(InUse):
        FileStore(name)
    first.close()
    FileStore(path).close()


def test_another_process_holds_the_lock_until_it_is_killed(path):
    pipes = dict.fromkeys(("stdin", "stdout"), subprocess.PIPE)
    with subprocess.Popen([*PROGRAM, "play", path], **pipes) as process:
        next(line for line in process.stdout if b"Type a turn" in line)
        with pytest.raises(InUse):
            FileStore(path)
        process.kill()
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


@pytest.mark.skipif(ON_WINDOWS, reason="Windows has no file modes")
def test_saving_keeps_the_mode(path):
    path.chmod(0o664)
    _draw(_open(path), 7)
    assert stat.S_IMODE(path.stat().st_mode) == 0o664


def test_a_folder_that_cannot_be_synced_still_has_the_file(path, monkeypatch):
    def sync(descriptor):
        if stat.S_ISDIR(os.fstat(descriptor).st_mode):
            raise OSError(errno.EINVAL, "")

    monkeypatch.setattr(os, "fsync", sync)
    _draw(table := _open(path), 7)
    assert (table.unsaved, len(load_game(path).events)) == (None, 1)


@pytest.mark.skipif(ON_WINDOWS, reason="Windows has no flock to fail")
def test_a_file_system_without_locks_is_not_taken_for_a_game_in_use(tmp_path, monkeypatch):
    def no_locks(*_):
        raise OSError(errno.ENOLCK, "No locks available")

    monkeypatch.setattr("fcntl.flock", no_locks)
    table = Table(START, store := FileStore.unused(tmp_path))
    _draw(table, 7)
    assert store.path.name.endswith("-1.json")
    assert table.unsaved.message == f"can't write {store.path}: No locks available"
    assert not store.path.exists()


def test_no_folder_is_made_for_a_mistyped_path(cli, tmp_path):
    run = cli("play", tmp_path / "typo" / "deep" / "game.json")
    assert (run.status, list(tmp_path.iterdir())) == (2, [])
    assert "there is no folder" in run.err


@pytest.mark.parametrize("command", ["play", "serve", "practice", "possible", "init"])
def test_a_loop_of_links(command, cli, tmp_path):
    loop = _link(tmp_path / "loop.json", "loop.json")
    assert cli(command, loop).status == 2
    assert loop.is_symlink()


def _fill_up(folder, monkeypatch):
    real = os.open

    def opener(path, flags, *more, **options):
        descriptor = real(path, flags, *more, **options)
        if flags & os.O_EXCL and os.path.dirname(path) == str(folder):
            os.close(descriptor)
            return real("/dev/full", os.O_WRONLY)
        return descriptor

    monkeypatch.setattr(os, "open", opener)


needs_a_full_device = pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")


@needs_a_full_device
def test_the_same_command_finds_a_game_that_left_a_full_disk(path, home, monkeypatch):
    table = _open(path)
    with monkeypatch.context() as patch:
        _fill_up(path.parent, patch)
        _draw(table, 7)
        assert "full" in table.unsaved.message
        table.do(Save())
    table.store.close()
    with closing(open_store(str(path))) as store:
        assert (store.real.parent, len(store.load().events)) == (home, 1)
        assert "is left as it was: its game goes on in" in store.take_notice()
    path.write_text(dump_game(START.with_events(Draw("Ana", 30))))
    assert open_store(str(path)).real == path


def test_a_copy_made_by_choice_leaves_the_first_file_its_own(path):
    _open(path).do(Save(str(path.with_name("copy.json"))))
    assert open_store(str(path)).real == path


@needs_a_full_device
@pytest.mark.parametrize(
    "arguments",
    [
        ["init", "new.json"],
        ["generate", "--out", "."],
        ["simulate", "--strategies", "random,random", "--games", 1, "--save", "."],
    ],
)
def test_a_full_disk_leaves_no_file_to_block_the_retry(arguments, cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with monkeypatch.context() as patch:
        _fill_up("", patch)
        patch.setattr(new_files, "open", partial(open, opener=os.open), raising=False)
        assert "the disk is full" in cli(*arguments).text
    assert list(tmp_path.iterdir()) == []
    assert cli(*arguments).status == 0


def test_a_protected_folder_is_tried_once(cli, tmp_path, monkeypatch):
    tried = []

    def deny(path, *_):
        assert not tried
        tried.append(path)
        raise PermissionError(errno.EACCES, "")

    monkeypatch.setattr(os, "open", deny)
    run = cli("generate", "--html", tmp_path / "new.html")
    assert (run.status, run.text.endswith("permission is denied")) == (2, True)


@pytest.mark.skipif(not ON_WINDOWS, reason="only Windows has drives")
def test_a_drive_that_is_not_there(cli):
    drive = next(f"{letter}:/" for letter in "QRSTUVW" if not os.path.exists(f"{letter}:/"))
    run = cli("generate", "--html", f"{drive}new.html")
    assert (run.status, run.text.endswith("there is no such file or folder")) == (2, True)


def test_no_test_touches_the_users_settings(tmp_path_factory):
    folder = Path(typer.get_app_dir("gotfive-solver"))
    assert folder.is_relative_to(tmp_path_factory.getbasetemp())


@pytest.mark.skipif(not ON_WINDOWS, reason="only Windows has Ctrl-Break")
def test_ctrl_break_is_a_signal_to_end():
    before = signal.signal(signal.SIGBREAK, lambda *_: None)
    try:
        with pytest.raises(Terminated), on_termination():
            signal.raise_signal(signal.SIGBREAK)
    finally:
        signal.signal(signal.SIGBREAK, before)


@pytest.mark.parametrize("name", ENDINGS)
def test_a_signal_rescues_an_unsaved_game(name, path):
    number = getattr(signal, name)
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([*PROGRAM, "play", path], text=True, **pipes) as process:
        next(line for line in process.stdout if "Type a turn" in line)
        path.write_text("someone else's")
        print("30", file=process.stdin, flush=True)
        next(line for line in process.stderr if "NOT SAVED" in line)
        process.send_signal(number)
        assert process.wait(60) == 128 + number
    (rescued,) = path.parent.glob("game-*.json")
    assert load_game(rescued).events == (Draw("Ana", 30),)


@pytest.mark.parametrize("name", ["game.txt", "game.json"])
def test_a_transcript_is_played_on_in_a_copy(name, cli, tmp_path, monkeypatch):
    (path := tmp_path / name).write_text(typed := "colours gpbro\n30  # lucky\n")
    for line in (b"41", b"53"):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(line)))
        assert "is left as it was" in cli("play", path).err
    (copy,) = set(tmp_path.glob("game*")) - {path}
    assert (path.read_text(), len(load_game(copy).events)) == (typed, 3)
