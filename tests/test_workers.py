"""Games in other processes: joblib's backends, errors that come back, and stopping."""

import os
import pickle
import shutil
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress

import joblib
import psutil
import pytest
from joblib.parallel import ThreadingBackend

from gotfive_solver import Contradiction, TooLarge, balance, parse_game, possible, simulate
from gotfive_solver._simulation.simulation import each_game
from gotfive_solver._simulation.workers import WorkerLost
from gotfive_solver._text.languages import named_language
from gotfive_solver._text.message import capitalised, percent, rendered
from tests.files import PROGRAM, case

FRENCH = named_language("fr")
TABLE = ["random", "greedy"]
_posix = pytest.mark.skipif(sys.platform == "win32", reason="Windows never uses pgrep")


@pytest.mark.parametrize("backend", ["loky", "multiprocessing", "threading", "sequential"])
def test_every_backend_plays_the_same_games(backend):
    alone, games = [], []
    expected = simulate(TABLE, 40, on_game=alone.append), balance(games=34, skill=False).to_dict()
    with joblib.parallel_config(backend, n_jobs=2):
        found = simulate(TABLE, 40, on_game=games.append), balance(games=34, skill=False).to_dict()
    assert (found, games) == (expected, alone)


@pytest.mark.parametrize("streams", [True, False])
def test_the_configured_jobs_are_used_unless_others_are_given(streams):
    started = []

    class Watched(ThreadingBackend):
        supports_return_generator = streams

        def configure(self, n_jobs, **more):
            started.append(n_jobs)
            return super().configure(n_jobs, **more)

    with joblib.parallel_config(Watched(), n_jobs=3):
        simulate(TABLE, 48)
        balance(games=48, skill=False)
        simulate(TABLE, 48, jobs=2)
        assert list(each_game(abs, 99, None, 1000, [])) == list(range(99))
    assert started == [3, *[3] * 3, 2, 3]  # `balance` then times two other strategies.


def _too_large_at_21(number):
    if number == 21:
        raise WorkerLost
    return number


@pytest.mark.parametrize("jobs", [1, 2])
def test_an_error_comes_after_every_game_before_it(jobs):
    games = []
    with pytest.raises(TooLarge):
        games += each_game(_too_large_at_21, 64, jobs, 60, TABLE)
    assert games == list(range(21))


def test_a_workers_error_is_told_in_french(cli):
    options = ["simulate", "--strategies", "greedy,greedy", "--deck", {"per_colour": 40}]
    options += ["--rule", "clues=count", "--lang", "fr"]
    alone, shared = cli(*options, "--jobs", 1), cli(*options, "--jobs", 2)
    assert (shared.status, shared.err) == (4, alone.err)
    assert "limite" in shared.err


def test_errors_and_their_words_pickle_whole():
    with pytest.raises(Contradiction) as raised:
        possible(parse_game(case("slip")), engine="count")
    for error in (WorkerLost(), raised.value):
        copy = pickle.loads(pickle.dumps(error))
        assert (type(copy), str(copy), copy.to_dict()) == (type(error), str(error), error.to_dict())
        assert FRENCH.say(copy.message) == FRENCH.say(error.message) != error.message
    share = capitalised(percent(0.125, decimals=1))
    assert FRENCH.say(pickle.loads(pickle.dumps(share))) == FRENCH.say(share) != share
    assert pickle.loads(pickle.dumps(rendered(lambda language: language.code))) == "en"


@contextmanager
def _long_run(folder, **how):
    """Once its workers have played a few games; with every process that it has started."""
    options = ["--strategies", "random,cautious", "--games", "10000000", "--jobs", "2"]
    command = [*PROGRAM, "simulate", *options, "--save", folder]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, **how) as process:
        while len(list(folder.iterdir())) < 3 and process.poll() is None:
            time.sleep(0.05)
        started = [psutil.Process(process.pid), *psutil.Process(process.pid).children(True)]
        try:
            yield process, started
        finally:
            for each in filter(_is_alive, started):
                each.kill()


def _is_alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


def test_no_worker_outlives_a_killed_parent(tmp_path):
    with _long_run(tmp_path, stderr=subprocess.DEVNULL) as (process, started):
        assert len(started) >= 3
        process.kill()
        for _ in range(600):
            time.sleep(0.1 * any(map(_is_alive, started)))
        assert not any(map(_is_alive, started))


def test_a_worker_follows_the_process_that_it_is_told_of():
    """On Windows `getppid` never changes, and it doesn't here."""
    script = "from gotfive_solver._simulation.workers import _follow; import sys, time\n"
    script += "_follow(int(sys.argv[1])); print(flush=True); time.sleep(600)"
    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as parent:
        command = [sys.executable, "-c", script, str(parent.pid)]
        with subprocess.Popen(command, stdout=subprocess.PIPE) as worker:
            try:
                worker.stdout.readline()
                assert worker.poll() is None
                parent.kill()
                assert worker.wait(60) == 1
            finally:
                worker.kill()


@_posix
def test_ctrl_c_needs_no_pgrep(tmp_path):
    assert not shutil.which("pgrep", path=tmp_path)
    with _long_run(
        tmp_path,
        env={**os.environ, "PATH": str(tmp_path)},
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as (process, _):
        process.send_signal(signal.SIGINT)
        said = process.communicate(timeout=60)[1]
    assert (process.returncode, said) == (130, b"Stopped. These are the games finished so far.\n")
