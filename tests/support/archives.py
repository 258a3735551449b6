"""What the tests of the store and of archives share."""

import json
import pkgutil
from importlib import import_module

from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from click.testing import CliRunner

import newsgauge.store
from newsgauge.cli import main
from newsgauge.store.schema import metadata


def run(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


def run_json(*arguments):
    result = run(*arguments, "--json")
    assert result.exit_code == 0, result.output
    return [json.loads(line) for line in result.stdout_bytes.splitlines()]


def differences_from_declared(store):
    """How the store's tables differ from those that the modules of `newsgauge.store` declare."""
    for module in pkgutil.iter_modules(newsgauge.store.__path__):
        import_module(f"newsgauge.store.{module.name}")
    with store.read() as connection:
        return compare_metadata(MigrationContext.configure(connection), metadata)


def write_archive(path, count, source="Gazette"):
    """`count` different articles, 100 a day."""
    rows = (
        f"{source},{1_600_000_000 + n * 864},The council met for time number {n},"
        f"https://gazette.example/news/{n}\n"
        for n in range(count)
    )
    path.write_text("source,published,title,url\n" + "".join(rows))
    return path
