"""Takes pictures of a phone, a terminal, a web page or a PDF, and saves them as small files."""

from __future__ import annotations

import io
import subprocess
from pathlib import Path

from PIL import Image
from playwright.sync_api import Browser, Page, ViewportSize
from rich.console import Console
from rich.terminal_theme import MONOKAI
from rich.text import Text

PHONE = ViewportSize(width=393, height=852)
COLUMNS = 80
_SCALE = 2
_TABLE = "#dcc7a1"
_TERMINAL = """<body style="color: {foreground}; background: {background}">
<pre style="width: 80ch; padding: 16px; font: 13px/1.3 'DejaVu Sans Mono', monospace">{code}</pre>
"""


class Camera:
    """Saves each picture in one folder, as a PNG file of at most 256 colours."""

    def __init__(self, browser: Browser, folder: Path) -> None:
        self._browser, self._folder = browser, folder

    def open(self, address: str, size: ViewportSize = PHONE) -> Page:
        """Open a web page in English, on a touch screen, with nothing moving."""
        page = self._browser.new_page(
            viewport=size,
            device_scale_factor=_SCALE,
            has_touch=True,
            locale="en",
            reduced_motion="reduce",
        )
        page.goto(address)
        return page

    def screen(self, name: str, page: Page) -> None:
        self.save(name, Image.open(io.BytesIO(page.screenshot(animations="disabled"))))

    def terminal(self, name: str, output: str) -> None:
        """Show text that has a terminal's colour codes."""
        console = Console(file=io.StringIO(), record=True, width=COLUMNS)
        # rich can only reverse the colours of text that has a background of its own.
        text = Text.from_ansi(output.rstrip(), style=f"on {MONOKAI.background_color.hex}")
        console.print(text, soft_wrap=True)
        page = self.open("about:blank", ViewportSize(width=1000, height=1000))
        html = console.export_html(theme=MONOKAI, code_format=_TERMINAL, inline_styles=True)
        page.set_content(html)
        self.save(name, Image.open(io.BytesIO(page.locator("pre").screenshot())))

    def first_row_of_cards(self, name: str, pdf: Path) -> None:
        """Cut out the top three cards of a PDF that has nine poker cards to an A4 page."""
        dots_per_mm = 7
        resolution = str(dots_per_mm * 25.4)
        png = subprocess.check_output(["pdftoppm", "-png", "-singlefile", "-r", resolution, pdf])
        paper = Image.open(io.BytesIO(png))
        width, height, gap = (mm * dots_per_mm for mm in (63, 88, 3))
        left, top = (paper.width - 3 * width) // 2, (paper.height - 3 * height) // 2
        table = Image.new("RGB", (3 * width + 4 * gap, height + 2 * gap), _TABLE)
        for place in range(3):
            x = left + place * width
            card = paper.crop((x, top, x + width, top + height))
            table.paste(card, (gap + place * (width + gap), gap))
        self.save(name, table)

    def save(self, name: str, image: Image.Image) -> None:
        path = self._folder / f"{name}.png"
        image.convert("RGB").quantize(kmeans=1).save(path, optimize=True)
        print(f"{path.name}: {path.stat().st_size // 1000} kB")
