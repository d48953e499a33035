"""A backup: one zip file with all that a data folder needs on another machine."""

import os
import re
import shutil
import tempfile
import time
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from msgspec import DecodeError, Struct, json

from cardtable.net.store import copies
from cardtable.net.store.store import FILE_NAME

FORMAT = 1
MANIFEST = "cardtable-backup.json"
# Beside the database: the host's keys, its members' public keys, and what `join` and solo play keep.
_PARTS = ("ssh_host_*_key", "speaker.key", "daily.key", "members", "tokens", "known_hosts", "daily.json")
_NAME = re.compile(r"[\w-][\w.-]*(/[\w-][\w.-]*)?", re.ASCII)
_MOST_MANIFEST_BYTES = 16 << 20
# A file system makes the host's own small writes wait for whatever else it has not yet written.
_SYNCED_BYTES = 1 << 20


class BackupError(Exception):
    pass


class Manifest(Struct, frozen=True):
    format: int
    made: int = 0  # seconds since 1970
    files: tuple[str, ...] = ()


class Unpacked(NamedTuple):
    folder: Path
    made: int
    games: int


def write_backup(folder: Path, path: Path) -> int:
    """It replaces only an earlier backup, and only once it is whole. Returns how many games it has."""
    if not (folder / FILE_NAME).exists():
        raise BackupError(f"there is nothing to back up in {folder}; run this with the host's CARDTABLE_HOME")
    if path.exists() and not _is_a_backup(path):
        raise BackupError(f"{path} exists and is not a backup, so it is left as it is; give another name")
    with (
        _saying(f"cannot write {path}"),
        tempfile.TemporaryDirectory(".part", ".backup-", path.parent) as scratch,
    ):
        database, unfinished = Path(scratch, FILE_NAME), Path(scratch, "backup")
        copies.copy(folder / FILE_NAME, database, lasting=False)
        games = copies.check(database, folder / FILE_NAME)
        files = {FILE_NAME: database} | {
            file.relative_to(folder).as_posix(): file for file in _files_in(folder)
        }
        unfinished.touch(0o600)
        with unfinished.open("wb") as output:
            with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
                archive.writestr(MANIFEST, json.encode(Manifest(FORMAT, int(time.time()), tuple(files))))
                for name, file in files.items():
                    with file.open("rb") as source, archive.open(name, "w", force_zip64=True) as packed:
                        while piece := source.read(_SYNCED_BYTES):
                            packed.write(piece)
                            os.fsync(output.fileno())
            output.flush()
            os.fsync(output.fileno())
        unfinished.replace(path)
    return games


@contextmanager
def unpacked(path: Path, folder: Path) -> Iterator[Unpacked]:
    """All of it is checked, in a corner of the data folder. Raises BackupError or StoreError."""
    with tempfile.TemporaryDirectory(".part", ".restore-", folder) as scratch:
        with _saying(f"cannot restore {path}"), _opened(path) as (archive, manifest):
            for name in manifest.files:
                if not (_NAME.fullmatch(name) and (name == FILE_NAME or _is_a_part(name.partition("/")[0]))):
                    raise BackupError(f"{path} holds {name[:60]!r}, which is no part of a backup")
                (file := Path(scratch, name)).parent.mkdir(0o700, exist_ok=True)
                file.touch(0o600)
                with archive.open(name) as packed, file.open("wb") as output:
                    shutil.copyfileobj(packed, output)
                    output.flush()
                    os.fsync(output.fileno())
        yield Unpacked(Path(scratch), manifest.made, copies.check(Path(scratch, FILE_NAME), path))


def in_the_way(folder: Path) -> list[Path]:
    """What a backup replaces. An old log beside the restored database would bring back later games."""
    database = (folder / f"{FILE_NAME}{ending}" for ending in ("", "-wal", "-shm", "-journal"))
    return [*filter(Path.exists, database), *(path for part in _PARTS for path in folder.glob(part))]


def put_in_place(backup: Unpacked, folder: Path) -> Path | None:
    """Returns where that which it replaces was set aside. The database is the first out and the last in."""
    if copies.is_in_use(folder / FILE_NAME):
        raise BackupError(f"another cardtable has {folder / FILE_NAME} open; close it first")
    aside = None
    with _saying(f"cannot restore into {folder}"):
        if old := in_the_way(folder):
            aside = Path(tempfile.mkdtemp(prefix=time.strftime("replaced-%Y-%m-%d-"), dir=folder))
            for path in old:
                path.rename(aside / path.name)
        for path in sorted(backup.folder.iterdir(), key=lambda path: path.name == FILE_NAME):
            path.rename(folder / path.name)
    return aside


def _files_in(folder: Path) -> Iterator[Path]:
    for path in sorted(path for part in _PARTS for path in folder.glob(part)):
        files = sorted(path.iterdir()) if path.is_dir() else [path]
        yield from (
            one for one in files if one.is_file() and _NAME.fullmatch(one.relative_to(folder).as_posix())
        )


def _is_a_part(name: str) -> bool:
    return any(Path(name).match(part) for part in _PARTS)


def _is_a_backup(path: Path) -> bool:
    try:
        with zipfile.ZipFile(path) as archive:
            return MANIFEST in archive.namelist()
    except (OSError, zipfile.BadZipFile):
        return path.is_file() and not path.stat().st_size  # as mktemp leaves one


@contextmanager
def _opened(path: Path) -> Iterator[tuple[zipfile.ZipFile, Manifest]]:
    try:
        with zipfile.ZipFile(path) as archive:
            with archive.open(MANIFEST) as file:
                manifest = json.decode(file.read(_MOST_MANIFEST_BYTES), type=Manifest)
            if manifest.format > FORMAT:
                raise BackupError(f"{path} is from a newer cardtable; upgrade this one")
            yield archive, manifest
    except (zipfile.BadZipFile, zlib.error, DecodeError, KeyError, EOFError, ValueError, RuntimeError):
        raise BackupError(f"{path} is not a backup of cardtable's, or is damaged or cut short") from None


@contextmanager
def _saying(what: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise BackupError(f"{what}: {error.strerror or error}") from None
