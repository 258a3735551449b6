"""`newsgauge serve`."""

import os
from pathlib import Path

import click

from newsgauge.cli.output import json_option, print_json

from .options import port_option


@click.command()
@port_option
@click.option(
    "--host",
    default="127.0.0.1",
    show_default=True,
    envvar="NEWSGAUGE_HOST",
    help="The address to listen on. Off loopback it needs a token.",
)
@click.option(
    "--token-file",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Ask every client for the token in this file, which is made if it is missing.",
)
@click.option("--workers", type=click.IntRange(1), default=2, show_default=True, help="Processes.")
@click.option("--watch/--no-watch", default=True, help="Also keep followed sources up to date.")
@json_option
def serve(
    port: int, host: str, token_file: Path | None, workers: int, watch: bool, as_json: bool
) -> None:
    """Serve labels and the dashboard."""
    from .. import logs, server
    from ..access import is_loopback
    from ..app import create_app
    from ..tokens import find_token
    from ..watcher import Watcher

    token = find_token(token_file)
    if not token and not is_loopback(host):
        raise click.ClickException(
            f"Other computers could reach {host}, so the service needs a token. "
            "Add --token-file FILE to make one, or set NEWSGAUGE_TOKEN."
        )
    listener = server.listen(host, port)
    url = f"http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}"
    if as_json:
        print_json([{"url": url, "token_required": bool(token)}])
    else:
        click.echo(f"newsgauge is at {url}. Ctrl+C stops it.")
        if token:
            place = "NEWSGAUGE_TOKEN" if os.environ.get("NEWSGAUGE_TOKEN") else token_file
            click.echo(f"Clients need the token in {place}.")
    logs.configure()
    server.run(create_app(token), listener, workers, Watcher() if watch else None)
