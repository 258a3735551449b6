"""`newsgauge alerts`."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import click

from newsgauge.cli.output import json_option, print_json, printable

if TYPE_CHECKING:
    from newsgauge.store.alerts import Event
    from newsgauge.store.dynamics import Status

_HEADLINES_SHOWN = 3


@click.command()
@click.option("--source", "name", metavar="SOURCE", help="Only this source.")
@json_option
def alerts(name: str | None, as_json: bool) -> None:
    """Show when a source's news collapsed onto one event, and which.

    Alerts are first brought up to date, to the end of yesterday (UTC). An event that several
    sources share is shown once; --json gives a row for each source and alert.
    """
    from newsgauge.store import alerts as stored
    from newsgauge.store import dynamics, open_store, sources

    from ..jobs.dynamics import refresh

    store = open_store()
    with store.read() as connection:
        chosen = sources.all_sources(connection)
        if name is not None:
            chosen = [sources.named(connection, name)]
    source_id = None if name is None else chosen[0].id
    refresh(store, source_id)
    if any(source.kind == "social" for source in chosen):
        from ..jobs import gaps

        gaps.refresh(store)
    with store.read() as connection:
        found = stored.alerts(connection, source_id)
        statuses = dynamics.statuses(connection, source_id)
    if as_json:
        print_json(found)
    else:
        for event in reversed(stored.events(found)):
            _print_event(event, stored.KINDS[event["kind"]])
        if not found:
            click.echo("No alerts.")
    _print_needs(statuses, to_stderr=as_json)


def _print_event(event: "Event", kind: str) -> None:
    heading = printable(f"{kind}: {', '.join(event['terms'])}")
    click.secho(heading, bold=True, fg="red" if event["kind"] == "crisis" else None)
    for alert in event["alerts"]:
        days = f"from {alert['start']} " + (f"to {alert['end']}" if alert["end"] else "and open")
        click.echo(f"  {printable(alert['source'])}: raised {alert['raised']}, {days}")
    for headline in event["headlines"][:_HEADLINES_SHOWN]:
        click.echo(f"  > {printable(headline['title'])}")
    click.echo()


def _print_needs(statuses: Sequence["Status"], to_stderr: bool) -> None:
    from newsgauge.dynamics.history import LEAST_HEADLINES

    if not statuses:
        advice = "There are no sources yet. Add one with `newsgauge follow` or `newsgauge import`."
        click.echo(advice, err=to_stderr)
    for status in statuses:
        if days := status["days_needed"]:
            click.echo(
                f"{printable(status['name'])} needs {days} more day{'s' * (days > 1)} of history, "
                f"with {LEAST_HEADLINES} or more headlines a day, before it can raise an alert.",
                err=to_stderr,
            )
