from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

import newsgauge
from newsgauge.dynamics.posterior import posterior
from newsgauge.errors import InputError
from newsgauge.training.experiments.nid.danish import PUBLISHED, false_nid, signals
from tests.support.archives import run, run_json


def brute_force(y):
    """Every pair and 300 sigmas, with each marginal from its full covariance matrix."""
    n = len(y)
    sigmas = np.geomspace(1e-3, 5, 300)
    start, end, means = np.zeros(n), np.zeros(n), np.zeros(3)
    for one, two in combinations(range(1, n), 2):
        design = np.eye(3)[np.searchsorted([one, two], np.arange(n), "right")]
        spreads, axes = np.linalg.eigh(0.25 * design @ design.T)
        variances = spreads + sigmas[:, None] ** 2
        likelihood = np.exp(stats.norm.logpdf(axes.T @ y, 0, np.sqrt(variances)).sum(axis=1))
        weights = likelihood * stats.halfcauchy.pdf(sigmas, 0, 0.5) * sigmas / (n - 1 - one)
        start[one] += weights.sum()
        end[two] += weights.sum()
        means += weights @ (axes.T @ y / variances) @ axes.T @ design * 0.25
    return start / start.sum(), end / start.sum(), means / start.sum()


def series(levels=(0.35, 0.25, 0.33), sizes=(60, 30, 60), noise=0.02, seed=0):
    chance = np.random.default_rng(seed)
    novelty = np.repeat(levels, sizes) + chance.normal(0, noise, sum(sizes))
    resonance = 0.5 * novelty + chance.normal(0, 0.01, len(novelty))
    days = pd.date_range("2020-01-01", periods=len(novelty))
    return pd.DataFrame({"published": days, "novelty": novelty, "resonance": resonance})


@settings(max_examples=8)
@given(st.integers(0, 99), st.sampled_from([0.35, 0.3, 0.05]), st.integers(2, 10))
def test_the_posterior_is_that_of_brute_force(seed, low, size):
    y = series((0.35, low, 0.33), (size, 6, 7), seed=seed)["novelty"].to_numpy()
    for ours, exact in zip(posterior(y)[:3], brute_force(y), strict=True):
        np.testing.assert_allclose(ours, exact, atol=2e-5)


def test_working_in_blocks_changes_nothing(monkeypatch):
    y = series((0.3, 0.29, 0.3))["novelty"].to_numpy()
    whole = posterior(y)
    monkeypatch.setattr("newsgauge.dynamics.posterior._CELLS_AT_ONCE", 900)
    for ours, expected in zip(posterior(y), whole, strict=True):
        np.testing.assert_allclose(ours, expected, atol=1e-9)


def test_a_dip_gives_its_dates_means_and_slopes():
    table = series()
    found = newsgauge.changepoints(table)
    assert (found["start"]["date"], found["end"]["date"]) == ("2020-03-01", "2020-03-31")
    assert found["nid"]
    assert found["means"] == pytest.approx([0.35, 0.25, 0.33], abs=0.01)
    line = stats.linregress(table["novelty"][60:90], table["resonance"][60:90])
    margin = stats.t.ppf(0.975, 28) * line.stderr
    assert found["slope_intervals"][1] == pytest.approx([line.slope - margin, line.slope + margin])
    assert np.ptp(found["mean_intervals"][1]) == pytest.approx(3.76 * 0.02 / 30**0.5, rel=0.2)


@pytest.mark.parametrize(
    ("table", "nid"),
    [
        (series((0.25, 0.35, 0.25)), False),
        (series((0.25, 0.25, 0.35)), False),
        (series((0.35, 0.05, 0.35), (60, 1, 60)), False),
        (series((0.3, 0.3, 0.3), noise=0), False),
        (series(noise=0), True),
        (series((0.35, 0.35, 0.25), (60, 60, 10)), True),
    ],
    ids=["bump", "rise", "one odd day", "constant", "no noise", "still low"],
)
def test_only_a_fall_is_nid(table, nid):
    assert newsgauge.changepoints(table)["nid"] is nid


def test_autocorrelated_noise_is_rarely_nid():
    assert false_nid(90, 0.5, runs=150) <= 0.05


def test_padding_order_and_missing_values_change_nothing():
    table = series()
    padded = table.copy()
    padded.loc[:6, ["novelty", "resonance"]] = 0
    padded.loc[143:, "resonance"] = 0
    padded.loc[20, "novelty"] = np.nan
    assert newsgauge.changepoints(padded[::-1]) == newsgauge.changepoints(table[7:143].drop(20))


def test_bare_values_give_positions():
    found = newsgauge.changepoints(series()["novelty"].tolist())
    assert (found["start"]["date"], found["slopes"]) == (60, [None] * 3)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ([0.3] * 5, "need 14 days"),
        ([30.0] * 20, "Rescale"),
        (np.full(10_001, 0.3), "at most 10,000"),
        (pd.concat([series(), series()]), "2 rows for 2020-01-01"),
        (series().assign(source=["a", "b"] * 75), "several sources"),
        (series().drop(columns="novelty"), "'novelty'"),
    ],
)
def test_bad_input_is_named(data, message):
    with pytest.raises(InputError, match=message):
        newsgauge.changepoints(data)


def test_the_command_fits_each_source_in_a_file(tmp_path):
    tables = {"Gazette": series(), "Herald": series((0.3, 0.3, 0.3))}
    path = tmp_path / "signals.csv"
    both = pd.concat(table.assign(source=name) for name, table in tables.items())
    both.to_csv(path, sep=";", decimal=",", index=False)
    expected = [{"source": name, **newsgauge.changepoints(t)} for name, t in tables.items()]
    assert run_json("changepoints", path) == expected
    assert run_json("changepoints", path, "--source", "herald") == expected[1:]
    assert run_json("changepoints", path, "--since", "2020-02-01")[0]["first"] == "2020-02-01"
    assert "novelty fell on 2020-03-01" in run("changepoints", path).output
    assert "It has: Gazette, Herald" in run("changepoints", path, "--source", "Sun").output
    assert (
        "Gazette: Change points need" in run("changepoints", path, "--until", "2020-01-05").output
    )


@pytest.mark.parametrize("name", list(PUBLISHED)[:5])
def test_the_paper_s_results(shared, name):
    start, end, means, _, nid = PUBLISHED[name]
    found = newsgauge.changepoints(signals()[name])
    assert found["nid"] is nid
    if nid:
        assert found["means"] == pytest.approx(means, abs=0.01)
        for ours, published in ((found["start"], start), (found["end"], end)):
            assert abs((pd.Timestamp(ours["date"]) - pd.Timestamp(f"2020-{published}")).days) <= 3
