import shutil
from pathlib import Path

import pytest

from tests.support.service import running_service

PAGES = ("/", "/sources/1", "/sources/4", "/sources/1/remove", "/alerts", "/gap", "/sources/99")
AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"
TOKEN = "a-token-of-some-length"


@pytest.fixture(scope="module")
def browser():
    if not shutil.which("chromium"):
        pytest.skip("needs chromium")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        only_loopback = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
        yield playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=[only_loopback]
        )


@pytest.fixture
def page(browser):
    with browser.new_context() as context:
        yield context.new_page()


@pytest.mark.parametrize("width", [360, 1280])
def test_every_page_is_marked_simulated_fits_and_keeps_to_its_policy(page, demo, width):
    complaints = []
    page.on("console", lambda message: complaints.append(message.text))
    page.set_viewport_size({"width": width, "height": 800})
    for path in PAGES:
        page.goto(demo + path)
        assert page.get_by_text("Simulated newsroom").is_visible()
        assert page.evaluate("document.documentElement.scrollWidth") <= width, path
    assert [text for text in complaints if "404" not in text] == []


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_nothing(page, demo, scheme):
    if not AXE.exists():
        pytest.skip("needs axe-core from npm")
    page.emulate_media(color_scheme=scheme)
    for path in PAGES:
        page.goto(demo + path)
        page.evaluate(AXE.read_text())
        faults = page.evaluate("axe.run({preload: false}).then((result) => result.violations)")
        assert [(fault["id"], fault["nodes"][0]["html"]) for fault in faults] == [], path


def test_a_sources_charts_show_its_crisis_and_change_points(page, demo):
    page.goto(demo)
    page.get_by_role("rowheader").get_by_role("link", name="Harbour Herald").click()
    chart = page.get_by_role("img", name="Daily novelty")
    assert chart.locator("path.trend").bounding_box()["width"] > 600
    alert = chart.locator(".alert.crisis rect").bounding_box()
    start, end = (interval.bounding_box() for interval in chart.locator(".interval").all())
    assert start["x"] < alert["x"] + alert["width"] / 2 < end["x"]
    assert page.get_by_role("img", name="Daily resonance").is_visible()


def test_topic_lists_stand_side_by_side_with_examples_a_key_away(page, demo):
    page.goto(f"{demo}/gap")
    assert len({card.bounding_box()["y"] for card in page.locator(".lists > *").all()}) == 1
    topic = page.get_by_role("region", name="Only on social").locator(".topic", has_text="tap")
    assert not topic.locator("li").first.is_visible()
    topic.locator("summary").first.press("Enter")
    assert "tap water" in topic.locator("li").first.inner_text()
    latest = page.locator("#topics").inner_text()
    page.get_by_role("link", name=": gap 0.").first.click()
    assert page.locator("#topics").inner_text() != latest


def test_signing_in_following_and_removing_by_keyboard(page, home):
    with running_service(home, "--no-watch", "--workers=1", env={"NEWSGAUGE_TOKEN": TOKEN}) as url:
        page.goto(url)
        page.get_by_label("Token").fill(TOKEN)
        page.keyboard.press("Enter")
        page.get_by_label("Address").fill("https://herald.test/rss")
        page.keyboard.press("Tab")
        page.keyboard.type("Herald\n")
        assert page.get_by_role("status").inner_text() == "Now following Herald."
        assert "Simulated" not in page.content()
        page.get_by_role("link", name="Herald").press("Enter")
        page.get_by_role("link", name="Remove this source").press("Enter")
        page.get_by_role("button", name="Remove and delete").press("Enter")
        assert page.get_by_role("status").inner_text() == "Removed Herald."
        assert page.get_by_role("button", name="starter list").is_visible()
