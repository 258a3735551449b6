"""Import, export and the store's queries, at 100,000 and a million rows."""

import csv
import random
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

from newsgauge.store import Store, articles, days
from newsgauge.store.database import file_url
from newsgauge.store.overview import overview

from .harness import command, report, seconds

SIZES = (100_000, 1_000_000)
START = datetime(2015, 1, 1, tzinfo=UTC)
SPAN = timedelta(days=3650)


def rows(count: int) -> Iterator[tuple[str, ...]]:
    """Ten years of 20 outlets. Every row has its own address, the slow case for the indexes."""
    chance = random.Random(0)
    words = [
        "".join(chance.choices("etaoinshrdlcumé", k=chance.randint(2, 9))) for _ in range(20_000)
    ]
    for number in range(count):
        title = chance.choices(words, k=9)
        outlet = f"outlet{chance.randrange(20)}"
        yield (
            outlet,
            f"{START + SPAN / count * number:%Y-%m-%dT%H:%M:%SZ}",
            " ".join(title),
            " ".join(chance.choices(words, k=20)),
            f"https://www.{outlet}.example/news/{'-'.join(title[:4])}-{number}?utm_source=feed",
        )


def report_rate(measure: str, count: int, run: tuple[float, float], target: str = "") -> None:
    wall, megabytes = run
    report(
        f"{measure}, {count:,} rows", f"{count / wall:,.0f} rows/s, {megabytes:.0f} MB", "", target
    )


def report_queries(home: Path, count: int) -> None:
    store = Store(file_url(home / "store.db"))
    last = (START + SPAN).date()
    with store.read() as connection:
        queries = {
            "every source's totals": lambda: overview(store),
            "one source's daily counts": lambda: days.history(connection, 1),
            "one source's last week": lambda: list(
                articles.between(connection, 1, last - timedelta(7))
            ),
        }
        for name, query in queries.items():
            report(f"{name}, {count:,} articles", f"{seconds(query) * 1000:.1f} ms")
    store.close()


def main() -> None:
    for count in SIZES:
        with TemporaryDirectory() as folder:
            home, archive = Path(folder) / "home", Path(folder) / "archive.csv"
            with archive.open("w", newline="", encoding="utf-8") as file:
                file.write("source,published,title,text,url\n")
                csv.writer(file).writerows(rows(count))
            run = command(home, "import", archive)
            report_rate("import", count, run, "30,000 rows/s, 400 MB")
            report_queries(home, count)
            if count == SIZES[0]:
                report_rate("import again", count, command(home, "import", archive))
                report_rate("export", count, command(home, "export"))
                report_rate("backup", count, command(home, "backup", folder))


if __name__ == "__main__":
    main()
