"""`newsgauge demo`."""

import os
import signal
import socket
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import click

from newsgauge.cli.output import json_option

_HOST = "127.0.0.1"
_USUAL_PORT = 8417


@click.command()
@click.option(
    "--port", type=click.IntRange(0, 65535), help=f"By default {_USUAL_PORT}, or any free one."
)
@click.option("--browser/--no-browser", default=True, help="Open the dashboard when it is ready.")
@json_option
@click.pass_context
def demo(context: click.Context, port: int | None, browser: bool, as_json: bool) -> None:
    """Open the dashboard on a simulated newsroom."""
    from newsgauge.cli import main

    from ..newsroom.build import build

    serve = main.get_command(context, "serve")
    assert serve is not None
    click.echo("Simulating a newsroom. Your own data is not used or changed.", err=True)
    with _temporary_home():
        build()
        port = port or _free_port(_USUAL_PORT if port is None else 0)
        if browser:
            threading.Thread(target=_open_when_ready, args=[port], daemon=True).start()
        context.invoke(serve, port=port, host=_HOST, workers=1, watch=False, as_json=as_json)


@contextmanager
def _temporary_home() -> Iterator[None]:
    """An empty data folder, and none of the user's settings: not their database or token."""
    import shutil
    import tempfile

    for name in [name for name in os.environ if name.startswith("NEWSGAUGE_")]:
        del os.environ[name]
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))  # so that the folder is removed
    folder, owner = tempfile.mkdtemp(prefix="newsgauge-demo-"), os.getpid()
    os.environ.update(NEWSGAUGE_HOME=folder, NEWSGAUGE_SIMULATED="1")
    try:
        yield
    finally:
        if os.getpid() == owner:  # the service's forked workers end through here too
            shutil.rmtree(folder, ignore_errors=True)


def _free_port(wanted: int) -> int:
    try:
        with socket.create_server((_HOST, wanted)) as probe:
            return int(probe.getsockname()[1])
    except OSError:
        if not wanted:
            raise
        return _free_port(0)


def _open_when_ready(port: int) -> None:
    while True:
        time.sleep(0.1)
        with suppress(OSError), socket.create_connection((_HOST, port)) as connection:
            connection.sendall(b"HEAD / HTTP/1.0\r\nHost: localhost\r\n\r\n")
            if connection.recv(1):
                break
    import webbrowser

    webbrowser.open(f"http://{_HOST}:{port}/")
