"""The command that makes the pictures of every scene, or of the scenes that are named."""

from __future__ import annotations

import argparse
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from tools.chromium import CHROMIUM, QUIET
from tools.pictures.camera import Camera
from tools.pictures.scenes import SCENES
from tools.pictures.tutorials import ROOT


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m tools.pictures",
        description="Makes the manual's pictures. It needs Chromium, and Poppler's pdftoppm.",
    )
    parser.add_argument(
        "scenes", nargs="*", metavar="SCENE", help=f"any of {', '.join(SCENES)}; default: all"
    )
    parser.add_argument("--out", type=Path, default=ROOT / "docs" / "pictures", metavar="FOLDER")
    options = parser.parse_args()
    if unknown := [name for name in options.scenes if name not in SCENES]:
        parser.error(f"there is no scene {unknown[0]}; choose from {', '.join(SCENES)}")
    if not shutil.which("pdftoppm"):
        parser.error("pdftoppm was not found; install Poppler (on Debian, poppler-utils)")
    options.out.mkdir(parents=True, exist_ok=True)
    with sync_playwright() as playwright:
        for name in options.scenes or SCENES:
            browser = playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)
            with TemporaryDirectory() as folder, browser:
                SCENES[name](Camera(browser, options.out), Path(folder))


if __name__ == "__main__":
    main()
