"""Models by name: the user's own before the shipped one, and always the latest published."""

import os
import threading
from importlib import import_module
from pathlib import Path

from ..errors import InputError, ModelError
from ..paths import home, shipped
from .base import Classifier
from .manifest import MANIFEST, read

MODELS = ("default", "nb", "svm", "lr", "lstm")
# Each kind is a module of this package with a `load(manifest)`.
KINDS = ("encoder", "linear", "lstm")

_Stamp = tuple[Path, int, int, int]

# Kept by process, since an ONNX session hangs in a fork of the process that made it.
_loaded: dict[tuple[int, str], tuple[_Stamp, Classifier]] = {}
_loading = threading.RLock()


def user_folder(name: str) -> Path:
    """Where training puts the user's model of this name."""
    return home() / "models" / name


def locate(name: str) -> Path:
    """The folder of the model that `name` stands for now."""
    if name not in MODELS:
        raise InputError(f"There is no model {name!r}. Choose one of: {', '.join(MODELS)}.")
    for folder in (user_folder(name), shipped("models") / name):
        if (folder / MANIFEST).is_file():
            return folder
    raise ModelError(
        f"The model {name!r} is missing from {shipped('models')}. Reinstall newsgauge."
    )


def load(name: str = "default") -> Classifier:
    """The named model. Cheap enough to call for every request."""
    key = (os.getpid(), name)
    with _loading:
        stamp = _stamp(name)
        if key not in _loaded or _loaded[key][0] != stamp:
            try:
                _loaded[key] = stamp, open_model(stamp[0])
            except ModelError:
                # A newer model may have replaced the files while they were being read.
                if _stamp(name) == stamp:
                    raise
                return load(name)
        return _loaded[key][1]


def open_model(folder: Path) -> Classifier:
    """The model in `folder`, read afresh."""
    manifest = read(folder)
    if manifest.kind not in KINDS:
        raise ModelError(
            f"The model in {folder} is of an unknown kind, {manifest.kind!r}. Upgrade newsgauge."
        )
    classifier: Classifier = import_module(f".{manifest.kind}", __package__).load(manifest)
    return classifier


def _stamp(name: str) -> _Stamp:
    folder = locate(name)
    status = (folder / MANIFEST).stat()
    return folder, status.st_ino, status.st_mtime_ns, status.st_size
