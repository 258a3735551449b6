"""`newsgauge doctor`."""

import click

from newsgauge.cli.output import json_option, print_json, print_table

from .options import port_option


@click.command()
@port_option
@json_option
def doctor(port: int, as_json: bool) -> None:
    """Check the models, store, port and sources, and say how to fix them."""
    from ..checks import examine

    findings = examine(port)
    if as_json:
        print_json(finding._asdict() for finding in findings)
    else:
        print_table(("Check", "Status", "Details"), findings)
    if any(finding.status == "failed" for finding in findings):
        raise SystemExit(1)
