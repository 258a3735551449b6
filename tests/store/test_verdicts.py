from datetime import UTC, datetime, timedelta

import pytest

from newsgauge.store import articles, days, sources, verdicts
from newsgauge.store.articles import Entry
from newsgauge.training.jobs import verdicts as job

START = datetime(2024, 3, 4, tzinfo=UTC)
BAD = "Dozens killed as bomb destroys crowded market"


def fill(store, source, titles):
    with store.write() as connection:
        entries = [Entry(START + timedelta(hours=n), title) for n, title in enumerate(titles)]
        articles.add(connection, source, entries)


def labels(store, source):
    with store.read() as connection:
        return [article.verdict for article in articles.between(connection, source)]


@pytest.fixture
def model(monkeypatch):
    class Labeller:
        version = "1"
        label = "bad"

        def __call__(self, items):
            return [{"label": self.label, "subject": "war"} for _ in items]

    monkeypatch.setattr(job, "Labeller", Labeller)
    monkeypatch.setattr(job, "_SLICE", 10)
    return Labeller


def test_the_default_model_labels_english_and_tries_the_rest_once(store, source):
    fill(store, source, [BAD] * 4 + ["Der Bundestag hat am Freitag das neue Gesetz beschlossen"])
    assert [job.refresh(store), job.refresh(store)] == [5, 0]
    assert labels(store, source) == ["bad"] * 4 + [None]
    with store.read() as connection:
        assert sources.by_id(connection, source).language == "en"


def test_the_newest_come_first_when_time_is_short(store, source, model):
    fill(store, source, [BAD] * 40)
    assert job.refresh(store, seconds=0) == 10
    assert labels(store, source) == [None] * 30 + ["bad"] * 10
    assert job.refresh(store) == 30


def test_a_new_model_replaces_verdicts_and_counts(store, source, model):
    fill(store, source, [BAD] * 30)
    job.refresh(store)
    model.version, model.label = "2", "good"
    assert job.refresh(store) == 30
    with store.read() as connection:
        assert days.totals(connection)[source][:4] == (30, 30, 0, 0)


def test_text_that_arrives_during_labelling_is_labelled_next(store, source, model):
    fill(store, source, [BAD])
    with store.write() as connection:
        taken, (article,) = verdicts.pending(connection, "1", 10)
        articles.set_text(connection, article.id, "It was a drill.")
        verdicts.save(connection, "1", [(article, {"label": "good", "subject": None})], taken)
    assert labels(store, source) == [None]
    assert job.refresh(store) == 1
