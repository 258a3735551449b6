"""A backup: one ZIP file with the store, as SQLite whatever it runs on, and the user's models."""

import json
import re
import shutil
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from filelock import FileLock

from ..errors import InputError, StoreError
from ..files import replacing
from ..paths import home
from . import copying, days, sources
from .database import DamagedStoreError, Store, existing_store, file_url, open_store, store_url

FORMAT = 1

_ABOUT = "newsgauge-backup.json"
_STORE = "store.db"
_MANIFEST = "manifest.json"
_MODEL_FILE = re.compile(r"models/\w+/\w[\w.-]*")


class Contents(NamedTuple):
    sources: int
    articles: int
    models: list[str]


def create(path: Path) -> Contents:
    """Write a backup to `path`, which may only replace an earlier backup."""
    if path.exists() and path.stat().st_size and not _is_backup(path):
        raise InputError(f"{path} exists and is not a newsgauge backup. Choose another name.")
    return _write(path, existing_store())


def restore(path: Path) -> tuple[Contents, Path | None]:
    """Put the backup in place of the store and the user's models.

    Gives what it held, and the new backup of what it replaced, if there was anything.
    """
    with _workspace() as folder:
        _unpack(path, folder)
        with closing(Store(file_url(folder / _STORE))) as saved:
            saved.migrate()
            copying.verify(saved, f"The store in {path.name}")
            before = _keep_present_state()
            copying.copy(saved, open_store())
            contents = _contents(saved, folder)
        _restore_models(folder)
    return contents, before


def default_name(prefix: str = "newsgauge") -> str:
    return f"{prefix}-{datetime.now(UTC):%Y-%m-%d-%H%M%S}.zip"


@contextmanager
def _workspace() -> Iterator[Path]:
    # In the data folder, since the system's temporary one may be small or in memory.
    home().mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix="backup-", dir=home()) as folder:
        yield Path(folder)


def _models(root: Path) -> list[Path]:
    return sorted(manifest.parent for manifest in root.glob(f"models/*/{_MANIFEST}"))


def _contents(store: Store, root: Path) -> Contents:
    with store.read() as connection:
        articles = sum(totals.articles for totals in days.totals(connection).values())
        return Contents(
            len(sources.all_sources(connection)), articles, [m.name for m in _models(root)]
        )


def _write(path: Path, store: Store | None) -> Contents:
    with _workspace() as folder:
        with closing(Store(file_url(folder / _STORE))) as snapshot:
            snapshot.migrate()
            if store is not None:
                copying.copy(store, snapshot)
                copying.verify(snapshot, f"The store at {store}")
            contents = _contents(snapshot, home())
        with (
            replacing(path) as file,
            ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1, strict_timestamps=False) as archive,
        ):
            archive.writestr(_ABOUT, json.dumps({"format": FORMAT}))
            archive.write(folder / _STORE, _STORE)
            for model in _models(home()):
                with FileLock(model / ".lock"):  # which training holds while it publishes
                    for part in model.iterdir():
                        if _MODEL_FILE.fullmatch(name := f"models/{model.name}/{part.name}"):
                            archive.write(part, name)
    return contents


def _is_backup(path: Path) -> bool:
    try:
        with ZipFile(path) as archive:
            return _ABOUT in archive.namelist()
    except BadZipFile:
        return False


def _unpack(path: Path, folder: Path) -> None:
    try:
        with ZipFile(path) as archive:
            found = json.loads(archive.read(_ABOUT))["format"]
            if found > FORMAT:
                raise StoreError(
                    f"{path.name} was made by a newer release of newsgauge (format {found}; this "
                    f"one reads up to {FORMAT}). Upgrade newsgauge to restore it."
                )
            archive.extractall(folder, [_STORE, *filter(_MODEL_FILE.fullmatch, archive.namelist())])
    except (BadZipFile, zlib.error, EOFError, KeyError, ValueError, TypeError) as error:
        raise InputError(
            f"{path.name} is not a newsgauge backup, or is damaged. Nothing was changed."
        ) from error


def _keep_present_state() -> Path | None:
    kept = home() / "backups" / default_name("before-restore")
    while kept.exists():
        kept = kept.with_stem(f"{kept.stem}+")
    kept.parent.mkdir(exist_ok=True)
    try:
        store = existing_store()
        if store is None and not _models(home()):
            return None
        _write(kept, store)
    except DamagedStoreError:
        _set_damaged_store_aside(kept.stem)
        _write(kept, None)
    return kept


def _set_damaged_store_aside(label: str) -> None:
    for suffix in ("", "-wal", "-shm"):
        if (file := Path(f"{store_url().database}{suffix}")).exists():
            shutil.move(file, home() / "backups" / f"{label}-damaged.db{suffix}")
    open_store().close()


def _restore_models(root: Path) -> None:
    """Each manifest moves last, so a running service sees a whole model at every moment."""
    saved = {model.name: model for model in _models(root)}
    for name in saved.keys() | {model.name for model in _models(home())}:
        target = home() / "models" / name
        target.mkdir(parents=True, exist_ok=True)
        parts = list(saved[name].iterdir()) if name in saved else []
        with FileLock(target / ".lock"):
            for part in sorted(parts, key=lambda part: part.name == _MANIFEST):
                part.replace(target / part.name)
            wanted = {".lock", *(part.name for part in parts)}
            for part in sorted(target.iterdir(), key=lambda part: part.name != _MANIFEST):
                if part.is_file() and part.name not in wanted:
                    part.unlink()
