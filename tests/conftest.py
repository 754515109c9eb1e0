import io
import json
import signal
import site
import sys
from dataclasses import dataclass
from uuid import uuid4

import pytest
from hypothesis import settings

from gotfive_solver._cli.app import main

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# Where each system looks for the user's settings.
_SETTINGS = {"win32": "APPDATA", "darwin": "HOME"}.get(sys.platform, "XDG_CONFIG_HOME")


def pytest_configure():
    """A background job ignores Ctrl-C, and `nohup` a hang-up. The programs under test must not."""
    signal.signal(signal.SIGINT, signal.default_int_handler)
    if sys.platform == "win32":
        import ctypes

        ctypes.windll.kernel32.SetConsoleCtrlHandler(None, False)
    elif signal.getsignal(signal.SIGHUP) == signal.SIG_IGN:
        signal.signal(signal.SIGHUP, lambda *_: None)  # A handler is not inherited.


@pytest.fixture(autouse=True)
def _plain_environment(monkeypatch, tmp_path_factory):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "FORCE_COLOR", "NO_COLOR"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("LANG", "C.UTF-8")
    monkeypatch.setenv("COLUMNS", "80")
    # The daily puzzle's results are kept there, and no test may touch the real ones.
    monkeypatch.setenv(_SETTINGS, str(tmp_path_factory.getbasetemp() / uuid4().hex))
    # Python looks for the packages of `pip install --user` in the same place.
    monkeypatch.setenv("PYTHONUSERBASE", site.getuserbase())


@dataclass
class Run:
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)

    @property
    def text(self):
        """Both streams, with wrapping undone."""
        return " ".join((self.out + self.err).split())


@pytest.fixture
def cli(capsys, tmp_path_factory):
    """Runs a command in this process. A dict stands for a file that holds it."""

    def argument(value):
        if isinstance(value, dict):
            path = tmp_path_factory.mktemp("game") / "game.json"
            path.write_text(json.dumps(value))
            return str(path)
        return str(value)

    def run(*arguments):
        status = main([argument(value) for value in arguments])
        return Run(status, *capsys.readouterr())

    return run


@pytest.fixture
def pipe(monkeypatch):
    """Sets what the next command finds on its standard input."""

    def send(text):
        data = text.encode() if isinstance(text, str) else text
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))

    return send
