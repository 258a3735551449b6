"""What the benchmarks share: timing, peers and the printed table."""

import json
import subprocess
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


def peer(script: str, request: object) -> Any:
    """Run `benchmarks/peers/SCRIPT.py` in the peers' environment: JSON in, JSON out."""
    command = [ROOT / ".venv-peers/bin/python", ROOT / "benchmarks/peers" / f"{script}.py"]
    done = subprocess.run(command, input=json.dumps(request), text=True, stdout=subprocess.PIPE)
    done.check_returncode()
    return json.loads(done.stdout.splitlines()[-1])


def report(measure: str, ours: str, beside: str = "", target: str = "") -> None:
    """Print one row of a Markdown table."""
    print(f"| {measure} | {ours} | {beside} | {target} |", flush=True)
