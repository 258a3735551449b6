import pytest

from tests.support.browser import EXTENSION

from .helpers import calmed, labelled, panel_says
from .test_diet import diet_page

AXE = EXTENSION.parent / "node_modules/axe-core/axe.min.js"


@pytest.fixture
def findings():
    if not AXE.exists():
        pytest.skip("needs Node and `npm install`, for axe-core")

    def serious(view, part="html"):
        view.page.evaluate(AXE.read_text())
        found = []
        for scheme in ("light", "dark"):
            view.page.emulate_media(color_scheme=scheme)
            found += [
                (scheme, finding["id"], [node["html"] for node in finding["nodes"]])
                for finding in view.run(f"axe.run('{part}')")["violations"]
                if finding["impact"] in ("serious", "critical")
            ]
        return found

    return serious


def test_the_label(chrome, site, findings):
    _, popup = labelled(chrome, site)
    assert findings(popup) == []
    popup.page.focus("[data-line=opinion]")
    popup.page.keyboard.press("Enter")
    popup.shows("How this is measured.")
    assert findings(popup) == []


@pytest.mark.parametrize("name", ["welcome", "options"])
def test_the_pages(chrome, findings, name):
    view = chrome.open_own(name)
    view.shows("is running")
    assert findings(view) == []


def test_the_diet(chrome, findings):
    diet = diet_page(chrome)
    diet.shows("By outlet")
    assert findings(diet) == []


def test_a_calmed_page(chrome, site, findings):
    tab = calmed(chrome, site)
    panel_says(tab, "4 stories covered")
    tab.click("#card-1 h3 a")
    panel_says(tab, "This label is wrong")
    assert findings(tab, "newsgauge-panel") == []
