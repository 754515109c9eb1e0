"""Measures the phone app's size and speed in Chromium, against the time to start Pyodide alone."""

from __future__ import annotations

import json
import shutil
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from threading import Thread

from playwright.sync_api import Browser, BrowserContext, Page, sync_playwright

from benchmarks.games import table_game
from benchmarks.measure import Row, at_most
from gotfive_solver import dump_game
from gotfive_solver._game.view import first_events, redacted
from tools.chromium import CHROMIUM, QUIET
from tools.site.build import build
from tools.site.downloads import fetch
from tools.site.serving import SiteServer, compressed

MOST_BYTES = 8_000_000
FIRST_VISITS, REOPENINGS, TAPS, SEEDS, PUZZLES = 3, 5, 9, 5, 50

_BARE = {
    "index.html": """<link rel="icon" href="data:,"><script>
      const worker = new Worker("pyodide/worker.js", { type: "module" });
      worker.onmessage = () => (document.documentElement.dataset.python = "up");
    </script>""",
    "pyodide/worker.js": """import { loadPyodide } from "./pyodide.mjs";
      loadPyodide().then(() => postMessage("up"));""",
}
# Seconds from the navigation to the frame that shows each state of the document.
_MARK = """
  window.marks = {};
  window.drawn = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  new MutationObserver(async () => {
    const { python, shown } = document.documentElement.dataset;
    await drawn();
    if (shown !== undefined) marks.shown ??= performance.now() / 1000;
    if (python === "up") marks.up ??= performance.now() / 1000;
  }).observe(document, { subtree: true, attributeFilter: ["data-python", "data-shown"] });
"""
# Seconds from a tap to the frame that shows its answer.
_TAP = """async (control) => {
  const start = performance.now();
  control.click();
  while (document.querySelector("body.busy, .opening")) await new Promise((go) => setTimeout(go));
  await drawn();
  const refusal = document.querySelector(".refusal:not(:empty)");
  if (refusal) throw new Error(refusal.textContent);
  return (performance.now() - start) / 1000;
}"""


class _Host(SiteServer):
    """A server for the built app, which records each file that it sends."""

    def __init__(self, folder: Path) -> None:
        super().__init__(folder)
        self.sent: list[Path] = []

    def find(self, path: str) -> Path | None:
        if file := super().find(path):
            self.sent.append(file)
        return file


@contextmanager
def _hosted(folder: Path) -> Iterator[_Host]:
    for file in folder.rglob("*.wasm"):
        compressed(file.read_bytes())  # Now, and not during the first timed visit.
    with _Host(folder) as host:
        Thread(target=host.serve_forever, daemon=True).start()
        yield host
        host.shutdown()


def _visit(context: BrowserContext, host: _Host) -> Page:
    page = context.new_page()
    page.set_default_timeout(120_000)
    page.add_init_script(_MARK)
    page.goto(host.address)
    page.wait_for_function("() => marks.up", polling=100)
    return page


def _marks(context: BrowserContext, host: _Host) -> dict[str, float]:
    with closing(_visit(context, host)) as page:
        return dict(page.evaluate("marks"))


def _tap(page: Page, selector: str) -> float:
    return float(page.locator(selector).first.evaluate(_TAP))


def _first_visits(browser: Browser, app: _Host, bare: _Host) -> Iterator[Row]:
    def visit(host: _Host) -> float:
        with closing(browser.new_context(locale="en")) as context:
            return _marks(context, host)["up"]

    pairs = [(visit(app), visit(bare)) for _ in range(FIRST_VISITS)]
    taken, yardstick = map(median, zip(*pairs, strict=True))
    # The app asks for the later archive as soon as it takes taps.
    rest = next(n for n, file in enumerate(app.sent) if file.parent.name.startswith("later-"))
    before, whole = _size(app.sent[:rest]), _size(list(app.folder.rglob("*.*")))
    result = f"{before / 1e6:.1f} MB (the whole app: {whole / 1e6:.1f} MB)"
    yield Row("compressed, before the first tap", result, "at most 8 MB", before <= MOST_BYTES)
    yield at_most("first visit, ready for a tap / Pyodide's first start", taken, yardstick, 1.4)


def _size(files: list[Path]) -> int:
    return sum(min(file.stat().st_size, len(compressed(file.read_bytes()))) for file in set(files))


def _open_file(page: Page, seed: int, events: int) -> None:
    text = dump_game(redacted(first_events(table_game(seed, 4), events)))
    _tap(page, "[data-open=menu]")
    _tap(page, "#panel summary")
    _tap(page, "[data-open=open]")
    page.locator("[data-upload]").set_input_files(
        {"name": "game.json", "mimeType": "text/plain", "buffer": text.encode()}
    )
    page.wait_for_selector("body:not(.busy):not(:has(dialog[open])) [data-tile]")


def _start(page: Page, mode: str, seed: int, **choices: str) -> float:
    _tap(page, "[data-open=home]")
    _tap(page, f"#panel [data-open='new?mode={mode}']")
    page.locator("[name=seed]").fill(str(seed))
    for name, value in choices.items():
        _tap(page, f"[name={json.dumps(name)}][value={json.dumps(value)}]")
    return _tap(page, ".submit button")


def _draws(page: Page) -> Iterator[float]:
    """Times taps that enter a draw. Each number is ruled out already, so no question is asked."""
    for place in range(TAPS):
        yield _tap(page, f"[data-tile][aria-label*='ruled out'] >> nth={place}")
        _tap(page, ".undo")


def _advice(page: Page) -> Iterator[float]:
    """Times the advice before a draw and before a clue, early and late in a game."""
    for seed in range(SEEDS):
        _open_file(page, seed, (0, 1, 8, 9, 17)[seed])
        yield _tap(page, "[data-open=advice]")
        _tap(page, "[data-close]")


def _bots_turns(page: Page) -> Iterator[float]:
    for seed in range(2):
        _start(page, "practice", seed, bots="3", **{f"bot.{n}": "expert" for n in "123"})
        for _ in range(2):
            _tap(page, ".piles button:enabled")
            _tap(page, ".pool .tile")
            _tap(page, "#panel [data-do*=interval]")
            while page.is_visible("[data-do*='play on']"):
                yield _tap(page, "[data-do*='play on']")


def _installed(context: BrowserContext, app: _Host, bare: _Host) -> Iterator[Row]:
    with closing(_visit(context, app)) as page:
        _open_file(page, 0, 10)
        page.wait_for_selector("html[data-offline=current]")
    pairs = [(_marks(context, app), _marks(context, bare)) for _ in range(REOPENINGS + 1)][1:]
    start = median(pair[1]["up"] for pair in pairs)
    for mark, words, most in (("up", "ready for a tap", 1.4), ("shown", "the game in view", 0.15)):
        taken = median(pair[0][mark] for pair in pairs)
        yield at_most(f"reopened, {words} / Pyodide's start", taken, start, most)

    page = _visit(context, app)
    page.wait_for_selector("html[data-numpy=loaded]")
    yield at_most("a tap redrawn / Pyodide's start", median(_draws(page)), start, 0.05)
    yield at_most("advice, the slowest / Pyodide's start", max(_advice(page)), start, 0.25)
    yield at_most(
        "an expert's turn, the slowest / Pyodide's start", max(_bots_turns(page)), start, 0.15
    )
    for grade in ("hard", "tricky", "fiendish"):
        slowest = max(_start(page, "puzzle", seed, difficulty=grade) for seed in range(PUZZLES))
        yield at_most(f"a {grade} puzzle made, the slowest / Pyodide's start", slowest, start, 0.5)


def rows() -> Iterator[Row]:
    with TemporaryDirectory() as scratch, sync_playwright() as playwright:
        folder, engine = Path(scratch), playwright.chromium
        build(folder / "app")
        shutil.copytree(fetch().pyodide, folder / "bare" / "pyodide")
        for name, text in _BARE.items():
            (folder / "bare" / name).write_text(text)
        with _hosted(folder / "app") as app, _hosted(folder / "bare") as bare:
            with closing(engine.launch(executable_path=CHROMIUM, args=QUIET)) as browser:
                yield from _first_visits(browser, app, bare)
            context = engine.launch_persistent_context(
                folder / "profile", executable_path=CHROMIUM, args=QUIET, locale="en"
            )
            with closing(context):
                yield from _installed(context, app, bare)
