"""Progress bars, on standard error and only in a terminal."""

from collections.abc import Iterable
from typing import TypeVar

from rich import progress
from rich.console import Console

Step = TypeVar("Step")


def track(steps: Iterable[Step], description: str, total: int | None = None) -> Iterable[Step]:
    console = Console(stderr=True)
    return progress.track(
        steps, description, total, console=console, transient=True, disable=not console.is_terminal
    )
