import csv
import gzip
import io
import json
import subprocess
import sys
from datetime import UTC, datetime

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from newsgauge.errors import InputError, LimitError
from newsgauge.tables import read_table
from newsgauge.tables.cells import tidy
from newsgauge.tables.dates import read_dates
from newsgauge.tables.numbers import read_numbers

NEEDS = [("title", "text")]
TIMES = [datetime(2024, 3, 4, 9, tzinfo=UTC), datetime(2024, 3, 25, tzinfo=UTC)]
TITLES = ["Café opens, at last", "Storm; ferries wait"]
CLEAN = 'published,title\n2024-03-04T09:00Z,"Café opens, at last"\n2024-03-25,Storm; ferries wait\n'
RECORDS = [
    {"Date": str(time), "headline": title} for time, title in zip(TIMES, TITLES, strict=True)
]
LINES = "\n".join(map(json.dumps, RECORDS))
SAVED = {
    "clean": CLEAN,
    "Excel's UTF-8": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "old Mac": CLEAN.replace("\n", "\r"),
    "notes above": "Title,March export\nSource:,desk\n\n" + CLEAN,
    "empty rows": CLEAN.replace("\n", "\n \n,\n"),
    "code fence": f"```csv\n{CLEAN}```\n",
    "other names": CLEAN.replace("published,title", " Pub Date , HEADLINE"),
    "decomposed accent": CLEAN.replace("é ", "e\u0301\xa0"),
    "repeated header": CLEAN.replace("\n2024-03-25", "\npublished,title\n2024-03-25"),
    "semicolons": "sep=;\ndate;title\n4.3.24 9:00;Café opens, at last\n"
    '25.3.2024;"Storm; ferries wait"',
    "tabs": "title\tdate\t\nCafé opens, at last\t45355.375\t\nStorm; ferries wait\t45376\t\n",
    "JSON Lines": LINES,
    "JSON array": json.dumps(RECORDS, indent=2),
}


@pytest.fixture
def read(tmp_path):
    def read(content, **options):
        path = tmp_path / "table"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        with read_table(path, NEEDS, **options) as table:
            return table.read()

    return read


def assert_clean(batch):
    assert (read_dates(batch, "published"), batch["title"], batch["text"]) == (
        TIMES,
        TITLES,
        ["", ""],
    )


@pytest.mark.parametrize("name", SAVED)
def test_files_as_people_save_them_read_as_clean_ones(read, name):
    assert_clean(read(SAVED[name]))
    assert_clean(read(gzip.compress(SAVED[name].encode())))


def test_a_workbook_with_notes_and_a_sheet_a_month(read):
    book = openpyxl.Workbook()
    book.active.append(["Text"])
    book.active.append(["These are our notes."])
    for time, title in zip(TIMES, TITLES, strict=True):
        sheet = book.create_sheet()
        for row in (
            [],
            [None, "Archive"],
            [None, "Date", "Title"],
            [None, time.replace(tzinfo=None), title],
        ):
            sheet.append(row)
    book.save(file := io.BytesIO())
    assert_clean(batch := read(file.getvalue()))
    assert batch.lines == [4, 4]


@pytest.mark.parametrize("zone", [None, "UTC", "Asia/Kolkata"])
def test_parquet(read, zone):
    import pyarrow as pa
    from pyarrow import parquet

    table = pa.table({"published": pa.array(TIMES, pa.timestamp("ns", zone)), "title": TITLES})
    parquet.write_table(table, file := io.BytesIO())
    assert_clean(read(file.getvalue()))


def test_a_list_of_headlines_keeps_its_commas_and_quotes(read):
    titles = ["Café opens, at last", '"No" says mayor', "Storm; ferries wait"]
    assert read("\n".join(["title", *titles]))["title"] == titles


def test_an_open_quote_in_tsv_swallows_no_rows(read):
    batch = read('title\tid\n"Never closed\t1\nSecond\t2\nThe "third"\t3\n')
    assert (batch["title"], batch.lines) == (['"Never closed', "Second", 'The "third"'], [2, 3, 4])


def test_a_json_key_may_first_appear_late(read):
    assert read('{"title": "a"}\n' * 1500 + '{"text": 7, "title": null}')["text"][-1] == "7"


def test_the_standard_name_wins_over_an_alias(read):
    assert read("summary,text\nshort,long\n")["text"] == ["long"]


def test_empty_cells_between_rows_can_be_kept(read):
    assert read("title,text\na,\n,\n\nb,\n,\n", keep_empty=True)["title"] == ["a", "", "b"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "is empty"),
        (b"name,age\nAda,3\n", "needs a column named 'title' or 'text'.*'name', 'age'"),
        (b"title,title\na,b\n", "two columns named 'title'"),
        (b"title,id\na,1\nb, c,2\n", "line 3: 3 cells for 2 columns"),
        (b'id,title\n1,a\n2,"cut', "line 3: a quotation mark"),
        (b'{"title": "a"}\n{"title": "cut', "line 2: not one whole JSON object"),
        (CLEAN.encode("cp1252"), "not UTF-8"),
        (CLEAN.encode("utf-16"), "not UTF-8"),
        (gzip.compress(CLEAN.encode())[:-12], "incomplete gzip"),
        (b"PK\x03\x04 cut", "cannot be read as a spreadsheet"),
        (b"PAR1 cut", "cannot be read as Parquet"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_files_name_the_cause(read, content, message):
    with pytest.raises(InputError, match=message):
        read(content)["title"]


def test_an_endless_line_is_refused(read):
    with pytest.raises(LimitError, match="10,000,000"):
        read(gzip.compress(b"title\n" + b"a" * 11_000_000, 1))


def test_a_workbook_too_large_for_memory_is_refused(read, monkeypatch):
    monkeypatch.setattr("newsgauge.tables.binary._LARGEST_WORKBOOK", 1000)
    openpyxl.Workbook().save(file := io.BytesIO())
    with pytest.raises(LimitError, match="Save it as CSV"):
        read(file.getvalue())


def test_numbers(read):
    numbers = read_numbers(read("title;novelty\na;0,25\nb;1E-2\nc;n/a\n"), "novelty")
    assert str(numbers) == "[0.25, 0.01, nan]"
    for cell in ("about 3", "inf", "1,234"):
        with pytest.raises(InputError, match=f"line 3: novelty is '{cell}'"):
            read_numbers(read(f"title;novelty\na;0.5\nb;{cell}\n"), "novelty")


@given(st.lists(st.text('ab ,;\t|"\n', max_size=8), max_size=6), st.sampled_from(",;\t|"))
def test_what_csv_writes_is_read_back(tmp_path_factory, titles, delimiter):
    path = tmp_path_factory.getbasetemp() / "written.csv"
    with path.open("w", newline="") as file:
        csv.writer(file, delimiter=delimiter).writerows([("id", "title"), *enumerate(titles)])
    with read_table(path, NEEDS) as table:
        assert table.read()["title"] == list(map(tidy, titles))


def test_reading_csv_loads_no_heavy_library(tmp_path):
    (tmp_path / "a.csv").write_text(CLEAN, encoding="utf-8")
    code = (
        "import sys; from newsgauge.tables import read_table\n"
        "with read_table('a.csv') as table: table.read()\n"
        "print({'pandas', 'pyarrow', 'numpy', 'python_calamine', 'sqlalchemy'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path).strip() == b"set()"
