"""`python -m newsgauge`."""

from .cli import main

main(prog_name="newsgauge")
