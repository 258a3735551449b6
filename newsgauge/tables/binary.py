"""Spreadsheets and Parquet, whose libraries are loaded only for such a file."""

import os
from collections.abc import Iterator
from itertools import islice
from typing import IO, Any

from ..errors import InputError, LimitError, MissingExtraError
from .cells import to_text
from .header import HEAD_ROWS, Header, Needs, column_names, find_header, merit
from .rows import Row, Rows

_PARQUET_ROWS = 1000
_LARGEST_WORKBOOK = 150_000_000  # its cells are all held in memory


def read_workbook(file: IO[bytes], file_name: str, needs: Needs) -> Rows:
    """The sheet most like the table wanted, and any others with the same columns."""
    from python_calamine import CalamineError, CalamineWorkbook

    if _unpacked_size(file) > _LARGEST_WORKBOOK:
        raise LimitError(f"{file_name} unpacks to over 150 MB. Save it as CSV, which has no limit.")
    try:
        book = CalamineWorkbook.from_filelike(file)
        sheets = [
            book.get_sheet_by_name(name, load_merged_cells=False) for name in book.sheet_names
        ]
    except CalamineError as error:
        raise InputError(f"{file_name} cannot be read as a spreadsheet: {error}.") from error
    headed = [
        (sheet, find_header(list(islice(sheet.iter_rows(), HEAD_ROWS)), needs))
        for sheet in sheets
        if sheet.height
    ]
    if not headed:
        return Rows([], iter(()))
    names = max((header for _, header in headed), key=lambda header: merit(header, needs)).names
    wanted = [(sheet, header) for sheet, header in headed if set(header.names) >= set(names)]
    rows = (row for sheet, header in wanted for row in _sheet_rows(sheet, header, names))
    return Rows(names, rows, sum(sheet.height for sheet, _ in wanted))


def _unpacked_size(file: IO[bytes]) -> int:
    from zipfile import BadZipFile, ZipFile

    try:
        with ZipFile(file) as archive:
            return sum(part.file_size for part in archive.infolist())
    except BadZipFile:  # the old .xls is not packed
        return file.seek(0, os.SEEK_END)
    finally:
        file.seek(0)


def _sheet_rows(sheet: Any, header: Header, names: list[str]) -> Iterator[Row]:
    places = [header.names.index(name) for name in names]
    for number, cells in islice(enumerate(sheet.iter_rows(), 1), header.row + 1, None):
        texts = [to_text(cells[place]) for place in places]
        if size := sum(map(len, texts)):
            yield number, size, texts


def read_parquet(file: IO[bytes], file_name: str) -> Rows:
    try:
        from pyarrow import ArrowException
        from pyarrow.parquet import ParquetFile
    except ImportError as error:
        raise MissingExtraError("Reading Parquet", "parquet") from error

    def damaged(error: Exception) -> InputError:
        return InputError(f"{file_name} cannot be read as Parquet: {error}")

    def rows() -> Iterator[Row]:
        number = 0
        try:
            for batch in parquet.iter_batches(_PARQUET_ROWS, use_threads=False):
                size = batch.nbytes // max(len(batch), 1)
                for cells in zip(*map(_values, batch.columns), strict=True):
                    yield (number := number + 1), size, cells
        except ArrowException as error:
            raise damaged(error) from error

    try:
        parquet = ParquetFile(file, buffer_size=1 << 20, pre_buffer=False)
    except ArrowException as error:
        raise damaged(error) from error
    return Rows(column_names(parquet.schema_arrow.names), rows(), parquet.metadata.num_rows)


def _values(column: Any) -> Any:
    import pyarrow

    # As text, a time keeps its offset and needs neither pandas nor a slow datetime object.
    return (
        column.cast("string") if pyarrow.types.is_timestamp(column.type) else column
    ).to_pylist()
