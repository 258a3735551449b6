"""`newsgauge import` and `newsgauge export`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from .options import date_order_option
from .output import json_option, print_json, printable

if TYPE_CHECKING:
    from ..collect.archive_import import Report


@click.command("import")
@click.argument(
    "files", nargs=-1, required=True, type=click.Path(exists=True, dir_okay=False, path_type=Path)
)
@click.option("--source", help="The source of every row, whatever the file says.")
@click.option(
    "--kind", type=click.Choice(["news", "social"]), help="New sources are news unless set."
)
@date_order_option
@json_option
def import_(
    files: tuple[Path, ...],
    source: str | None,
    kind: str | None,
    date_order: str | None,
    as_json: bool,
) -> None:
    """Store past articles from a table.

    FILES are CSV, TSV or JSON Lines (gzipped too), spreadsheets or Parquet, with the columns
    published, title and/or text, and optionally source and url.
    """
    import gc

    from ..collect.archive_import import import_archive

    # A batch is many small objects with no cycles, which the collector would keep scanning.
    gc.set_threshold(500_000)
    sys.setswitchinterval(0.0005)  # or the writing thread would wait 5 ms after each statement
    for file in files:
        hidden = not sys.stderr.isatty()
        with click.progressbar(
            length=100, label=printable(file.name), file=sys.stderr, hidden=hidden
        ) as bar:
            report = import_archive(
                file,
                source=source,
                kind=kind,
                date_order=date_order,
                on_progress=lambda share: bar.update(round(100 * share) - bar.pos),
            )
        if as_json:
            rejections = [{"line": line, "reason": reason} for line, reason in report.rejections]
            print_json([vars(report) | {"rejections": rejections}])
        else:
            _print_report(report)
        if report.rejected and not report.added + report.duplicates:
            line, reason = report.rejections[0]
            raise click.ClickException(f"No row of {file.name} can be used. Line {line}: {reason}.")


def _print_report(report: "Report") -> None:
    names = (
        ", ".join(report.sources) if len(report.sources) < 4 else f"{len(report.sources)} sources"
    )
    click.echo(
        f"{report.added:,} added{printable(names and f' to {names}')}, "
        f"{report.duplicates:,} already stored, {report.rejected:,} rejected."
    )
    for line, reason in report.rejections:
        click.echo(f"  line {line}: {printable(reason)}")
    if unlisted := report.rejected - len(report.rejections):
        click.echo(f"  and {unlisted:,} more")


@click.command()
@click.option("--source", help="Only this source.")
@click.option(
    "--output",
    "-o",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Write a .csv, .tsv or .jsonl file, instead of printing.",
)
@json_option
def export(source: str | None, output: Path | None, as_json: bool) -> None:
    """Print the stored articles as CSV."""
    from ..collect.archive_export import export_rows, print_csv, write_file

    rows = export_rows(source)
    if output is not None:
        write_file(rows, output, as_json=as_json)
    elif as_json:
        print_json(rows)
    else:
        print_csv(rows)
