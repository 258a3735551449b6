import json
import tarfile
from contextlib import suppress
from datetime import UTC, datetime, timedelta, timezone
from email.utils import format_datetime
from xml.sax.saxutils import escape

import pytest
from hypothesis import given
from hypothesis import strategies as st

from newsgauge.collect.dates import parse_date
from newsgauge.collect.formats import parse_feed
from newsgauge.errors import FetchError
from newsgauge.text.markup import decode
from tests.support.web import item, rss

NOON = datetime(2024, 7, 1, 12, tzinfo=UTC)
ATOM = """<feed xmlns="http://www.w3.org/2005/Atom" xml:base="/news/"><title>Atomic</title>
<entry><id>tag:1</id><link rel="enclosure" href="a.mp3"/><link href="storm"/>
<title type="xhtml"><div xmlns="http://www.w3.org/1999/xhtml">A <b>big</b> storm</div></title>
<source><title>Elsewhere</title></source><summary>Short</summary>
<content type="xhtml"><div xmlns="http://www.w3.org/1999/xhtml"><p>1 &lt; 2</p><p>Two</p></div>
</content><updated>2024-07-03T00:00:00Z</updated><published>2024-07-01T14:00:00+02:00</published>
</entry></feed>"""


def only(text):
    (entry,) = parse_feed(text, "http://paper.test/feed").entries
    return entry


def test_atom():
    assert only(ATOM) == (
        NOON,
        "A big storm",
        "1 < 2\nTwo",
        "http://paper.test/news/storm",
        "tag:1",
    )
    assert parse_feed(ATOM).title == "Atomic"


def test_rss_1():
    rdf = """<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"
    xmlns="http://purl.org/rss/1.0/" xmlns:dc="http://purl.org/dc/elements/1.1/"><channel/>
    <item rdf:about="x"><title>T</title><link>/a</link><dc:date>2024-07-01T12:00Z</dc:date></item>
    </rdf:RDF>"""
    assert only(rdf) == (NOON, "T", "", "http://paper.test/a", "x")


def test_json_feed_with_a_numeric_id_and_no_title():
    post = {"id": 7, "content_html": "<p>Hi</p>", "date_published": "2024-07-01T05:00:00-07:00"}
    assert only(json.dumps({"items": [post, None]})) == (NOON, "", "Hi", None, "7")


def test_a_guid_is_the_link_unless_it_says_otherwise():
    assert only(rss(item(1, link="", guid="http://paper.test/1"))).url == "http://paper.test/1"
    denied = '<item><title>T</title><guid isPermaLink="false">http://paper.test/1</guid></item>'
    assert only(rss(denied)).url is None


def test_a_picture_title_is_not_the_headline():
    media = '<m:title xmlns:m="http://search.yahoo.com/mrss/">Photo</m:title>'
    assert only(rss(f"<item>{media}<title>Headline</title></item>")).title == "Headline"


@pytest.mark.parametrize(
    "text",
    [
        "Mon, 01 Jul 2024 14:00:00 CEST",
        "Mon, 01 Jul 2024 13:00:00 BST",
        "Mon, 1 Jul 24 08:00 EDT",
        "Tue, 02 Jul 2024 01:00:00 +1300",
        "Mon, 01 Jul 2024 17:30:00 +05:30",
        "lun, 01 lug 2024 14:00:00 +0200",
        "\n 2024-07-01T12:00:00.000Z ",
    ],
)
def test_zones_and_offsets_are_kept(text):
    assert only(rss(item(1, pubDate=text))).published == NOON


@pytest.mark.parametrize("text", ["soon", "01/02/2024", "Mon, 01 Jul 2024 12:00:00 XYZ"])
def test_a_date_that_cannot_be_told_is_unknown(text):
    assert parse_date(text) is None


@given(st.integers(0, 2**31), st.integers(-48, 56))
def test_any_moment_in_any_zone_is_read_back(seconds, quarters):
    moment = datetime.fromtimestamp(seconds, timezone(timedelta(minutes=15 * quarters)))
    assert parse_date(format_datetime(moment)) == parse_date(moment.isoformat()) == moment


@pytest.mark.parametrize(
    ("declared", "saved", "served"),
    [
        (None, "cp1252", None),
        ("utf-8", "cp1252", "utf-8"),
        ("iso-8859-1", "cp1252", None),
        ("iso-8859-1", "utf-8", "iso-8859-1"),
        (None, "utf-8-sig", None),
        ("utf-16", "utf-16", None),
        (None, "gb18030", "gb2312"),
        ("nonsense", "utf-8", "nonsense"),
    ],
)
def test_encodings_declared_or_not(declared, saved, served):
    title = "Café “Zürich” – déjà vu"
    prolog = f'<?xml version="1.0" encoding="{declared}"?>' if declared else ""
    body = (prolog + rss(item(1, title=title))).encode(saved)
    assert only(decode(body, served)).title == title


def test_scripts_and_script_links_are_dropped():
    html = "<p>Safe<script>alert(1)</script></p><style>p {}</style><div>text &amp; more</div>"
    entry = only(rss(item(1, description=escape(html), link="javascript:alert(1)")))
    assert (entry.text, entry.url) == ("Safe\ntext & more", None)


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ('<img alt="a > b" src=x>One<BR/>two\n  words', "One\ntwo words"),
        ("<!-- <p>hidden</p> -->1 < 2<svg/> and <SCRIPT>never closed", "1 < 2 and"),
        ("&lt;script&gt; is text<a href='cut", "<script> is text"),
        ("<a " * 100_000, ""),
    ],
    ids=range(4),
)
def test_html_becomes_what_a_reader_sees(html, text):
    assert only(rss(item(1, description=escape(html)))).text == text


@given(st.integers(1, 6))
def test_a_title_is_plain_however_often_escaped(times):
    title = "<b>Q&A</b>: 1 < 2"
    for _ in range(times):
        title = escape(title)
    assert only(rss(item(1, title=title))).title == "Q&A: 1 < 2"


def test_sloppy_xml_loses_nothing():
    sloppy = item(
        1,
        title="R&D&nbsp;up < 5%\x0b &#8211; caf&eacute;&#1;",
        guid="<b>x",
        description="<p>One<br>Two",
        link="/a?b=1&c=2&#038;d=3",
    ).replace("<guid><b>x</guid>", "<x:y>undeclared</x:y>")
    feed = f"Warning: PHP\n{rss(sloppy, item(2, NOON, title='A &amp; B'))}<!-- cached --> junk"
    first, second = parse_feed(feed, "http://paper.test").entries
    assert first[1:4] == ("R&D up < 5% – café", "One\nTwo", "http://paper.test/a?b=1&c=2&d=3")
    assert second[:2] == (NOON, "A & B")


def test_entities_neither_expand_nor_read_files(tmp_path):
    (secret := tmp_path / "secret").write_text("classified")
    doctype = (
        f'<!DOCTYPE rss [<!ENTITY a1 "ha"><!ENTITY a2 "&a1;&a1;"><!ENTITY x1 SYSTEM "{secret}">]>'
    )
    assert only(doctype + rss(item(1, title="&a2; &x1;"))).title == "&a2; &x1;"


def test_a_path_or_address_as_the_body_is_not_opened(tmp_path, web):
    (path := tmp_path / "feed.xml").write_text(rss(item(1)))
    for body in (str(path), path.as_uri(), web.add("/feed", rss(item(1)))):
        with pytest.raises(FetchError, match="not an RSS, Atom or JSON feed"):
            parse_feed(body)
    assert web.requests == []


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        ("", "empty"),
        ("<html><body><feed>x</feed></body></html>", "not an RSS"),
        (rss(item(1))[:-30], "cut off"),
        ('{"items": [', "damaged JSON"),
        ('{"error": "no"}', "not a JSON Feed"),
        ("<opml><body/></opml>", "OPML"),
    ],
)
def test_what_is_no_feed_is_refused_with_a_reason(body, reason):
    with pytest.raises(FetchError, match=reason):
        parse_feed(body)


@given(st.integers(0, len(ATOM)), st.integers(0, 30), st.text("<>&/\"' :;#!x1\0é", max_size=8))
def test_a_damaged_feed_is_read_or_refused(at, length, junk):
    with suppress(FetchError):
        entries = parse_feed(ATOM[:at] + junk + ATOM[at + length :]).entries
        assert all(entry.title or entry.text for entry in entries)


def test_real_feeds_all_parse(shared):
    with tarfile.open(shared / "feeds.tar.gz") as archive:
        names = [m.name for m in archive if m.isfile() and not m.name.endswith(".opml")]
        read = {name: parse_feed(decode(archive.extractfile(name).read())) for name in names}
    assert len(read) == 68
    empty = [name for name, feed in read.items() if not feed.entries]
    assert [name.rpartition("/")[2] for name in empty] == ["rsparser-authors.json"]  # blank items
    entries = [entry for feed in read.values() for entry in feed.entries]
    assert sum(entry.published is None for entry in entries) == 1
    assert not any("\ufffd" in entry.title or "&amp;" in entry.title for entry in entries)
