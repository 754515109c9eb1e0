"""What every screen must be: whole, easy to hit, and accessible."""

import os
from pathlib import Path

from axe_playwright_python.sync_playwright import Axe

SIZES = {"small": (320, 568), "phone": (390, 844), "laptop": (1366, 720)}
OTHER_SIZES = [(320, 740), (360, 640), (375, 667), (430, 932), (768, 1024), (844, 390), (1024, 768)]
PHONES = {(393, 852): (59, 34), (360, 740): (59, 34), (320, 568): (0, 0)}
"""Each size, with the heights of its notch and its home bar."""

_IN_VIEW = Path(__file__).with_name("in_view.js").read_text(encoding="utf-8")
_FAULTS = """() => {
  const faults = [];
  const all = (selector, within = document) => [...within.querySelectorAll(selector)];
  for (const box of all("html, .page, .play, .grid, nav, #panel-body, .my-rack")) {
    if (box.scrollWidth > box.clientWidth) faults.push(`${box.className || box.id} spills`);
  }
  const layer = document.querySelector("dialog[open]") ?? document.getElementById("screen");
  for (const target of all("button, label, summary", layer)) {
    const { width, height } = target.getBoundingClientRect();
    if (width && Math.min(width, height) < 24) faults.push(`${target.textContent} is small`);
  }
  return faults;
}"""
_OUT_OF_VIEW = """() => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const clipped = (part) => {
    const own = part.getBoundingClientRect();
    for (let box = part.parentElement; box; box = box.parentElement) {
      const { left, right, top, bottom } = box.getBoundingClientRect();
      const out = Math.max(left - own.left, own.right - right, top - own.top, own.bottom - bottom);
      if (out > 1 && (getComputedStyle(box).overflow !== "visible" || box === document.body)) {
        return true;
      }
    }
  };
  const parts = ".my-rack :is(.tile, i), [data-tile], .pool .tile, nav button, .strip, #last *";
  const cut = all("html, .play, .sheet-keys, #due")
    .filter((box) => box.scrollHeight > box.clientHeight + 1);
  const short = all("#verdict").filter((box) => box.scrollWidth > box.clientWidth);
  const shown = all(parts).filter((part) => !part.matches(".toast ~ #last *"));
  return [...shown.filter(clipped), ...cut, ...short].map((p) => p.outerHTML.slice(0, 90));
}"""


def spills(phone):
    return phone.page.evaluate(_FAULTS)


def faults(phone, name):
    """At each size, light and dark. With SCREENSHOTS set to a folder, the pictures are kept."""
    page, found = phone.page, []
    page.emulate_media(reduced_motion="reduce")
    for size, (width, height) in reversed(SIZES.items()):
        page.set_viewport_size({"width": width, "height": height})
        here = page.evaluate(_FAULTS)
        if page.locator(".play").count():
            here += page.evaluate(_OUT_OF_VIEW)
        for scheme in ("dark", "light"):
            page.emulate_media(color_scheme=scheme)
            if folder := os.environ.get("SCREENSHOTS"):
                page.screenshot(path=Path(folder, f"{size}-{scheme}-{name}.png"))
            if size == "small":
                here += _accessibility_faults(page)
        found += [f"{name}, {size}: {fault}" for fault in here]
    return found


def hidden_in_the_hand(phone, name):
    """Text that is clipped and controls that are covered, on each of `PHONES`."""
    page, found = phone.page, []
    for (width, height), (notch, home_bar) in PHONES.items():
        page.set_viewport_size({"width": width, "height": height})
        insets = {"insets": {"top": notch, "bottom": home_bar}}
        phone.devtools.send("Emulation.setSafeAreaInsetsOverride", insets)
        if folder := os.environ.get("SCREENSHOTS"):
            page.screenshot(path=Path(folder, f"{name}-{width}.png"))
        here = page.evaluate(_IN_VIEW, {"notch": notch, "homeBar": home_bar})
        found += [f"{name}, {width}x{height}: {fault}" for fault in here]
    return found


def out_of_view_at_other_sizes(phone):
    found = []
    for width, height in OTHER_SIZES:
        phone.page.set_viewport_size({"width": width, "height": height})
        here = phone.page.evaluate(_FAULTS) + phone.page.evaluate(_OUT_OF_VIEW)
        if folder := os.environ.get("SCREENSHOTS"):
            phone.page.screenshot(path=Path(folder, f"other-{width}x{height}.png"))
        found += [f"{width}x{height}: {fault}" for fault in here]
    return found


def _accessibility_faults(page):
    axe = Axe("0") if page.evaluate("'axe' in window") else Axe()
    violations = axe.run(page).response["violations"]
    return [
        f"{violation['id']}: {violation['nodes'][0]['html'][:120]}"
        for violation in violations
        if violation["impact"] in ("serious", "critical")
    ]
