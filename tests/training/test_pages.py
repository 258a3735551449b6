import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from newsgauge.training.labelled import read_labelled

BODY = "Crews worked through the night to reach the village, and everyone was brought to safety."
PAGES = {
    "/story": f"<h1>Village reached by rescuers</h1><article><p>{BODY}</p></article>",
    "/wall": "<h1>Notice</h1><p>We use cookies to improve your experience.</p>",
}


@pytest.fixture
def site(tmp_path):
    asked = []

    class Pages(BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            self.send_response(200 if self.path in PAGES else 404)
            self.end_headers()
            self.wfile.write(PAGES.get(self.path, "").encode())

    with ThreadingHTTPServer(("127.0.0.1", 0), Pages) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        base = f"http://127.0.0.1:{server.server_port}"
        (tmp_path / "links.csv").write_text(
            f"url,title,text,label\n{base}/story,,,good\n{base}/gone,,,bad\n{base}/wall,,,bad\n"
            f"{base}/moved,Fire at mill,,bad\n{base}/known,,Own text,neutral\n"
        )
        yield tmp_path / "links.csv", asked
        server.shutdown()


def test_nothing_is_fetched_unasked(site):
    table, asked = site
    assert read_labelled(table).labels == ["bad", "neutral"]
    assert asked == []


def test_stories_are_fetched_and_dead_links_counted(site):
    table, asked = site
    labelled = read_labelled(table, fetch=True)
    assert labelled.items == [
        ("Village reached by rescuers", BODY),
        ("Fire at mill", ""),
        ("", "Own text"),
    ]
    assert (labelled.dead_links, labelled.left_out) == (3, {"only a dead link": 2})
    assert "/known" not in asked


def test_a_second_run_tries_only_the_dead_links(site):
    table, asked = site
    assert read_labelled(table, fetch=True) == read_labelled(table, fetch=True)
    assert (asked.count("/story"), asked.count("/gone")) == (1, 2)
