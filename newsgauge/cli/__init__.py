"""The `newsgauge` command. Sub-commands are entry points, loaded when they are named."""

import errno
from functools import cache
from importlib.metadata import EntryPoints, distribution
from typing import Any

import click

from ..errors import NewsgaugeError


@cache
def _commands() -> EntryPoints:
    return distribution("newsgauge").entry_points.select(group="newsgauge.commands")


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(_commands().names)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _commands().names:
            return None
        command: click.Command = _commands()[cmd_name].load()
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except (NewsgaugeError, OSError) as error:
            if isinstance(error, OSError) and error.errno == errno.EPIPE:
                raise  # click ends quietly when the reader of a pipe has gone
            raise click.ClickException(str(error)) from error


@click.group(cls=_LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="newsgauge")
def main() -> None:
    """Nutrition labels for the news."""
