"""Files to import into a learning platform.

Each platform is one package here, with `export(assignment, policy) -> Export`.
"""

from typing import Literal, NamedTuple, TypeAlias

Platform: TypeAlias = Literal["moodle", "canvas", "qti21", "gradescope"]


class Export(NamedTuple):
    suffix: str  # ".xml"
    files: tuple[bytes, ...]  # several, if one would be too large to upload
    notes: tuple[str, ...]  # what to do next, and whatever the platform cannot express
