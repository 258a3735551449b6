import resource
import subprocess
import sys

import pytest
import sqlalchemy as sa

from newsgauge.store import articles, days, open_store, schema
from tests.support.archives import run_json, write_archive
from tests.support.service import wait_for

COMMAND = [sys.executable, "-m", "newsgauge"]


def stored(store):
    """The number of articles, which the counts by day must agree with."""
    with store.read() as connection:
        count = connection.scalar(sa.select(sa.func.count()).select_from(schema.articles))
        assert count == sum(day.articles for day in days.history(connection))
    return count


def test_a_killed_import_keeps_what_it_stored_and_resumes(store, tmp_path):
    archive = write_archive(tmp_path / "a.csv", 3000)
    small_batches = (
        "from newsgauge.collect import archive_import; archive_import._BATCH_ROWS = 5;"
        "from newsgauge.cli import main; main()"
    )

    def started():
        with store.read() as connection:
            return articles.last_id(connection)

    with subprocess.Popen([sys.executable, "-c", small_batches, "import", archive]) as process:
        seen = wait_for(started)
        process.kill()
    assert seen <= stored(store) < 3000
    run_json("import", archive)
    assert stored(store) == 3000


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["import", "big.csv"], "disk may be full"),
        (["backup", "earlier.zip"], "disk may be full"),
        (["export", "-o", "earlier.csv"], "File too large: 'earlier.csv'"),
    ],
)
def test_writes_that_fail_say_so_and_lose_nothing(tmp_path, arguments, message):
    run_json("import", write_archive(tmp_path / "earlier.csv", 1000))
    run_json("backup", tmp_path / "earlier.zip")
    write_archive(tmp_path / "big.csv", 3000)
    open_store().close()
    files = {path: path.read_bytes() for path in tmp_path.glob("*.*")}
    result = subprocess.run(
        [*COMMAND, *arguments],
        cwd=tmp_path,
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000)),
    )
    assert result.returncode == 1
    assert message in result.stderr
    assert "Traceback" not in result.stderr
    assert stored(open_store()) == 1000
    assert {path: path.read_bytes() for path in tmp_path.glob("*.*")} == files
