"""Zip files, the same byte for byte whenever their contents are."""

from collections.abc import Mapping
from io import BytesIO
from stat import S_IFREG
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

_UNIX = 3  # or the modes are ignored in a zip that was made on Windows
_COMPRESSED_ALREADY = (".png", ".whl")


def zipped(files: Mapping[str, bytes]) -> bytes:
    """A file that starts with #! is marked as a program."""
    content = BytesIO()
    with ZipFile(content, "w") as archive:
        for name, data in files.items():
            entry = ZipInfo(name)
            entry.create_system = _UNIX
            entry.external_attr = (S_IFREG | (0o755 if data.startswith(b"#!") else 0o644)) << 16
            method = ZIP_STORED if name.endswith(_COMPRESSED_ALREADY) else ZIP_DEFLATED
            archive.writestr(entry, data, method)
    return content.getvalue()
