"""`newsgauge predict`."""

import sys
from collections import deque
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from .output import json_option, print_json, printable

if TYPE_CHECKING:
    from ..classify.base import Item
    from ..classify.verdicts import Verdict

_STORY_WIDTH = 100


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--model", default="default", help="default, nb, svm, lr or lstm.")
@json_option
def predict(file: Path, model: str, as_json: bool) -> None:
    """Say good, neutral or bad for each row of a table.

    FILE is CSV, TSV, JSON Lines or a spreadsheet, with a column title, text or both.
    """
    for number, (items, verdicts) in enumerate(_judged(file, model)):
        if as_json:
            print_json(verdicts)
            continue
        # Fixed columns, because a table that is measured first could not be streamed.
        if number == 0:
            click.echo(f"{'Verdict':<8} {'Sure':>4}  {'Subject':<12} Story")
        sys.stdout.writelines(map(_line, items, verdicts))


def _judged(file: Path, model: str) -> Iterator[tuple[Sequence["Item"], list["Verdict"]]]:
    from ..classify.base import Item
    from ..classify.verdicts import BATCH, Labeller
    from ..tables import read_table

    waiting: deque[list[Item]] = deque()
    with read_table(file, needs=[("title", "text")], keep_empty=True) as table:

        def batches() -> Iterator[list[Item]]:
            for batch in table.batches(BATCH):
                waiting.append(list(map(Item, batch["title"], batch["text"])))
                yield waiting[-1]

        for verdicts in Labeller(model).stream(batches()):
            yield waiting.popleft(), verdicts


def _line(item: "Item", verdict: "Verdict") -> str:
    story = item.title or item.text
    story = printable(story if len(story) <= _STORY_WIDTH else f"{story[: _STORY_WIDTH - 1]}…")
    if (label := verdict["label"]) is None:
        return f"{'unknown':<28} {story} [{verdict['reason']}]\n"
    sure = verdict["probabilities"][label]
    return f"{label:<8} {sure:>4.0%}  {verdict['subject'] or '':<12} {story}\n"
