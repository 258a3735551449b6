from datetime import UTC, date, datetime

import pytest
from distributed import LocalCluster

from newsgauge.store import Store, alerts, articles, dynamics, open_store, sources
from newsgauge.store.articles import Entry
from newsgauge.store.database import file_url
from newsgauge.training.jobs import dynamics as job
from tests.support.archives import run, run_json
from tests.support.postgres import running_postgres
from tests.support.streams import CUP, FIRST, calm, save, with_story

GAZETTE = with_story(with_story(calm(75, 15), range(25, 40)), range(55, 75), CUP)
GAZETTE = {day: titles for day, titles in GAZETTE.items() if day - FIRST not in (27, 44, 45, 46)}
HERALD = with_story(calm(50, 15, seed=1), range(27, 45))


@pytest.fixture
def rated(monkeypatch):
    """Stands in for the classifier, which cannot read simulated words. Lists what it was given."""
    seen = []

    def predict(titles):
        seen.extend(titles)
        chances = [{"bad": float("earthquake" in title), "good": 0} for title in titles]
        return [{"label": "bad", "probabilities": p, "subject": None} for p in chances]

    monkeypatch.setattr("newsgauge.predict", predict, raising=False)
    return seen


@pytest.fixture
def at_once(tmp_path, rated):
    """The results of storing these streams whole, and refreshing once."""

    def compute(**streams):
        store = Store(file_url(tmp_path / "whole.db"))
        store.migrate()
        for name, stream in streams.items():
            save(store, name, stream)
        job.refresh(store)
        return results(store)

    return compute


def results(store):
    with store.read() as connection:
        ids = [source.id for source in sources.all_sources(connection)]
        found = {
            "alerts": alerts.alerts(connection),
            "statuses": dynamics.statuses(connection),
            "series": [dynamics.series(connection, source_id) for source_id in ids],
            "fits": [dynamics.changepoints(connection, source_id) for source_id in ids],
        }
    return rounded(found)


def rounded(value):
    if isinstance(value, dict):
        return {key: rounded(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return list(map(rounded, value))
    return round(value, 8) if isinstance(value, float) else value


def part(stream, first, stop):
    return {day: titles for day, titles in stream.items() if first <= day - FIRST < stop}


def test_replaying_day_by_day_equals_running_at_once(at_once):
    store, whole = open_store(), at_once(Gazette=GAZETTE, Herald=HERALD)
    assert [alert["kind"] for alert in whole["alerts"]] == ["crisis", "crisis", "focus"]
    for day in range(75):
        save(store, "Gazette", part(GAZETTE, day, day + 1))
        save(store, "Herald", part(HERALD, day, day + 1))
        job.refresh(store)
        with store.read() as connection:
            so_far = [alert | {"end": None} for alert in alerts.alerts(connection)]
        due = [a for a in whole["alerts"] if a["raised"].toordinal() <= FIRST + day]
        assert so_far == [alert | {"end": None} for alert in due]
    assert results(store) == whole


def test_a_refresh_after_a_long_history_reads_only_the_last_days(at_once, rated, monkeypatch):
    stream = with_story(with_story(calm(500, 10), range(100, 120)), range(470, 495), CUP)
    store, whole, tasks = open_store(), at_once(Gazette=stream), []
    save(store, "Gazette", part(stream, 0, 490))
    job.refresh(store)
    rated.clear()
    analyse = job.analyse
    monkeypatch.setattr(job, "analyse", lambda task: tasks.append(task) or analyse(task))
    for day in range(490, 500):
        save(store, "Gazette", part(stream, day, day + 1))
        assert (job.refresh(store), job.refresh(store)) == (1, 0)
    assert max(len(task.titles) for task in tasks) == 8
    assert max(len(task.counted) for task in tasks) < 310
    assert rated == []
    assert results(store) == whole


@pytest.mark.parametrize("late", [(0, 20), (26, 30), (36, 58)])
def test_a_back_dated_import_is_taken_in(at_once, late):
    store = open_store()
    for stream in (part(GAZETTE, 0, late[0]) | part(GAZETTE, late[1], 75), part(GAZETTE, *late)):
        save(store, "Gazette", stream)
        job.refresh(store)
    assert results(store) == at_once(Gazette=GAZETTE)


def test_an_unfinished_day_waits_and_late_articles_count(at_once):
    store, stream = open_store(), part(HERALD, 0, 32)
    raising = date.fromordinal(FIRST + 31)
    source_id = save(store, "Herald", stream | {FIRST + 31: stream[FIRST + 31][5:]})
    job.refresh(store, today=raising)
    with store.read() as connection:
        assert dynamics.series(connection, source_id)[-1].day < raising
    job.refresh(store)
    assert [alert["raised"] for alert in results(store)["alerts"]] == [raising]
    save(store, "Herald", stream)
    job.refresh(store)
    assert results(store) == at_once(Herald=stream)


def test_a_headline_edited_every_day_raises_nothing():
    store = open_store()
    source_id = save(store, "Gazette", calm(40, 15))
    edits = with_story(calm(40, 6, seed=2), range(40), share=1)
    for day in range(FIRST + 30, FIRST + 40):
        time = datetime.fromordinal(day).replace(tzinfo=UTC)
        entries = [
            Entry(time, title, "", f"https://gazette.example/news/story-{n}000", f"story-{n}")
            for n, title in enumerate(edits[day])
        ]
        with store.write() as connection:
            articles.add(connection, source_id, entries)
    job.refresh(store)
    assert results(store)["alerts"] == []


def test_a_new_language_is_analysed_afresh_and_is_unrated(rated):
    store = open_store()
    for language, kind in (("en", "crisis"), ("fi", "unrated")):
        save(store, "Herald", HERALD, language)
        job.refresh(store)
        assert [alert["kind"] for alert in results(store)["alerts"]] == [kind]


def test_a_source_removed_during_its_analysis_leaves_nothing(rated, monkeypatch):
    store, analyse = open_store(), job.analyse
    source_id = save(store, "Herald", HERALD)

    def remove_first(task):
        with store.write() as connection:
            sources.remove(connection, source_id)
        return analyse(task)

    monkeypatch.setattr(job, "analyse", remove_first)
    job.refresh(store)
    assert results(store)["alerts"] == []


def test_only_a_current_source_shows_its_open_alert(rated):
    store, stream = open_store(), part(HERALD, 0, 40)
    shift = datetime.now(UTC).toordinal() - FIRST - 40
    save(store, "Current", {day + shift: titles for day, titles in stream.items()})
    save(store, "Old", stream)
    job.refresh(store)
    current, old = results(store)["statuses"]
    assert (current["alert"]["kind"], old["alert"]) == ("crisis", None)
    assert current["novelty"] < current["typical_novelty"]


def test_a_dask_cluster_gives_the_same_results(at_once, monkeypatch):
    store, whole = open_store(), at_once(Gazette=GAZETTE, Herald=HERALD)
    save(store, "Gazette", GAZETTE)
    save(store, "Herald", HERALD)
    with LocalCluster(
        n_workers=1, host="127.0.0.1", protocol="tcp", processes=False, dashboard_address=None
    ) as cluster:
        monkeypatch.setenv("NEWSGAUGE_SCHEDULER", cluster.scheduler_address)
        job.refresh(store)
        assert cluster.scheduler.n_tasks > 0
    assert results(store) == whole


def test_postgresql_gives_the_same_results(at_once, monkeypatch):
    with running_postgres() as url:
        monkeypatch.setenv("NEWSGAUGE_DATABASE_URL", url)
        store = open_store()
        for first, stop in ((0, 35), (35, 75)):
            save(store, "Gazette", part(GAZETTE, first, stop))
            job.refresh(store)
        assert results(store) == at_once(Gazette=GAZETTE)
        store.close()


def test_the_commands(rated):
    assert "no sources yet" in run("alerts").output
    store = open_store()
    for name, stream in (("Gazette", GAZETTE), ("Herald", HERALD), ("New", calm(10))):
        save(store, name, stream)
    [only] = run_json("alerts", "--source", "herald")
    assert (only["source"], only["raised"], only["end"]) == ("Herald", "2024-02-01", None)
    assert len(rated) <= 20
    assert len({row["event"] for row in run_json("alerts")}) == 2
    shown = run("alerts").output
    assert (shown.count("Crisis: earthquake"), shown.count(": raised 2024-")) == (1, 3)
    assert "New needs 7 more days" in shown
    [fitted] = run_json("changepoints", "--source", "Herald")
    assert rounded(fitted) == {"source": "Herald", **results(store)["fits"][1]}
    assert "no source named" in run("alerts", "--source", "Sun").output


def test_the_default_model_tells_a_crisis_from_a_tournament():
    places = ["Lisbon", "Porto", "Faro", "Braga", "Coimbra", "Evora", "Sintra", "Aveiro"]
    crisis = [f"Earthquake kills dozens and destroys homes in {place}" for place in places]
    focus = [f"World Cup: Portugal name their team for the match in {place}" for place in places]
    assert (job._kind(crisis, "en"), job._kind(focus, "en")) == ("crisis", "focus")
