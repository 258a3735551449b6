"""`newsgauge watch`."""

import signal
from collections.abc import Sequence
from typing import TYPE_CHECKING

import click

from newsgauge.cli.output import json_option, print_json

if TYPE_CHECKING:
    from newsgauge.collect.poll import Outcome


@click.command()
@click.option(
    "--interval",
    type=click.FloatRange(0, 1440, min_open=True),
    default=15,
    show_default=True,
    help="Minutes between polls of a feed.",
)
@click.option("--once", is_flag=True, help="Poll what is due, refresh and end, as for cron.")
@json_option
def watch(interval: float, once: bool, as_json: bool) -> None:
    """Poll on a schedule, and keep verdicts, alerts and topics up to date."""
    from datetime import UTC, datetime, timedelta

    from filelock import FileLock, Timeout

    from newsgauge.paths import home

    # Every write is a transaction, so Ctrl-C need not wait for a fetch or a fit.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    home().mkdir(parents=True, exist_ok=True)
    lock = FileLock(home() / "watch.lock")
    try:
        lock.acquire(blocking=False)
    except Timeout:
        if once:
            raise click.ClickException("Another watcher is already running.") from None
        click.echo("Another watcher is already running. This one waits to take over.", err=True)
        lock.acquire(poll_interval=1)

    from newsgauge.collect.poll import summary
    from newsgauge.store import open_store

    from ..jobs import watching

    def report(outcomes: Sequence["Outcome"]) -> None:
        """No addresses: under `serve` this is the service's log."""
        now = datetime.now(UTC).replace(microsecond=0)
        if as_json:
            failed = sum(bool(one.error) for one in outcomes)
            new = sum(one.new for one in outcomes)
            print_json([{"time": now, "feeds": len(outcomes), "new": new, "failed": failed}])
        else:
            click.echo(f"{now:%Y-%m-%d %H:%M} UTC  {summary(outcomes)}")

    store = open_store()
    if once:
        watching.poll_due(store, timedelta(minutes=interval), report)
        watching.refresh(store)
    else:
        click.echo(f"Watching: each feed is polled every {interval:g} minutes.", err=True)
        watching.watch(store, timedelta(minutes=interval), report)
