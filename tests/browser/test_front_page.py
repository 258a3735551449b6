import json
import socket

import pytest

from tests.support.site import BAD, GOOD, MIXED, NEUTRAL, card, front_page, page

from .helpers import BAD_CARDS, COVERED, PANEL, calmed, covers, panel_says

MARKUP = "document.documentElement.outerHTML"
BOXES = """[...document.querySelectorAll('.card, img, h3, footer')]
  .map((part) => JSON.stringify(part.getBoundingClientRect()))"""
BLURRED = "getComputedStyle({}.querySelector('img')).filter.includes('blur')"


def test_nothing_runs_until_a_site_is_switched_on_and_switching_off_restores_it(browser, site):
    url = site.add(front_page())
    tab = browser.open(url)
    before = tab.run(MARKUP)
    assert browser.control.run("chrome.scripting.getRegisteredContentScripts()") == []

    browser.switch_on(url)
    tab.focus()
    covers(tab, BAD_CARDS)
    panel_says(tab, "4 stories covered")
    assert "4 stories covered" in browser.badge("4")

    browser.control.run(
        "(await import('/shared/settings.js')).switchSite('http://herald.localhost/*', false)"
    )
    tab.until(f"{MARKUP} === {json.dumps(before)}")
    browser.control.until(
        "!(await chrome.permissions.contains({ origins: ['http://herald.localhost/*'] }))"
    )


def test_other_sites_are_left_alone(chrome, site):
    other = chrome.open(site.add(front_page(), host="other.localhost"))
    covers(calmed(chrome, site), BAD_CARDS)
    assert other.run(COVERED) == ""


def test_withdrawing_the_permission_in_the_browser_restores_the_page(chrome, site):
    tab = calmed(chrome, site)
    covers(tab, BAD_CARDS)
    chrome.control.run("chrome.permissions.remove({ origins: ['http://herald.localhost/*'] })")
    covers(tab, "")


def test_a_strict_csp_strips_no_style(browser, site):
    tab = calmed(browser, site, headers={"Content-Security-Policy": "default-src 'none'"})
    tab.until(BLURRED.format("document.querySelector('#card-1')"))
    tab.until(f"{PANEL} && getComputedStyle({PANEL}.firstChild).borderRadius === '12px'")


@pytest.mark.parametrize("layout", ["grid", "flex", "list"])
def test_whole_cards_are_treated_and_nothing_moves(chrome, site, layout):
    url = site.add(front_page(layout=layout))
    tab = chrome.open(url)
    before = tab.run(BOXES)
    chrome.switch_on(url)
    for treatment in ("mark", "dim", "blur"):
        chrome.configure(treatment=treatment)
        tab.until(f"document.querySelectorAll('.card[data-newsgauge={treatment}]').length === 4")
        assert tab.run(BOXES) == before

    chrome.configure(treatment="hide")
    kept = chrome.open(site.add(front_page(MIXED[::2], layout)))
    tab.until("[...document.images].filter((image) => image.checkVisibility()).length === 4")
    assert [box for box in tab.run(BOXES) if json.loads(box)["width"]] == kept.run(BOXES)


def test_one_click_shows_a_story_and_the_next_opens_it(browser, site):
    site.add(page("The story"), path="/news/20001")
    tab = calmed(browser, site)
    covers(tab, BAD_CARDS)
    tab.click("#card-1 h3 a")
    covers(tab, "card-3,card-5,card-7")
    panel_says(tab, "3 stories covered")
    tab.click("#card-1 h3 a")
    tab.until("location.pathname === '/news/20001'")


def test_a_covered_story_is_one_keyboard_stop_that_does_not_give_itself_away(chrome, site):
    tab = calmed(chrome, site)
    covers(tab, BAD_CARDS)
    tab.page.focus("#card-0 h3 a")
    tab.page.keyboard.press("Tab")
    assert tab.run("document.activeElement.ariaLabel").startswith("Bad news, covered")
    assert tab.run("document.querySelector('#card-1 p').inert")
    tab.page.keyboard.press("Enter")
    covers(tab, "card-3,card-5,card-7")


def test_hidden_stories_can_be_shown_singly_or_all_at_once(chrome, site):
    chrome.configure(treatment="hide")
    tab = calmed(chrome, site)
    covers(tab, BAD_CARDS)
    tab.click("newsgauge-panel >> text=List")
    tab.click(".newsgauge-list button")
    panel_says(tab, "3 stories covered")
    tab.click("text=Show all")
    covers(tab, "")
    tab.click("text=Cover again")
    covers(tab, BAD_CARDS)
    shortcut = "void chrome.tabs.sendMessage(id, 'show-all')"
    chrome.control.run(
        f"(await chrome.tabs.query({{ title: '*Herald' }})).map(({{ id }}) => {shortcut})"
    )
    covers(tab, "")


def test_infinite_scroll_and_single_page_navigation_are_followed(browser, site):
    tab = calmed(browser, site, front_page(BAD[:1]))
    panel_says(tab, "1 story covered")
    more = json.dumps(card(GOOD[0], 1) + card(BAD[1], 2))
    tab.run(f"document.querySelector('.grid').insertAdjacentHTML('beforeend', {more})")
    covers(tab, "card-0,card-2")

    # A framework keeps the elements and changes their words.
    tab.run(f"document.querySelector('#card-0 h3 a').firstChild.data = '{NEUTRAL[0]}'")
    covers(tab, "card-2")

    view = json.dumps(card(NEUTRAL[1], 8) + card(BAD[2], 9))
    tab.run(f"(history.pushState(0, '', '/uk'), document.querySelector('main').innerHTML = {view})")
    covers(tab, "card-9")
    panel_says(tab, "1 story covered")


def test_a_card_that_the_page_copies_is_a_card_of_its_own(chrome, site):
    tab = calmed(chrome, site, front_page([BAD[0], GOOD[0]]))
    covers(tab, "card-0")
    tab.run(
        "document.querySelector('main').append(document.querySelector('#card-0').cloneNode(true))"
    )
    panel_says(tab, "1 story covered")
    tab.run("document.querySelector('main').lastChild.querySelector('h3 a').href += '-again'")
    panel_says(tab, "2 stories covered")
    chrome.configure(sites={})
    tab.until(f"!/newsgauge|inert|covered/.test({MARKUP})")


def test_switching_off_restores_a_copy_that_was_not_noticed_yet(chrome, site):
    tab = calmed(chrome, site, page(card(BAD[0], 0) + "<div id='late'></div>"))
    covers(tab, "card-0")
    copy = "document.querySelector('#card-0').cloneNode(true)"
    tab.run(f"document.querySelector('#late').attachShadow({{ mode: 'open' }}).append({copy})")
    markup = "document.querySelector('#late').shadowRoot.innerHTML"
    assert "newsgauge" in tab.run(markup)
    chrome.configure(sites={})
    tab.until(f"!/newsgauge|inert|covered/.test({markup})")


def test_open_shadow_roots_are_followed_even_when_attached_late(browser, site):
    tab = calmed(browser, site, page(card(BAD[0], 1) + "<story-feed></story-feed>"))
    covers(tab, "card-1")
    cards = json.dumps(card(BAD[1], 2) + card(GOOD[0], 3))
    tab.run(
        f"""customElements.define('story-feed', class extends HTMLElement {{
          connectedCallback() {{ this.attachShadow({{ mode: 'open' }}).innerHTML = {cards} }} }})"""
    )
    feed = "document.querySelector('story-feed').shadowRoot"
    tab.until(BLURRED.format(f"{feed}.querySelector('#card-2')"))
    assert not tab.run(BLURRED.format(f"{feed}.querySelector('#card-3')"))
    tab.run(f"{feed}.querySelector('#card-3 h3 a').textContent = '{BAD[2]}'")
    tab.until(BLURRED.format(f"{feed}.querySelector('#card-3')"))


def test_with_the_service_down_the_page_stays_readable_and_the_icon_says_why(chrome, site, service):
    chrome.configure(service=chrome.barred_address, mutedWords=["kitchen"])
    tab = calmed(chrome, site)
    assert "not running" in chrome.badge("off")
    covers(tab, "card-2")
    chrome.configure(service=service, mutedWords=[])
    covers(tab, BAD_CARDS)


def test_a_service_that_never_answers_is_called_slow(chrome, site):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        chrome.configure(service=f"http://127.0.0.1:{silent.getsockname()[1]}")
        tab = calmed(chrome, site)
        assert "to answer" in chrome.badge("off")
        assert tab.run(COVERED) == ""


def test_the_screen_goes_first_in_batches_and_a_second_visit_comes_from_the_cache(chrome, site):
    titles = [f"{BAD[number % 4]} on day {number}" for number in range(300)]
    chrome.configure(treatment="dim")
    url = site.add(front_page(titles))
    tab = chrome.open(url)
    tab.run("scrollTo(0, 1e6)")
    batches = []

    def note(request):
        if request.url.endswith("/v1/predict"):
            batches.append([item["title"] for item in request.post_data_json["items"]])

    chrome.context.on("request", note)
    chrome.switch_on(url)
    tab.focus()
    panel_says(tab, "300 stories covered")
    assert titles[-1] in batches[0]
    assert len(batches[0]) < 30
    assert len(batches) < 10

    panel_says(chrome.open(url), "300 stories covered")
    chrome.context.remove_listener("request", note)
    assert sum(map(len, batches)) == 300
