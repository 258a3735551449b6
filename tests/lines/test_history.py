import json
import subprocess
import sys
from datetime import UTC, datetime, timedelta

import pytest
import sqlalchemy as sa
from hypothesis import given
from hypothesis import strategies as st

from newsgauge.lines import coverage, novelty, source
from newsgauge.lines.base import Document, Line, Unknown
from newsgauge.lines.history import memory
from newsgauge.lines.history.matching import Index, Shelf, Story, terms
from newsgauge.store import alerts, articles, dynamics, open_store, schema, sources
from newsgauge.text.article import Article

NOW = datetime.now(UTC)
TODAY = NOW.date()
FERRY = "Ferry capsizes off Larkmouth as lifeboats search for survivors"
RETOLD = "Lifeboats search for survivors after Larkmouth ferry capsized"
UNRELATED = "Orchestra names a conductor for its anniversary tour"
LINES = (coverage, novelty, source)


def store(name, *titles, url=None, ago=0, kind="news", language=None):
    when = NOW - timedelta(ago)
    entries = [
        articles.Entry(when, *((title, "") if kind == "news" else ("", title)), url)
        for title in titles
    ]
    with open_store().write() as connection:
        found = sources.ensure(connection, name, kind)
        sources.update(connection, found.id, language=language)
        articles.add(connection, found.id, entries)
    return found.id


def measure(line, title=FERRY, **fields):
    return line.measure(Document(Article(title, **fields)))


@pytest.mark.parametrize("line", LINES)
def test_with_no_history_each_line_says_so_and_creates_no_store(line, home):
    assert "No history" in measure(line).reason
    assert not home.exists()
    open_store()
    assert "No history" in measure(line).reason


def test_with_no_store_nothing_heavy_is_imported():
    script = (
        "import sys; from newsgauge.lines import coverage, novelty, source, base;"
        "[m.measure(base.Document(base.Article('A b c'))) for m in (coverage, novelty, source)];"
        "print(*{'sqlalchemy', 'pandas', 'scipy', 'sklearn'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == ""
    store("Herald", RETOLD)
    found = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert found.strip() == "sqlalchemy"


def test_a_damaged_store_does_not_fail_the_label(home):
    home.mkdir()
    (home / "store.db").write_bytes(b"not a database" * 100)
    assert "Cannot read the store" in measure(coverage).reason


def test_coverage_names_each_other_source_once_with_a_link():
    store("Herald", RETOLD, url="https://herald.test/ferry-1234")
    store("Herald", "Larkmouth ferry: lifeboats end their search")
    store("Courier", UNRELATED)
    store("Square", "awful, a ferry capsized off Larkmouth https://x.test/1", kind="social")
    line = measure(coverage)
    assert (line.value, line.summary) == (2, "Also in 1 outlet and 1 social source")
    assert (line.details["outlets"], line.details["social"]) == (["Herald"], ["Square"])
    assert line.evidence[0]["url"] == "https://herald.test/ferry-1234"


@pytest.mark.parametrize(
    "other", ["Ferry fares rise in Larkmouth", "Best deals for 03 15 2023", UNRELATED]
)
def test_a_shared_subject_or_date_is_not_the_same_story(other):
    store("Herald", other)
    assert measure(coverage, f"{FERRY} 03 15 2023").value == 0


def test_coverage_looks_around_the_articles_own_date():
    store("Herald", RETOLD, ago=400)
    store("Herald", UNRELATED)
    assert measure(coverage).value == 0
    assert measure(coverage, published=(NOW - timedelta(401)).isoformat()).value == 1
    assert "date" in measure(coverage, published="2001-01-01").reason


@pytest.mark.parametrize(
    "fields",
    [
        {"url": "http://www.herald.test/ferry-1234?utm_source=x"},
        {"url": "https://m.herald.test/another-address"},
        {"source": "The Herald"},
        {},
    ],
)
def test_an_article_is_not_its_own_coverage_or_precedent(fields):
    store("herald", FERRY, url="https://herald.test/ferry-1234")
    store("Courier", UNRELATED)
    assert measure(coverage, **fields).value == 0
    assert measure(novelty, **fields).value == 1


def test_a_reprint_elsewhere_is_coverage():
    store("Herald", FERRY, url="https://herald.test/ferry-1234")
    assert measure(coverage, url="https://wire.test/ferry-9876").value == 1


def test_an_outlets_other_sections_are_not_coverage():
    store("Herald World", RETOLD, url="https://herald.test/world/1234")
    store("Herald Local", RETOLD, url="https://herald.test/local/5678")
    store("Courier", UNRELATED)
    assert measure(coverage, url="https://herald.test/ferry").value == 0


def test_an_article_without_a_title_is_matched_by_its_opening():
    store("Herald", RETOLD)
    text = "A ferry capsized off Larkmouth and lifeboats are searching for survivors. It was dark."
    assert measure(coverage, "", text=text).value == 1


def test_reach_is_the_share_of_the_outlets_stories_carried_elsewhere():
    stories = [f"alpha{n} beta{n} gamma{n} delta{n}" for n in range(8)]
    store("Herald", *stories, ago=1)
    store("Courier", *stories[:2], ago=1)
    store("Courier", UNRELATED)
    assert measure(coverage, source="Herald").details["outlet_reach"] == 0.25


def test_a_script_address_is_not_offered_as_a_link():
    store("Herald", RETOLD, url="javascript:alert(1)")
    assert "url" not in measure(coverage).evidence[0]


def test_new_articles_and_removed_sources_are_noticed_at_once():
    store("Herald", UNRELATED)
    courier = store("Courier", UNRELATED)
    assert measure(coverage).value == 0
    store("Courier", RETOLD)
    assert measure(coverage).value == 1
    with open_store().write() as connection:
        sources.remove(connection, courier)
    assert measure(coverage).value == 0


def test_a_flood_of_posts_does_not_crowd_out_an_outlet(monkeypatch):
    monkeypatch.setattr(memory, "MOST_STORIES_A_DAY", 10)
    store("Herald", RETOLD)
    store("Square", *(f"post number {n}" for n in range(50)), kind="social")
    assert measure(coverage).value == 1
    assert measure(novelty).details["compared"] == 10


def test_novelty_falls_as_a_story_is_repeated_and_forgets_after_a_week():
    store("Herald", RETOLD, ago=9)
    store("Herald", UNRELATED)
    values = [measure(novelty).value]
    for ago in (1, 2):
        store("Herald", RETOLD, ago=ago)
        values.append(measure(novelty).value)
    assert 1 == values[0] > values[1] > values[2]


def test_an_article_with_no_precedent_but_itself_has_no_novelty():
    store("Herald", FERRY)
    assert isinstance(measure(novelty, source="Herald"), Unknown)


def test_an_old_archive_is_not_called_the_past_week():
    store("Herald", RETOLD, ago=400)
    assert f"{TODAY - timedelta(400)}" in measure(novelty).summary


def test_other_languages_are_not_called_new():
    store("Schau", "Fähre vor Rostock gekentert", language="de")
    assert "language" in measure(novelty, language="en").reason


def test_source_gives_novelty_flag_alert_and_bad_share_as_plain_json():
    herald = store("Herald", FERRY, url="https://herald.test/ferry-1234")
    assert measure(source, source="Herald").reason.endswith("more days of news")
    headlines = [{"title": FERRY, "url": None}]
    with open_store().write() as connection:
        connection.execute(sa.update(schema.days).values(good=1, bad=3))
        analysis = {"settings": "", "last_article_id": 1, "through": TODAY, "days_needed": 0}
        analysis |= {"novelty": 0.4, "changepoints": {"nid": True}}
        connection.execute(sa.insert(dynamics.analyses).values(source_id=herald, **analysis))
        alert = {"raised": TODAY, "start": TODAY, "event": "e", "kind": "crisis"}
        alert |= {"terms": ["ferry"], "headlines": headlines}
        connection.execute(sa.insert(alerts.table).values(source_id=herald, **alert))
    line = measure(source, url="https://www.herald.test/other")
    assert (line.value, line.summary) == (0.4, "Crisis alert; 75% bad news")
    details = json.loads(json.dumps(line.details))
    assert details["nid"] and details["alert"]["raised"] == TODAY.isoformat()


@pytest.mark.parametrize("url", ["https://notherald.test/a", "https://herald.test.evil.test/a"])
def test_a_lookalike_address_is_not_the_outlet(url):
    store("Morning paper", FERRY, url="https://herald.test/ferry-1234")
    line = measure(source, url=url)
    assert (line.reason, line.details["alert"]) == ("You do not follow this outlet", None)


def test_an_aggregator_is_not_the_outlet_it_links_to():
    for number in range(6):
        store("Links", f"Story {number}", url=f"https://site{number}.test/story-1234")
    assert "do not follow" in measure(source, url="https://site1.test/story-1234").reason


@pytest.mark.parametrize("published", ["", "soon", "0001-01-01", "9999-12-31T23:00:00Z"])
def test_odd_dates_are_survived(published):
    store("Herald", RETOLD)
    assert isinstance(measure(novelty, published=published), Line)


@given(st.lists(st.text(), max_size=8), st.text())
def test_similarity_is_a_share_and_a_copy_scores_highest(others, title):
    texts = enumerate([title, *others])
    index = Index({TODAY: Shelf(Story(n, 1, 0, text, None, terms(text)) for n, text in texts)})
    found = index.search(terms(title), (), TODAY, TODAY)
    assert all(0 < match.similarity <= 1 for match in found)
    assert not terms(title) or found[0].similarity == pytest.approx(1)
