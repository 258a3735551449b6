"""What `newsgauge doctor` looks at. No source is contacted."""

import http.client
import json
import os
import shutil
from collections.abc import Iterator
from contextlib import closing
from datetime import UTC, datetime, timedelta
from typing import Any, Literal, NamedTuple

from newsgauge.classify import registry
from newsgauge.classify.base import Item
from newsgauge.errors import NewsgaugeError
from newsgauge.paths import home
from newsgauge.store import Store, existing_store
from newsgauge.store.overview import overview

from .server import listen

_LEAST_FREE_BYTES = 200_000_000
_STALE = timedelta(days=1)


class Finding(NamedTuple):
    """For a fault, `message` says how to fix it."""

    check: str
    status: Literal["ok", "warning", "failed"]
    message: str


def examine(port: int) -> list[Finding]:
    return [*map(_model, registry.MODELS), _folder(), *_store(), _port(port)]


def _model(name: str) -> Finding:
    try:
        model = registry.load(name)
        model.score([Item("Miners rescued after three days")])
    except NewsgaugeError as error:
        return Finding(f"model {name}", "failed", str(error))
    whose = "your own" if registry.locate(name) == registry.user_folder(name) else "shipped"
    return Finding(f"model {name}", "ok", f"Version {model.version}, {whose}.")


def _folder() -> Finding:
    folder = home().absolute()
    nearest = next(path for path in (folder, *folder.parents) if path.exists())
    if not nearest.is_dir() or not os.access(nearest, os.W_OK):
        fix = "Change its permissions, or set NEWSGAUGE_HOME to another folder."
        return Finding(
            "data folder", "failed", f"{nearest} is not a folder you can write to. {fix}"
        )
    if shutil.disk_usage(nearest).free < _LEAST_FREE_BYTES:
        return Finding("data folder", "warning", f"The disk of {folder} is nearly full. Free some.")
    return Finding("data folder", "ok", str(folder))


def _store() -> Iterator[Finding]:
    try:
        store = existing_store()
        damage = store and _damage(store)
        sources = overview(store) if store and not damage else []
    except NewsgaugeError as error:
        yield Finding("store", "failed", str(error))
        return
    if damage:
        fix = "Bring back a backup with `newsgauge restore`."
        yield Finding("store", "failed", f"{store} is damaged: {damage}. {fix}")
        return
    yield Finding("store", "ok", str(store or "None yet. Labels work without one."))
    faults = [finding for source in sources if (finding := _source(source))]
    healthy = f"{len(sources) - len(faults)} of {len(sources)} have no fault."
    yield Finding("sources", "ok", healthy if sources else "None. `newsgauge follow URL` adds one.")
    yield from faults


def _damage(store: Store) -> str | None:
    if not store.is_sqlite:
        return None
    with store.read() as connection:
        verdict = connection.exec_driver_sql("PRAGMA quick_check(1)").scalar()
    return None if verdict == "ok" else str(verdict)


def _source(source: dict[str, Any]) -> Finding | None:
    check = f"source {source['name']}"
    if source["error"]:
        fix = "`newsgauge poll` tries again, and `newsgauge sources remove` drops it."
        return Finding(check, "warning", f"{source['error'].rstrip('.')}. {fix}")
    polled = source["last_success"]
    if source["feeds"] and (polled is None or datetime.now(UTC) - polled > _STALE):
        fix = "Keep `newsgauge serve` running; `newsgauge autostart` sees to that."
        return Finding(check, "warning", f"Not polled in the last day. {fix}")
    return None


def _port(port: int) -> Finding:
    try:
        listen("127.0.0.1", port).close()
    except NewsgaugeError as error:
        health = _ask_health(port)
        if health.get("service") != "newsgauge":
            return Finding("port", "failed", str(error))
        if "error" in health:
            return Finding("port", "failed", f"newsgauge runs on port {port}. {health['error']}")
        return Finding("port", "ok", f"newsgauge is running at http://127.0.0.1:{port}.")
    return Finding("port", "ok", f"Port {port} is free. `newsgauge serve` starts the service.")


def _ask_health(port: int) -> dict[str, str]:
    try:
        with closing(http.client.HTTPConnection("127.0.0.1", port, timeout=5)) as connection:
            connection.request("GET", "/healthz")
            return dict(json.loads(connection.getresponse().read(10_000)))
    except (OSError, http.client.HTTPException, ValueError, TypeError):
        return {}
