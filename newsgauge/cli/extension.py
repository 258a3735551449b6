"""`newsgauge extension`."""

import click

from .output import json_option, print_json


@click.command()
@json_option
def extension(as_json: bool) -> None:
    """Say where the browser extension is and how to load it."""
    from ..paths import shipped

    folder = shipped("extension")
    if as_json:
        print_json([{"folder": str(folder)}])
        return
    click.echo(
        f"{folder}\n\n"
        "Chrome:  open chrome://extensions, switch on Developer mode, choose Load unpacked\n"
        "         and pick that folder.\n"
        "Firefox: open about:debugging#/runtime/this-firefox, choose Load Temporary Add-on\n"
        "         and pick manifest.json in that folder."
    )
