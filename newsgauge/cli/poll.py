"""`newsgauge poll`."""

import click

from .output import json_option, print_json, print_table


@click.command()
@click.option("--source", help="Fetch only this source.")
@json_option
def poll(source: str | None, as_json: bool) -> None:
    """Fetch every source now."""
    from ..collect.poll import poll as poll_feeds
    from ..collect.poll import summary
    from ..store import existing_store, feeds, sources

    chosen = []
    if store := existing_store():
        with store.read() as connection:
            if source is None:
                chosen = feeds.all_feeds(connection)
            else:
                chosen = feeds.of_source(connection, sources.named(connection, source).id)
    elif source is not None:
        raise sources.not_found(source)
    if not store or not chosen:
        click.echo("Nothing to fetch. Try `newsgauge follow URL` or `--starter`.", err=as_json)
        return
    outcomes = poll_feeds(store, chosen)
    if as_json:
        print_json(outcome._asdict() for outcome in outcomes)
    else:
        rows = ((one.source, one.new, one.error or "fine") for one in outcomes)
        print_table(("Source", "New", "Status"), rows)
        click.echo(summary(outcomes))
