"""A loopback web server that tests fill with pages, feeds and faults."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from email.message import Message
from email.utils import format_datetime
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit


@dataclass
class Reply:
    body: str | bytes = b""
    status: int = 200
    headers: dict[str, str] = field(default_factory=dict)
    delay: float = 0


@dataclass
class Request:
    path: str
    query: dict[str, str]
    headers: Message


class Web(ThreadingHTTPServer):
    """`routes` maps a path to a body, a Reply, or a function from a Request to either."""

    request_queue_size = 128

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.routes, self.requests = {}, []
        self.busy = self.most_busy = 0
        self.counting, self.closing = threading.Lock(), threading.Event()

    def url(self, path="/", host="127.0.0.1"):
        return f"http://{host}:{self.server_port}{path}"

    def add(self, path, reply):
        self.routes[path] = reply
        return self.url(path)

    @property
    def paths(self):
        return [request.path for request in self.requests]

    def handle_error(self, request, client_address):
        """Clients hang up on purpose."""


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        web, parts = self.server, urlsplit(self.path)
        request = Request(parts.path, dict(parse_qsl(parts.query)), self.headers)
        web.requests.append(request)
        reply = web.routes.get(parts.path, Reply(status=404))
        reply = reply(request) if callable(reply) else reply
        reply = reply if isinstance(reply, Reply) else Reply(reply)
        with web.counting:
            web.busy += 1
            web.most_busy = max(web.most_busy, web.busy)
        web.closing.wait(reply.delay)
        with web.counting:
            web.busy -= 1
        body = reply.body.encode() if isinstance(reply.body, str) else reply.body
        self.send_response(reply.status)
        for name, value in {"Content-Length": str(len(body)), **reply.headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@contextmanager
def running_web() -> Iterator[Web]:
    with Web() as web:
        threading.Thread(target=web.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield web
        finally:
            web.closing.set()
            web.shutdown()


def ago(**span) -> datetime:
    return datetime.now(UTC).replace(microsecond=0) - timedelta(**span)


def item(number, published=None, **fields) -> str:
    fields = {
        "title": f"Story {number}",
        "link": f"/2024/story-{number}",
        "guid": f"id-{number}",
        "pubDate": format_datetime(published or ago(minutes=5)),
    } | fields
    return "<item>" + "".join(f"<{k}>{v}</{k}>" for k, v in fields.items() if v) + "</item>"


def rss(*items, title="The Bugle") -> str:
    return f'<rss version="2.0"><channel><title>{title}</title>{"".join(items)}</channel></rss>'


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "timed out"
        time.sleep(0.05)
