"""A table of any format, read in batches of bounded size."""

import gzip
import io
import re
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from typing import Any

from ..errors import InputError, LimitError
from .binary import read_parquet, read_workbook
from .cells import tidy, to_text
from .delimited import LONGEST_ROW, read_delimited
from .header import Needs, meaning, require
from .records import read_json_array, read_json_lines
from .rows import BadRow, Rows

_BATCH_CHARACTERS = 12_000_000
_JSON_START = re.compile(rb"(?:\xef\xbb\xbf)?\s*(?:(?://|```).*\s*)*(?:(\{)|\[\s*[{\]])")


class Batch:
    """Consecutive rows. `batch["title"]` is a column as tidy text, "" where there is none."""

    def __init__(self, table: "Table", lines: list[int], rows: list[Any]) -> None:
        self.table = table
        self.lines = lines
        self._rows = rows

    def __len__(self) -> int:
        return len(self._rows)

    def __getitem__(self, name: str) -> list[str]:
        if self._rows and isinstance(self._rows[0], dict):
            values = self._from_objects(name)
        elif name not in self.table.columns:
            values = None
        elif self.table.columns.count(name) > 1:
            raise InputError(f"{self.table.name} has two columns named {name!r}. Rename one.")
        else:
            place = self.table.columns.index(name)
            values = [row[place] for row in self._rows]
        if values is None:
            return [""] * len(self)
        return [tidy(value) if type(value) is str else to_text(value) for value in values]

    def _from_objects(self, name: str) -> list[object] | None:
        written = set(chain.from_iterable(self._rows))
        keys = [key for key in written if name in (meaning(key)[0], key.casefold())]
        if len(keys) < 2:
            return [row.get(keys[0]) for row in self._rows] if keys else None
        keys.sort(key=lambda key: (meaning(key), key))
        return [next((row[key] for key in keys if key in row), None) for row in self._rows]

    def error(self, index: int, reason: str) -> InputError:
        """The error to raise about the batch's row `index`."""
        return self.table.error(self.lines[index], reason)


class Table:
    """Rows that can be read once."""

    def __init__(self, path: Path, file: io.BufferedReader, rows: Rows) -> None:
        self.name = path.name
        self.columns = rows.columns
        self._file = file
        self._size = path.stat().st_size if file.seekable() else 0
        self._rows = rows
        self._done = 0

    def batches(
        self, size: int = 10_000, on_bad_row: Callable[[int, str], None] | None = None
    ) -> Iterator[Batch]:
        """A malformed row is an error, unless `on_bad_row` takes its line and the reason."""
        lines: list[int] = []
        rows: list[Any] = []
        characters = 0
        for line, length, cells in self._rows.rows:
            if type(cells) is BadRow:
                if on_bad_row is None:
                    raise self.error(line, cells.reason)
                on_bad_row(line, cells.reason)
                continue
            lines.append(line)
            rows.append(cells)
            characters += length
            if len(rows) >= size or characters >= _BATCH_CHARACTERS:
                self._done += len(rows)
                yield Batch(self, lines, rows)
                lines, rows, characters = [], [], 0
        if rows:
            yield Batch(self, lines, rows)

    def read(self) -> Batch:
        """All the rows as one batch."""
        lines, rows = [], []
        for batch in self.batches():
            lines += batch.lines
            rows += batch._rows
        return Batch(self, lines, rows)

    def progress(self) -> float:
        """The share read so far, from 0 to 1."""
        if self._rows.total:
            return self._done / self._rows.total
        return self._file.tell() / self._size if self._size else 0.0

    def error(self, line: int, reason: str) -> InputError:
        return InputError(f"{self.name}, line {line}: {reason}.")


@contextmanager
def read_table(path: Path | str, needs: Needs = (), *, keep_empty: bool = False) -> Iterator[Table]:
    """Open a table that has at least one column of each group in `needs`.

    The format is told from the content, and text formats may be gzipped. With
    `keep_empty`, a CSV row of empty cells between filled rows is a row; a blank line never is.
    """
    path = Path(path)
    try:
        file = path.open("rb")
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from error
    with file:
        rows = _rows(file, path.name, needs, keep_empty)
        require(path.name, rows.columns, needs)
        yield Table(path, file, rows)


def _rows(file: io.BufferedReader, name: str, needs: Needs, keep_empty: bool) -> Rows:
    start = file.peek()
    if start.startswith(b"PAR1"):
        return read_parquet(file, name)
    if start.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        return read_workbook(file, name, needs)
    stream = gzip.GzipFile(fileobj=file) if start.startswith(b"\x1f\x8b") else file
    with _reading(name):
        json = _JSON_START.match(stream.peek(1024))
    lines = _lines(io.TextIOWrapper(stream, encoding="utf-8-sig"), name)
    if json is None:
        return read_delimited(lines, needs, keep_empty)
    return read_json_lines(lines) if json[1] else read_json_array(lines, name)


def _lines(text: io.TextIOWrapper, name: str) -> Iterator[str]:
    with _reading(name):
        while line := text.readline(LONGEST_ROW):
            if len(line) == LONGEST_ROW:
                raise LimitError(f"{name} has a line of over {LONGEST_ROW:,} characters.")
            yield line
        text.detach()  # or it would close the file, whose position tells the progress


@contextmanager
def _reading(name: str) -> Iterator[None]:
    try:
        yield
    except UnicodeDecodeError as error:
        raise InputError(
            f"{name} is not UTF-8 text. Save it with the UTF-8 encoding "
            "(in a spreadsheet: 'CSV UTF-8'), or as .xlsx."
        ) from error
    except (EOFError, zlib.error, gzip.BadGzipFile) as error:
        raise InputError(f"{name} is a damaged or incomplete gzip file: {error}.") from error
