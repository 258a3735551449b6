import gzip

import pytest

from newsgauge.collect import archive_import
from newsgauge.store import days, open_store
from tests.support.archives import run, run_json, write_archive


@pytest.fixture
def file(tmp_path):
    def write(text):
        (tmp_path / "a.csv").write_text(text, encoding="utf-8")
        return tmp_path / "a.csv"

    return write


def test_twice_is_the_same_as_once(tmp_path, monkeypatch):
    monkeypatch.setattr(archive_import, "_BATCH_ROWS", 70)
    archive = write_archive(tmp_path / "a.csv", 250)
    first, second = run_json("import", archive, archive)
    assert (first["added"], second["added"], second["duplicates"]) == (250, 0, 250)
    assert len(run_json("export")) == 250


def test_rejected_rows_are_counted_and_shown(file):
    result = run(
        "import",
        file(
            "source,published,title\nA,2024-03-04,Fine\nA,soon,No date\nA,2024-03-04,<b></b>\n"
            ',2024-03-04,No source\nA,2024-03-04,One, two\nA,2024-03-04,"Cut\nA,2024-03-05,Too\n'
        ),
    )
    assert result.exit_code == 0
    assert "2 added to A, 0 already stored, 5 rejected." in result.output
    assert [line.split(":")[0] for line in result.output.splitlines()[1:]] == [
        f"  line {number}" for number in range(3, 8)
    ]


def test_a_file_with_no_usable_row_fails(file):
    result = run("import", file("source,published,title\nA,soon,No date\n"))
    assert (result.exit_code, run_json("sources")) == (1, [])
    assert "'soon' is not a date" in result.stderr


def test_a_file_that_breaks_off_says_what_was_kept(tmp_path, monkeypatch):
    monkeypatch.setattr(archive_import, "_BATCH_ROWS", 100)
    archive = write_archive(tmp_path / "a.csv", 2000)
    archive.write_bytes(gzip.compress(archive.read_bytes())[:-100])
    message = run("import", archive).stderr
    assert "incomplete gzip" in message
    assert f"The {len(run_json('export')):,} articles added so far are kept" in message


def test_options_override_columns(file):
    archive = file("source,published,text\nA,2024-03-04,Hello\n")
    run_json("import", archive, "--source", "Posts", "--kind", "social")
    assert [(row["name"], row["kind"]) for row in run_json("sources")] == [("Posts", "social")]


def test_spellings_of_one_name_are_one_source(file):
    names = ["Gazette", "GAZETTE", "Gazette.", "Ｇazette"]
    rows = "".join(f"{name},2024-03-0{day},Vote\n" for day, name in enumerate(names, 1))
    run_json("import", file(f"source,published,title\n{rows}"))
    run_json("import", file("published,title\n2024-03-09,Count\n"), "--source", "gazette")
    assert [(row["name"], row["articles"]) for row in run_json("sources")] == [("Gazette", 5)]


def test_an_unclear_date_order_stores_nothing_and_names_the_option(file):
    archive = file("source,date,time,headline\nA,01/02/2024,9:30,Vote\n")
    assert "--date-order" in run("import", archive).stderr
    assert run_json("sources") == []
    run_json("import", archive, "--date-order", "mdy")
    assert run_json("export")[0]["published"] == "2024-01-02T09:30:00Z"


def test_json_may_have_the_time_of_day_apart(file):
    run_json("import", file('{"source": "A", "date": "2024-01-02", "Time": "9:30", "title": "B"}'))
    assert run_json("export")[0]["published"] == "2024-01-02T09:30:00Z"


def test_the_last_row_can_settle_the_date_order(file, monkeypatch):
    monkeypatch.setattr(archive_import, "_BATCH_ROWS", 1)
    run_json("import", file("source,published,title\nA,01/02/2024,Vote\nA,13/02/2024,Count\n"))
    assert run_json("export")[0]["published"] == "2024-02-01T00:00:00Z"


def test_imported_days_are_observed_and_holes_are_not(file):
    run_json("import", file("source,published,title\nA,2024-03-01,Vote\nA,2024-03-09,Count\n"))
    with open_store().read() as connection:
        assert [day.day.day for day in days.history(connection) if day.observed] == [1, 9]
