"""What each picture shows. Every scene runs the real program, in an empty folder of its own."""

from __future__ import annotations

import os
import re
import shlex
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from PIL import Image
from playwright.sync_api import ViewportSize

from tools.pictures.camera import COLUMNS, Camera
from tools.pictures.taps import play_first_game, tap, wait_for
from tools.pictures.tutorials import ROOT, TUTORIALS, follow

_EXAMPLES = ROOT / "examples"
_PROGRAMS = {"gotfive-solve": [sys.executable, "-m", "gotfive_solver"], "python": [sys.executable]}


def first_game(camera: Camera, folder: Path) -> None:
    with _served(folder) as link:
        page = camera.open(link)
        wait_for(page, "Just me")
        camera.screen("home", page)
        for name in play_first_game(page):
            camera.screen(name, page)


def sheet(camera: Camera, folder: Path) -> None:
    shutil.copy(_EXAMPLES / "state.json", folder)
    with _served(folder, "state.json") as link:
        page = camera.open(link)
        wait_for(page, "9 hands left")
        camera.screen("sheet", page)


def puzzle(camera: Camera, folder: Path) -> None:
    with _served(folder) as link:
        page = camera.open(link)
        tap(page, "A puzzle")
        tap(page, "Tricky")
        page.locator("#panel [name=seed]").fill("3")
        tap(page, "Start")
        wait_for(page, "Counting")  # A first tricky puzzle opens with a lesson.
        tap(page, "✕")
        wait_for(page, "Hint")
        camera.screen("puzzle", page)


def cards(camera: Camera, folder: Path) -> None:
    shutil.copy(_EXAMPLES / "thirty-cards.csv", folder)
    _run(folder, "gotfive-solve booklet thirty-cards.csv --cards poker --out cards.pdf")
    camera.first_row_of_cards("cards", folder / "cards.pdf")


def balance(camera: Camera, folder: Path) -> None:
    variants = "--vary opening=any,points --vary equal_turns=no,yes"
    _run(folder, f"gotfive-solve balance {variants} --seed 1 --html report.html")
    page = camera.open((folder / "report.html").as_uri(), ViewportSize(width=820, height=900))
    caption = page.get_by_text("Each dot is a variant")
    bottom = caption.evaluate("text => Math.ceil(text.getBoundingClientRect().bottom)")
    page.set_viewport_size(ViewportSize(width=820, height=bottom + 8))
    camera.screen("balance", page)


def paper_to_review(camera: Camera, folder: Path) -> None:
    outputs = _follow("paper-to-review", folder)
    camera.terminal("paper-possible", outputs["gotfive-solve possible last-night.txt"][1])
    camera.terminal("paper-review", outputs["gotfive-solve review last-night.txt"][0])


def card_set(camera: Camera, folder: Path) -> None:
    outputs = _follow("card-set", folder)
    camera.terminal("card-check", outputs["gotfive-solve check cards.csv --card 2"][0])
    camera.first_row_of_cards("card-set", folder / "cards.pdf")


def invent_a_clue(camera: Camera, folder: Path) -> None:
    _follow("invent-a-clue", folder)
    camera.first_row_of_cards("clue-cards", folder / "distance.pdf")


def write_a_bot(camera: Camera, folder: Path) -> None:
    _follow("write-a-bot", folder)
    camera.save("bot-seats", Image.open(folder / "seats.png"))


SCENES = {
    scene.__name__: scene
    for scene in (
        *(sheet, puzzle, cards, balance),
        *(first_game, paper_to_review, card_set, invent_a_clue, write_a_bot),
    )
}


def _follow(tutorial: str, folder: Path) -> dict[str, list[str]]:
    """Follow a tutorial. Returns what the terminal showed, for each time that a command was run."""
    outputs: dict[str, list[str]] = {}
    for command in follow((TUTORIALS / f"{tutorial}.md").read_text(encoding="utf-8"), folder):
        if command.shown is not None:
            line = shlex.join(command.words)
            outputs.setdefault(line, []).append(f"$ {line}\n{_run(folder, line)}")
    return outputs


def _run(folder: Path, line: str) -> str:
    program, *arguments = shlex.split(line)
    done = subprocess.run(
        [*_PROGRAMS[program], *arguments],
        cwd=folder,
        env=_environment(folder) | {"FORCE_COLOR": "1", "COLORTERM": "truecolor", "TERM": "xterm"},
        capture_output=True,
        encoding="utf-8",
    )
    # `check` exits with 1 when a puzzle isn't solvable, and one picture shows just that.
    if done.returncode not in ((0, 1) if arguments[0] == "check" else (0,)):
        sys.exit(f"`{line}` failed:\n{done.stderr}")
    return done.stdout


@contextmanager
def _served(folder: Path, *arguments: str) -> Iterator[str]:
    """Run `serve` for this computer alone, and give its link."""
    command = [*_PROGRAMS["gotfive-solve"], "serve", "--port", "0", *arguments]
    with subprocess.Popen(
        command, cwd=folder, env=_environment(folder), stdout=subprocess.PIPE, encoding="utf-8"
    ) as server:
        try:
            yield next(
                link for line in server.stdout or () for link in re.findall(r"http\S+", line)
            )
        finally:
            server.terminate()


def _environment(folder: Path) -> dict[str, str]:
    """English, at a fixed width, with none of the user's own results of daily puzzles."""
    inherited = {name: value for name, value in os.environ.items() if "COLOR" not in name}
    settings = dict.fromkeys(("XDG_CONFIG_HOME", "APPDATA", "HOME"), str(folder))
    return inherited | settings | {"LANGUAGE": "en", "COLUMNS": str(COLUMNS), "PYTHONUTF8": "1"}
