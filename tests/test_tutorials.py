"""Each tutorial, followed from top to bottom, shows what it says that it will."""

import re
import shutil
import subprocess
import sys

import pytest

from tests.files import EXAMPLES
from tools.pictures.tutorials import TUTORIALS, Command, follow

# What each tutorial tells its reader to open at the end.
RESULTS = {
    "first-game": [],
    "paper-to-review": [],
    "card-set": ["cards.pdf", "key.pdf", "sheets.pdf"],
    "invent-a-clue": ["distance.pdf"],
    "write-a-bot": ["seats.png"],
}


def _check(shown, printed):
    """`...` stands for anything."""
    parts = (re.escape(" ".join(part.split())) for part in shown.split("..."))
    assert re.fullmatch(".*".join(parts), " ".join(printed.split())), printed


@pytest.mark.parametrize("page", sorted(TUTORIALS.glob("*.md")), ids=lambda page: page.stem)
def test_a_tutorial_from_top_to_bottom(page, cli, pipe, tmp_path, monkeypatch):
    shutil.copytree(EXAMPLES, tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    ran = 0
    for command in follow(page.read_text(encoding="utf-8"), tmp_path):
        ran += 1
        match command:
            case Command(["gotfive-solve", *arguments], str(shown)):
                _check(shown, cli(*arguments).text)
            case Command(["python", script], str(shown)):
                _check(shown, subprocess.check_output([sys.executable, script], encoding="utf-8"))
            case Command(["gotfive-solve", "serve", *arguments]):
                # tests/browser/test_first_game.py plays on a server that no network can reach.
                assert cli("serve", *arguments, "--help").status == 0
            case Command(["gotfive-solve", "practice", *arguments]):
                pipe("quit\n")
                assert cli("practice", *arguments).status == 0
            case Command(["python", "-m", "pip", "install", *packages]):
                assert packages == ["pandas", "matplotlib"]  # The tests' own extra has them.
            case _:
                pytest.fail(f"this test can't run {command}")
    assert ran
    assert [name for name in RESULTS[page.stem] if not (tmp_path / name).is_file()] == []


def test_files_are_saved_added_to_and_changed_in_order(tmp_path):
    text = (
        "Save this as `a.txt`:\n\n```text\none\ntwo\n```\n\n```sh\nfirst\n```\n"
        "Add this to the end of\n`a.txt`:\n\n```text\nthree\n```\n"
        "In `a.txt`, replace the line `two` with this one:\n\n```text\n2\n```\n"
        "```console\n$ second 'a b'\nout\n$ third\n```\n"
    )
    assert [(each, (tmp_path / "a.txt").read_text()) for each in follow(text, tmp_path)] == [
        (Command(["first"]), "one\ntwo\n"),
        (Command(["second", "a b"], "out\n"), "one\n2\nthree\n"),
        (Command(["third"], ""), "one\n2\nthree\n"),
    ]


@pytest.mark.parametrize(
    "text",
    ["Try this:\n\n```python\n1 / 0\n```\n", "```console\nno prompt\n```\n", "1. A\n   ```sh\n"],
)
def test_no_block_is_passed_over(text, tmp_path):
    with pytest.raises(ValueError, match="block"):
        list(follow(text, tmp_path))
