import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import newsgauge
from newsgauge.classify import manifest, registry
from newsgauge.errors import InputError, ModelError
from newsgauge.paths import shipped


def publish_as_nb(name):
    source = manifest.read(shipped("models") / name)
    files = {file: source.content(file) for file in source.files}
    return manifest.publish(registry.user_folder("nb"), source.kind, files, data={}, metrics={})


def test_the_users_latest_model_wins_until_its_folder_is_deleted():
    original = registry.load("nb")
    assert registry.load("nb") is original
    for name in ("lr", "svm"):
        assert publish_as_nb(name).version == registry.load("nb").version != original.version
    shutil.rmtree(registry.user_folder("nb"))
    assert registry.load("nb").version == original.version


def test_a_model_replaced_while_it_is_being_read_is_read_again(monkeypatch):
    publish_as_nb("lr")
    newer = []

    def read_then_replace(folder):
        found = manifest.read(folder)
        if not newer:
            newer.append(publish_as_nb("svm"))
        return found

    monkeypatch.setattr(registry, "read", read_then_replace)
    assert registry.load("nb").version == newer[0].version


def test_a_damaged_user_model_is_reported_and_not_passed_over():
    publish_as_nb("lr").path("weights.npz").write_bytes(b"")
    with pytest.raises(ModelError, match="damaged"):
        registry.load("nb")


def test_an_unknown_name_lists_the_models():
    with pytest.raises(InputError, match="default, nb, svm, lr, lstm"):
        registry.load("../nb")


def test_an_unknown_kind_is_not_imported(tmp_path):
    manifest.publish(tmp_path, "forest", {}, data={}, metrics={})
    with pytest.raises(ModelError, match="unknown kind"):
        registry.open_model(tmp_path)


@pytest.mark.parametrize("name", ["nb", "lstm"])
def test_user_models_of_format_1_still_open(home, name):
    """The fixtures were trained on training/example.csv. Add new ones; never replace these."""
    shutil.copytree(Path(__file__).parent / "format-1", home / "models")
    headlines = ["Volunteers rescue otters", "Council to review budget", "Explosion kills two"]
    verdicts = newsgauge.predict(headlines, name)
    assert registry.locate(name).is_relative_to(home)
    assert [verdict["label"] for verdict in verdicts] == ["good", "neutral", "bad"]


def test_serving_imports_no_training_library():
    code = (
        "import newsgauge, sys\n"
        "for name in ('nb', 'lstm'): newsgauge.predict('Floods kill ten', name)\n"
        "print(*sys.modules)"
    )
    imported = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"sklearn", "scipy", "spacy", "tensorflow", "keras", "torch"} & set(imported)
