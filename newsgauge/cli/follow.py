"""`newsgauge follow`."""

import re
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from .output import json_option, print_json, printable

if TYPE_CHECKING:
    from ..collect.follow import Followed, Wanted

_MOST_LISTED = 20
_FILE_NAME = re.compile(r"(?!localhost\b|[\w-]+\.[^/]+/).*\.(?:opml|xml|rss|atom|json|txt|csv)")


@click.command()
@click.argument("targets", metavar="[URL|OPML]...", nargs=-1)
@click.option("--source", help="The source to add to. Several feeds may make up one.")
@click.option("--kind", type=click.Choice(["news", "social"]), help="Told by the address if unset.")
@click.option("--full-text/--no-full-text", default=None, help="Also fetch each article's page.")
@click.option("--starter", is_flag=True, help="Follow a list of well-known outlets.")
@json_option
def follow(
    targets: tuple[str, ...],
    source: str | None,
    kind: str | None,
    full_text: bool | None,
    starter: bool,
    as_json: bool,
) -> None:
    """Follow feeds, sites, social accounts or an OPML list.

    \b
    newsgauge follow https://example.org/feed.xml
    newsgauge follow example.org --full-text
    newsgauge follow @user@mastodon.example '#tag@mastodon.example' @user.bsky.social
    newsgauge follow subscriptions.opml
    """
    if not targets and not starter:
        raise click.UsageError("Give an address, an OPML file or --starter.")
    from ..collect import opml
    from ..collect.follow import record_all
    from ..store import open_store

    wanted = opml.starter() if starter else []
    for target in targets:
        wanted += _wanted(target)
    chosen = {"source": source, "kind": kind, "full_text": full_text}
    given: dict[str, Any] = {name: value for name, value in chosen.items() if value is not None}
    wanted = [one._replace(**given) for one in wanted]
    followed = record_all(open_store(), wanted, listed=source is None)
    if as_json:
        print_json(map(_row, followed))
    else:
        _tell(followed)


def _wanted(target: str) -> list["Wanted"]:
    from ..collect import opml
    from ..collect.addresses import parse_address
    from ..collect.follow import Wanted, typed_hosts
    from ..errors import InputError

    if _is_file(target):
        found = opml.from_file(Path(target), typed_hosts())
    elif (url := parse_address(target)).suffix.lower() == ".opml":
        found = opml.from_web(url)
    else:
        return [Wanted(url, trusted=True)]
    for reason in found.skipped:
        click.echo(printable(f"Skipped: {reason}"), err=True)
    if not found.wanted:
        raise InputError("The list has no address that can be followed.")
    return found.wanted


def _is_file(target: str) -> bool:
    """`feeds.opml` and `lists/feeds.opml` are files even if missing, and never host names."""
    if "://" in target or len(target) > 250:
        return False
    return Path(target).is_file() or bool(_FILE_NAME.fullmatch(target))


def _row(one: "Followed") -> dict[str, object]:
    source = one.source
    about = {"source": source.name, "kind": source.kind, "full_text": source.full_text}
    return {"id": source.id, **about, "address": one.address, "new": one.new}


def _tell(followed: list["Followed"]) -> None:
    if len(followed) > _MOST_LISTED:
        new = sum(one.new for one in followed)
        click.echo(f"Following {new:,} new addresses; {len(followed) - new:,} were already there.")
    else:
        for one in followed:
            verb = "Following" if one.new else "Already following"
            note = ", with full text" if one.source.full_text else ""
            click.echo(printable(f"{verb} {one.address} as {one.source.name}{note}."))
    click.echo("Run `newsgauge poll` to fetch now. `serve` and `watch` fetch on their own.")
