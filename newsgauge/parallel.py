"""One way to spread work: joblib on this machine's cores, or on a Dask cluster."""

import os
import time
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from typing import Any, TypeVar

from .errors import MissingExtraError, NewsgaugeError

Argument = TypeVar("Argument")
Result = TypeVar("Result")

# Starting worker processes takes about this long, so shorter work is better done without them.
_SECONDS_ALONE = 3.0
_SECONDS_TO_CONNECT = 10
_TASKS_PER_WORKER = 4


def run(
    function: Callable[[Argument], Result],
    arguments: Iterable[Argument],
    *,
    local_processes: bool = True,
) -> Iterator[Result]:
    """`function(argument)` for each argument, in order, reading only a few arguments ahead.

    The work goes to the Dask scheduler in `NEWSGAUGE_SCHEDULER`, if there is one. `function` may
    run in another process or on another machine: all it needs must be in its argument.
    """
    pending = iter(arguments)
    if address := os.environ.get("NEWSGAUGE_SCHEDULER"):
        yield from _on_cluster(function, pending, address)
        return
    deadline = time.monotonic() + _SECONDS_ALONE
    for argument in pending:
        if local_processes and time.monotonic() > deadline:
            rest = chain([argument], pending)
            yield from _in_waves(function, rest, backend="loky", idle_worker_timeout=10)
        else:
            yield function(argument)


def _on_cluster(
    function: Callable[[Argument], Result], pending: Iterator[Argument], address: str
) -> Iterator[Result]:
    try:
        from distributed import Client
    except ImportError as error:
        raise MissingExtraError("NEWSGAUGE_SCHEDULER", "dask") from error
    fix = "Start it, or unset NEWSGAUGE_SCHEDULER to work on this machine."
    try:
        client = Client(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
    except (OSError, ValueError) as error:
        raise NewsgaugeError(f"No Dask scheduler answers at {address}. {fix}") from error
    with client:
        try:
            client.wait_for_workers(1, timeout=_SECONDS_TO_CONNECT)
        except TimeoutError as error:
            raise NewsgaugeError(f"The Dask scheduler at {address} has no worker. {fix}") from error
        yield from _in_waves(function, pending, backend="dask", client=client)


def _in_waves(
    function: Callable[[Argument], Result], pending: Iterator[Argument], **backend: Any
) -> Iterator[Result]:
    """Left to itself, joblib reads arguments in another thread and runs ahead of its consumer."""
    from joblib import Parallel, delayed, effective_n_jobs, parallel_config

    with parallel_config(n_jobs=-1, **backend):
        pool, size = Parallel(), _TASKS_PER_WORKER * effective_n_jobs(-1)
    while wave := list(islice(pending, size)):
        yield from pool(map(delayed(function), wave))
