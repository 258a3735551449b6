import socket
import sys
from datetime import UTC, date, datetime, timedelta

import pytest

import newsgauge
from newsgauge.training.commands.demo import _free_port
from newsgauge.training.newsroom.simulate import CRISIS, DESKS, entries
from tests.support.service import call, wait_for


def test_the_real_jobs_find_what_was_planted_and_nothing_else(demo):
    events = call(f"{demo}/v1/alerts")[1]["events"]
    planted = {"crisis": "flood", "focus": "rovers", "social_only": "water"}
    assert {event["kind"] for event in events} == planted.keys()
    assert all(planted[event["kind"]] in event["terms"][:4] for event in events)
    (crisis,) = (event for event in events if event["kind"] == "crisis")
    assert sorted(crisis["sources"]) == ["Evening Lantern", "Harbour Herald", "Northern Courier"]
    began = datetime.now(UTC).date() - timedelta(CRISIS.first)
    assert 0 <= (date.fromisoformat(crisis["raised"]) - began).days <= 5


@pytest.mark.parametrize("day", [4, 9, 11])
def test_neither_exclamations_nor_last_months_boilerplate_seem_to_grow(day):
    streams = {"news": [], "social": []}
    for desk in DESKS:
        for entry in entries(desk, datetime(2027, 1, day, 12, tzinfo=UTC)):
            row = {"published": entry.published, "title": entry.title or entry.text}
            streams[desk.kind].append(row)
    months = newsgauge.compare(*streams.values(), period="month")
    growing = [topic for month in months for topic in month["social_only"] if topic["growing"]]
    assert growing and all("water" in topic["terms"] for topic in growing)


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
