import json
import resource
import signal
import subprocess
import sys

import pytest
from click.testing import CliRunner

import newsgauge
from newsgauge.classify import registry
from newsgauge.cli import main
from newsgauge.training.commands.train import EXAMPLE

HEADER, *ROWS = EXAMPLE.read_text().splitlines()
QUICK = ["--model", "nb", "--folds", "0"]


def train(*options):
    return CliRunner().invoke(main, ["train", *map(str, options)])


@pytest.fixture
def table(tmp_path):
    def write(header, rows):
        (tmp_path / "mine.csv").write_text("\n".join([header, *rows]))
        return tmp_path / "mine.csv"

    return write


def test_the_example_trains_and_compares_the_linear_models(home):
    result = train("--data", EXAMPLE, "--folds", 3)
    assert "3-fold cross-validation" in result.stdout
    assert "svm - lr" in result.stdout
    assert (home / "models/confusion.png").read_bytes().startswith(b"\x89PNG")
    assert all(registry.locate(name).is_relative_to(home) for name in ("nb", "svm", "lr"))
    assert not registry.locate("default").is_relative_to(home)


def test_a_running_process_uses_the_new_model_at_once(table):
    assert newsgauge.predict("Explosion kills two", "nb")[0]["label"] == "bad"
    opposite = {"good": "bad", "neutral": "neutral", "bad": "good"}
    rows = [f"{title},{opposite[label]}" for title, label in (row.rsplit(",", 1) for row in ROWS)]
    train("--data", table(HEADER, rows), *QUICK)
    assert newsgauge.predict("Explosion kills two", "nb")[0]["label"] == "good"


def test_a_test_split_is_measured_and_never_trained_on(table, tmp_path, home):
    rows = [f"{row},{'test' if number < 30 else 'train'}" for number, row in enumerate(ROWS)]
    data = table(f"{HEADER},split", rows)
    report = json.loads(train("--data", data, "--model", "lr", "--out", tmp_path, "--json").stdout)
    assert (report["rows"], report["test"]["rows"]) == (60, 30)
    assert "cross_validation" not in report
    assert not home.exists()


def test_the_annotators_agreement_is_reported(table):
    rows = [f"{row},{row.rsplit(',', 1)[1]}" for row in ROWS]
    result = train("--data", table("title,rater_a,rater_b", rows), *QUICK)
    assert "2 annotators: Fleiss' kappa 1.000, Krippendorff's alpha 1.000" in result.stdout


def test_three_stories_of_each_label_are_enough(table):
    result = train("--data", table(HEADER, ROWS[:9]), "--model", "svm", "--json")
    assert len(json.loads(result.stdout)["cross_validation"]["f1_by_fold"]) == 3


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ([], "0 good, 0 neutral, 0 bad"),
        (ROWS[:6] * 5, "2 good, 2 neutral, 2 bad"),
        ([row for row in ROWS if not row.endswith("neutral")], "add some that are neutral."),
        ([f"{'the ' * number},{number % 3 + 1}" for number in range(1, 10)], "only stop words"),
    ],
)
def test_too_little_to_learn_from_is_explained(table, rows, cause):
    result = train("--data", table(HEADER, rows))
    assert result.exit_code == 1
    assert cause in result.stderr


def test_without_data_it_says_what_to_make(tmp_path, monkeypatch):
    monkeypatch.setenv("NEWSGAUGE_DATA", str(tmp_path))
    result = train()
    assert result.exit_code == 1
    assert "label (good, neutral or bad)" in result.stderr and str(EXAMPLE) in result.stderr


def test_the_shipped_recipe_meets_its_target(shared):
    assert json.loads(train("--model", "lr", "--json").stdout)["test"]["f1"] >= 0.65


@pytest.fixture
def old_version(table):
    return json.loads(train("--data", table(HEADER, ROWS[:30]), *QUICK, "--json").stdout)["version"]


def test_a_full_disk_leaves_the_old_model_in_use(old_version):
    result = subprocess.run(
        [sys.executable, EXAMPLE.with_name("train.py"), "--data", EXAMPLE, *QUICK],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000)),
        capture_output=True,
        text=True,
    )
    assert result.returncode == 1
    assert "File too large. The model in use is unchanged." in result.stderr
    assert registry.load("nb").version == old_version
    assert not list(registry.user_folder("nb").glob("*.part"))


def test_a_run_killed_at_the_last_moment_leaves_the_old_model_in_use(old_version):
    code = """
import os, signal, sys
from newsgauge.cli import main

def die(event, arguments):
    if event == "os.rename" and str(arguments[1]).endswith("manifest.json"):
        os.kill(os.getpid(), signal.SIGKILL)

sys.addaudithook(die)
main()
"""
    killed = subprocess.run([sys.executable, "-c", code, "train", "--data", EXAMPLE, *QUICK])
    assert killed.returncode == -signal.SIGKILL
    assert registry.load("nb").version == old_version
    assert train("--data", EXAMPLE, *QUICK).exit_code == 0
    assert registry.load("nb").version != old_version
