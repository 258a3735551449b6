import json
from collections import Counter

import pytest
from openpyxl import Workbook

from newsgauge.classify.base import Item
from newsgauge.errors import InputError
from newsgauge.training.labelled import read_labelled


@pytest.fixture
def read(tmp_path):
    def read(content):
        (tmp_path / "labels").write_text(content)
        return read_labelled(tmp_path / "labels")

    return read


@pytest.mark.parametrize(
    "spellings",
    ["good neutral bad", "GOOD Neutral bAd", "1 2 3", "1.0 2.0 3,0", "positive 2 negative"],
)
def test_labels_are_read_however_they_are_spelled(read, spellings):
    content = "title\tlabel\n" + "".join(f"A story\t{label}\n" for label in spellings.split())
    assert read(content).labels == ["good", "neutral", "bad"]


def test_the_layout_of_the_papers_file(read):
    labelled = read('"URL","Majority Score","Title"\n"http://127.0.0.1/a",3,"Fire at mill"\n')
    assert (labelled.items, labelled.labels) == ([Item("Fire at mill")], ["bad"])


def test_the_papers_own_file(shared):
    labelled = read_labelled(shared / "goodbad/good_badnews_NewsArticles.csv")
    assert len(labelled.rows) == 300
    assert Counter(labelled.labels).keys() == {"good", "neutral", "bad"}


def test_a_correction_gives_the_readers_label_and_not_the_models(read):
    correction = {"verdict": "bad", "predicted": "bad", "title": "T", "text": "B", "label": "good"}
    labelled = read(json.dumps(correction | {"url": "http://127.0.0.1/a"}))
    assert (labelled.items, labelled.labels, labelled.votes) == ([Item("T", "B")], ["good"], [])


def test_a_spreadsheet(tmp_path):
    book = Workbook()
    for row in (["Headline", "Label"], ["Fire at mill", 3], ["Mill rebuilt", "Good"]):
        book.active.append(row)
    book.save(tmp_path / "labels.xlsx")
    assert read_labelled(tmp_path / "labels.xlsx").labels == ["bad", "good"]


def test_unusable_rows_are_counted_by_reason(read):
    labelled = read("title,url,label\nA,,good\nB,,\n,http://127.0.0.1/a,bad\n,,bad\n")
    assert labelled.labels == ["good"]
    assert labelled.left_out == {
        "no label": 1,
        "only an address (--fetch downloads the pages)": 1,
        "no title or text": 1,
    }


@pytest.mark.parametrize("names", ["Annotator 1,Annotator 2,Annotator 3", "ada,ben,cy"])
def test_annotator_columns_give_the_majority_and_ties_are_left_out(read, names):
    labelled = read(f"title,{names}\nA,good,1,bad\nB,good,neutral,bad\nC,,bad,\n")
    assert labelled.labels == ["good", "bad"]
    assert labelled.votes[2] == (None, "bad", None)
    assert labelled.left_out == {"no majority among the annotators": 1}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("title,label\nA,good\nB,0\n", "line 3: '0' is not a label"),
        ("title,rater1,rater2\nA,good,god\n", "line 2: 'god' is not a label"),
        ("title,label,split\nA,good,later\n", "line 2: 'later' is not a split"),
        ("title,mood\nA,good\n", "needs a column named 'label'"),
    ],
)
def test_a_mistake_is_named(read, content, cause):
    with pytest.raises(InputError, match=cause):
        read(content)
