import stat

import pytest

from newsgauge.errors import InputError
from newsgauge.service.app import create_app
from newsgauge.service.tokens import find_token

TOKEN = "correct-horse-battery"
BEARER = {"Authorization": f"Bearer {TOKEN}"}


def status(client, **headers):
    return client.post("/v1/predict", json={"items": []}, headers=headers).status_code


@pytest.fixture
def guarded():
    return create_app(TOKEN).test_client()


@pytest.mark.parametrize("host", ["localhost", "LOCALHOST:8417", "127.0.0.1:9", "[::1]:8417"])
def test_loopback_hosts_get_through(client, host):
    assert status(client, Host=host) == 200


@pytest.mark.parametrize("host", ["news.example", "127.0.0.1.news.example", "localhost.example:80"])
def test_a_rebound_name_is_refused_though_it_is_its_own_origin(client, host):
    assert status(client, Host=host, Origin=f"http://{host}") == 403
    assert client.get("/", headers={"Host": host}).status_code == 403


@pytest.mark.parametrize(
    ("origin", "expected"),
    [
        ("http://127.0.0.1:8417", 200),
        ("chrome-extension://abcdef", 200),
        ("moz-extension://1234-5678", 200),
        ("https://news.example", 403),
        ("http://127.0.0.1:3000", 403),
        ("http://127.0.0.1:8417.news.example", 403),
        ("null", 403),
        ("", 403),
    ],
)
def test_origins(client, origin, expected):
    assert status(client, Host="127.0.0.1:8417", Origin=origin) == expected


def test_other_sites_can_neither_frame_nor_read_replies(client):
    headers = client.get("/docs").headers
    assert headers["X-Frame-Options"] == "DENY"
    assert headers["Cross-Origin-Resource-Policy"] == "same-origin"
    assert "Access-Control-Allow-Origin" not in headers


def test_the_token_is_needed_and_enough_under_any_name(guarded):
    assert status(guarded) == 401
    assert status(guarded, Authorization="Bearer wröng") == 401
    assert status(guarded, Host="newsroom.example", **BEARER) == 200
    assert status(guarded, Origin="https://news.example", **BEARER) == 403


def test_readiness_and_the_viewer_need_no_token(guarded):
    for path in ("/healthz", "/docs", "/openapi.json"):
        assert guarded.get(path).status_code == 200


def test_a_browser_signs_in_once(guarded):
    assert guarded.get("/").location == "/signin"
    assert guarded.post("/signin", data={"token": "guess"}).status_code == 401
    cookie = guarded.post("/signin", data={"token": TOKEN}).headers["Set-Cookie"]
    assert "HttpOnly" in cookie
    assert "SameSite=Lax" in cookie
    assert TOKEN not in cookie
    assert guarded.get("/").status_code == 200
    assert status(guarded, Origin="http://localhost:3000") == 403


def test_a_new_token_signs_everyone_out(guarded):
    guarded.post("/signin", data={"token": TOKEN})
    renewed = create_app("another-long-token").test_client()
    renewed.set_cookie("newsgauge", guarded.get_cookie("newsgauge").value)
    assert status(renewed) == 401


def test_a_feed_reader_gives_the_token_as_its_password(guarded):
    assert guarded.get("/v1/alerts.atom").headers["WWW-Authenticate"].startswith("Basic")
    assert guarded.get("/v1/alerts.atom", auth=("anyone", TOKEN)).status_code == 200


def test_a_token_file_is_made_once_and_kept_private(home):
    file = home / "token"
    assert find_token(None) is None
    assert find_token(file) == find_token(file) == file.read_text().strip()
    assert stat.S_IMODE(file.stat().st_mode) == 0o600


def test_a_guessable_token_is_refused(monkeypatch):
    monkeypatch.setenv("NEWSGAUGE_TOKEN", "secret")
    with pytest.raises(InputError, match="at least 16"):
        find_token(None)
