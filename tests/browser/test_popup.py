import gzip
import json

from tests.support.site import (
    BAD,
    GOOD,
    MIXED,
    QUAKE,
    RESCUE,
    article_page,
    front_page,
    page,
    story,
)

from .helpers import BAD_CARDS, answered, covers, labelled

HIGHLIGHTED = "[...(CSS.highlights.get('newsgauge') ?? [])].map(String)"
FITS = "document.documentElement.scrollHeight <= Math.min(innerHeight, 600)"


def test_an_article_is_labelled_with_no_permission_but_the_click(browser, site):
    _, popup = labelled(browser, site)
    assert "Bad news" in popup.text(".verdict")
    assert "% sure" in popup.text(".verdict")
    assert popup.text(".title") == BAD[0]
    assert popup.run("document.querySelectorAll('.evidence q').length") > 0
    origins = browser.control.run("chrome.permissions.getAll()")["origins"]
    assert not [origin for origin in origins if "herald" in origin]


def test_the_verdict_comes_first_and_all_lines_fit_without_scrolling(browser, site):
    _, popup = labelled(browser, site)
    lines = popup.run(
        "[...document.querySelectorAll('[data-line]')].map((row) => row.dataset.line)"
    )
    assert (lines[0], lines[-2:], len(lines)) == ("news", ["novelty", "source"], 13)
    assert popup.run("document.querySelectorAll('.scale').length") >= 9
    assert "No history" in popup.text("[data-line=novelty]")
    popup.until(FITS)
    popup.click("[data-line=opinion]")
    popup.shows("How this is measured.")
    assert popup.run(FITS)


def test_choosing_a_line_highlights_its_evidence_despite_the_pages_csp(browser, site):
    tab, popup = labelled(browser, site, headers={"Content-Security-Policy": "style-src 'none'"})
    before = tab.run("document.documentElement.outerHTML")
    popup.click("[data-line=sourcing]")
    assert any(
        "We have lost whole streets" in quote
        for quote in tab.until(f"{HIGHLIGHTED}.length && {HIGHLIGHTED}")
    )
    colour = (
        "getComputedStyle(document.querySelector('h1'), '::highlight(newsgauge)').backgroundColor"
    )
    assert tab.run(colour) == "rgb(255, 226, 122)"
    assert tab.run("document.documentElement.outerHTML") == before
    popup.click("[data-line=sourcing]")
    tab.until(f"!{HIGHLIGHTED}.length")


def test_after_single_page_navigation_the_new_article_is_labelled(browser, site):
    tab = browser.open(site.add(article_page()))
    tab.run(
        f"""(history.pushState(null, '', '/news/whale-saved'),
        document.querySelector('main').innerHTML = {json.dumps(story(GOOD[0], RESCUE))})"""
    )
    popup = answered(browser.popup(tab))
    assert "Good news" in popup.text(".verdict")
    assert popup.text(".title") == GOOD[0]


def test_the_popup_answers_after_the_worker_slept(browser, site):
    tab = browser.open(site.add(article_page()))
    browser.put_worker_to_sleep()
    assert "Bad news" in answered(browser.popup(tab)).text(".verdict")


def test_the_service_may_be_named_localhost(browser, site, service):
    browser.configure(service=service.replace("127.0.0.1", "localhost"))
    assert "Bad news" in labelled(browser, site)[1].text(".verdict")


def test_a_stopped_service_is_named_with_how_to_start_it(chrome, site, service):
    chrome.configure(service=chrome.barred_address)
    _, popup = labelled(chrome, site)
    assert "not running" in popup.text(".message")
    assert "newsgauge serve" in popup.text(".message")
    chrome.configure(service=service)
    popup.click(".message button")
    popup.shows("Bad news")


def test_a_front_page_is_no_article_and_its_switch_calms_it_at_once(chrome, site):
    chrome.allow("http://herald.localhost/*")
    tab, popup = labelled(chrome, site, front_page(MIXED + GOOD * 12))
    popup.shows("No article to label")
    popup.click("#site-switch")
    covers(tab, BAD_CARDS)
    popup.click("#site-switch")
    covers(tab, "")


def test_a_consent_notice_gets_no_verdict(chrome, site):
    notice = "<p>We use cookies to personalise content and ads. Accept all cookies to continue.</p>"
    _, popup = labelled(chrome, site, page(notice))
    assert "No article" in popup.text(".message")


def test_a_browser_page_cannot_be_labelled(chrome):
    answered(chrome.popup(chrome.open("chrome://version/"))).shows("Open a news article")


def test_markup_in_a_page_stays_text(chrome, site):
    title = "Dozens killed <img src=x> in <b>earthquake</b> disaster"
    _, popup = labelled(chrome, site, article_page(title, QUAKE))
    assert "Dozens killed" in popup.text(".title")
    assert popup.run("document.querySelectorAll('img, .title b').length") == 0


def test_what_the_reader_typed_is_not_sent(chrome, site):
    form = "<textarea>my draft</textarea><input value='hunter2'><script>var key = 'abc'</script>"
    tab = chrome.open(site.add(page(story(BAD[0], QUAKE) + form)))
    capture = chrome.control.run("String((await import('/shared/capture.js')).capturePage)")
    html = tab.run(f"({capture})()")["html"]
    assert QUAKE[0] in html
    assert not [secret for secret in ("my draft", "hunter2", "abc") if secret in html]


def test_saved_real_articles_are_labelled(chrome, site, shared):
    for path in sorted((shared / "pages/articles").glob("*.html.gz"))[:2]:
        html = gzip.decompress(path.read_bytes()).decode()
        _, popup = labelled(
            chrome, site, html, headers={"Content-Security-Policy": "script-src 'none'"}
        )
        assert "% sure" in popup.text(".verdict")
        popup.until(FITS)
