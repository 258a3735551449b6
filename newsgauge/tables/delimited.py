"""CSV, TSV and their kin."""

import csv
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, islice

from .cells import undo_defuse
from .header import HEAD_ROWS, Header, Needs, find_header, merit
from .rows import BadRow, Row, Rows

LONGEST_ROW = 10_000_000
_DELIMITERS = ",;\t|"
_NO_DELIMITER = "\x1f"


def read_delimited(lines: Iterator[str], needs: Needs) -> Rows:
    csv.field_size_limit(LONGEST_ROW)
    head = list(islice(lines, HEAD_ROWS))
    headers = {
        mark: find_header([_split(line, mark) for line in head], needs) for mark in _DELIMITERS
    }
    delimiter, header = max(
        headers.items(), key=lambda pair: (merit(pair[1], needs), -pair[1].row, len(pair[1].names))
    )
    if len(header.names) == 1:  # a list of headlines, whose commas are their own
        delimiter = _NO_DELIMITER
    return Rows(header.names, _rows(chain(head[header.row :], lines), delimiter, header))


def _split(line: str, delimiter: str) -> list[str]:
    with suppress(csv.Error):
        return next(csv.reader([line[:20_000]], delimiter=delimiter, skipinitialspace=True), [])
    return []


def _rows(lines: Iterator[str], delimiter: str, header: Header) -> Iterator[Row]:
    records = _records(lines, delimiter, header.row + 1)
    names = next(records, (0, "", None))[2] or header.names
    width = len(names)
    for line, source, cells in records:
        if cells is None:
            cells = _literally(source, delimiter, width)
        if cells is None:
            yield line, 0, BadRow("a quotation mark is not closed, or not doubled inside a cell")
        elif len(cells) > width and "".join(cells[width:]).strip():
            advice = f"put a cell that holds {delimiter!r} in quotation marks"
            yield line, 0, BadRow(f"{len(cells)} cells for {width} columns; {advice}")
        elif (filled := "".join(cells).strip()) and filled != "```" and cells != names:
            if "'" in source:
                cells = [undo_defuse(cell) for cell in cells]
            if len(cells) < width:
                cells += [""] * (width - len(cells))
            yield line, len(source), cells


def _records(
    lines: Iterator[str], delimiter: str, line: int
) -> Iterator[tuple[int, str, list[str] | None]]:
    """Each record's line number, text and cells. A stray quotation mark costs its own line
    (given with no cells), not the lines that it would swallow."""
    taken: list[str] = []
    again: list[str] = []

    def take() -> str | None:
        text = again.pop() if again else next(lines, None)
        if text is not None:
            taken.append(text)
        return text

    while True:
        try:
            reader = csv.reader(
                iter(take, None), delimiter=delimiter, skipinitialspace=True, strict=True
            )
            for cells in reader:
                yield line, "".join(taken), cells
                line += len(taken)
                taken.clear()
            return
        except csv.Error:
            yield line, taken[0], None
            line += 1
            again.extend(reversed(taken[1:]))
            taken.clear()


def _literally(line: str, delimiter: str, width: int) -> list[str] | None:
    """The cells of a line whose quotation marks are part of its text, as is usual in TSV."""
    cells = line.split(delimiter)
    paired = all(cell.count('"') % 2 == 0 for cell in cells)
    return cells if len(cells) == width and (paired or delimiter == "\t") else None
