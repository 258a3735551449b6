"""`newsgauge autostart`."""

import click

from newsgauge.cli.output import json_option, print_json, printable

from .options import port_option


@click.command()
@click.option("--undo", is_flag=True, help="Stop starting it at login.")
@port_option
@json_option
def autostart(undo: bool, port: int, as_json: bool) -> None:
    """Start the service whenever you log in."""
    from .. import login

    entry = login.entry(port)
    if not undo:
        login.install(entry)
        message = f"newsgauge now starts at login, by {entry.file}. `--undo` removes that."
    elif login.remove(entry):
        message = "newsgauge no longer starts at login."
    else:
        message = "newsgauge was not set to start at login."
    if as_json:
        print_json([{"enabled": not undo, "file": str(entry.file)}])
    else:
        click.echo(printable(message))
