"""`newsgauge watch` as a child of the service: restarted if it dies, gone when the service is."""

import logging
import os
import signal
import subprocess
import sys
import threading
import time

from newsgauge.cli import main

log = logging.getLogger(__name__)

_FIRST_PAUSE = 2.0  # which also lets the workers load their models first
_LONGEST_PAUSE = 300.0
_NICENESS = 10


class Watcher:
    def __init__(self) -> None:
        self._child: subprocess.Popen[bytes] | None = None
        self._pause = _FIRST_PAUSE
        self._start_at = time.monotonic() + self._pause

    def keep_running(self) -> None:
        """Call this regularly. A child that keeps dying is restarted ever less often."""
        now = time.monotonic()
        if self._child is None:
            if now >= self._start_at:
                command = [sys.executable, "-P", "-m", __name__, "watch"]
                self._child = subprocess.Popen(command, stdin=subprocess.PIPE)
        elif self._child.poll() is not None:
            self._child.communicate()
            self._child = None
            if now - self._start_at > _LONGEST_PAUSE:
                self._pause = _FIRST_PAUSE
            log.warning("The watcher stopped. It starts again in %.0f s.", self._pause)
            self._start_at = now + self._pause
            self._pause = min(2 * self._pause, _LONGEST_PAUSE)


def _end_with_parent() -> None:
    """Standard input closes when the service ends, even if it was killed outright."""
    os.read(sys.stdin.fileno(), 1)
    os.kill(os.getpid(), signal.SIGTERM)


if __name__ == "__main__":
    if sys.platform != "win32":
        os.nice(_NICENESS)  # readers come first
    threading.Thread(target=_end_with_parent, daemon=True).start()
    main(prog_name="newsgauge")
