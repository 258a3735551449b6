"""Running the commands that move articles in and out of the store."""

import json

from click.testing import CliRunner

from newsgauge.cli import main


def run(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


def run_json(*arguments):
    result = run(*arguments, "--json")
    assert result.exit_code == 0, result.output
    return [json.loads(line) for line in result.stdout_bytes.splitlines()]


def write_archive(path, count, source="Gazette"):
    """`count` different articles, 100 a day."""
    rows = (
        f"{source},{1_600_000_000 + n * 864},The council met for time number {n},"
        f"https://gazette.example/news/{n}\n"
        for n in range(count)
    )
    path.write_text("source,published,title,url\n" + "".join(rows))
    return path
