import json

import pytest
from click.testing import CliRunner

from newsgauge.cli import main
from newsgauge.store import articles, days, feeds, open_store, sources
from tests.support.web import running_web


@pytest.fixture
def web():
    with running_web() as server:
        yield server


class User:
    """Runs commands, and looks at what they stored."""

    def run(self, *arguments):
        return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)

    def rows(self, *arguments):
        result = self.run(*arguments, "--json")
        assert result.exit_code == 0, result.output
        return [json.loads(line) for line in result.stdout.splitlines()]

    def follow(self, *arguments):
        return self.rows("follow", *arguments)

    def poll(self):
        return self.rows("poll")

    def sources(self):
        with open_store().read() as connection:
            return sources.all_sources(connection)

    def feeds(self):
        with open_store().read() as connection:
            return feeds.all_feeds(connection)

    def articles(self):
        with open_store().read() as connection:
            found = sources.all_sources(connection)
            return [one for source in found for one in articles.between(connection, source.id)]

    def observed(self):
        with open_store().read() as connection:
            return [day.day for day in days.history(connection) if day.observed]


@pytest.fixture
def user():
    return User()
