import json
from pathlib import Path

import pytest

from newsgauge.training.labelled import read_labelled
from tests.support.site import BAD, GOOD, QUAKE, RESCUE, article_page, story

from .helpers import BAD_CARDS, answered, calmed, covers, labelled, panel_says, readings

FORMAT_1 = Path(__file__).with_name("diet-format-1.json")
READINGS = "Object.values(await chrome.storage.local.get(null)).filter((stored) => stored.day)"


def diet_page(chrome, file=FORMAT_1):
    diet = chrome.open("about:blank")
    diet.page.clock.set_fixed_time("2025-03-12T12:00:00")
    diet.page.goto(f"{chrome.base}/pages/diet.html")
    diet.shows(" correction")
    diet.page.set_input_files("#file", file)
    diet.text("#outcome")
    return diet


def downloaded(diet, button, path):
    with diet.page.expect_download() as download:
        diet.click(button)
    # A popup's second connection moves the browser's download folder, so read the file's source.
    path.write_text(diet.run(f"(await fetch('{download.value.url}')).text()"))
    return path


def bars(diet, chart):
    return diet.run(
        f"[...document.querySelectorAll('{chart} [role=img]')].map((bar) => bar.ariaLabel)"
    )


def test_an_article_counts_once_across_visits_and_a_sleeping_worker(browser, site):
    browser.configure(budget=1)
    url = site.add(article_page())
    browser.switch_on(url)
    tab = browser.open(f"{url}?utm_source=mail#top")
    assert readings(browser) == []
    panel_says(tab, "1 bad-news article today")
    browser.close_tabs()
    (first,) = browser.control.until(f"{READINGS}.some((read) => read.seconds) && {READINGS}")

    browser.put_worker_to_sleep()
    tab = browser.open(url)
    browser.control.until(f"{READINGS}[0].seconds >= {first['seconds'] + 10}")
    (read,) = readings(browser)
    assert (read["url"], read["title"], read["label"]) == (url, BAD[0], "bad")
    assert tab.run("document.querySelector('newsgauge-panel')") is None


def test_single_page_navigation_credits_the_article_read_and_not_the_one_skipped(chrome, site):
    front = calmed(chrome, site)
    tab = chrome.open(site.add(article_page()))
    tab.run(
        f"""(history.pushState(null, '', '/news/whale-saved'),
        document.querySelector('main').innerHTML = {json.dumps(story(GOOD[0], RESCUE))})"""
    )
    chrome.control.until(f"{READINGS}.some((read) => read.seconds >= 15)")
    covers(front, BAD_CARDS)
    (read,) = readings(chrome)
    assert read["url"].endswith("/news/whale-saved")
    assert (read["title"], read["label"]) == (GOOD[0], "good")


def test_a_private_window_leaves_nothing(chrome):
    handlers = "(await import('/background/main.js')).handlers"
    page = json.dumps({"url": "http://herald.localhost/news/1", "html": article_page()})
    scratch = chrome.open_own("welcome")
    scratch.run(f"{handlers}.startReading({page}, {{ incognito: true }})")
    scratch.run(f"{handlers}.judge([{{ ...{page}, title: '{BAD[0]}' }}], {{ incognito: true }})")
    assert readings(chrome) == []
    assert BAD[0] not in str(scratch.run("chrome.storage.session.get(null)"))
    scratch.run(f"{handlers}.startReading({page}, {{ incognito: false }})")
    assert len(readings(chrome)) == 1


def test_a_correction_works_at_once_is_remembered_and_trains(chrome, site, tmp_path):
    front = calmed(chrome, site)
    covers(front, BAD_CARDS)
    tab, popup = labelled(chrome, site)
    popup.click("text=This label is wrong")
    popup.click(".choice:has-text('Neutral')")
    popup.shows("Your correction")
    covers(front, "card-3,card-5,card-7")
    assert "Neutral news" in answered(chrome.popup(tab)).text(".verdict")

    front.click("#card-3 h3 a")
    front.click("newsgauge-panel >> text=Good")
    panel_says(front, "Remembered")
    front.page.reload()
    covers(front, "card-5,card-7")

    diet = chrome.open_own("diet")
    diet.shows("2 corrections")
    table = read_labelled(downloaded(diet, "#export-corrections", tmp_path / "corrections.jsonl"))
    assert [item.title for item in table.items] == BAD[:2]
    assert table.labels == ["neutral", "good"]
    assert QUAKE[0] in table.items[0].text

    answered(chrome.popup(tab)).click("text=Undo my correction")
    covers(front, "card-1,card-5,card-7")


def test_an_export_of_format_1_opens_and_is_charted(chrome):
    diet = diet_page(chrome)
    diet.shows("Added 4 articles and 1 correction.")
    diet.shows("By outlet")
    assert "11 Mar: 1 good, 0 neutral, 1 bad" in bars(diet, "#timeline")
    assert "Sport: 0 good, 1 neutral, 0 bad" in bars(diet, "#subjects")
    diet.click("[value=week]")
    diet.click("[value=time]")
    diet.shows("10 min")
    assert bars(diet, "#timeline")[-1] == "10 Mar: 2 min good, 0 min neutral, 3 min bad"
    assert "courier.example: 0 min good, 5 min neutral, 0 min bad" in bars(diet, "#outlets")


def test_export_erase_and_import_lose_nothing_and_twice_is_once(chrome, tmp_path):
    diet = diet_page(chrome)
    before = chrome.stored()
    export = downloaded(diet, "#export", tmp_path / "diet.json")
    diet.click("#erase")
    diet.click("#confirmed")
    diet.shows("Nothing read yet")
    assert set(chrome.stored()) == {"format", "settings"}
    for added in ("Added 4 articles", "Added 0 articles and 0 corrections"):
        diet.page.set_input_files("#file", export)
        diet.shows(added)
        assert chrome.stored() == before


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"version": 1', '"version": 2', "newer newsgauge"),
        ('"seconds": 60', '"seconds": "long"', "article 3 is damaged"),
        ('"newsgauge-diet"', '"bookmarks"', "not a newsgauge diet export"),
        ("]\n}", "", "not valid JSON"),
    ],
)
def test_a_wrong_file_is_refused_whole(chrome, tmp_path, old, new, message):
    (tmp_path / "diet.json").write_text(FORMAT_1.read_text().replace(old, new))
    assert message in diet_page(chrome, tmp_path / "diet.json").text("#outcome")
    assert readings(chrome) == []


def test_storage_of_a_newer_format_is_refused(chrome):
    chrome.control.run("chrome.storage.local.set({ format: 2 })")
    chrome.open_own("diet").shows("Update the extension")
