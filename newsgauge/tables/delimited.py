"""CSV, TSV and their kin."""

import csv
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, islice, tee

from .cells import undo_defuse
from .header import HEAD_ROWS, Header, Needs, find_header, merit
from .rows import BadRow, Row, Rows

LONGEST_ROW = 10_000_000
_DELIMITERS = ",;\t|"
_NO_DELIMITER = "\x1f"


def read_delimited(lines: Iterator[str], needs: Needs, keep_empty: bool) -> Rows:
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
    return Rows(
        header.names, _rows(chain(head[header.row :], lines), delimiter, header, keep_empty)
    )


def _split(line: str, delimiter: str) -> list[str]:
    with suppress(csv.Error):
        return next(csv.reader([line[:20_000]], delimiter=delimiter, skipinitialspace=True), [])
    return []


def _rows(lines: Iterator[str], delimiter: str, header: Header, keep_empty: bool) -> Iterator[Row]:
    records = _records(lines, delimiter, header.row + 1)
    names = next(records, (0, "", None))[2] or header.names
    width = len(names)
    empty: list[int] = []  # held back, since those after the last filled row never count
    for line, source, cells in records:
        if cells is None or len(cells) != width:
            fitted = _fit(cells, source, delimiter, width)
            if isinstance(fitted, BadRow):
                yield line, 0, fitted
                continue
            cells = fitted
        if not any(map(str.strip, cells)):
            if keep_empty and source.strip(" \n`"):
                empty.append(line)
        elif cells != names or width == 1:  # files joined end to end repeat their header
            if empty:
                yield from ((number, 0, [""] * width) for number in empty)
                empty.clear()
            if "'" in source:
                cells = [undo_defuse(cell) if cell[:1] == "'" else cell for cell in cells]
            yield line, len(source), cells


def _fit(cells: list[str] | None, source: str, delimiter: str, width: int) -> list[str] | BadRow:
    """One cell per column, from a row with another number of them or with stray quotes."""
    if cells is None:
        # The quotation marks may be part of the text, as is usual in TSV.
        cells = source.split(delimiter)
        paired = all(cell.count('"') % 2 == 0 for cell in cells)
        if len(cells) != width or not (paired or delimiter == "\t"):
            return BadRow("a quotation mark is not closed, or not doubled inside a cell")
    if any(map(str.strip, cells[width:])):
        advice = f"put a cell that holds {delimiter!r} in quotation marks"
        return BadRow(f"{len(cells)} cells for {width} columns; {advice}")
    if source.strip() == "```":
        cells = []
    return (cells + [""] * width)[:width]


def _records(
    lines: Iterator[str], delimiter: str, line: int
) -> Iterator[tuple[int, str, list[str] | None]]:
    """Each record's line number, text and cells. A stray quotation mark costs its own line
    (given with no cells), not the lines that it would swallow."""
    while True:
        lines, copies = tee(lines)
        reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
        done = 0
        try:
            for cells in reader:
                source = next(copies)
                if reader.line_num > done + 1:
                    source += "".join(islice(copies, reader.line_num - done - 1))
                yield line + done, source, cells
                done = reader.line_num
            return
        except csv.Error:
            yield line + done, next(copies), None
            line, lines = line + done + 1, copies
