"""Import the streams into a scratch store, raise alerts, and report delay and false alerts."""

import os
from collections.abc import Iterator
from datetime import date
from tempfile import TemporaryDirectory
from typing import NamedTuple

import click

from newsgauge.collect.archive_import import import_archive
from newsgauge.store import Store, alerts, dynamics, open_store, sources

from ...jobs.dynamics import refresh
from . import print_markdown, stream_path
from .crises import REAL, TARGETS, Crisis

STREAMS = (
    "bbc_2021_2023", "guardian_business_2017_2020", "iltalehti_2018_2022", "nyt_2000_2002",
    "nyt_2018_2021", "tagesschau_2014_2023", "us_outlets_2022_2024",
)  # fmt: skip
_RULE = "live rule"
_LEAD_DAYS = 7  # an alert this long before the onset still counts as raised


class Alarm(NamedTuple):
    raised: date
    terms: list[str] | None = None
    kind: str | None = None

    def is_real(self) -> bool:
        return any(crisis.covers(self.raised, self.terms) for crisis in REAL)


class Result(NamedTuple):
    years: float
    alarms: dict[str, list[Alarm]]  # by method


def measure(store: Store, with_baselines: bool) -> Iterator[tuple[str, Result]]:
    with store.read() as connection:
        stored = [
            (s.name, dynamics.series(connection, s.id), alerts.raised(connection, s.id))
            for s in sources.all_sources(connection)
        ]
    for name, series, found in stored:
        methods = {_RULE: [Alarm(a["raised"], a["terms"], a["kind"]) for a in found]}
        if with_baselines:
            from .baselines import alarms, paper_model, pelt

            for method, fall in (("paper's model", paper_model), ("PELT", pelt)):
                methods[method] = list(map(Alarm, alarms(series, fall)))
        yield name, Result((series[-1].day - series[0].day).days / 365.25, methods)


def report(results: dict[str, Result]) -> None:
    methods = list(next(iter(results.values())).alarms)
    print_markdown(
        ("source", "event", "by", *methods),
        (
            (
                name,
                crisis.name,
                crisis.last,
                *(_delay(crisis, a) for a in results[name][1].values()),
            )
            for name, crisis in TARGETS
        ),
    )
    rows = {}
    for name, (years, alarms) in results.items():
        crises = [alarm for alarm in alarms[_RULE] if alarm.kind == "crisis"]
        false = [sum(not a.is_real() for a in some) for some in (crises, *alarms.values())]
        rows[name] = [years, len(alarms[_RULE]), len(crises), *false]
    rows["all"] = [sum(column) for column in zip(*rows.values(), strict=True)]
    print_markdown(
        ("source", "years", "alerts", "crisis", "false crisis", *(f"other: {m}" for m in methods)),
        ((name, f"{years:.1f}", *counts) for name, (years, *counts) in rows.items()),
    )
    print_markdown(
        ("source", "raised", "kind", "real crisis", "terms"),
        (
            (name, alarm.raised, alarm.kind, alarm.is_real(), " ".join(alarm.terms or ()))
            for name, result in results.items()
            for alarm in result.alarms[_RULE]
        ),
    )


def _delay(crisis: Crisis, alarms: list[Alarm]) -> str:
    for alarm in alarms:
        if crisis.covers(alarm.raised, alarm.terms, _LEAD_DAYS):
            days = (alarm.raised - crisis.onset).days
            return f"{alarm.raised:%m-%d} ({days:+}) {alarm.kind or ''}".strip()
    return "missed"


@click.command(help=__doc__)
@click.option("--baselines", is_flag=True, help="Also refit two baselines on every day (slow).")
def main(baselines: bool) -> None:
    with TemporaryDirectory() as folder:
        os.environ["NEWSGAUGE_DATABASE_URL"] = f"sqlite:///{folder}/store.db"
        for name in STREAMS:
            import_archive(stream_path(name), source=None if name.startswith("us_") else name)
        store = open_store()
        refresh(store)
        report(dict(measure(store, baselines)))
        store.close()


if __name__ == "__main__":
    main()
