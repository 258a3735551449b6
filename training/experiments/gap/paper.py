"""The topic paper's experiment: `python -m newsgauge.training.experiments.gap.paper [FOLDER]`."""

import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from importlib.util import find_spec
from pathlib import Path

import click
import numpy as np
from scipy import sparse

from newsgauge.cli.output import print_table
from newsgauge.errors import MissingExtraError, NewsgaugeError
from newsgauge.topics import batches, scores
from newsgauge.topics.batches import Dense, Sparse
from newsgauge.topics.joint import Factors
from newsgauge.topics.results import Item

from .baselines import METHODS, PAPER, joint_onmf
from .streams import stream_items

_FIRST, _BEFORE = "2020-12", "2021-09"
_MEASURES = (
    "CScore (lower is better)",
    "DScore (higher is better)",
    "RE (lower is better)",
    "CPU ms",
)


def alternating(news: Sequence[Item], posts: Sequence[Item]) -> list[Sparse]:
    """A month of posts, that month's news, the next month's posts: TF-IDF on one vocabulary."""
    _, streams = batches.weigh([batches.clean(posts), batches.clean(news)], PAPER.terms)
    months, matrices = [], []
    for stream in streams:
        seconds = np.array([item.seconds for item in stream.items], "datetime64[s]")
        months.append(seconds.astype("datetime64[M]"))
        lengths = np.sqrt(np.maximum(stream.matrix.power(2).sum(axis=1), 1e-12))
        matrices.append(sparse.diags_array(1 / lengths) @ stream.matrix)
    return [
        matrix[of_items == month]
        for month in np.intersect1d(months[0], months[1])
        for matrix, of_items in zip(matrices, months, strict=True)
    ]


def measure(method: Callable[[Sequence[Sparse]], Iterator[Factors]], series: list[Sparse]) -> Dense:
    """A row of `_MEASURES` for each batch after the first, which has nothing to compare with."""
    rows = []
    start = time.process_time()
    for index, factors in enumerate(method(series)):
        milliseconds = 1000 * (time.process_time() - start)
        if index:
            rows.append([*scores.score(series[index], factors), milliseconds])
        start = time.process_time()
    return np.array(rows)


def show(title: str, results: Mapping[str, Dense], path: Path) -> None:
    from matplotlib.figure import Figure
    from matplotlib.ticker import MaxNLocator

    rows = [
        [name, *(f"{mean:.4g}" for mean in table.mean(axis=0)), f"{_growth(table[:, -1]):.1f}"]
        for name, table in results.items()
    ]
    print_table(("", *_MEASURES, "Time, last third / first"), rows, title)
    figure = Figure(figsize=(10, 6.5), layout="constrained")
    figure.suptitle(title)
    for column, axes in enumerate(figure.subplots(2, 2).flat):
        for name, table in results.items():
            axes.plot(range(1, len(table) + 1), table[:, column], marker=".", label=name)
        axes.set(title=_MEASURES[column], xlabel="batch")
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    figure.legend(figure.axes[0].lines, results, loc="outside lower center", ncols=len(results))
    figure.savefig(path, dpi=90)
    click.echo(f"Wrote {path}")


def _growth(times: Dense) -> float:
    third = len(times) // 3
    return float(times[-third:].mean() / times[:third].mean())


def run(folder: Path) -> None:
    if not find_spec("matplotlib"):
        raise MissingExtraError("Drawing the plots", "train")
    news = stream_items("vaccine_news", _FIRST, _BEFORE)
    posts = stream_items("vaccine_tweets", _FIRST, _BEFORE)
    folder.mkdir(parents=True, exist_ok=True)
    snippets = alternating(news, posts)
    results = {name: measure(method, snippets) for name, method in METHODS.items()}
    show("Four methods, news and tweets in turn", results, folder / "gap-methods.png")
    titles = alternating([item._replace(text="") for item in news], posts)
    lengths = {"titles": titles, "titles with snippets": snippets}
    on_news = {name: measure(joint_onmf, series)[::2] for name, series in lengths.items()}
    show("Joint ONMF on the news batches", on_news, folder / "gap-lengths.png")


@click.command()
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path), default=".")
def main(folder: Path) -> None:
    """Compare joint ONMF with its baselines on the vaccine streams, and plot into FOLDER."""
    try:
        run(folder)
    except NewsgaugeError as error:
        raise click.ClickException(str(error)) from error


if __name__ == "__main__":
    main()
