"""Several annotators' labels for one story: their majority, and how far they agree."""

from collections.abc import Sequence
from statistics import multimode

import numpy as np

from newsgauge.classify.base import LABELS

Votes = Sequence[str | None]


def majority(votes: Votes) -> str | None:
    """The label with more votes than any other, if there is one."""
    leaders = multimode(filter(None, votes))
    return leaders[0] if len(leaders) == 1 else None


def agreement(votes: Sequence[Votes]) -> dict[str, float | None]:
    """Fleiss' kappa on the rows that everyone labelled, and Krippendorff's alpha on all rows.

    A figure is None where it is undefined, as when only one label was ever given.
    """
    from krippendorff import alpha
    from statsmodels.stats.inter_rater import fleiss_kappa

    counts = np.array([[cast.count(label) for label in LABELS] for cast in votes])
    complete = counts[counts.sum(axis=1) == len(votes[0])]
    compared = counts[counts.sum(axis=1) > 1]

    def krippendorff(level: str) -> float | None:
        varied = np.count_nonzero(compared.sum(axis=0)) > 1
        return float(alpha(value_counts=compared, level_of_measurement=level)) if varied else None

    varied = np.count_nonzero(complete.sum(axis=0)) > 1
    return {
        "annotators": len(votes[0]),
        "fleiss_kappa": float(fleiss_kappa(complete)) if varied else None,
        "krippendorff_alpha": krippendorff("nominal"),
        "krippendorff_alpha_ordinal": krippendorff("ordinal"),
    }
