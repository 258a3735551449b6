"""What the benchmarks share: timing, commands, peers and the printed table."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[1]


def seconds(work: Callable[[], object], repeat: int = 3) -> float:
    """The median wall time of `repeat` runs."""
    times = []
    for _ in range(repeat):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return sorted(times)[len(times) // 2]


def command(home: Path, *arguments: object) -> tuple[float, float]:
    """The wall seconds and peak megabytes of one run, start-up included."""
    start = time.perf_counter()
    process = subprocess.Popen(
        [sys.executable, "-m", "newsgauge", *map(str, arguments)],
        env=os.environ | {"NEWSGAUGE_HOME": str(home)},
        stdout=subprocess.DEVNULL,
    )
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"newsgauge {arguments[0]} failed")
    return time.perf_counter() - start, usage.ru_maxrss / 1024


def peer(script: str, request: object) -> Any:
    """Run `benchmarks/peers/SCRIPT.py` in the peers' environment: JSON in, JSON out."""
    command = [ROOT / ".venv-peers/bin/python", ROOT / "benchmarks/peers" / f"{script}.py"]
    done = subprocess.run(command, input=json.dumps(request), text=True, stdout=subprocess.PIPE)
    done.check_returncode()
    return json.loads(done.stdout.splitlines()[-1])


def report(measure: str, ours: str, beside: str = "", target: str = "") -> None:
    """Print one row of a Markdown table."""
    print(f"| {measure} | {ours} | {beside} | {target} |", flush=True)
