"""A real service on a free port, for tests and benchmarks."""

import json
import os
import re
import subprocess
import sys
import time
import urllib.error
import urllib.request
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

_direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))


class Service(NamedTuple):
    url: str
    process: subprocess.Popen
    log: Path


def call(url, body=None, headers=None, timeout=60):
    """GET, or POST `body` (bytes as they are, anything else as JSON). Gives status and JSON."""
    data = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
    request = urllib.request.Request(
        url, data, {"Content-Type": "application/json", **(headers or {})}
    )
    try:
        with _direct.open(request, timeout=timeout) as reply:
            return reply.status, json.load(reply)
    except urllib.error.HTTPError as refusal:
        with refusal:
            return refusal.code, json.load(refusal)


def wait_for(condition, seconds=60):
    """The first true result of `condition`."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "timed out"
        time.sleep(0.02)
    return result


@contextmanager
def service_process(home, *args, env=None, **popen):
    """Run `newsgauge serve ARGS` until the block ends. Its output goes to `Service.log`."""
    log = Path(home) / "service.log"
    log.parent.mkdir(parents=True, exist_ok=True)
    command = [sys.executable, "-m", "newsgauge", "serve", "--port", "0", *map(str, args)]
    environment = {**os.environ, "NEWSGAUGE_HOME": str(home), **(env or {})}
    with log.open("w") as output:
        process = subprocess.Popen(command, env=environment, stdout=output, stderr=output, **popen)

    def announced_port():
        assert process.poll() is None, f"the service ended:\n{log.read_text()}"
        return re.search(r"http://\S+:(\d+)\D", log.read_text())

    try:
        url = f"http://127.0.0.1:{wait_for(announced_port)[1]}"
        try:
            call(f"{url}/healthz")  # the port is open already, and answers once a worker is ready
        except OSError as error:
            raise AssertionError(f"the service did not start:\n{log.read_text()}") from error
        yield Service(url, process, log)
    finally:
        process.terminate()
        process.wait(30)


@contextmanager
def running_service(home, *args, env=None):
    """The base URL of a service that is ready to answer."""
    with service_process(home, *args, env=env) as service:
        yield service.url
