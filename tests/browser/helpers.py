"""Steps that several test files take."""

import json

from tests.support.site import article_page, front_page

PANEL = "document.querySelector('newsgauge-panel')?.shadowRoot"
COVERED = "[...document.querySelectorAll('[data-newsgauge]')].map((card) => card.id).join()"
BAD_CARDS = "card-1,card-3,card-5,card-7"


def calmed(browser, site, html=None, **page):
    """A tab on a site that is switched on."""
    url = site.add(html or front_page(), **page)
    browser.switch_on(url)
    return browser.open(url)


def covers(tab, cards):
    tab.until(f"{COVERED} === '{cards}'")


def panel_says(tab, words):
    tab.until(f"{PANEL}?.firstChild.innerText.includes({json.dumps(words)})")


def labelled(browser, site, html=None, **page):
    """A tab and its popup, once that has an answer."""
    tab = browser.open(site.add(html or article_page(), **page))
    return tab, answered(browser.popup(tab))


def answered(popup):
    popup.until("document.querySelector('#label[aria-busy=false]') !== null")
    return popup


def readings(browser):
    return [value for key, value in browser.stored().items() if key.startswith("read:")]
