import subprocess
import sys
from contextlib import contextmanager
from types import SimpleNamespace

from newsgauge.store import open_store
from newsgauge.training.jobs import watching
from tests.support.web import item, rss, wait_until


@contextmanager
def watcher():
    command = [sys.executable, "-m", "newsgauge", "watch"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            yield process
        finally:
            process.kill()


def test_one_watcher_at_a_time_picks_up_new_sources_and_a_second_takes_over(user, web):
    with watcher() as first:
        assert "Watching" in first.stderr.readline()
        with watcher() as second:
            assert "already running" in second.stderr.readline()
            user.follow(web.add("/a", rss(item(1))))
            wait_until(user.articles)
            first.kill()
            user.follow(web.add("/b", rss(item(2))))
            wait_until(lambda: len(user.articles()) == 2)
    assert web.paths == ["/a", "/b"]


def test_once_polls_what_is_due_and_prints_no_address(user, web, monkeypatch):
    monkeypatch.setattr("signal.signal", lambda *_: None)
    monkeypatch.setattr(watching, "JOBS", ())
    user.follow(web.add("/feed", rss(item(1))))
    (row,) = user.rows("watch", "--once")
    assert row.keys() == {"time", "feeds", "new", "failed"}
    assert user.rows("watch", "--once") == []
    assert len(user.rows("watch", "--once", "--interval", "0.00001")) == 1


def test_a_failing_job_stops_no_other_and_logs_no_text(monkeypatch, caplog):
    ran = []

    def job(name, _):
        def refresh(store):
            ran.append(name)
            raise KeyError("a headline")

        return SimpleNamespace(refresh=refresh)

    monkeypatch.setattr(watching, "import_module", job)
    watching.refresh(open_store())
    assert ran == [".verdicts", ".dynamics", ".gaps"]
    assert "KeyError" in caplog.text
    assert "headline" not in caplog.text
