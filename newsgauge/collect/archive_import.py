"""Bringing a table of past articles into the store."""

import re
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path

from ..errors import InputError, StoreError
from ..store import Store, articles, identity, open_store, sources
from ..store.identity import Traits
from ..store.titles import without_markup
from ..tables import Batch, Table, read_table
from ..tables.dates import DateReader, not_a_date
from .archive_export import COLUMNS

_NEEDS = (("published",), ("title", "text"))
_BATCH_ROWS = 20_000
_REJECTIONS_KEPT = 20
_TIME_OF_DAY = re.compile(r"\d\d?:\d\d")

_Row = tuple[str, datetime, str, str, str, str]  # source, published, title, text, url, guid


@dataclass
class Report:
    added: int = 0
    duplicates: int = 0
    rejected: int = 0
    rejections: list[tuple[int, str]] = field(default_factory=list)  # the first: line and reason
    sources: list[str] = field(default_factory=list)

    def reject(self, line: int, reason: str) -> None:
        self.rejected += 1
        if len(self.rejections) < _REJECTIONS_KEPT:
            self.rejections.append((line, reason))


def import_archive(
    path: Path,
    *,
    source: str | None = None,
    kind: str | None = None,
    date_order: str | None = None,
    on_progress: Callable[[float], object] = lambda share: None,
) -> Report:
    """Store the file's new articles, a batch to a transaction, and count its days as observed.

    `source` and `kind` override the columns of those names.
    """
    dates = DateReader(date_order, lambda: _all_dates(path))
    with read_table(path, _NEEDS) as table:
        if source is None and "source" not in table.columns:
            raise InputError(f"{path.name} has no 'source' column. Name its source with --source.")
        importer = _Importer(open_store(), source, kind, dates)
        try:
            importer.run(table, on_progress)
        except (InputError, StoreError) as error:
            if not (added := importer.report.added):
                raise
            kept = f"The {added:,} articles added so far are kept; import again for the rest."
            raise type(error)(f"{error} {kept}") from error
    importer.report.rejections.sort()
    return importer.report


def _all_dates(path: Path) -> Iterator[str]:
    if not path.is_file():
        raise InputError(
            "A pipe's order of day and month is not known. Add --date-order dmy or mdy."
        )
    with read_table(path, _NEEDS) as table:
        for batch in table.batches(on_bad_row=lambda line, reason: None):
            yield from batch["published"]


def _is_export(table: Table) -> bool:
    return tuple(table.columns) == COLUMNS


def _date_cells(batch: Batch) -> list[str]:
    """The dates, with the time of day where that has a column of its own."""
    if "time" not in batch.table.columns:
        return batch["published"]
    return [
        f"{day} {time}" if day and ":" not in day and _TIME_OF_DAY.match(time) else day
        for day, time in zip(batch["published"], batch["time"], strict=True)
    ]


class _Importer:
    def __init__(
        self, store: Store, source: str | None, kind: str | None, dates: DateReader
    ) -> None:
        self.report = Report()
        self._store = store
        self._source = None if source is None else sources.tidy_name(source)
        self._kind = kind
        self._dates = dates
        self._ids: dict[str, int] = {}

    def run(self, table: Table, on_progress: Callable[[float], object]) -> None:
        """Read each batch while the one before is written. Describe it only after that, which
        leaves other writers their turn."""
        distinct_after = None
        if _is_export(table):
            # An export's rows were told apart as they arrived, on more evidence than it holds.
            with self._store.read() as connection:
                distinct_after = articles.last_id(connection)
        with ThreadPoolExecutor(1) as writer:
            writing = writer.submit(lambda: None)
            for batch in table.batches(_BATCH_ROWS, self.report.reject):
                rows = list(self._usable(batch))
                writing.result()
                writing = writer.submit(self._write, self._describe(batch, rows), distinct_after)
                on_progress(table.progress())
            writing.result()

    def _describe(self, batch: Batch, rows: list[_Row]) -> list[Traits]:
        if unknown := {row[0] for row in rows} - self._ids.keys():
            kinds = dict(zip(self._names(batch), batch["kind"], strict=True))
            kinds = {name: kind.casefold() for name, kind in kinds.items() if name in unknown}
            self._register(kinds, as_written=not self._source and _is_export(batch.table))
        return identity.together(
            [
                identity.traits(self._ids[name], published, title, text, url, guid)
                for name, published, title, text, url, guid in rows
            ]
        )

    def _write(self, described: list[Traits], distinct_after: int | None) -> None:
        with self._store.write(large=True) as connection:
            added = articles.add_described(
                connection, described, observed=True, distinct_after=distinct_after
            )
        self.report.added += added
        self.report.duplicates += len(described) - added

    def _names(self, batch: Batch) -> list[str]:
        return [self._source] * len(batch) if self._source else batch["source"]

    def _usable(self, batch: Batch) -> Iterator[_Row]:
        read, reject = self._dates.read, self.report.reject
        titles = map(without_markup, batch["title"])
        rest = batch["text"], batch["url"], batch["guid"]
        for line, name, date, title, text, url, guid in zip(
            batch.lines, self._names(batch), _date_cells(batch), titles, *rest, strict=True
        ):
            if not title and not text:
                reject(line, "it has neither title nor text")
            elif (published := read(date)) is None:
                reject(line, not_a_date(date))
            elif not name:
                reject(line, "it has no source")
            elif len(name) > sources.LONGEST_NAME:
                reject(line, f"its source's name has over {sources.LONGEST_NAME} characters")
            else:
                yield name, published, title, text, url, guid

    def _register(self, kinds: dict[str, str], *, as_written: bool) -> None:
        """Unless `as_written`, another spelling of a source's name means that source."""
        with self._store.write() as connection:
            known = {sources.name_key(one.name): one for one in sources.all_sources(connection)}
            for name, written in kinds.items():
                kind = self._kind or (written if written in sources.KINDS else "news")
                key = sources.name_key(name)
                source = sources.find(connection, name) or (None if as_written else known.get(key))
                known[key] = source = source or sources.ensure(connection, name, kind)
                if self._kind and source.kind != kind:
                    sources.update(connection, source.id, kind=kind)
                if source.id not in self._ids.values():
                    self.report.sources.append(source.name)
                self._ids[name] = source.id
