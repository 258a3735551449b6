import gzip
import json

from click.testing import CliRunner

from newsgauge.cli import main

BODY = (
    "All twelve miners trapped by a rockfall on Tuesday were brought to the surface on Friday. "
    "Doctors at the café by the gate found them safe and well, and expect them home within days."
)
PAGE = f"<html><body><article><h1>Miners rescued [red]\x1b[2J</h1><p>{BODY}</p></article></body>"


def run(*arguments, **more):
    return CliRunner().invoke(main, ["label", *map(str, arguments)], **more)


def test_pages_text_and_standard_input_each_get_a_label(tmp_path):
    (page := tmp_path / "page.html.gz").write_bytes(gzip.compress(PAGE.encode()))
    (text := tmp_path / "story.txt").write_text(BODY, encoding="utf-16")
    result = run(page, text, "-", "--json", input=PAGE)
    labels = [json.loads(line) for line in result.stdout.splitlines()]
    assert [label["article"]["text"] for label in labels] == [BODY] * 3
    assert [label["lines"]["news"]["label"] for label in labels] == ["good"] * 3


def test_the_terminal_shows_every_line_and_keeps_text_as_text():
    shown = run("-", "--explain", input=PAGE).stdout
    assert all(word in shown for word in ["Good news", "Tone", "Sourcing", "Novelty", "[red]"])
    assert "\x1b" not in shown


def test_one_bad_input_does_not_stop_the_rest(tmp_path):
    result = run(tmp_path / "missing.html", "-", "--json", input=PAGE)
    failed, labelled = map(json.loads, result.stdout.splitlines())
    assert result.exit_code == 1 and "No such file" in failed["error"] and "lines" in labelled


def test_an_unknown_model_is_named():
    result = run("-", "--model", "gpt", input=PAGE)
    assert result.exit_code == 1 and "no model 'gpt'" in result.stderr
