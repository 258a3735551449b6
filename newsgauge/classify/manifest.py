"""A model on disk: a folder of plain files and the manifest that vouches for them.

Each file is stored under a name that starts with its checksum, and `manifest.json` is replaced
last. So whenever a run stops, the folder holds the whole old model or the whole new one.
"""

import hashlib
import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..errors import ModelError
from ..files import replacing
from ..paths import home

FORMAT = 1
MANIFEST = "manifest.json"

_STORED_OR_DRAFT = re.compile(r"[0-9a-f]{12}-.+|manifest\.json\.\d+\.part")


@dataclass(frozen=True)
class Manifest:
    folder: Path
    kind: str
    version: str
    data: Any
    metrics: Any
    files: Mapping[str, str]
    """Each file's SHA-256, by name."""

    def path(self, name: str) -> Path:
        return self.folder / f"{self.files[name][:12]}-{name}"

    def content(self, name: str) -> bytes:
        """The bytes that were published as `name`."""
        if name not in self.files:
            raise damaged(self.folder, f"its manifest does not list {name}")
        try:
            content = self.path(name).read_bytes()
        except OSError as error:
            raise damaged(self.folder, f"{name} cannot be read ({error.strerror})") from error
        if _checksum(content) != self.files[name]:
            raise damaged(self.folder, f"{name} does not match its checksum")
        return content


def damaged(folder: Path, cause: str) -> ModelError:
    own = folder.is_relative_to(home())
    fix = "Train it again, or delete that folder to use the shipped model"
    return ModelError(
        f"The model in {folder} is damaged: {cause}. {fix if own else 'Reinstall newsgauge'}."
    )


def read(folder: Path) -> Manifest:
    try:
        fields = json.loads((folder / MANIFEST).read_bytes())
        if fields["format"] > FORMAT:
            raise ModelError(
                f"The model in {folder} has format {fields['format']}, and this newsgauge reads "
                f"up to {FORMAT}. Upgrade newsgauge."
            )
        files = {name: str(file["sha256"]) for name, file in fields["files"].items()}
        kind, version = str(fields["kind"]), str(fields["version"])
        return Manifest(folder, kind, version, fields["data"], fields["metrics"], files)
    except FileNotFoundError as error:
        raise ModelError(f"There is no model in {folder}.") from error
    except (OSError, ValueError, KeyError, TypeError, AttributeError) as error:
        raise damaged(folder, f"{MANIFEST} cannot be read") from error


def publish(
    folder: Path, kind: str, files: Mapping[str, bytes], *, data: Any, metrics: Any
) -> Manifest:
    """Put a model in `folder`, in place of the one that is there."""
    from filelock import FileLock

    checksums = {name: _checksum(content) for name, content in sorted(files.items())}
    version = f"{kind}-{_checksum(json.dumps(checksums).encode())[:12]}"
    manifest = Manifest(folder, kind, version, data, metrics, checksums)
    stored = {manifest.path(name): content for name, content in files.items()}
    try:
        folder.mkdir(parents=True, exist_ok=True)
        # Without the lock, two runs could each clear away the other's files.
        with FileLock(folder / ".lock"):
            for path, content in [*stored.items(), (folder / MANIFEST, _serialise(manifest))]:
                with replacing(path) as file:
                    file.write(content)
            _clear_earlier_files(manifest)
    except OSError as error:
        raise ModelError(
            f"Could not save the model in {folder}: {error.strerror}. "
            "The model in use is unchanged."
        ) from error
    return manifest


def _checksum(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _serialise(manifest: Manifest) -> bytes:
    fields = {
        "format": FORMAT,
        "kind": manifest.kind,
        "version": manifest.version,
        "files": {name: {"sha256": checksum} for name, checksum in manifest.files.items()},
        "data": manifest.data,
        "metrics": manifest.metrics,
    }
    return f"{json.dumps(fields, indent=2)}\n".encode()


def _clear_earlier_files(manifest: Manifest) -> None:
    current = set(map(manifest.path, manifest.files))
    for path in set(manifest.folder.iterdir()) - current:
        if _STORED_OR_DRAFT.fullmatch(path.name):
            path.unlink(missing_ok=True)
