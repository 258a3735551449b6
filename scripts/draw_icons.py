"""Draw the extension's icons from icon.svg: `python scripts/draw_icons.py`."""

import shutil
from pathlib import Path

from playwright.sync_api import sync_playwright

HERE = Path(__file__).resolve().parent

with sync_playwright() as playwright:
    page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
    for size in (16, 32, 48, 128):
        page.set_viewport_size({"width": size, "height": size})
        page.goto((HERE / "icon.svg").as_uri())
        page.screenshot(path=HERE.parent / f"extension/icons/{size}.png", omit_background=True)
