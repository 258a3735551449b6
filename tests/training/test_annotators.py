import pytest

from newsgauge.training.annotators import agreement


def test_agreement_matches_the_formulas():
    # Observed agreement is 3/4 and chance 34/64; alpha is 1 - (2/8) / (30/56).
    votes = [("good", "good"), ("good", "good"), ("good", "bad"), ("bad", "bad")]
    figures = agreement(votes)
    assert figures["fleiss_kappa"] == pytest.approx(7 / 15)
    assert figures["krippendorff_alpha"] == pytest.approx(8 / 15)


def test_a_row_with_gaps_counts_for_alpha_alone():
    figures = agreement([("good",) * 3, ("bad",) * 3, ("good", None, "bad"), (None,) * 3])
    assert figures["fleiss_kappa"] == 1
    assert figures["krippendorff_alpha"] == pytest.approx(1 - (2 / 8) / (32 / 56))


def test_agreement_on_one_label_is_undefined():
    figures = agreement([("good", "good"), ("good", "good")])
    assert figures["fleiss_kappa"] is figures["krippendorff_alpha"] is None
