import json
import shutil
import threading

import pytest
from click.testing import CliRunner
from werkzeug.serving import make_server

from newsgauge.cli import main
from newsgauge.paths import shipped
from newsgauge.service.app import create_app
from newsgauge.store import feeds, open_store, sources


def doctor(port=0):
    result = CliRunner().invoke(main, ["doctor", "--json", "--port", str(port)])
    rows = map(json.loads, result.stdout.splitlines())
    return result.exit_code, {row["check"]: f"{row['status']}: {row['message']}" for row in rows}


def test_a_fresh_install_is_healthy_and_left_untouched(home):
    code, findings = doctor()
    assert code == 0
    assert all(finding.startswith("ok") for finding in findings.values())
    assert not home.exists()


def test_a_damaged_model_and_store_are_each_reported(home):
    own = shutil.copytree(shipped("models") / "nb", home / "models" / "nb")
    next(own.glob("*.npz")).write_bytes(b"damaged")
    (home / "store.db").write_bytes(b"not a database" * 100)
    code, findings = doctor()
    assert code == 1
    assert findings["model nb"].startswith("failed")
    assert "newsgauge restore" in findings["store"]


@pytest.mark.parametrize(("error", "advice"), [("It answered 404", "poll"), (None, "autostart")])
def test_a_failing_or_unpolled_source_gets_advice(error, advice):
    with open_store().write() as connection:
        source = sources.ensure(connection, "Post")
        feeds.add(connection, source.id, "http://127.0.0.1/feed", error=error)
    code, findings = doctor()
    assert code == 0
    assert findings["source Post"].startswith("warning")
    assert f"newsgauge {advice}" in findings["source Post"]


def test_our_own_service_on_the_port_is_told_from_another_program():
    def other(_, start_response):
        start_response("200 OK", [])
        return [b"hello"]

    for app, expected in (create_app(), "ok: newsgauge is running"), (other, "failed: Port"):
        server = make_server("127.0.0.1", 0, app)
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        try:
            assert doctor(server.port)[1]["port"].startswith(expected)
        finally:
            server.shutdown()
