import json
from datetime import UTC, datetime, timedelta

import pytest
import sqlalchemy as sa

from newsgauge.store import alerts, open_store, sources
from tests.support.browser import chromium
from tests.support.service import running_service
from tests.support.site import front_page

from .helpers import BAD_CARDS, calmed, covers, labelled, panel_says

TOKEN = "a-token-for-the-household"


def ruling(
    chrome, title="A headline", bad=0.0, neutral=0.0, subject="life", time="12:00", **settings
):
    verdict = {"probabilities": {"bad": bad, "neutral": neutral}, "subject": subject}
    found = chrome.control.run(
        f"""(await import('/shared/rules.js')).rulesFor(
          {{ ...(await import('/shared/settings.js')).DEFAULTS, ...{json.dumps(settings)} }},
          new Date('2025-03-11T{time}'))({json.dumps(title)}, {json.dumps(verdict)})"""
    )
    return found and (found["treatment"], found["reason"])


def test_a_verdict_must_be_as_sure_as_the_reader_asks(chrome):
    assert ruling(chrome, bad=0.7) == ("blur", "Bad news")
    assert ruling(chrome, bad=0.7, certainty=75) is None
    assert ruling(chrome, neutral=0.9) is None
    assert ruling(chrome, neutral=0.9, goodOnly=True) == ("blur", "Not good news")


def test_subjects_overrule_the_verdict_and_words_overrule_subjects(chrome):
    subjects = {"sport": "mute", "war": "show"}
    assert ruling(chrome, subject="sport", subjects=subjects, treatment="mark") == (
        "blur",
        "Muted subject",
    )
    assert ruling(chrome, subject="war", bad=1, subjects=subjects) is None
    assert ruling(chrome, "Drones hit port", subject="war", subjects=subjects, mutedWords=["drone"])


def test_muted_words_match_whole_words_in_any_case(chrome):
    words = ["war", "C++", "o'neill", "Émile"]
    for title in ("WAR ends", "Trade wars loom", "Why C++ lasts", "O’Neill wins", "émile at 90"):
        assert ruling(chrome, title, mutedWords=words) == ("blur", "Muted word")
    for title in ("Award for warm coats", "C is for cat"):
        assert ruling(chrome, title, mutedWords=words) is None


def test_quiet_hours_hide_and_may_span_midnight(chrome):
    night = {"quiet": True, "quietFrom": "22:00", "quietUntil": "07:00", "bad": 1}
    times = ("21:59", "22:00", "03:00", "07:00")
    assert [ruling(chrome, time=time, **night)[0] for time in times] == [
        "blur",
        "hide",
        "hide",
        "blur",
    ]
    assert ruling(chrome, time="08:00", bad=1, quiet=True)[0] == "hide"


def test_settings_apply_to_open_pages_and_are_kept(chrome, site):
    tab = calmed(chrome, site)
    covers(tab, BAD_CARDS)
    options = chrome.open_own("options")
    options.shows("is running")
    options.page.fill("[name=mutedWords]", "kitchen,\n whale ,")
    options.page.select_option("#subject-war", "show")
    options.click("[value=dim]")
    covers(tab, "card-0,card-1,card-2,card-3,card-7")
    tab.until("document.querySelector('#card-1').dataset.newsgauge === 'dim'")
    options.page.reload()
    options.until("document.querySelector('[name=mutedWords]').value === 'kitchen, whale'")


@pytest.fixture
def everywhere(running_chromium, site, service, tmp_path):
    """A browser of its own with all sites on, since that permission is never handed back."""
    with chromium(tmp_path, site, beside=running_chromium) as browser:
        browser.reset(service)
        for pattern in ("http://*/*", "https://*/*"):
            browser.allow(pattern)
        browser.control.click("#allSites")
        browser.control.until("(await chrome.scripting.getRegisteredContentScripts()).length")
        yield browser


def test_all_sites_but_one_and_the_service_outlasts_switching_them_off(everywhere, site):
    spared = everywhere.open(site.add(front_page(), host="other.localhost"))
    tab = everywhere.open(site.add(front_page(), host="third.localhost"))
    covers(spared, BAD_CARDS)
    everywhere.configure(sites={"http://other.localhost/*": False})
    covers(spared, "")
    covers(tab, BAD_CARDS)
    everywhere.control.click("#allSites")
    covers(tab, "")
    everywhere.open_own("welcome").shows("The service is running")


def test_a_bad_address_is_refused_and_the_old_one_kept(chrome, service):
    options = chrome.open_own("options")
    options.shows("is running")
    options.page.fill("#service", "ftp://example")
    options.click("#connection button")
    options.shows("Not saved")
    assert chrome.stored()["settings"]["service"] == service


def test_the_first_run_page_notices_the_service_starting(chrome, service):
    chrome.configure(service=chrome.barred_address)
    welcome = chrome.open_own("welcome")
    welcome.shows("newsgauge serve")
    chrome.configure(service=service)
    welcome.shows("The service is running")


@pytest.fixture
def household(home):
    """A service with a token, whose one source has an open crisis alert."""
    start = datetime.now(UTC).date() - timedelta(days=2)
    with open_store().write() as connection:
        source = sources.ensure(connection, "The Harbour Herald")
        alert = {"event": "flood", "raised": start, "start": start, "kind": "crisis"}
        story = {"terms": ["flood", "evacuation"], "headlines": []}
        connection.execute(sa.insert(alerts.table), {"source_id": source.id, **alert, **story})
    with running_service(
        home, "--no-watch", "--workers", "1", env={"NEWSGAUGE_TOKEN": TOKEN}
    ) as url:
        yield url


def test_a_shared_service_takes_a_token_and_its_crisis_is_never_hidden(chrome, site, household):
    chrome.configure(service=household, treatment="hide")
    labelled(chrome, site)[1].shows("The service needs a token")

    options = chrome.open_own("options")
    options.shows("needs a token")
    for token, answer in ((TOKEN[::-1], "refused the token"), (f" {TOKEN} ", "is running")):
        options.page.fill("#token", token)
        options.click("#connection button")
        options.shows(answer)
    assert "flood, evacuation" in chrome.badge("!")

    panel_says(calmed(chrome, site), "A major event is in the news: flood, evacuation")
    _, popup = labelled(chrome, site)
    assert "flood, evacuation" in popup.text(".alert")
    assert popup.run("document.documentElement.scrollHeight") <= 600
