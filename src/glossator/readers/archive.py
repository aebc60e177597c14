"""Zip, tar and gzip, unpacked in memory."""

import gzip
import posixpath
import tarfile
import unicodedata
import zipfile
import zlib
from collections.abc import Iterator
from io import BytesIO

from glossator.errors import InputError
from glossator.readers.folder import MAX_BYTES, MAX_FILES, is_hidden

_DAMAGE = (zipfile.BadZipFile, tarfile.TarError, zlib.error, OSError, EOFError, ValueError)
_UTF8_NAMES, _ENCRYPTED = 0x800, 0x1


def is_gzip(data: bytes) -> bool:
    return data.startswith(b"\x1f\x8b")


def is_archive(data: bytes) -> bool:
    return _is_zip(data) or data[257:263] in (b"ustar\0", b"ustar ")


def gunzip(data: bytes, name: str) -> bytes:
    try:
        unpacked = gzip.GzipFile(fileobj=BytesIO(data)).read(MAX_BYTES + 1)
    except _DAMAGE as error:
        raise InputError(f"{name} is a damaged archive: {error}") from error
    _check_size([len(unpacked)], name)
    return unpacked


def unpack(data: bytes, name: str) -> dict[str, bytes]:
    """The plain files. A folder that wraps all of them is left out of their names."""
    files: dict[str, bytes] = {}
    try:
        for path, content in _zip_files(data, name) if _is_zip(data) else _tar_files(data, name):
            path = posixpath.normpath(unicodedata.normalize("NFC", path).replace("\\", "/"))
            if not any(map(is_hidden, path.split("/"))):  # `..` counts as hidden
                files[path.lstrip("/")] = content
    except (*_DAMAGE, NotImplementedError) as error:
        raise InputError(f"{name} is a damaged archive: {error}") from error
    wrapper = posixpath.commonpath([posixpath.dirname(path) for path in files] or [""])
    return {path[len(wrapper) :].lstrip("/"): content for path, content in files.items()}


def _is_zip(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def _zip_files(data: bytes, name: str) -> Iterator[tuple[str, bytes]]:
    with zipfile.ZipFile(BytesIO(data)) as archive:
        members = [member for member in archive.infolist() if not member.is_dir()]
        _check_size([member.file_size for member in members], name)
        for member in members:
            if member.flag_bits & _ENCRYPTED:
                raise InputError(f"{name} is protected by a password; unpack it first")
            with archive.open(member) as file:
                yield _zip_name(member), file.read(member.file_size)


def _zip_name(member: zipfile.ZipInfo) -> str:
    """macOS writes names in UTF-8 and Japanese Windows in Shift_JIS, and neither says so."""
    if not member.flag_bits & _UTF8_NAMES:
        for encoding in ("utf-8", "cp932"):
            try:
                return member.filename.encode("cp437").decode(encoding)
            except UnicodeError:
                continue
    return member.filename


def _tar_files(data: bytes, name: str) -> Iterator[tuple[str, bytes]]:
    with tarfile.open(fileobj=BytesIO(data), mode="r:", errors="replace") as archive:
        members = [member for _, member in zip(range(MAX_FILES + 1), archive, strict=False)]
        _check_size([member.size for member in members], name)
        for member in members:
            if member.isfile() and (file := archive.extractfile(member)):
                yield member.name, file.read()


def _check_size(sizes: list[int], name: str) -> None:
    if len(sizes) > MAX_FILES:
        raise InputError(f"{name} holds over {MAX_FILES:,} files")
    if sum(sizes) > MAX_BYTES:
        raise InputError(f"{name} unpacks to more than {MAX_BYTES // 10**6} MB")
