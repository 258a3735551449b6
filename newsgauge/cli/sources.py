"""`newsgauge sources`: list, rename and remove."""

import sys
from typing import TYPE_CHECKING, Any

import click

from .output import json_option, print_json, print_table, printable

if TYPE_CHECKING:
    from ..store import Store

_HEADERS = ("Source", "Kind", "Articles", "Latest", "Last success (UTC)", "Status")
_opml_option = click.option("--opml", is_flag=True, help="Print the followed addresses as OPML.")


@click.group(invoke_without_command=True)
@_opml_option
@json_option
@click.pass_context
def sources(context: click.Context, opml: bool, as_json: bool) -> None:
    """List, rename or remove your sources."""
    if context.invoked_subcommand is None:
        context.invoke(list_, opml=opml, as_json=as_json)


@sources.command("list")
@_opml_option
@json_option
def list_(opml: bool, as_json: bool) -> None:
    """Show each source with its last success and error."""
    from ..store import existing_store, open_store
    from ..store.overview import overview

    if opml:
        from ..collect.opml import write

        click.echo(write(open_store()))
        return
    store = existing_store()
    found = overview(store) if store else []
    if as_json:
        print_json(found)
    elif found:
        print_table(_HEADERS, map(_row, found))
    else:
        click.echo(
            "No sources yet. Add one with `newsgauge follow URL` or `newsgauge import FILE`."
        )


def _row(source: dict[str, Any]) -> tuple[object, ...]:
    success = source["last_success"]
    if not source["feeds"]:
        status = "not followed"
    else:
        status = source["error"] or ("fine" if success else "not polled yet")
    return (
        source["name"],
        source["kind"],
        f"{source['articles']:,}",
        source["last_day"],
        f"{success:%Y-%m-%d %H:%M}" if success else "never" if source["feeds"] else "",
        status,
    )


@sources.command()
@click.argument("name")
@click.argument("new_name")
@json_option
def rename(name: str, new_name: str, as_json: bool) -> None:
    """Give a source another name."""
    from ..store import sources as stored

    with _store_with(name).write() as connection:
        source = stored.named(connection, name)
        stored.rename(connection, source.id, new_name)
        renamed = stored.by_id(connection, source.id)
    if as_json:
        print_json([{"id": source.id, "name": renamed.name, "was": source.name}])
    else:
        click.echo(printable(f"Renamed {source.name} to {renamed.name}."))


@sources.command()
@click.argument("name")
@click.option("--yes", "-y", is_flag=True, help="Do not ask first.")
@json_option
def remove(name: str, yes: bool, as_json: bool) -> None:
    """Stop following a source and delete its articles."""
    from ..store import days
    from ..store import sources as stored

    store = _store_with(name)
    with store.read() as connection:
        source = stored.named(connection, name)
        count = sum(day.articles for day in days.history(connection, source.id))
    what = printable(f"{source.name} and its {count:,} article{'' if count == 1 else 's'}")
    if count and not yes and sys.stdin.isatty():
        click.confirm(f"Delete {what}?", abort=True, err=True)
    with store.write() as connection:
        stored.remove(connection, source.id)
    if as_json:
        print_json([{"id": source.id, "name": source.name, "articles": count}])
    else:
        click.echo(f"Removed {what}.")


def _store_with(name: str) -> "Store":
    from ..store import existing_store
    from ..store.sources import not_found

    if (store := existing_store()) is None:
        raise not_found(name)
    return store
