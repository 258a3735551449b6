"""A training run's results, for people."""

from typing import Any

import click

from newsgauge.cli.output import print_table, printable

from .study import Study

_PARTS = {
    "test": "test split",
    "test_headlines": "test headlines",
    "test_articles": "test articles",
    "cross_validation": "{folds}-fold cross-validation",
}
_AGREEMENT = {
    "fleiss_kappa": "Fleiss' kappa",
    "krippendorff_alpha": "Krippendorff's alpha",
    "krippendorff_alpha_ordinal": "ordinal alpha",
}


def print_agreement(agreement: dict[str, Any]) -> None:
    figures = ", ".join(f"{name} {_figure(agreement[key])}" for key, name in _AGREEMENT.items())
    click.echo(f"Agreement of {agreement['annotators']} annotators: {figures}.")


def print_study(study: Study) -> None:
    scores = [
        _score_row(model["model"], part, model[part])
        for part in _PARTS
        for model in study.models
        if part in model
    ]
    if scores:
        headers = ["Model", "Measured on", "Rows", "Precision", "Recall", "F1"]
        print_table(headers, scores, "Macro averages")
    else:
        click.echo("Accuracy was not measured. Add --folds 10 to cross-validate.")
    if study.t_tests:
        threshold = study.t_tests[0]["threshold"]
        print_table(
            ["Models", "F1 difference", "p", f"Significant (Bonferroni, p < {threshold:.4f})"],
            map(_t_test_row, study.t_tests),
            "Paired t-tests over the folds",
        )
    if study.picture:
        click.echo(f"Confusion matrix: {printable(study.picture)}")
    for model in study.models:
        settings = ", ".join(f"{k.replace('_', ' ')} {v}" for k, v in model["settings"].items())
        click.echo(f"Saved {model['model']} in {printable(model['folder'])}")
        click.echo(f"  trained on {model['rows']:,} rows; {settings}")


def _score_row(name: str, part: str, measures: dict[str, Any]) -> list[str]:
    measured_on = _PARTS[part].format(folds=len(measures.get("f1_by_fold", ())))
    figures = (_figure(measures[score]) for score in ("precision", "recall", "f1"))
    return [name, measured_on, f"{measures['rows']:,}", *figures]


def _t_test_row(test: dict[str, Any]) -> list[str]:
    verdict = "yes" if test["significant"] else "no"
    return [
        " - ".join(test["models"]),
        _figure(test["f1_difference"]),
        _figure(test["p"], 4),
        verdict,
    ]


def _figure(value: float | None, digits: int = 3) -> str:
    return "undefined" if value is None else f"{value:.{digits}f}"
