"""`newsgauge train`."""

from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

import click

from newsgauge.cli.output import json_option, print_json, print_table

if TYPE_CHECKING:
    from ..labelled import Labelled

_LINEAR = ("nb", "svm", "lr")
_PAPER = (*_LINEAR, "lstm")
EXAMPLE = Path(__file__).parents[1] / "example.csv"


@click.command()
@click.option(
    "--data",
    type=click.Path(dir_okay=False, path_type=Path),
    help="A table with title, text or url, and label. Default: the research corpus.",
)
@click.option(
    "--model",
    "models",
    type=click.Choice(["default", *_PAPER, "all"]),
    multiple=True,
    help="May be repeated; 'all' is the paper's four. Default: nb, svm and lr.",
)
@click.option(
    "--folds",
    type=click.IntRange(0),
    help="Folds of cross-validation. Default: 10, or 0 with a test split or for lstm alone.",
)
@click.option("--grid-search", is_flag=True, help="Search the linear models' settings.")
@click.option("--fetch", is_flag=True, help="Download the pages of rows with a url and no text.")
@click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    help="Save the models under this folder, and leave those in use alone.",
)
@json_option
def train(
    data: Path | None,
    models: tuple[str, ...],
    folds: int | None,
    grid_search: bool,
    fetch: bool,
    out: Path | None,
    as_json: bool,
) -> None:
    """Train and evaluate good-or-bad-news models.

    A running service uses a new model at once. `--model default` is the model behind the
    extension: with --data it adapts to your labels in seconds, and without it is rebuilt,
    which takes over an hour.
    """
    if folds == 1:
        raise click.UsageError("--folds needs at least 2, or 0 for no cross-validation.")
    if "default" not in models:
        names = [name for name in _PAPER if name in (models or _LINEAR) or "all" in models]
        _train_paper(names, data or _corpus(), folds, grid_search, fetch, out, as_json)
    elif set(models) != {"default"} or folds is not None or grid_search or (data and out):
        raise click.UsageError(
            "--model default goes with no other model, --folds or --grid-search, "
            "and takes either --data or --out."
        )
    elif data:
        _adapt_default(_read(data, fetch), as_json)
    else:
        from newsgauge.classify.registry import user_folder

        from ..default.rebuild import rebuild

        rebuild(out / "default" if out else user_folder("default"))


def _corpus() -> Path:
    from newsgauge.errors import InputError
    from newsgauge.paths import research_data

    corpus = research_data() / "goodbad" / "corpus.jsonl.gz"
    if not corpus.is_file():
        raise InputError(
            f"Training needs labelled stories, and the research corpus is not at {corpus}.\n"
            "Make a CSV file or spreadsheet with the columns title (or text) and label (good, "
            "neutral or bad), or export your corrections from the extension, and pass it as "
            f"--data FILE. To see one at work:\n  newsgauge train --data {EXAMPLE} --out trial"
        )
    return corpus


def _read(data: Path, fetch: bool) -> "Labelled":
    from ..labelled import read_labelled

    labelled = read_labelled(data, fetch=fetch)
    if fetch:
        click.echo(f"Dead links: {labelled.dead_links:,}.", err=True)
    for reason, count in labelled.left_out.items():
        click.echo(f"Left out {count:,} {'row' if count == 1 else 'rows'} with {reason}.", err=True)
    return labelled


def _train_paper(
    names: list[str],
    data: Path,
    folds: int | None,
    grid_search: bool,
    fetch: bool,
    out: Path | None,
    as_json: bool,
) -> None:
    from newsgauge.errors import MissingExtraError
    from newsgauge.paths import home

    needed = ["sklearn", "matplotlib", "statsmodels", "krippendorff"]
    if not all(map(find_spec, needed + (["tensorflow", "onnx"] if "lstm" in names else []))):
        raise MissingExtraError(f"Training {', '.join(names)}", "train")
    labelled = _read(data, fetch)

    from ..annotators import agreement
    from ..paper import report, study

    agreed = agreement(labelled.votes) if labelled.votes else None
    folder = out or home() / "models"
    done = study.run(names, labelled.rows, data.name, folder, folds=folds, grid_search=grid_search)
    if as_json:
        print_json(
            model
            | {"t_tests": [test for test in done.t_tests if model["model"] in test["models"]]}
            | {
                "agreement": agreed,
                "left_out": labelled.left_out,
                "dead_links": labelled.dead_links,
            }
            for model in done.models
        )
        return
    if agreed:
        report.print_agreement(agreed)
    report.print_study(done)
    if out is None:
        click.echo(f"Try it: newsgauge predict FILE --model {names[0]}")
        click.echo("The extension uses the model 'default'. To adapt it, add --model default.")


def _adapt_default(labelled: "Labelled", as_json: bool) -> None:
    from ..default.adapt import adapt

    report = adapt(labelled.items, labelled.labels)
    if as_json:
        print_json([report])
    else:
        print_table(["Measure", "Value"], ((k.replace("_", " "), v) for k, v in report.items()))
