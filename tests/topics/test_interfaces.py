import json
import shlex

import pytest
from click.testing import CliRunner

from newsgauge.cli import main
from newsgauge.service.app import create_app
from newsgauge.store import open_store
from newsgauge.topics.simulate import invent, placed_right, stream

TOPICS = invent(1, 1, 1)


def run(*arguments):
    return CliRunner().invoke(main, ["gap", *arguments])


@pytest.fixture
def client():
    return create_app().test_client()


@pytest.fixture
def filled(add):
    news = stream(TOPICS, "news", items=100, periods=3)
    add(open_store(), "Post", "news", news[::2])
    add(open_store(), "Ann's Times", "news", news[1::2])
    add(open_store(), "Forum", "social", stream(TOPICS, "social", items=100, periods=1))


def test_the_command_and_the_service_give_the_same_periods(filled, client):
    printed = run("--news", "post", "--news", "Ann's Times", "--social", "Forum", "--json").stdout
    periods = [json.loads(line) for line in printed.splitlines()]
    assert [period["status"] for period in periods] == ["ok", "empty", "empty"]
    assert all(placed_right(TOPICS, periods[0]))
    for query in ("", "news=Post&news=Ann's Times&social=Forum", "social=Forum&period=month"):
        assert client.get(f"/v1/gap?{query}").json["periods"] == periods
    assert client.get("/v1/gap?since=2021-02-01&until=2021-02-28").json["periods"] == periods[1:2]


def test_people_get_a_table_and_one_line_for_a_silence(filled):
    printed = run().stdout
    assert "social only" in printed
    assert TOPICS[2].words[0] in printed
    assert "2021-02 to 2021-03: not compared. There are no posts." in printed


def test_the_service_names_the_command_that_computes_a_missing_pair(filled, client):
    address = "/v1/gap?news=Ann's Times&period=week"
    reply = client.get(address)
    assert reply.status_code == 404
    arguments = shlex.split(reply.json["error"].partition("Run: newsgauge gap")[2])
    assert run(*arguments).exit_code == 0
    assert client.get(address).json["comparison"]["news"] == ["Ann's Times"]
    assert run(*arguments, "--forget").exit_code == 0
    assert client.get(address).status_code == 404


def test_with_nothing_stored_both_say_what_to_do(client, home):
    assert "newsgauge gap" in client.get("/v1/gap").json["reason"]
    assert "--kind news" in run().stderr
    assert "no source named 'Nope'" in run("--news", "Nope").stderr


@pytest.mark.parametrize(
    "query", ["period=year", "since=soon", "news=%00", "news=Nope", f"seed={2**70}&social=Forum"]
)
def test_bad_queries_are_refused(filled, client, query):
    assert 400 <= client.get(f"/v1/gap?{query}").status_code < 500
