"""`newsgauge backup` and `newsgauge restore`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from .output import json_option, print_json, printable

if TYPE_CHECKING:
    from ..store.backup import Contents


@click.command()
@click.argument("file", required=False, type=click.Path(path_type=Path), default=".")
@json_option
def backup(file: Path, as_json: bool) -> None:
    """Save the store and your models in one file.

    The service may keep running. FILE may be a folder, and is by default the current one.
    """
    from ..store.backup import create, default_name

    file = file / default_name() if file.is_dir() else file
    contents = create(file)
    if as_json:
        print_json([{"file": str(file), **contents._asdict()}])
    else:
        click.echo(f"Saved {_in_words(contents)} in {printable(file)}.")


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@json_option
def restore(file: Path, as_json: bool) -> None:
    """Replace the store and your models with a backup.

    The service may keep running. What is replaced is first saved in the data folder.
    """
    from ..store.backup import restore as put_back

    contents, before = put_back(file)
    if as_json:
        print_json([{**contents._asdict(), "replaced": before and str(before)}])
        return
    click.echo(f"Restored {_in_words(contents)}.")
    if before:
        click.echo(f"What was there before is in {printable(before)}.")


def _in_words(contents: "Contents") -> str:
    counts = {
        "source": contents.sources,
        "article": contents.articles,
        "model": len(contents.models),
    }
    return ", ".join(f"{n:,} {noun}{'' if n == 1 else 's'}" for noun, n in counts.items())
