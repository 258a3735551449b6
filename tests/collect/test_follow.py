import tarfile

import pytest

from newsgauge.collect import opml
from newsgauge.collect.addresses import parse_address
from newsgauge.store import open_store
from tests.support.web import item, rss


def listing(*outlines):
    lines = "".join(f'<outline text="{name}" xmlUrl="{url}"/>' for name, url in outlines)
    return f'<opml version="2.0"><body><outline text="Folder">{lines}</outline></body></opml>'


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        (" Paper.test ", "https://paper.test"),
        ("localhost:8000/feed.xml", "http://localhost:8000/feed.xml"),
        ("feed://paper.test/rss#top", "https://paper.test/rss"),
        ("@ann@social.test", "https://social.test/@ann"),
        ("#storm@social.test", "https://social.test/tags/storm"),
        ("@ann.paper.test", "https://bsky.app/profile/ann.paper.test"),
        ("reddit.com/r/news/", "https://reddit.com/r/news/.rss"),
    ],
)
def test_addresses_as_people_type_them(user, typed, meant):
    assert str(parse_address(typed)) == user.follow(typed)[0]["address"] == meant


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("ftp://paper.test/feed", "not something to follow"),
        ("file:///feed.xml", "not something to follow"),
        ("two words", "not something to follow"),
        ("", "not something to follow"),
        ("http://paper.test:port/", "not something to follow"),
        ("missing.opml", "No such file"),
        ("https://bsky.app/search?q=storm", "not logged in"),
    ],
)
def test_what_cannot_be_followed_is_refused_and_nothing_is_recorded(user, typed, words):
    result = user.run("follow", "paper.test", typed)
    assert result.exit_code == 1
    assert words in result.output
    assert user.feeds() == []


@pytest.mark.parametrize("typed", ["ann:sesame@paper.test", "http://ann:open/sesame@paper.test"])
def test_a_refused_address_is_quoted_without_its_password(user, typed):
    message = user.run("follow", typed).stderr
    assert "ann:…@paper.test" in message
    assert "sesame" not in message


def test_following_contacts_nothing_and_twice_is_once(user, web):
    assert [user.follow(web.url("/feed"))[0]["new"] for _ in range(2)] == [True, False]
    assert len(user.feeds()) == 1
    assert web.requests == []


def test_an_address_belongs_to_one_source(user):
    user.follow("paper.test/a", "paper.test/b", "--source", "Paper")
    assert (
        "already followed as 'Paper'" in user.run("follow", "paper.test/a", "--source", "B").output
    )
    assert [source.name for source in user.sources()] == ["Paper"]


def test_unnamed_feeds_stay_apart(user):
    user.follow("paper.test/feed?topic=1", "paper.test/feed?topic=2")
    assert [source.name for source in user.sources()] == ["paper.test/feed", "paper.test/feed (2)"]


def test_the_starter_list(user):
    user.follow("--starter")
    assert {"BBC News", "NPR"} < {source.name for source in user.sources()}
    assert len(user.feeds()) > len(user.sources()) >= 10
    assert not any(feed.trusted or feed.last_attempt for feed in user.feeds())


def test_opml_out_and_in_keeps_everything(user, tmp_path, monkeypatch):
    user.follow("a.test/1?x=1&y=2", "b.test/2", "--source", 'Æ & "B"', "--full-text")
    user.follow("@ann@social.test", "--kind", "social")
    written = opml.write(open_store())
    before = [source[1:] for source in user.sources()]
    (tmp_path / "list.opml").write_text(written, encoding="utf-16")
    monkeypatch.setenv("NEWSGAUGE_HOME", str(tmp_path / "other"))
    user.follow(tmp_path / "list.opml")
    assert [source[1:] for source in user.sources()] == before
    assert opml.write(open_store()) == written


def test_opml_skips_a_bad_line_and_keeps_namesakes_apart(user, tmp_path):
    lines = [("News", "http://a.test/?a=1&b=2"), ("Bad", "gopher://x"), ("News", "http://b.test")]
    (tmp_path / "list.opml").write_text(listing(*lines))
    assert "Skipped: 'gopher://x'" in user.run("follow", tmp_path / "list.opml").stderr
    assert [source.name for source in user.sources()] == ["News", "News (b.test)"]
    assert user.feeds()[0].address == "http://a.test/?a=1&b=2"


def test_a_file_that_is_no_opml_says_so(user, tmp_path):
    (tmp_path / "feed.xml").write_text(rss(item(1)))
    assert "not an OPML list" in user.run("follow", tmp_path / "feed.xml").output


def test_an_opml_file_may_name_this_computer_and_hosts_typed_before(user, tmp_path):
    user.follow("http://typed.test/a")
    hosts = ["127.0.0.1", "typed.test", "router.test"]
    (tmp_path / "list.opml").write_text(listing(*((host, f"http://{host}/b") for host in hosts)))
    user.follow(tmp_path / "list.opml")
    assert [feed.trusted for feed in user.feeds()[1:]] == [True, True, False]
    user.follow("http://router.test/b")
    assert user.feeds()[-1].trusted


def test_opml_on_the_web_may_name_no_private_host_but_its_own(user, web):
    own = web.add("/own", rss(item(1)))
    user.follow(web.add("/list.opml", listing(("A", own), ("B", web.url("/other", "localhost")))))
    own, other = user.poll()
    assert own["new"] == 1
    assert "private host" in other["error"]
    assert "/other" not in web.paths


def test_real_opml_files(shared, tmp_path):
    with tarfile.open(shared / "feeds.tar.gz") as archive:
        lists = [archive.extractfile(m).read() for m in archive if m.name.endswith(".opml")]
    assert len(lists) == 3
    for content in lists:
        (tmp_path / "list").write_bytes(content)
        assert len(opml.from_file(tmp_path / "list", set()).wanted) == content.count(b"xmlUrl=")
