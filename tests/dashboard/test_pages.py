from datetime import UTC, date, datetime, timedelta

import lxml.html
import pytest
import sqlalchemy as sa

from newsgauge.service.app import create_app
from newsgauge.store import alerts, articles, feeds, open_store, schema, sources

MARKUP = "<img src=x onerror=alert(1)>\"'{{7*7}}"
TOKEN = "a-token-of-some-length"


@pytest.fixture
def client():
    return create_app().test_client()


def read(client, path, status=200):
    reply = client.get(path)
    assert (reply.status_code, reply.mimetype) == (status, "text/html")
    return lxml.html.fromstring(reply.text)


def words(page):
    return " ".join(page.text_content().split())


def add_source(name, when=None, url=None):
    with open_store().write() as connection:
        source = sources.ensure(connection, name)
        entry = articles.Entry(when or datetime.now(UTC), "Ferry returns to service", url=url)
        articles.add(connection, source.id, [entry])
    return source.id


def add_alert(source_id, event="flood", raised=date(2024, 3, 4), text="Flood", url=None):
    row = {"event": event, "raised": raised, "start": raised, "kind": "crisis", "terms": [text]}
    row |= {"source_id": source_id, "headlines": [{"title": text, "url": url}]}
    with open_store().write() as connection:
        connection.execute(sa.insert(alerts.table), row)


def names():
    with open_store().read() as connection:
        return [source.name for source in sources.all_sources(connection)]


@pytest.mark.parametrize(
    ("path", "advice"), [("/", "newsgauge demo"), ("/alerts", "three weeks"), ("/gap", "Follow")]
)
def test_empty_pages_say_what_to_do_and_create_no_store(client, home, path, advice):
    assert advice in words(read(client, path))
    assert not home.exists()


@pytest.mark.parametrize("path", ["/sources/9", "/sources/9/remove", f"/sources/{10**30}"])
def test_a_missing_source_gets_a_page_that_says_so(client, path):
    assert "no source" in words(read(client, path, 404))
    add_source("Herald")
    assert "no source" in words(read(client, path, 404))


def test_a_damaged_store_is_explained(client, home):
    home.mkdir()
    (home / "store.db").write_bytes(b"not a database" * 100)
    assert "damaged" in words(read(client, "/", 503))


@pytest.mark.parametrize("year", [1, 1969, 9999])
@pytest.mark.parametrize("query", ["", "?days=0", "?days=-1&page=x&start=x&comparison=x"])
def test_odd_dates_and_queries_still_give_pages(client, year, query):
    source_id = add_source("Herald", datetime(year, 1, 2, tzinfo=UTC))
    for path in ("/", "/alerts", "/gap", f"/sources/{source_id}"):
        assert read(client, path + query).findtext(".//h1")


def test_shares_and_errors_are_in_words_and_passwords_are_not(client):
    source_id = add_source("Herald")
    with open_store().write() as connection:
        connection.execute(sa.update(schema.days).values(good=1, neutral=1, bad=2))
        feeds.add(connection, source_id, "https://me:hunter2@herald.test/rss", error="It is gone.")
    for path in ("/", f"/sources/{source_id}"):
        assert "25% good 25% neutral 50% bad" in words(read(client, path))
        assert "Failing: It is gone." in words(read(client, path))
        assert "hunter2" not in client.get(path).text


def test_an_event_that_outlets_share_is_shown_once_with_all_of_them(client):
    for name in ("Herald", "Courier"):
        add_alert(add_source(name))
    for path in ("/", "/alerts"):
        (event,) = read(client, path).findall(".//article")
        assert "Courier Herald" in words(event)


def test_a_long_list_of_alerts_is_paged(client):
    source_id = add_source("Herald")
    for number in range(30):
        add_alert(source_id, f"e{number}", date(2020, 1, 1) + timedelta(number))
    assert [len(read(client, f"/alerts?page={n}").findall(".//article")) for n in (1, 2)] == [24, 6]


@pytest.mark.parametrize("url", ["javascript:alert(1)", " JavaScript:alert(1)", "data:text/html,x"])
def test_stored_text_and_addresses_stay_text(client, url):
    source_id = add_source(MARKUP, url=url)
    add_alert(source_id, text=MARKUP, url=url)
    for path in ("/", "/alerts", f"/sources/{source_id}", f"/sources/{source_id}/remove"):
        page = read(client, path)
        assert MARKUP in words(page)
        assert not page.xpath("//*[@onerror] | //script")
        assert all(link.startswith(("/", "#", "?")) for link in page.xpath("//@href"))


def test_the_policy_allows_no_script_and_no_other_host(client):
    policy = client.get("/").headers["Content-Security-Policy"]
    assert policy.startswith("default-src 'none';")
    assert not any(word in policy for word in ("script", "unsafe", "http", "*"))


def test_following_twice_records_one_source(client):
    form = {"address": "https://herald.test/rss", "name": "Herald"}
    assert "Now following Herald" in client.post("/follow", data=form, follow_redirects=True).text
    assert "already" in client.post("/follow", data=form, follow_redirects=True).text
    assert names() == ["Herald"]


def test_a_bad_address_is_explained_and_kept_in_the_form(client):
    reply = client.post("/follow", data={"address": "file:///x", "name": MARKUP})
    page = lxml.html.fromstring(reply.text)
    assert reply.status_code == 400 and "not something to follow" in words(page)
    assert page.xpath("//input/@value") == ["file:///x", MARKUP]
    assert names() == []


def test_the_starter_list_is_one_click_away(client):
    assert client.post("/follow/starter").status_code == 303
    assert len(names()) > 3


def test_removal_asks_first(client):
    path = f"/sources/{add_source('Herald')}/remove"
    assert "deletes its 1 stored article " in words(read(client, path))
    assert names() == ["Herald"]
    assert client.post(path).status_code == 303
    assert names() == []


@pytest.mark.parametrize("origin", ["https://other.test", "http://localhost:1234", "null"])
def test_other_sites_change_nothing(client, origin):
    for path in (f"/sources/{add_source('Herald')}/remove", "/follow", "/follow/starter"):
        form = {"address": "https://other.test/rss"}
        assert client.post(path, data=form, headers={"Origin": origin}).status_code == 403
    assert names() == ["Herald"]


def test_with_a_token_nothing_is_shown_or_changed_until_signing_in():
    client, path = create_app(TOKEN).test_client(), f"/sources/{add_source('Herald')}/remove"
    assert "Herald" not in client.get("/", follow_redirects=True).text
    assert client.post(path).status_code == 401
    assert "Herald" in client.post("/signin", data={"token": TOKEN}, follow_redirects=True).text
    assert client.post(path).status_code == 303
