"""Labelled stories, from a user's table, the extension's corrections or the paper's own file."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from newsgauge.classify.base import Item
from newsgauge.errors import InputError
from newsgauge.tables import Batch, read_table

from .annotators import Votes, majority

_SPELLINGS = {
    **dict.fromkeys(("good", "good news", "positive", "1"), "good"),
    **dict.fromkeys(("neutral", "neutral news", "2"), "neutral"),
    **dict.fromkeys(("bad", "bad news", "negative", "3"), "bad"),
}
_SPLITS = {
    **dict.fromkeys(("", "train", "training"), "train"),
    **dict.fromkeys(("dev", "val", "valid", "validation"), "dev"),
    "test": "test",
}
_WHOLE = re.compile(r"[.,]0+$")
_ANNOTATOR = re.compile(r"(?:annotator|rater|coder|judge|worker).*|label_?\d+")


@dataclass(frozen=True)
class Row:
    item: Item
    label: str
    url: str = ""
    split: str = "train"


@dataclass(frozen=True)
class Labelled:
    rows: list[Row]
    votes: Sequence[Votes]
    """Each row of the file as its annotators labelled it; empty without annotator columns."""
    left_out: dict[str, int]
    """How many rows of the file cannot be used, by reason."""
    dead_links: int | None = None
    """How many addresses gave no story, if any were to be fetched."""

    @property
    def items(self) -> list[Item]:
        return [row.item for row in self.rows]

    @property
    def labels(self) -> list[str]:
        return [row.label for row in self.rows]

    def with_text(self, rows: Iterable[Row], reason: str) -> Self:
        """With those `rows` that have something to read. Bare addresses count under `reason`."""
        kept, left_out = [], dict(self.left_out)
        for row in rows:
            if any(row.item):
                kept.append(row)
            else:
                why = reason if row.url else "no title or text"
                left_out[why] = left_out.get(why, 0) + 1
        return replace(self, rows=kept, left_out=left_out)


def read_labelled(path: Path, *, fetch: bool = False) -> Labelled:
    """The usable rows of a table. With `fetch`, missing bodies come from the rows' addresses."""
    with read_table(path, needs=[("title", "text", "url")]) as table:
        labelled = _labelled(table.read())
    if not fetch:
        return labelled.with_text(labelled.rows, "only an address (--fetch downloads the pages)")
    from .pages import fetch_stories

    stories = fetch_stories(row.url for row in labelled.rows if row.url and not row.item.text)
    rows = (_completed(row, stories.get(row.url) or Item()) for row in labelled.rows)
    dead = sum(story is None for story in stories.values())
    return replace(labelled.with_text(rows, "only a dead link"), dead_links=dead)


def _completed(row: Row, page: Item) -> Row:
    return replace(row, item=Item(row.item.title or page.title, row.item.text or page.text))


def _labelled(batch: Batch) -> Labelled:
    annotators = _annotator_columns(batch)
    if "label" not in batch.table.columns and not annotators:
        raise InputError(
            f"{batch.table.name} needs a column named 'label', or one column per annotator. "
            f"Its columns are {', '.join(map(repr, batch.table.columns[:12]))}."
        )
    votes = list(zip(*(_labels(batch, name) for name in annotators), strict=True))
    labels = _labels(batch, "label")
    if votes:
        labels = [label or majority(cast) for label, cast in zip(labels, votes, strict=True)]
    columns = batch["title"], batch["text"], labels, batch["url"], _splits(batch)
    rows = [
        Row(Item(title, text), label, url, split)
        for title, text, label, url, split in zip(*columns, strict=True)
        if label
    ]
    reason = "no majority among the annotators" if votes else "no label"
    return Labelled(rows, votes, {reason: len(batch) - len(rows)} if None in labels else {})


def _annotator_columns(batch: Batch) -> list[str]:
    """Columns named as annotators or, with no label column, all those that hold only labels."""
    names = [name for name in batch.table.columns if _ANNOTATOR.fullmatch(name)]
    if "label" in batch.table.columns:
        names = [name for name in names if _holds_labels(batch[name])]
    elif not names:
        names = [name for name in batch.table.columns if name and _holds_labels(batch[name])]
    return names if len(names) > 1 else []


def _holds_labels(cells: list[str]) -> bool:
    return any(cells) and all(_label(cell) for cell in cells if cell)


def _label(cell: str) -> str | None:
    return _SPELLINGS.get(_WHOLE.sub("", cell.casefold()))


def _labels(batch: Batch, column: str) -> list[str | None]:
    cells = batch[column]
    for index, cell in enumerate(cells):
        if cell and not _label(cell):
            reason = f"{cell[:40]!r} is not a label. Write good, neutral or bad (or 1, 2, 3)"
            raise batch.error(index, reason)
    return list(map(_label, cells))


def _splits(batch: Batch) -> list[str]:
    cells = [cell.casefold() for cell in batch["split"]]
    for index, cell in enumerate(cells):
        if cell not in _SPLITS:
            raise batch.error(index, f"{cell[:40]!r} is not a split. Write train, dev or test")
    return [_SPLITS[cell] for cell in cells]
