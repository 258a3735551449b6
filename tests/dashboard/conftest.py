import json
import os
import subprocess
import sys
from contextlib import contextmanager

import pytest


@contextmanager
def _running_demo(folder, *args, **settings):
    environment = {**os.environ, "TMPDIR": str(folder), **settings}
    command = [sys.executable, "-m", "newsgauge", "demo", "--json", *args]
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE) as process:
        try:
            yield json.loads(process.stdout.readline())["url"]
        finally:
            process.terminate()


@pytest.fixture(scope="session")
def running_demo():
    return _running_demo


@pytest.fixture(scope="session")
def demo(tmp_path_factory):
    """The address of a running demo. Leave its data as it is."""
    with _running_demo(tmp_path_factory.mktemp("demo"), "--port=0", "--no-browser") as url:
        yield url
