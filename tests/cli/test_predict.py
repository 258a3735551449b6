import json

import pytest
from click.testing import CliRunner

import newsgauge
from newsgauge.classify import verdicts
from newsgauge.cli import main


@pytest.fixture
def predict(tmp_path):
    def run(content, *options):
        (tmp_path / "table").write_text(content)
        arguments = ["predict", str(tmp_path / "table"), "--model", "lr", *options]
        return CliRunner().invoke(main, arguments)

    return run


def test_each_row_gets_one_result_in_order_even_an_empty_one(predict, monkeypatch):
    monkeypatch.setattr(verdicts, "BATCH", 2)
    result = predict("title,text\nBomb kills ten,\n,\n,Kind nurse wins award\n\n", "--json")
    expected = newsgauge.predict(["Bomb kills ten", "", {"text": "Kind nurse wins award"}], "lr")
    assert list(map(json.loads, result.stdout.splitlines())) == expected
    assert [verdict["label"] for verdict in expected] == ["bad", None, "good"]


def test_people_see_the_verdict_or_the_reason_beside_each_story(predict):
    rows = [{"title": "Bomb kills\n\x1b[2Jten"}, {"title": "Die Regierung hat sich nicht geeinigt"}]
    header, bad, german = predict("\n".join(map(json.dumps, rows))).stdout.splitlines()
    assert header.split() == ["Verdict", "Sure", "Subject", "Story"]
    assert bad.startswith("bad") and "Bomb kills" in bad and "\x1b" not in bad
    assert german.startswith("unknown") and "not in English" in german


def test_a_table_without_stories_names_the_columns_it_needs(predict):
    result = predict("name,age\nAda,36\n")
    assert result.exit_code == 1
    assert "'title' or 'text'" in result.stderr
