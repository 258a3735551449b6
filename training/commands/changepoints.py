"""`newsgauge changepoints`."""

from collections import defaultdict
from datetime import date, datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from newsgauge.cli.options import date_order_option
from newsgauge.cli.output import json_option, print_json, print_table, printable
from newsgauge.dynamics import FITTED_DAYS
from newsgauge.errors import InputError, NotFoundError

if TYPE_CHECKING:
    from newsgauge.dynamics.results import ChangePoints

_DAY = click.DateTime(["%Y-%m-%d"])

Row = tuple[date, float | None, float | None]  # a day's novelty and resonance


@click.command()
@click.argument("file", required=False, type=click.Path(path_type=Path))
@click.option("--source", metavar="SOURCE", help="A stored source, or one of the sources in FILE.")
@click.option("--since", type=_DAY, metavar="DATE", help="The first day to fit.")
@click.option("--until", type=_DAY, metavar="DATE", help="The last day to fit.")
@date_order_option
@json_option
def changepoints(
    file: Path | None,
    source: str | None,
    since: datetime | None,
    until: datetime | None,
    date_order: str | None,
    as_json: bool,
) -> None:
    """Find where novelty fell and came back (Nielbo et al. 2021).

    FILE has the columns published, novelty and, optionally, resonance and source; each source
    gets a result. Of a stored source, the latest 240 days are fitted, unless --since is given.
    """
    first, last = since.date() if since else date.min, until.date() if until else date.max
    if file is not None:
        series = _read(file, source, date_order)
    elif source is not None:
        series = _stored(source, last, latest_only=since is None)
    else:
        raise click.UsageError("Give a FILE, or --source.")
    results = {
        name: _fit(name, [row for row in rows if first <= row[0] <= last])
        for name, rows in series.items()
    }
    if as_json:
        print_json({"source": name or None, **result} for name, result in results.items())
    else:
        for name, result in results.items():
            _print(name, result)


def _read(file: Path, wanted: str | None, date_order: str | None) -> dict[str, list[Row]]:
    from newsgauge.tables import read_table
    from newsgauge.tables.dates import read_dates
    from newsgauge.tables.numbers import read_numbers

    with read_table(file, needs=[("published",), ("novelty",)]) as table:
        batch = table.read()
    days = [time.date() for time in read_dates(batch, "published", date_order)]
    rows = zip(days, read_numbers(batch, "novelty"), read_numbers(batch, "resonance"), strict=True)
    series: dict[str, list[Row]] = defaultdict(list)
    for name, row in zip(batch["source"], rows, strict=True):
        series[name or wanted or ""].append(row)
    if not series:
        raise InputError(f"{file.name} has no rows.")
    if wanted is None:
        return series
    chosen = {name: rows for name, rows in series.items() if name.casefold() == wanted.casefold()}
    if not chosen:
        known = printable(", ".join(list(series)[:20]))
        raise NotFoundError(f"{file.name} has no source named {wanted!r}. It has: {known}.")
    return chosen


def _stored(name: str, last: date, latest_only: bool) -> dict[str, list[Row]]:
    from newsgauge.store import dynamics, open_store, sources

    from ..jobs.dynamics import refresh

    store = open_store()
    with store.read() as connection:
        source = sources.named(connection, name)
    refresh(store, source.id)
    with store.read() as connection:
        days = dynamics.series(connection, source.id)
    days = [day for day in days if day.novelty is not None and day.day <= last]
    if latest_only:
        days = [day for day in days if (days[-1].day - day.day).days < FITTED_DAYS]
    return {source.name: [(day.day, day.novelty, day.resonance) for day in days]}


def _fit(name: str, rows: list[Row]) -> "ChangePoints":
    import numpy as np

    from newsgauge.dynamics.series import fit_series

    values = np.array([row[1:] for row in rows], np.float64).reshape(-1, 2)
    try:
        return fit_series([row[0].isoformat() for row in rows], *values.T)
    except InputError as error:
        raise InputError(f"{printable(name)}: {error}" if name else str(error)) from error


def _print(name: str, result: "ChangePoints") -> None:
    verdict = (
        f"novelty fell on {result['fell']} (nid)"
        if result["nid"]
        else "no credible fall in novelty"
    )
    heading = f"{name or 'The series'}, {result['first']} to {result['last']}: {verdict}"
    click.secho(printable(heading), bold=True)
    click.echo(
        f"The drop is {result['drop']:.1f} standard errors; {result['threshold']:.1f} are needed."
    )
    points = (result["start"], result["end"])
    begins = [result["first"], *("{} ({} to {})".format(p["date"], *p["hdi"]) for p in points)]
    means = map(_estimate, result["means"], result["mean_intervals"])
    slopes = map(_estimate, result["slopes"], result["slope_intervals"])
    print_table(
        ("Period", "From (94%)", "Novelty (94%)", "Slope (95%)"),
        zip(("before", "during", "after"), begins, means, slopes, strict=True),
    )


def _estimate(value: float | None, interval: Any) -> str:
    return "unknown" if value is None else "{:.2f} ({:.2f} to {:.2f})".format(value, *interval)
