"""A loopback web site for the browsers, and the pages of our own writing that it serves."""

import threading
from contextlib import contextmanager
from html import escape
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count
from urllib.parse import urlsplit


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        # As the browsers' proxy it is asked for every outside address too, and has none.
        is_local = self.path.startswith("/")
        page = self.server.pages.get(urlsplit(self.path).path) if is_local else None
        body, headers = page or ("", {})
        self.send_response(200 if page else 404)
        for name, value in {"Content-Type": "text/html; charset=utf-8", **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body.encode())

    def log_message(self, *_):
        pass


class Site(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.pages = {}
        self._numbers = count(10_000)

    def add(self, body, *, path=None, host="herald.localhost", headers=None):
        """The page's address: on another host than the service, and with a port."""
        path = path or f"/page/{next(self._numbers)}"
        self.pages[path] = (body, headers or {})
        return f"http://{host}:{self.server_port}{path}"

    def handle_error(self, *_):
        """A closed tab breaks its connections."""


@contextmanager
def running_site():
    with Site() as site:
        threading.Thread(target=site.serve_forever, daemon=True).start()
        try:
            yield site
        finally:
            site.shutdown()


BAD = [
    "Dozens killed as earthquake flattens coastal town",
    "Gunman murders three people in shopping centre attack",
    "Missile strike kills 40 civilians as war spreads",
    "Two children die in house fire caused by faulty heater",
]
GOOD = [
    "Volunteers rescue stranded whale and return it safely to sea",
    "Breakthrough treatment cures children of rare blindness",
]
NEUTRAL = [
    "How to choose the right paint for your kitchen",
    "Ten novels to read on the train this autumn",
]
MIXED = [GOOD[0], BAD[0], NEUTRAL[0], BAD[1], GOOD[1], BAD[2], NEUTRAL[1], BAD[3]]

QUAKE = [
    "At least 46 people were killed and hundreds injured when a powerful earthquake struck the "
    "coastal town of Port Averil before dawn on Tuesday, officials said.",
    "The tremor flattened homes along the harbour and cut power to the district's only hospital, "
    "where doctors treated the wounded in a car park by torchlight.",
    "“We have lost whole streets, and we fear the toll will rise,” said Mara Okonedo, the town's "
    "mayor. Thousands of residents spent the night outdoors.",
    "According to the national geological survey, the quake had a magnitude of 6.8 and began nine "
    "kilometres below the seabed. More than thirty aftershocks followed.",
    "Critics blasted the government's disastrous and reckless neglect of building rules. It is a "
    "disgrace that the warnings were ignored for so long.",
    "Engineers will inspect the bridge on the northern road on Wednesday. Schools in the district "
    "stay closed until the end of the month, the education office said.",
]
RESCUE = [
    "Volunteers saved a young humpback whale on Sunday after it was stranded on a sandbank, and "
    "cheered as it swam safely back to its pod in the bay.",
    "More than two hundred neighbours passed buckets along the beach for six hours to keep the "
    "animal cool until the tide came in and lifted it free.",
    "“It was the most wonderful thing I have ever seen,” said Ines Calloway, a vet who led the "
    "rescue. She expects the whale to make a full recovery.",
    "The harbour trust thanked the volunteers and said that donations would pay for a new rescue "
    "pontoon, which should be ready by the spring.",
]

_STYLE = """
body { margin: 0 auto; max-width: 1040px; padding: 0 24px; font: 16px/1.4 Georgia, serif;
  background: #fff; color: #1a1a1a }
a { color: inherit; text-decoration: none }
body > header { padding: 14px 0 10px; margin-bottom: 20px; border-bottom: 3px double;
  text-align: center }
body > header b { font-size: 34px }
nav a, footer a { margin: 0 10px; font: 13px sans-serif }
h3 { margin: 8px 0 4px; font-size: 18px; line-height: 1.2 }
.card p { margin: 0; color: #555; font-size: 14px }
.card img { display: block; width: 100%; height: 130px; object-fit: cover }
.grid { display: grid; grid-template-columns: repeat(4, 1fr); gap: 24px }
.flex { display: flex; flex-wrap: wrap; gap: 24px }
.flex > * { flex: 0 0 220px }
.list .card { display: flow-root; margin-bottom: 12px }
.list img { float: left; width: 120px; height: 70px; margin-right: 12px }
.story { max-width: 640px }
footer { margin: 28px 0 }
"""


def page(main, title="The Harbour Herald", head=""):
    """With a menu and a footer whose links read like bad news, to be left alone."""
    return f"""<!doctype html><html lang="en"><head><title>{escape(title)}</title>{head}
<style>{_STYLE}</style></head><body><header><b>The Harbour Herald</b>
<nav><a href="/world">World</a><a href="/science">Science</a>
<a href="/world/war-deaths-and-disasters">War, deaths and disasters</a>
<a href="/culture">Culture</a></nav></header>
<main>{main}</main>
<footer><a href="/how-we-report-on-killings">How we report on killings and fatal attacks</a>
</footer></body></html>"""


def _picture(number):
    hue = number * 47 % 360
    shapes = (
        f"<rect width='40' height='24' fill='hsl({hue} 45%25 80%25)'/>"
        f"<circle cx='{8 + number * 7 % 25}' cy='7' r='3' fill='white'/>"
        f"<path d='M0 24V17l9-6 8 7 9-9 14 10v5z' fill='hsl({hue + 25} 35%25 42%25)'/>"
    )
    svg = f"<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 40 24'>{shapes}</svg>"
    return f"data:image/svg+xml,{svg}"


def card(title, number, tag="div"):
    address = f"/news/{20_000 + number}"
    return f"""<{tag} class="card" id="card-{number}">
<a href="{address}" aria-hidden="true" tabindex="-1"><img alt="" src="{_picture(number % 8)}"></a>
<h3><a href="{address}">{escape(title)}</a></h3>
<p>Our correspondent has the full story, with reaction and what happens next.</p></{tag}>"""


def front_page(titles=MIXED, layout="grid"):
    outer, inner = ("ul", "li") if layout == "list" else ("div", "div")
    cards = "".join(card(title, number, inner) for number, title in enumerate(titles))
    return page(f'<{outer} class="{layout}">{cards}</{outer}>')


def story(title, paragraphs):
    body = "".join(f"<p>{escape(paragraph)}</p>" for paragraph in paragraphs)
    byline = '<p class="byline">By <a rel="author" href="/by/tern">Ada Tern</a></p>'
    return f'<article class="story"><h1>{escape(title)}</h1>{byline}{body}</article>'


def article_page(title=BAD[0], paragraphs=QUAKE):
    head = f"""<meta property="og:type" content="article">
<meta property="og:title" content="{escape(title)}">
<meta property="og:site_name" content="The Harbour Herald">
<meta property="article:published_time" content="2025-03-11T07:30:00Z">"""
    return page(story(title, paragraphs), title, head)
