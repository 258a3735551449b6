"""Retake the pictures in docs/images: `python -m scripts.take_screenshots`."""

import io
import tempfile
from pathlib import Path

from PIL import Image

from tests.support.browser import chromium
from tests.support.service import running_service
from tests.support.site import article_page, front_page, running_site

IMAGES = Path(__file__).resolve().parents[1] / "docs/images"


def keep(picture: bytes, name: str) -> None:
    small = Image.open(io.BytesIO(picture)).convert("RGB").quantize(256, kmeans=2)
    small.save(IMAGES / name, optimize=True)


with (
    tempfile.TemporaryDirectory() as folder,
    running_site() as site,
    running_service(f"{folder}/home", "--no-watch", "--workers", "1") as service,
    chromium(f"{folder}/profile", site, "--force-device-scale-factor=2") as browser,
):
    browser.reset(service)
    popup = browser.popup(browser.open(site.add(article_page())))
    popup.shows("% sure")
    keep(popup.page.screenshot(), "popup.png")

    browser.close_tabs()
    address = site.add(front_page())
    browser.switch_on(address)
    tab = browser.open(address)
    tab.page.get_by_text("stories covered").wait_for()
    keep(tab.page.screenshot(), "front-page.png")
