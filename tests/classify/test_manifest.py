import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from newsgauge.classify.manifest import MANIFEST, publish, read
from newsgauge.errors import ModelError


def put(folder, content):
    return publish(folder, "linear", {"weights": content}, data={"rows": 3}, metrics={"f1": 0.5})


def test_what_is_published_is_read_back(tmp_path):
    published = put(tmp_path, b"one")
    assert read(tmp_path) == published
    assert read(tmp_path).content("weights") == b"one"


def test_the_version_follows_the_content(tmp_path):
    assert put(tmp_path, b"one").version == put(tmp_path, b"one").version
    assert put(tmp_path, b"one").version != put(tmp_path, b"two").version


def test_a_new_model_clears_the_old_files_and_drafts_but_not_the_card(tmp_path):
    put(tmp_path, b"one")
    for name in ("README.md", "0123456789ab-weights.77.part", "manifest.json.77.part"):
        (tmp_path / name).touch()
    new = put(tmp_path, b"two")
    left = {path.name for path in tmp_path.iterdir()} - {".lock"}
    assert left == {"README.md", MANIFEST, new.path("weights").name}


def test_runs_that_publish_at_once_leave_one_whole_model(tmp_path):
    contents = [bytes([number]) for number in range(6)]
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(lambda content: put(tmp_path, content), contents))
    assert read(tmp_path).content("weights") in contents


def test_a_changed_file_is_refused_with_the_fix(home):
    manifest = put(home / "models/nb", b"one")
    manifest.path("weights").write_bytes(b"onf")
    with pytest.raises(ModelError, match=r"does not match its checksum.*delete that folder"):
        manifest.content("weights")


def test_a_missing_file_is_named(tmp_path):
    manifest = put(tmp_path, b"one")
    manifest.path("weights").unlink()
    with pytest.raises(ModelError, match="weights cannot be read"):
        manifest.content("weights")


@pytest.mark.parametrize("content", [b"", b"[]", b"{}", b'{"format": "one"}', b"\xff\xfe\x00"])
def test_a_broken_manifest_is_refused(tmp_path, content):
    (tmp_path / MANIFEST).write_bytes(content)
    with pytest.raises(ModelError, match="damaged"):
        read(tmp_path)


def test_a_newer_format_is_refused(tmp_path):
    (tmp_path / MANIFEST).write_text(json.dumps({"format": 2}))
    with pytest.raises(ModelError, match="Upgrade newsgauge"):
        read(tmp_path)
