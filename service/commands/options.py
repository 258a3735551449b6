"""Options that the service's commands share."""

import click

port_option = click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8417,
    show_default=True,
    envvar="NEWSGAUGE_PORT",
    help="The service's port.",
)
