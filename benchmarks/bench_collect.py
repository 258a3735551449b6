"""Feed parsing beside feedparser, and `newsgauge poll` on slow loopback feeds."""

import json
import os
import subprocess
import sys
import tarfile
import time
from contextlib import ExitStack
from html import escape
from pathlib import Path
from tempfile import TemporaryDirectory

from newsgauge.collect.formats import parse_feed
from newsgauge.paths import research_data
from newsgauge.text.markup import decode
from tests.support.web import Reply, ago, item, rss, running_web

from .harness import peer, report, seconds

ITEMS = 20
SUMMARY = escape("<p>The council met on Monday &amp; voted to <b>reopen</b> the bridge.</p>")


def made_up_feed(items: int) -> str:
    return rss(
        *(
            item(n, ago(minutes=n), description=SUMMARY, link=f"http://paper.test/2024/{n}")
            for n in range(items)
        )
    )


def real_feeds() -> list[bytes]:
    """The XML ones: feedparser does not read JSON Feed."""
    with tarfile.open(research_data() / "feeds.tar.gz") as archive:
        members = [m for m in archive if m.isfile() and not m.name.endswith((".json", ".opml"))]
        return [archive.extractfile(member).read() for member in members]


def parsing(what: str, bodies: list[bytes]) -> None:
    ours = seconds(lambda: [parse_feed(decode(body), "http://paper.test/") for body in bodies])
    with TemporaryDirectory() as folder:
        paths = [Path(folder, str(number)) for number in range(len(bodies))]
        for path, body in zip(paths, bodies, strict=True):
            path.write_bytes(body)
        theirs = peer("feeds", list(map(str, paths)))
    beside = f"feedparser {theirs * 1000:,.0f} ms ({theirs / ours:.1f} times)"
    report(f"Parse {what}", f"{ours * 1000:,.0f} ms", beside, "10 times feedparser")


def polling(feeds: int, servers: int) -> None:
    reply = Reply(made_up_feed(ITEMS), delay=0.2)
    with ExitStack() as stack:
        env = os.environ | {"NEWSGAUGE_HOME": stack.enter_context(TemporaryDirectory())}
        env.pop("NEWSGAUGE_DATABASE_URL", None)
        webs = [stack.enter_context(running_web()) for _ in range(servers)]
        urls = [webs[number % servers].add(f"/{number}", reply) for number in range(feeds)]
        command = [sys.executable, "-m", "newsgauge"]
        subprocess.run([*command, "follow", *urls], env=env, check=True, capture_output=True)
        start = time.perf_counter()
        output = subprocess.check_output([*command, "poll", "--json"], env=env)
        elapsed = time.perf_counter() - start
    assert sum(json.loads(line)["new"] for line in output.splitlines()) == feeds * ITEMS
    report(
        f"`poll`, {feeds} feeds that answer in 200 ms, on {servers} loopback port(s)",
        f"{elapsed:.1f} s",
        f"{feeds * reply.delay:.0f} s of waiting in all",
        "under 20 s" if feeds == 500 else "",
    )


def main() -> None:
    if research_data().is_dir():
        bodies = real_feeds()
        parsing(f"{len(bodies)} real feeds", bodies)
    for items in (300, 3000):
        parsing(f"a feed of {items:,} short items", [made_up_feed(items).encode()])
    for feeds, servers in ((50, 1), (500, 1), (500, 10)):
        polling(feeds, servers)


if __name__ == "__main__":
    main()
