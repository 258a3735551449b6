import csv
import io
from datetime import UTC, datetime, timedelta
from tempfile import TemporaryDirectory

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from newsgauge.store import articles, open_store, sources
from newsgauge.store.articles import Entry
from tests.support.archives import run, run_json

START = datetime(2024, 3, 4, tzinfo=UTC)
AWKWARD = [
    "=1+1",
    "'=1",
    "''-x",
    "@home",
    "+44",
    'a "b", c;\td',
    "a\r\n\nb",
    "&lt;b&gt;",
    "null",
    "é",
]
TEXT = st.sampled_from(AWKWARD) | st.text(max_size=10)
ENTRIES = st.builds(
    Entry,
    st.integers(0, 100).map(lambda hours: START + timedelta(hours=hours)),
    TEXT,
    TEXT,
    st.sampled_from([None, *(f"https://a.example/{p}" for p in ("", "x", "news/1234", "1234#b"))]),
    st.sampled_from([None, "1", "2", "=3"]),
)


def fill(entries):
    with open_store().write() as connection:
        articles.add(connection, sources.ensure(connection, "=Posts", "social").id, entries)


@settings(max_examples=30)
@given(st.lists(ENTRIES, min_size=1, max_size=12), st.sampled_from(["csv", "tsv", "jsonl"]))
def test_export_then_import_loses_nothing(entries, suffix):
    with TemporaryDirectory() as folder:
        for poll in (entries[::2], entries[1::2], [Entry(START, "Vote today")]):
            fill(poll)
        before = run_json("export")
        assert run("export", "-o", f"{folder}/a.{suffix}").exit_code == 0
        run_json("sources", "remove", "=Posts")
        run_json("import", f"{folder}/a.{suffix}")
        after = run_json("export")
        run_json("sources", "remove", "=Posts")
    assert after == before


def test_items_that_only_their_feed_told_apart_survive(tmp_path):
    link = "https://a.example/column"
    fill(
        [Entry(START, f"The council met on {day}", "", link, day) for day in ("Mon", "Tue", "Wed")]
    )
    rows = run("export", "--json").stdout.splitlines()[:2]
    (tmp_path / "a.jsonl").write_text("\n".join(rows))
    assert run_json("import", tmp_path / "a.jsonl", "--source", "Copy")[0]["added"] == 2


def test_a_store_knows_its_own_export_of_an_undated_item(tmp_path):
    fill([Entry(None, "Vote today")])
    run("export", "-o", tmp_path / "a.csv")
    assert run_json("import", tmp_path / "a.csv")[0]["added"] == 0


def test_sources_that_differ_only_in_case_survive(tmp_path, monkeypatch):
    with open_store().write() as connection:
        for name in ("Post", "POST"):
            articles.add(connection, sources.ensure(connection, name).id, [Entry(START, "Vote")])
    run("export", "-o", tmp_path / "a.csv")
    monkeypatch.setenv("NEWSGAUGE_HOME", str(tmp_path / "other"))
    assert run_json("import", tmp_path / "a.csv")[0]["sources"] == ["Post", "POST"]


def test_no_exported_cell_is_a_formula():
    fill([Entry(START, text, f" \t{text}", text, text) for text in AWKWARD])
    rows = list(csv.reader(io.StringIO(run("export").stdout)))
    assert len(rows) == 1 + len(AWKWARD)
    assert not [cell for row in rows for cell in row if cell.startswith(tuple("=+-@\t\r"))]


@pytest.mark.parametrize("has_store", [False, True])
def test_an_unknown_source_prints_only_an_error(has_store):
    if has_store:
        open_store()
    result = run("export", "--source", "Gazette")
    assert (result.exit_code, result.stdout) == (1, "")
    assert "no source named 'Gazette'" in result.stderr
