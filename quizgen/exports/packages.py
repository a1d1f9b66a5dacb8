"""The manifest and other XML files of an IMS content package."""

from collections.abc import Iterable, Sequence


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
