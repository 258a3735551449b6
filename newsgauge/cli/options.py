"""Options that several commands share."""

import click

date_order_option = click.option(
    "--date-order",
    type=click.Choice(["dmy", "mdy"]),
    help="Whether 01/02/2024 has the day or the month first, if the file cannot tell.",
)
