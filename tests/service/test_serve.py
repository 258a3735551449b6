"""The real server, and what can go wrong around it."""

import http.client
import resource
import shutil
import signal
import socket
import subprocess
import sys
from contextlib import closing

import psutil
import pytest
from click.testing import CliRunner

from newsgauge.cli import main
from newsgauge.paths import shipped
from tests.support.service import call, service_process, wait_for

HEADLINE = {"items": [{"title": "Earthquake kills forty"}]}


@pytest.fixture(scope="module")
def service(tmp_path_factory):
    with service_process(tmp_path_factory.mktemp("home"), "--workers", 1) as running:
        yield running


def children(service, *, watchers):
    alive = (c for c in psutil.Process(service.process.pid).children() if is_alive(c))
    return [child for child in alive if ("watch" in child.cmdline()) == watchers]


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def connect(service):
    return closing(http.client.HTTPConnection(service.url.removeprefix("http://"), timeout=30))


def test_it_listens_on_loopback_and_loads_nothing_heavy(service):
    assert call(f"{service.url}/v1/predict", HEADLINE)[1]["results"][0]["label"] == "bad"
    assert "http://127.0.0.1:" in service.log.read_text()
    (worker,) = children(service, watchers=False)
    mapped = " ".join(region.path for region in worker.memory_maps())
    heavy = ("tensorflow", "torch", "spacy", "pandas", "sklearn")
    assert [name for name in heavy if f"/{name}/" in mapped] == []


def test_a_killed_worker_is_replaced(service):
    children(service, watchers=False)[0].kill()
    wait_for(lambda: "SIGKILL" in service.log.read_text())
    assert call(f"{service.url}/v1/predict", HEADLINE)[0] == 200


def test_a_killed_watcher_is_replaced(service):
    (first,) = wait_for(lambda: children(service, watchers=True))
    first.kill()
    wait_for(lambda: "The watcher stopped" in service.log.read_text())
    (second,) = wait_for(lambda: children(service, watchers=True))
    assert second.pid != first.pid


def test_limits_refuse_under_a_memory_cap(service):
    (worker,) = children(service, watchers=False)
    cap = worker.memory_info().data + 300_000_000
    worker.rlimit(resource.RLIMIT_DATA, (cap, resource.RLIM_INFINITY))
    bodies = [
        b" " * 100_000_000,
        b'{"html": [%s0]}' % (b"[]," * 6_000_000),
        {"html": "<b>" * 6_000_000},
        {"html": "<div>" * 100_000},
        {"html": "<p>" + "to be " * 3_000_000},
        {"text": "to be " * 3_000_000},
    ]
    for body in bodies:
        status, reply = call(f"{service.url}/v1/label", body)
        assert (status, "limit" in reply["error"]) == (413, True)
    worker.rlimit(resource.RLIMIT_DATA, (resource.RLIM_INFINITY,) * 2)


def test_a_body_is_refused_on_its_declared_or_streamed_size(service):
    with connect(service) as connection:
        connection.request("POST", "/v1/label", headers={"Content-Length": str(10**10)})
        assert connection.getresponse().status == 413
    with connect(service) as connection:
        connection.request("POST", "/v1/label", (b" " * 10**6 for _ in range(30)))
        assert connection.getresponse().status == 413


def test_no_address_or_text_is_logged(service):
    page = {"html": "<p>A confidential story.</p>", "url": "https://confidential.example/"}
    assert call(f"{service.url}/v1/label?confidential", page)[0] == 200
    assert call(f"{service.url}/v1/label", b'{"confidential')[0] == 400
    with connect(service) as connection:
        connection.send(b"POST /confidential\r\n\r\n")
        assert b"400" in connection.sock.recv(100)
    wait_for(lambda: "could not be read" in service.log.read_text())
    assert "confidential" not in service.log.read_text()


def test_ctrl_c_ends_it_quietly(home):
    with service_process(home, "--workers", 1, "--no-watch") as service:
        service.process.send_signal(signal.SIGINT)
        assert service.process.wait(30) == 0
    assert len(service.log.read_text().splitlines()) == 1


def test_a_damaged_model_is_named_and_can_be_repaired_without_a_restart(home):
    own = shutil.copytree(shipped("models") / "nb", home / "models" / "default")
    next(own.glob("*.npz")).write_bytes(b"damaged")
    with service_process(home, "--workers", 1) as service:
        for status, reply in (
            call(f"{service.url}/healthz"),
            call(f"{service.url}/v1/predict", HEADLINE),
        ):
            assert (status, "damaged" in reply["error"]) == (503, True)
        assert "damaged" in service.log.read_text()
        assert "Traceback" not in service.log.read_text()
        shutil.rmtree(own)
        assert call(f"{service.url}/healthz")[0] == 200

        # Nothing outlives even a service that is killed outright.
        family = wait_for(lambda: children(service, watchers=True)) + children(
            service, watchers=False
        )
        service.process.kill()
        wait_for(lambda: not any(map(is_alive, family)))


def test_a_taken_port_is_named():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = CliRunner().invoke(main, ["serve", "--port", str(port)])
    assert result.exit_code == 1
    assert f"Port {port} is already in use" in result.output


def test_off_loopback_it_will_not_start_without_a_token():
    result = CliRunner().invoke(main, ["serve", "--host", "0.0.0.0", "--port", "0"])
    assert result.exit_code == 1
    assert "needs a token" in result.output


def test_waitress_serves_the_same_app():
    script = (
        "from newsgauge.service import app, server;"
        "listener = server.listen('127.0.0.1', 0);"
        "print(listener.getsockname()[1], flush=True);"
        "server.run_waitress(app.create_app(), listener, None)"
    )
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE) as process:
        try:
            url = f"http://127.0.0.1:{int(process.stdout.readline())}/v1/predict"
            assert call(url, HEADLINE)[1]["results"][0]["label"] == "bad"
        finally:
            process.terminate()
