import json
from pathlib import Path
from zipfile import ZipFile

import pytest

from newsgauge.classify import manifest
from newsgauge.store import open_store
from tests.support.archives import differences_from_declared, run, run_json, write_archive
from tests.support.service import call, running_service

FIXTURES = Path(__file__).parent / "fixtures"


def publish(home, name, weights):
    manifest.publish(home / "models" / name, "linear", {"w": weights}, data={}, metrics={})


@pytest.fixture
def saved(tmp_path):
    run_json("import", write_archive(tmp_path / "a.csv", 30))
    return Path(run_json("backup", tmp_path)[0]["file"])


def test_restore_brings_back_store_and_models_and_can_be_undone(store, home, tmp_path):
    run_json("import", write_archive(tmp_path / "a.csv", 30))
    publish(home, "nb", b"old")
    before = run_json("export")
    assert run_json("backup", tmp_path / "b.zip")[0]["models"] == ["nb"]
    run_json("import", write_archive(tmp_path / "a.csv", 5, "Herald"))
    publish(home, "nb", b"new")
    publish(home, "svm", b"new")
    after = run_json("export")

    (restored,) = run_json("restore", tmp_path / "b.zip")
    assert run_json("export") == before
    assert manifest.read(home / "models/nb").content("w") == b"old"
    assert not (home / "models/svm/manifest.json").exists()

    run_json("restore", restored["replaced"])
    assert run_json("export") == after
    assert manifest.read(home / "models/svm").content("w") == b"new"


def test_a_backup_moves_a_store_to_postgresql(saved, postgres_url, monkeypatch, tmp_path):
    before = run_json("export")
    monkeypatch.setenv("NEWSGAUGE_DATABASE_URL", postgres_url)
    run_json("restore", saved)
    assert run_json("export") == before
    assert run_json("import", write_archive(tmp_path / "a.csv", 31))[0]["added"] == 1
    assert run_json("import", tmp_path / "a.csv", "--source", "Herald")[0]["added"] == 31


def test_a_running_service_sees_the_restored_store(home, tmp_path):
    run_json("import", write_archive(tmp_path / "a.csv", 30))
    with running_service(home, "--no-watch") as url:
        assert "Gazette" in str(call(f"{url}/v1/sources"))
        run_json("backup", tmp_path / "b.zip")
        run_json("sources", "remove", "Gazette")
        assert "Gazette" not in str(call(f"{url}/v1/sources"))
        run_json("restore", tmp_path / "b.zip")
        assert "Gazette" in str(call(f"{url}/v1/sources"))


def test_restore_replaces_a_damaged_store_and_keeps_its_file(saved, tmp_path, monkeypatch):
    monkeypatch.setenv("NEWSGAUGE_HOME", str(other := tmp_path / "other"))
    other.mkdir()
    (other / "store.db").write_text("not a database, " * 100)
    assert run_json("restore", saved)[0]["articles"] == len(run_json("export")) == 30
    (kept,) = other.glob("backups/*damaged.db")
    assert kept.read_text().startswith("not a database")


def test_a_cut_or_newer_backup_changes_nothing(saved, tmp_path):
    (tmp_path / "cut.zip").write_bytes(saved.read_bytes()[:-200])
    with ZipFile(tmp_path / "newer.zip", "w") as archive:
        archive.writestr("newsgauge-backup.json", json.dumps({"format": 99}))
    assert "damaged" in run("restore", tmp_path / "cut.zip").output
    assert "newer release" in run("restore", tmp_path / "newer.zip").output
    assert len(run_json("export")) == 30


def test_backup_overwrites_no_other_file(saved, home):
    assert "not a newsgauge backup" in run("backup", home / "store.db").output
    assert run("backup", saved).exit_code == 0


@pytest.mark.parametrize("fixture", sorted(FIXTURES.glob("*.zip")), ids=lambda path: path.stem)
@pytest.mark.parametrize("way", ["open", "restore"])
def test_stores_of_every_release_open_and_know_their_articles(home, fixture, way):
    if way == "open":
        with ZipFile(fixture) as archive:
            archive.extract("store.db", home)
    else:
        run_json("restore", fixture)
    assert differences_from_declared(open_store()) == []
    expected = fixture.with_suffix(".jsonl")
    assert run_json("export") == list(map(json.loads, expected.read_bytes().splitlines()))
    assert run_json("import", expected)[0]["added"] == 0
    assert [row["name"] for row in run_json("sources") if row["feeds"]] == ["Harbour Gazette"]
