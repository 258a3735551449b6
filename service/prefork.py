"""Gunicorn, with the watcher as one more child of its master process."""

import socket
from collections.abc import Callable

from flask import Flask
from gunicorn.app.base import BaseApplication
from gunicorn.arbiter import Arbiter

from .watcher import Watcher


class Prefork(BaseApplication):  # type: ignore[misc]
    """`prepare` runs in each worker before it accepts: ONNX sessions do not survive a fork."""

    def __init__(
        self,
        app: Flask,
        listener: socket.socket,
        workers: int,
        threads: int,
        prepare: Callable[[], None],
        watcher: Watcher | None,
    ) -> None:
        self.app = app
        self.watcher = watcher
        self.settings = {
            "bind": f"fd://{listener.detach()}",
            "workers": workers,
            "worker_class": "gthread",
            "threads": threads,
            "keepalive": 75,
            "timeout": 120,
            "graceful_timeout": 3,
            "loglevel": "warning",
            "control_socket_disable": True,
            "post_worker_init": lambda _: prepare(),
        }
        super().__init__()

    def load_config(self) -> None:
        for name, value in self.settings.items():
            self.cfg.set(name, value)

    def load(self) -> Flask:
        return self.app

    def run(self) -> None:
        _Master(self).run()


class _Master(Arbiter):  # type: ignore[misc]
    def manage_workers(self) -> None:
        """Gunicorn calls this every second, which spares the forking process a thread."""
        super().manage_workers()
        if self.app.watcher:
            self.app.watcher.keep_running()
