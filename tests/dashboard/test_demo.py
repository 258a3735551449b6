import socket
import sys
from datetime import UTC, date, datetime, timedelta

import pytest

from newsgauge.training.commands.demo import _free_port
from newsgauge.training.newsroom.simulate import CRISIS, DESKS, entries
from tests.support.service import call, wait_for


def test_the_real_jobs_find_what_was_planted_and_nothing_else(demo):
    events = call(f"{demo}/v1/alerts")[1]["events"]
    found = {(event["kind"], event["terms"][0]): event for event in events}
    assert {kind for kind, _ in found} == {"crisis", "focus", "social_only"}
    assert {term for _, term in found} <= {"flood", "rovers", "cup", "tap", "water"}
    crisis = found["crisis", "flood"]
    assert sorted(crisis["sources"]) == ["Evening Lantern", "Harbour Herald", "Northern Courier"]
    began = datetime.now(UTC).date() - timedelta(CRISIS.first)
    assert 0 <= (date.fromisoformat(crisis["raised"]) - began).days <= 5


def test_only_the_outlets_in_the_crisis_have_the_change_point_flag(demo):
    flagged = {s["name"] for s in call(f"{demo}/v1/sources")[1]["sources"] if s["nid"]}
    assert {"Harbour Herald", "Northern Courier"} <= flagged
    assert not flagged & {"Valley Voice", "Town Square"}


@pytest.mark.parametrize("hour", [0, 23])
def test_nothing_is_dated_in_the_future(hour):
    now = datetime(2024, 2, 29, hour, tzinfo=UTC)
    assert max(entry.published for entry in entries(DESKS[0], now)) <= now


def test_a_taken_port_gives_way_to_a_free_one():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert _free_port(port) not in (0, port)
    assert _free_port(port) == port


def test_it_opens_a_browser_and_leaves_the_users_things_alone(running_demo, tmp_path, home):
    scratch, opened = tmp_path / "scratch", tmp_path / "opened"
    scratch.mkdir()
    browser = tmp_path / "browser.py"
    browser.write_text(f"import sys; open({str(opened)!r}, 'w').write(sys.argv[1])")
    settings = {
        "NEWSGAUGE_DATABASE_URL": f"sqlite:///{tmp_path}/mine.db",
        "NEWSGAUGE_TOKEN": "a-token-of-some-length",
        "BROWSER": f"{sys.executable} {browser} %s",
    }
    with running_demo(scratch, "--port=0", **settings) as url:
        assert len(call(f"{url}/v1/sources")[1]["sources"]) == len(DESKS)
        assert wait_for(lambda: opened.exists() and opened.read_text()) == f"{url}/"
        assert list(scratch.glob("newsgauge-demo-*"))
    assert not list(scratch.glob("newsgauge-demo-*"))
    assert not home.exists() and not (tmp_path / "mine.db").exists()
