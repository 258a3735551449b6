import logging
import re
import socket

import pytest

from newsgauge.lines import api
from newsgauge.service.messages import MAX_BODY_BYTES
from newsgauge.service.schemas import LabelReply, Lines, PredictReply

TEXT = (
    "Forty people were killed when an earthquake destroyed two villages on Monday. Hundreds more "
    "are injured, and rescuers fear that many are still buried. “We have lost everything we had,” "
    "said Ana Reyes, a farmer. Roads into the valley are blocked, and heavy rain is expected to "
    "slow the search, according to the Red Cross."
)


def test_verdicts_come_in_order_with_reasons_for_the_rest(client):
    items = [
        {"text": TEXT, "id": 7},
        {"title": "", "text": None},
        {"title": "Zwei Tote bei Unfall"},
    ]
    reply = client.post("/v1/predict", json={"items": items}).json
    PredictReply.model_validate(reply)
    assert reply["model"] == "default"
    assert [result["label"] for result in reply["results"]] == ["bad", None, None]
    assert "English" in reply["results"][2]["reason"]


def test_a_full_batch_is_accepted(client):
    body = {"items": [{"title": "Storm kills three"}] * 1000, "model": "nb"}
    reply = client.post("/v1/predict", json=body).json
    assert (reply["model"], len(reply["results"])) == ("nb", 1000)


def test_a_label_is_as_the_spec_says_and_opens_no_connection(client, monkeypatch):
    monkeypatch.setattr(socket.socket, "connect", lambda *_: pytest.fail("connected"))
    body = {"html": f"<h1>Quake kills forty</h1><p>{TEXT}</p>", "url": "http://post.example/quake"}
    reply = client.post("/v1/label", json=body).json
    LabelReply.model_validate(reply)
    assert list(reply["lines"]) == list(Lines.model_fields)
    assert (reply["article"]["text"], reply["lines"]["news"]["label"]) == (TEXT, "bad")


REFUSED = {
    "no body": (b"", 400, "not valid JSON"),
    "cut short": (b'{"items": [', 400, "not valid JSON"),
    "not UTF-8": (b'{"items": [{"title": "\xe9"}]}', 400, "UTF-8"),
    "a list": (b"[]", 400, "JSON object"),
    "deep": (b"[" * 5000 + b"]" * 5000, 400, "recursion limit"),
    "very deep": (b"[" * 500_000, 413, "too deep"),
    "no items": (b"{}", 422, "items: Field required"),
    "a number for text": (b'{"items": [{"title": 1}]}', 422, "items.0.title: .* string"),
    "neither field": (b'{"items": [{"title": "a"}, {"name": "b"}]}', 422, "items.1: Give a title"),
    "unknown model": (b'{"items": [], "model": "../x"}', 422, "model: .*'lstm'"),
    "too many items": (b'{"items": [%s{}]}' % (b'{"title": "a"},' * 1000), 422, "at most 1000"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_a_bad_body_is_refused_with_its_cause(client, case):
    body, status, cause = REFUSED[case]
    reply = client.post("/v1/predict", data=body)
    assert reply.status_code == status
    assert re.search(cause, reply.json["error"])


def test_a_body_past_the_limit_is_refused(client):
    reply = client.post("/v1/label", data=b" " * (MAX_BODY_BYTES + 1))
    assert (reply.status_code, "20 MB" in reply.json["error"]) == (413, True)


def test_a_byte_order_mark_and_many_commas_are_fine(client):
    body = b'\xef\xbb\xbf{"items": [], "note": "%s"}' % (b'\\",' * 200_000)
    assert client.post("/v1/predict", data=body).json["results"] == []


def test_wrong_routes_and_methods_get_json(client):
    assert client.get("/v1/nothing").json["error"]
    reply = client.get("/v1/label")
    assert (reply.status_code, "POST" in reply.allow) == (405, True)


def test_a_crash_is_logged_without_the_page(client, monkeypatch, caplog):
    def crash(text, **_):
        raise KeyError(text)

    monkeypatch.setattr(api, "label", crash)
    with caplog.at_level(logging.DEBUG):
        reply = client.post("/v1/label", json={"text": TEXT})
    assert reply.status_code == 500
    assert "KeyError" in caplog.text
    assert "earthquake" not in caplog.text + reply.text


def test_the_viewer_loads_only_our_own_files(client):
    files = re.findall(r'(?:src|href)="([^"]+)"', client.get("/docs").text)
    assert len(files) == 4
    for file in files:
        with client.get(file) as reply:
            assert file.startswith("/docs/")
            assert reply.status_code == 200
