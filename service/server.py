"""Listening on a port and running the app: under gunicorn, or waitress on Windows."""

import errno
import logging
import socket
import sys
import threading
import time

from flask import Flask

from newsgauge.errors import InputError, NewsgaugeError

from .api.labels import warm_up
from .watcher import Watcher

log = logging.getLogger(__name__)

THREADS = 8
# A thread that extracts a huge page hands over the interpreter this often, not every 5 ms.
_SWITCH_SECONDS = 0.0005


def listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family, backlog=1024)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise InputError(
                f"Port {port} is already in use, perhaps by another newsgauge. "
                "Stop that program, or choose another port with --port."
            ) from error
        raise InputError(f"Cannot listen on {host}, port {port}: {error.strerror}.") from error


def run(app: Flask, listener: socket.socket, workers: int, watcher: Watcher | None) -> None:
    """Serve until stopped."""
    sys.setswitchinterval(_SWITCH_SECONDS)
    if sys.platform == "win32":
        run_waitress(app, listener, watcher)
    else:
        from .prefork import Prefork

        Prefork(app, listener, workers, THREADS, _load_models, watcher).run()


def run_waitress(app: Flask, listener: socket.socket, watcher: Watcher | None) -> None:
    import waitress

    if watcher:
        threading.Thread(target=_supervise, args=[watcher], daemon=True).start()
    _load_models()
    waitress.serve(app, sockets=[listener], threads=THREADS)


def _supervise(watcher: Watcher) -> None:
    while True:
        watcher.keep_running()
        time.sleep(1)


def _load_models() -> None:
    """A damaged model does not stop the service: once it is repaired, labels resume."""
    try:
        warm_up()
    except NewsgaugeError as error:
        log.error("Cannot give labels yet. %s", error)
    except Exception:
        log.exception("Cannot give labels yet.")
