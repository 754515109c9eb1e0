"""Plays the phone tutorial in a browser, taking every step from the tutorial's own text.

Words in **bold** are tapped, words in "quotes" must then be on the screen, and a name in `code` is
typed. So the text can't name a button or a number that the page doesn't have.
"""

from __future__ import annotations

import re
from collections.abc import Iterator

from playwright.sync_api import Locator, Page, expect

from tools.pictures.tutorials import TUTORIALS

FIRST_GAME = TUTORIALS / "first-game.md"
_PATIENCE_MS = 20_000
_STEP = re.compile(
    r'<img src="\.\./pictures/(?P<picture>[\w-]+)\.png"[^>]*>'
    r"|\*\*(?P<label>.+?)\*\*(?P<in_pool> in the pool)?(?: under the (?P<colour>\w+) tile)?"
    r'|"(?P<words>.+?)"'
    r"|`(?P<name>\w+)`"
)
# The page ignores a tap that comes just after the screen has changed. This saves the wait.
_SKIP_A_SECOND = """() => {
  const now = performance.now.bind(performance);
  performance.now = () => now() + 1000;
}"""


def play_first_game(page: Page) -> Iterator[str]:
    """Follow the tutorial from Home. Yields each picture's name while the page shows it."""
    text = " ".join(FIRST_GAME.read_text(encoding="utf-8").split())
    (steps,) = re.findall(r"<!-- The taps begin\..*?-->(.*)<!-- The taps end\. -->", text)
    for step in _STEP.finditer(steps):
        if step["picture"]:
            yield step["picture"]
        elif step["words"]:
            wait_for(page, step["words"])
        elif step["name"]:
            boxes = _front(page).get_by_role("textbox").all()
            next(box for box in boxes if not box.input_value()).fill(step["name"])
        elif step["in_pool"]:
            _touch(page.locator(f"[data-key='pool {step['label']}']"))
        elif step["colour"]:
            answer = re.compile(f"^{step['label']}, .* the {step['colour']} tile$")
            _touch(_front(page).get_by_role("button", name=answer))
        else:
            tap(page, step["label"])


def wait_for(page: Page, words: str) -> None:
    """Wait until the words are in view. Part of a word or of a number doesn't count."""
    whole = re.compile(rf"(?<!\w){re.escape(words)}(?!\w)")
    expect(_front(page)).to_contain_text(whole, use_inner_text=True, timeout=_PATIENCE_MS)


def tap(page: Page, label: str) -> None:
    """Tap the tile with this number, or the control with these words on it."""
    front = _front(page)
    if label.isdigit():
        _touch(front.locator(f"[data-tile='{label}'], .picker label:has([value='{label}'])"))
    else:
        named = front.get_by_role("button", name="Close" if label == "✕" else label, exact=True)
        worded = front.locator("button, label").filter(has=page.get_by_text(label, exact=True))
        folded = front.locator("summary").get_by_text(label, exact=True)
        _touch(named.or_(worded).or_(folded).first)


def _front(page: Page) -> Locator:
    """The panel if one is open, and otherwise the screen."""
    return page.locator("#panel[open], body:not(:has(#panel[open])) #screen")


def _touch(target: Locator) -> None:
    expect(target).to_be_visible(timeout=_PATIENCE_MS)
    target.page.evaluate(_SKIP_A_SECOND)
    target.tap()
    expect(target.page.locator("body.busy, .opening")).to_have_count(0, timeout=_PATIENCE_MS)
