"""JSON Lines, and a JSON array of objects."""

from collections.abc import Iterator
from itertools import chain, islice

import orjson

from ..errors import InputError, LimitError
from .header import column_names
from .rows import BadRow, Row, Rows

_HEAD_RECORDS = 1000
_LONGEST_ARRAY = 10_000_000


def read_json_lines(lines: Iterator[str]) -> Rows:
    return _with_columns(_objects(lines))


def read_json_array(lines: Iterator[str], file_name: str) -> Rows:
    parts, size = [], 0
    for line in lines:
        parts.append(line)
        if (size := size + len(line)) > _LONGEST_ARRAY:
            raise LimitError(f"{file_name} is a JSON array of over 10 MB. Save it as JSON Lines.")
    try:
        values = orjson.loads("".join(parts))
    except orjson.JSONDecodeError as error:
        raise InputError(f"{file_name} is not valid JSON: {error}.") from error
    return _with_columns((number, 0, _record(value)) for number, value in enumerate(values, 1))


def _objects(lines: Iterator[str]) -> Iterator[Row]:
    for number, line in enumerate(lines, 1):
        text = line.strip().removesuffix(",")
        if not text or text.startswith(("//", "```")):
            continue
        try:
            yield number, len(text), _record(orjson.loads(text))
        except orjson.JSONDecodeError as error:
            yield number, 0, BadRow(f"not one whole JSON object ({error.msg})")


def _record(value: object) -> object:
    return value if isinstance(value, dict) else BadRow("not a JSON object")


def _with_columns(rows: Iterator[Row]) -> Rows:
    head, size = [], 0
    for row in islice(rows, _HEAD_RECORDS):
        head.append(row)
        if (size := size + row[1]) > _LONGEST_ARRAY:
            break
    keys = dict.fromkeys(key for _, _, cells in head if isinstance(cells, dict) for key in cells)
    if head and not keys and isinstance(bad := head[0][2], BadRow):
        raise InputError(f"Line {head[0][0]} is {bad.reason}. JSON Lines has one object a line.")
    return Rows(list(dict.fromkeys(column_names(keys))), chain(head, rows))
