import os
import shutil
import socket
from itertools import count, islice

import pytest
from distributed import LocalCluster

from newsgauge import parallel
from newsgauge.classify import registry
from newsgauge.classify.base import Item
from newsgauge.classify.verdicts import Labeller
from newsgauge.errors import ModelError, NewsgaugeError
from newsgauge.paths import shipped

BATCHES = [
    [Item(f"Storm kills {number}"), Item(), Item("Kind nurse wins award")] for number in range(9)
]


@pytest.fixture(scope="module")
def cluster():
    with LocalCluster(
        n_workers=1, host="127.0.0.1", protocol="tcp", processes=False, dashboard_address=None
    ) as running:
        yield running


@pytest.fixture
def on_cluster(cluster, monkeypatch):
    return lambda: monkeypatch.setenv("NEWSGAUGE_SCHEDULER", cluster.scheduler_address)


def test_short_work_starts_no_process():
    assert set(parallel.run(lambda _: os.getpid(), range(5))) == {os.getpid()}


def test_long_work_goes_to_other_processes_in_order(monkeypatch):
    monkeypatch.setattr(parallel, "_SECONDS_ALONE", -1)
    monkeypatch.setattr("joblib._parallel_backends.cpu_count", lambda: 2)
    numbers, processes = zip(*parallel.run(lambda n: (n, os.getpid()), range(20)), strict=True)
    assert numbers == tuple(range(20))
    assert os.getpid() not in processes


def test_a_cluster_reads_endless_arguments_only_as_needed(on_cluster):
    on_cluster()
    assert list(islice(parallel.run(str, count()), 3)) == ["0", "1", "2"]


@pytest.mark.parametrize("model", ["default", "lr"])
def test_a_cluster_gives_the_same_verdicts(cluster, on_cluster, model):
    local = list(Labeller(model).stream(BATCHES))
    tasks_before = cluster.scheduler.n_tasks
    on_cluster()
    assert list(Labeller(model).stream(BATCHES)) == local
    assert cluster.scheduler.n_tasks > tasks_before


def test_a_model_published_midway_is_never_mixed_in(on_cluster):
    labeller = Labeller("nb")
    before = list(labeller.stream(BATCHES))
    shutil.copytree(shipped("models") / "lr", registry.user_folder("nb"))
    assert list(labeller.stream(BATCHES)) == before
    on_cluster()
    with pytest.raises(ModelError, match="A Dask worker has version"):
        list(labeller.stream(BATCHES))


def test_a_scheduler_that_does_not_answer_is_named(monkeypatch):
    monkeypatch.setattr(parallel, "_SECONDS_TO_CONNECT", 0.2)
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        monkeypatch.setenv("NEWSGAUGE_SCHEDULER", f"tcp://127.0.0.1:{silent.getsockname()[1]}")
        with pytest.raises(NewsgaugeError, match="No Dask scheduler answers"):
            list(parallel.run(str, [1]))
