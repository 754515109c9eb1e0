"""`--force` replaces an output, and never an input."""

import os
import shutil
import sys
from pathlib import Path

import pytest

from tests.files import EXAMPLES

_FEW = ("--games", 2, "--jobs", 1)
WRITERS = {
    "init": ("init", "out"),
    "check": ("check", "set.csv", "--card", 2, "--csv", "out"),
    "complete": ("check", "set.csv", "--complete", "--csv", "out"),
    "generate csv": ("generate", "--csv", "out"),
    "generate html": ("generate", "--html", "out"),
    "booklet": ("booklet", "set.csv", "--card", 2, "--out", "out"),
    "kit": ("kit", "--out", "out.pdf"),
    "simulate": ("simulate", "--strategies", "greedy,greedy", *_FEW, "--csv", "out"),
    "balance html": ("balance", *_FEW, "--html", "out"),
    "balance csv": ("balance", *_FEW, "--csv", "out"),
}


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(EXAMPLES / "cards.csv", "set.csv")
    shutil.copy(EXAMPLES / "my_clues.py", "clues.py")
    Path("deck.json").write_text("{}")


@pytest.mark.parametrize("name", WRITERS)
def test_an_output_is_replaced_only_with_force(cli, name):
    (out := Path(WRITERS[name][-1])).write_bytes(b"old")
    assert (cli(*WRITERS[name]).status, out.read_bytes()) == (2, b"old")
    assert cli(*WRITERS[name], "--force").status == 0
    assert out.stat().st_size > 50
    assert sorted(os.listdir()) == sorted(["set.csv", "clues.py", "deck.json", out.name])


def test_the_files_in_a_folder_are_replaced(cli):
    for command in (
        ("generate", "--seed", 1, "--out", "folder"),
        ("simulate", "--strategies", "greedy,greedy", *_FEW, "--save", "folder"),
    ):
        assert [cli(*command, *force).status for force in ((), (), ["--force"])] == [0, 2, 0]


@pytest.mark.parametrize("name", [name for name in WRITERS if name != "init"])
@pytest.mark.parametrize(
    ("read", "option"),
    [("deck.json", ("--deck", "deck.json")), ("clues.py", ("--clue", "clues.py:Near"))],
)
def test_an_input_is_kept_under_any_name(cli, name, read, option):
    before = Path(read).read_bytes()
    os.link(read, out := WRITERS[name][-1])
    run = cli(*WRITERS[name], *option, "--force")
    assert (run.status, "is read by this command" in run.text) == (2, True)
    assert Path(out).read_bytes() == before


def test_a_set_is_not_written_over_itself_even_from_a_pipe(cli, monkeypatch):
    before = Path("set.csv").read_bytes()
    with open("set.csv", encoding="utf-8") as piped:
        monkeypatch.setattr(sys, "stdin", piped)
        for file in ("set.csv", "-"):
            assert cli("check", file, "--complete", "--csv", "./set.csv", "--force").status == 2
    assert Path("set.csv").read_bytes() == before


@pytest.mark.parametrize("name", ["check", "generate csv", "simulate", "balance html"])
def test_no_text_is_written_under_the_name_of_a_pdf(cli, name):
    assert "doesn't write a PDF" in cli(*WRITERS[name][:-1], "out.PDF").text
    assert not Path("out.PDF").exists()
