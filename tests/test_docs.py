"""The commands and snippets of the manual do what it says."""

import doctest
import re
import shlex
import shutil
import subprocess

import pytest

import gotfive_solver
from gotfive_solver._cli.play.keyboard import Pipe
from tests.files import EXAMPLES, PROGRAM, ROOT

PAGES = {
    path: path.read_text(encoding="utf-8")
    for path in [ROOT / "README.md", *ROOT.glob("docs/**/*.md")]
}


def _each_block(kind):
    blocks = [
        pytest.param(found[1], id=f"{path.name}-{number}")
        for path, text in sorted(PAGES.items())
        if path.parent.name != "tutorials"  # test_tutorials.py runs each from top to bottom.
        for number, found in enumerate(re.finditer(rf"^```{kind}\n(.*?)^```", text, re.M | re.S))
    ]
    assert blocks
    return pytest.mark.parametrize("block", blocks)


@pytest.fixture(autouse=True)
def _in_a_copy(tmp_path, monkeypatch):
    shutil.copytree(EXAMPLES, tmp_path / "examples")
    monkeypatch.chdir(tmp_path)


def _check(shown, printed):
    """`...` stands for anything."""
    parts = (re.escape(" ".join(part.split())) for part in shown.split("..."))
    assert re.fullmatch(".*".join(parts), printed), printed


@_each_block("console")
def test_commands_print_what_is_shown(block, cli):
    for example in block.split("$ gotfive-solve ")[1:]:
        command, _, shown = example.partition("\n")
        _check(shown, cli(*shlex.split(command)).text)


_INSTALLING = (
    "pipx install .",
    "python -m venv .venv",
    "source .venv/bin/activate",
    "python -m pip install .",
    "python -m pip install .[pdf]",
)


@_each_block("sh")
def test_other_commands_exist(block, cli):
    for program, *arguments in (shlex.split(line, comments=True) for line in block.splitlines()):
        if program == "gotfive-solve":
            assert cli(*arguments, "--help").status == 0
        elif program == "make":
            assert f"\n{arguments[0]}:" in (ROOT / "Makefile").read_text()
        elif [program, *arguments[:2]] == ["python", *PROGRAM[1:]]:
            assert cli(*arguments[2:], "--help").status == 0
        else:
            assert " ".join([program, *arguments]) in _INSTALLING


def test_the_readme_starts_without_make():
    """`.ci/installed` and `.ci/windows` do the installing."""
    blocks = re.findall(r"^```sh\n(python .*?)^```", PAGES[ROOT / "README.md"], re.M | re.S)
    install, demo = (shlex.split(line, comments=True) for line in blocks[0].splitlines())
    assert (install, demo[0]) == (["python", "-m", "pip", "install", "."], "python")
    printed = subprocess.check_output([PROGRAM[0], *demo[1:]], encoding="utf-8")
    assert printed.endswith("9 hands left\n")


def _replay(block, cli, monkeypatch, *options):
    lines = iter(" ".join(line.split()) for line in block.splitlines())

    def read(self, prompt, completions=()):
        prompt = " ".join(prompt.split())
        for line in lines:
            if line.startswith(prompt):
                print(line)
                return line.removeprefix(prompt)
        raise EOFError

    monkeypatch.setattr(Pipe, "read", read)
    return cli("play", *options)


@_each_block("play")
def test_the_english_sitting(block, cli, monkeypatch):
    _check(block, _replay(block, cli, monkeypatch).text)


@_each_block("play fr")
def test_the_french_sitting(block, cli, monkeypatch):
    _check(block, _replay(block, cli, monkeypatch, "--lang", "fr").text)


@_each_block("json")
def test_game_files_open(block):
    assert gotfive_solver.possible(gotfive_solver.parse_game(block), engine="count").hands


# test_docstrings.py runs the examples of api.md, and test_tutorials.py those of the tutorials.
_WITH_PYTHON = [
    page
    for page, text in sorted(PAGES.items())
    if "```pycon" in text and page.name != "api.md" and page.parent.name != "tutorials"
]


@pytest.mark.parametrize("page", _WITH_PYTHON, ids=lambda page: page.name)
def test_python_prints_what_is_shown(page):
    """A page's examples run in order, so each may use the names of those before it."""
    text = PAGES[page].replace("```", "")
    examples = doctest.DocTestParser().get_doctest(text, {}, page.name, str(page), 0)
    result = doctest.DocTestRunner().run(examples)
    assert (result.failed, bool(result.attempted)) == (0, True)


def test_every_public_name_is_in_the_reference():
    headings = re.findall(r"^### `(\w+)`", PAGES[ROOT / "docs/reference/api.md"], re.M)
    assert sorted(headings) == sorted(gotfive_solver.__all__)
    for name in gotfive_solver.__all__:
        assert getattr(gotfive_solver, name).__name__ == name


@pytest.mark.parametrize("page", sorted(PAGES), ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for link in re.findall(r'(?:\]\(|src=")(?!https?:)([^)"]+)', PAGES[page]):
        file, _, anchor = link.partition("#")
        target = (page.parent / file).resolve() if file else page
        assert target.exists(), link
        if anchor:
            headings = re.findall(r"^#+ (.*)", PAGES[target], re.M)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]
