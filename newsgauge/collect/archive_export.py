"""The stored articles as a table that `import` reads back without loss."""

import codecs
import sys
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path

import orjson

from ..errors import InputError
from ..files import replacing
from ..store import articles, existing_store, sources
from ..tables.cells import defuse

COLUMNS = ("source", "published", "title", "text", "url", "kind", "guid")

Row = dict[str, str | None]


def export_rows(source: str | None = None) -> Iterator[Row]:
    """Every article, or one source's, by source and then oldest first."""
    store = existing_store()
    if store is None:
        if source is not None:
            raise sources.not_found(source)
        return
    with store.read() as connection:
        for owner in (
            sources.all_sources(connection)
            if source is None
            else [sources.named(connection, source)]
        ):
            for article in articles.between(connection, owner.id):
                yield {
                    "source": owner.name,
                    "published": f"{article.published.isoformat()[:19]}Z",
                    "title": article.title,
                    "text": article.text,
                    "url": article.url,
                    "kind": owner.kind,
                    "guid": article.guid,
                }


def print_csv(rows: Iterator[Row]) -> None:
    sys.stdout.buffer.writelines(_csv_lines(rows, ","))
    sys.stdout.buffer.flush()


def write_file(rows: Iterator[Row], path: Path, *, as_json: bool = False) -> None:
    """Write the format that the name says. A failure leaves an earlier file as it was."""
    suffix = ".jsonl" if as_json else path.suffix.lower()
    lines: Iterable[bytes]
    if suffix == ".jsonl":
        lines = (orjson.dumps(row, option=orjson.OPT_APPEND_NEWLINE) for row in rows)
    elif suffix in (".csv", ".tsv"):
        # Without the mark, Excel garbles accents.
        lines = chain([codecs.BOM_UTF8], _csv_lines(rows, "," if suffix == ".csv" else "\t"))
    else:
        raise InputError(f"Cannot write {path.name}: end its name in .csv, .tsv or .jsonl.")
    with replacing(path) as file:
        file.writelines(lines)


def _csv_lines(rows: Iterator[Row], delimiter: str) -> Iterator[bytes]:
    """Every cell is quoted, so that a spreadsheet set to another separator cannot split it."""
    first = list(islice(rows, 1))  # an unknown source is refused before the header is printed
    yield f"{delimiter.join(COLUMNS)}\n".encode()
    for row in chain(first, rows):
        cells = (defuse(cell).replace('"', '""') if cell else "" for cell in row.values())
        line = f'"{delimiter}"'.join(cells)
        yield f'"{line}"\n'.encode()
