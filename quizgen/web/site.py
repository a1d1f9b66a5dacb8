"""What every request shares."""

import hmac
from base64 import urlsafe_b64encode
from collections.abc import Collection, Sequence
from pathlib import Path

from quizgen.web.lti.protocol.client import Client
from quizgen.web.storage import secrets
from quizgen.web.storage.assignments import is_hidden
from quizgen.web.storage.database import Database, as_json
from quizgen.web.storage.folders import Folders


class Site:
    def __init__(self, database: Database, folders: Sequence[Path] = ()) -> None:
        self.database = database
        self.folders = Folders(database, folders)
        self.platform_client = Client(database)
        self._key = secrets.secret(database, secrets.SIGNING).encode()

    @property
    def teacher_secret(self) -> str:
        return secrets.secret(self.database, secrets.TEACHER)

    def signature(self, purpose: str, *values: object) -> str:
        digest = hmac.digest(self._key, as_json((purpose, *values)).encode(), "sha256")
        return urlsafe_b64encode(digest[:18]).decode()

    def is_signed(self, offered: str, purpose: str, *values: object) -> bool:
        return is_same(offered, self.signature(purpose, *values))

    def hides(self, fingerprints: Collection[str]) -> bool:
        """Whether these are the numbers of a served sheet whose solutions are not released."""
        return is_hidden(self.database, self.folders.served(), fingerprints)


def is_same(offered: str, secret: str) -> bool:
    return hmac.compare_digest(offered.encode(errors="replace"), secret.encode())
