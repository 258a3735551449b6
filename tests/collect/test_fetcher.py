import asyncio
import gzip
import socket
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime

import aiohttp
import pytest
from aiohttp.abc import AbstractResolver
from hypothesis import given
from hypothesis import strategies as st
from yarl import URL

from newsgauge.collect import fetcher, manners
from newsgauge.collect.failures import HoldError
from newsgauge.collect.fetcher import Fetcher, fetch_pages
from newsgauge.collect.guard import PublicResolver
from newsgauge.collect.hosts import is_public
from newsgauge.errors import FetchError
from tests.support.web import Reply


class FakeResolver(AbstractResolver):
    """Gives these addresses for every name."""

    def __init__(self, *addresses):
        self.addresses = addresses or ("127.0.0.1",)

    async def resolve(self, host, port=0, family=socket.AF_INET):
        rest = {"hostname": host, "port": port, "family": socket.AF_INET, "proto": 0, "flags": 0}
        return [{"host": address, **rest} for address in self.addresses]

    async def close(self):
        pass


def get_all(urls, trusted_host=None, **options):
    async def run():
        async with Fetcher(FakeResolver()) as one:
            gets = (one.get(URL(url), trusted_host, **options) for url in urls)
            return await asyncio.gather(*gets, return_exceptions=True)

    return asyncio.run(run())


def redirect(target):
    return Reply(status=302, headers={"Location": target})


@pytest.mark.parametrize("host", ["paper.test", "localhost", "127.0.0.1", "127.1", "2130706433"])
def test_a_private_host_that_was_not_typed_gets_no_connection(web, monkeypatch, host):
    connections = []
    monkeypatch.setattr(socket.socket, "connect", lambda _, address: connections.append(address))
    (error,) = get_all([web.url("/", host)], trusted_host="other.test")
    assert "private host" in str(error)
    assert connections == []


def test_a_redirect_may_stay_on_the_typed_host_but_not_leave_for_a_private_one(web):
    web.routes = {"/page": "here", "/stay": redirect("/page")}
    web.add("/name", redirect(web.url("/inner", "inner.test")))
    web.add("/number", redirect(web.url("/inner")))
    urls = [web.url(path, "typed.test") for path in ("/stay", "/name", "/number")]
    stayed, *left = get_all(urls, "typed.test")
    assert stayed.text == "here"
    assert all("private host" in str(error) for error in left)
    assert "/inner" not in web.paths


def test_a_connection_opened_on_trust_is_not_reused_without_it(web):
    async def run():
        async with Fetcher(FakeResolver()) as one:
            await one.get(url, "typed.test")
            await one.get(url)

    web.add("/", "here")
    url = URL(web.url("/", "typed.test"))
    with pytest.raises(FetchError, match="private host"):
        asyncio.run(run())
    assert web.paths == ["/"]


def test_only_the_checked_addresses_reach_the_connector():
    resolver = PublicResolver(FakeResolver("127.0.0.1", "100.128.0.1"))
    assert [found["host"] for found in asyncio.run(resolver.resolve("a.test"))] == ["100.128.0.1"]


@given(
    st.sampled_from(["0.0.0.0/8", "10.0.0.0/8", "100.64.0.0/10", "127.0.0.0/8", "169.254.0.0/16"])
    .flatmap(lambda network: st.ip_addresses(network=network))
)  # fmt: skip
def test_a_private_address_is_private_in_every_spelling(address):
    spellings = (address, f"::ffff:{address}", f"64:ff9b::{address}", f"::{address}", int(address))
    assert not any(is_public(str(spelling)) for spelling in spellings)


def test_ipv6_ranges():
    assert not any(map(is_public, ["::1", "::", "fe80::1", "fd00::1", "fec0::1", "ff02::1"]))
    assert is_public("2a00::1")


def test_a_real_host_gets_two_requests_at_a_time_and_this_computer_more(web):
    web.add("/", Reply("slow", delay=0.15))
    get_all([web.url("/", "paper.test")] * 6, "paper.test")
    assert web.most_busy == manners.AT_ONCE
    get_all([web.url()] * 20, "127.0.0.1")
    assert manners.AT_ONCE < web.most_busy <= manners.AT_ONCE_ON_THIS_COMPUTER


def test_requests_to_reddit_are_spaced_out():
    assert manners.Host(URL("https://old.reddit.com/r/a/.rss")).spacing >= 6
    assert manners.Host(URL("https://notreddit.test")).spacing == 0


def test_a_server_that_never_answers_is_given_up_on(web, monkeypatch):
    monkeypatch.setattr(fetcher, "TIMEOUT", aiohttp.ClientTimeout(total=0.2))
    (error,) = fetch_pages([web.add("/", Reply(delay=60))], typed=True)
    assert "did not answer in time" in str(error)


def test_the_size_cap_counts_decompressed_bytes(web):
    packed = gzip.compress(b" " * (fetcher.MOST_MEGABYTES * 2**20 + 1), 1)
    url = web.add("/", Reply(packed, headers={"Content-Encoding": "gzip"}))
    assert "too large" in str(fetch_pages([url], typed=True)[0])


@pytest.mark.parametrize(
    ("reply", "words"),
    [
        (redirect("/"), "loop"),
        (redirect("file:///feed.xml"), "not a web address"),
        (Reply(status=410), "gone for good"),
        (Reply(status=500), "HTTP 500"),
        (Reply("not gzip", headers={"Content-Encoding": "gzip"}), "broken"),
        (Reply("half", headers={"Content-Length": "99", "Connection": "close"}), "cut off"),
    ],
)
def test_faults_are_told_in_plain_words(web, reply, words):
    assert words in str(fetch_pages([web.add("/", reply)], typed=True)[0])


def test_robots_txt_is_read_once_and_obeyed_after_redirects_too(web):
    web.add("/robots.txt", "User-agent: *\nDisallow: /*/secret\nAllow: /a/secret-not")
    web.add("/a/secret", "no")
    urls = [web.add("/a/secret-not", "yes"), web.add("/hop", redirect("/a/secret")), "nonsense"]
    allowed, hopped, invalid = fetch_pages(urls)
    assert allowed.text == "yes"
    assert "robots.txt" in str(hopped)
    assert "not a valid" in str(invalid)
    assert sorted(web.paths) == ["/a/secret-not", "/hop", "/robots.txt"]


def test_a_failing_robots_txt_allows_nothing(web):
    web.add("/robots.txt", Reply(status=500))
    assert isinstance(fetch_pages([web.add("/page", "text")])[0], FetchError)
    assert web.paths == ["/robots.txt"]


@pytest.mark.parametrize(
    "headers",
    [
        lambda _: {"Retry-After": "600"},
        lambda then: {"Retry-After": format_datetime(then, usegmt=True)},
        lambda then: {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset": then.isoformat()},
        lambda _: {"X-RateLimit-Remaining": "0.0", "X-RateLimit-Reset": "600"},
        lambda then: {"RateLimit-Remaining": "0", "RateLimit-Reset": f"{then.timestamp():.0f}"},
    ],
    ids=["seconds", "date", "mastodon", "reddit", "bluesky"],
)
def test_each_way_of_asking_for_a_wait(web, headers):
    then = datetime.now(UTC) + timedelta(minutes=10)
    url = web.add("/", Reply(status=429, headers=headers(then)))
    (error,) = fetch_pages([url], typed=True)
    assert abs(error.until - then) < timedelta(seconds=30)


def test_a_host_that_keeps_refusing_is_left_alone(web):
    web.add("/", Reply(status=429))
    errors = get_all([web.url("/", "paper.test")] * 20, "paper.test")
    assert all(isinstance(error, HoldError) for error in errors)
    assert len(web.requests) <= 4
