"""`newsgauge gap`."""

from collections.abc import Sequence
from itertools import groupby
from typing import TYPE_CHECKING

import click

from newsgauge.cli.output import json_option, print_json, print_table
from newsgauge.errors import InputError
from newsgauge.topics.periods import UNITS
from newsgauge.topics.settings import LARGEST_SEED, PRESETS

if TYPE_CHECKING:
    from newsgauge.topics.results import Period

_SHOWN_TOPICS, _SHOWN_TERMS = 5, 6
_SOURCES = "A source to read as {0}; repeat it for several.  [default: every {1} source]"


@click.command()
@click.option("--news", multiple=True, metavar="SOURCE", help=_SOURCES.format("news", "news"))
@click.option("--social", multiple=True, metavar="SOURCE", help=_SOURCES.format("posts", "social"))
@click.option("--period", type=click.Choice(UNITS), default="month", show_default=True)
@click.option("--preset", type=click.Choice(tuple(PRESETS)), default="default", show_default=True)
@click.option("--seed", type=click.IntRange(0, LARGEST_SEED), default=0, show_default=True)
@click.option("--forget", is_flag=True, help="Delete this comparison, so `watch` drops it.")
@json_option
def gap(
    news: tuple[str, ...],
    social: tuple[str, ...],
    period: str,
    preset: str,
    seed: int,
    forget: bool,
    as_json: bool,
) -> None:
    """Show where social media and the news part ways.

    For each period: the topics both have, those only one has, and a gap from 0 (the same
    subjects) to 1 (none shared). The result is stored, and `watch` keeps it current.
    """
    from newsgauge.store import gaps, open_store

    store = open_store()
    with store.write() as connection:
        sides = gaps.chosen(connection, news, "news"), gaps.chosen(connection, social, "social")
        for kind, sources in zip(("news", "social"), sides, strict=True):
            if not sources:
                raise InputError(
                    f"There is no {kind} source. Name one with --{kind}, or add one with "
                    f"`newsgauge follow` or `newsgauge import FILE --kind {kind}`."
                )
        comparison = gaps.ensure(
            connection, gaps.Question(*sides, period, preset, seed), automatic=False
        )
        if forget:
            gaps.keep_only(connection, set(gaps.all_comparisons(connection)) - {comparison})
            click.echo("The comparison is no longer stored.", err=True)
            return

    from ..jobs.gaps import update

    update(store, comparison)
    with store.read() as connection:
        periods = gaps.periods(connection, comparison.id)
    if as_json:
        print_json(periods)
    else:
        _print_periods(periods)


def _print_periods(periods: Sequence["Period"]) -> None:
    if not periods:
        click.echo("These sources have no articles yet. `newsgauge poll` fetches them.")
    for reason, run in groupby(periods, key=lambda period: period["reason"]):
        if reason is None:
            for period in run:
                _print_topics(period)
        else:
            first, *rest = (period["period"] for period in run)
            click.echo(f"{first}{f' to {rest[-1]}' if rest else ''}: not compared. {reason}")


def _print_topics(period: "Period") -> None:
    click.echo(
        f"\n{period['period']}: gap {period['gap']:.2f}, from {period['news_items']:,} news items "
        f"and {period['social_items']:,} posts"
    )
    lists = {
        "both": period["common"],
        "news only": period["news_only"],
        "social only": period["social_only"],
    }
    rows = []
    for name, topics in lists.items():
        shown = [
            t
            for rank, t in enumerate(topics)
            if rank < _SHOWN_TOPICS or (t["growing"] and name == "social only")
        ]
        for topic in shown:
            terms = ", ".join(topic["terms"][:_SHOWN_TERMS]) + " (growing)" * topic["growing"]
            rows.append((name, f"{topic['news_share']:.1%}", f"{topic['social_share']:.1%}", terms))
        if len(topics) > len(shown):
            rows.append((name, "", "", f"and {len(topics) - len(shown)} more with --json"))
    print_table(("Found in", "News", "Posts", "Topic"), rows)
