"""Zip files, the same byte for byte whenever their contents are, and their manifests."""

from collections.abc import Iterable, Mapping, Sequence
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


def manifest(identifier: str, resources: Iterable[str], metadata: str = "") -> dict[str, bytes]:
    """The list of an IMS content package's files."""
    text = (
        f'<manifest xmlns="http://www.imsglobal.org/xsd/imscp_v1p1" identifier="{identifier}">\n'
        f"{metadata}<organizations/>\n<resources>\n{''.join(resources)}</resources>\n</manifest>"
    )
    return {"imsmanifest.xml": xml_file(text)}


def resource(identifier: str, kind: str, files: Sequence[str], needs: Iterable[str] = ()) -> str:
    listed = "".join(f'<file href="{name}"/>' for name in files)
    needed = "".join(f'<dependency identifierref="{other}"/>' for other in needs)
    return (
        f'<resource identifier="{identifier}" type="{kind}" href="{files[0]}">'
        f"{listed}{needed}</resource>\n"
    )


def xml_file(root: str) -> bytes:
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{root}\n'.encode()
