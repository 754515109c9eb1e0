"""Pressing Ctrl-C in a program that a test has started, on any system."""

import signal
import subprocess
import sys

import pytest

# Windows sends Ctrl-C to every process of a console, so the program gets a console of its own.
OWN_CONSOLE = getattr(subprocess, "CREATE_NO_WINDOW", 0)

_PRESS = """
import ctypes, signal, sys
signal.signal(signal.SIGINT, signal.SIG_IGN)
system = ctypes.windll.kernel32
system.FreeConsole()
if not (system.AttachConsole(int(sys.argv[1])) and system.GenerateConsoleCtrlEvent(0, 0)):
    raise ctypes.WinError()
"""
_not_on_windows = pytest.mark.skipif(
    sys.platform == "win32", reason="Windows can't send a program SIGTERM or SIGHUP"
)
ENDINGS = [pytest.param(name, marks=_not_on_windows) for name in ("SIGTERM", "SIGHUP")]


def press_ctrl_c(process):
    """The process must have been started with `creationflags=OWN_CONSOLE`."""
    if sys.platform == "win32":
        subprocess.run([sys.executable, "-c", _PRESS, str(process.pid)], check=True, timeout=60)
    else:
        process.send_signal(signal.SIGINT)
