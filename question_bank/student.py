"""Who a sheet is for."""

import unicodedata

from msgspec import Struct


class Student(Struct, frozen=True):
    name: str | None = None
    email: str | None = None
    id: str | None = None
    section: str | None = None

    @property
    def identifiers(self) -> dict[str, str]:
        """Whichever of id, email and name are known, strongest first, in comparable form."""
        known = {"id": self.id, "email": self.email, "name": self.name}
        return {field: comparable(value) for field, value in known.items() if value}

    @property
    def identity(self) -> str:
        """What the student's sheet is drawn from: the id, else the email, else the name."""
        return ":".join(next(iter(self.identifiers.items())))

    @property
    def display_name(self) -> str:
        return self.name or self.email or self.id or ""


def comparable(text: str) -> str:
    """Text with the differences of case, spacing and Unicode form taken out."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())
