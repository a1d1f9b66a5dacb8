"""What a platform says in a launch. Claims that the tool has no use for are not read."""

from typing import Annotated, Literal

from msgspec import Meta, Struct, field

LTI = "https://purl.imsglobal.org/spec/lti/claim/"
DEEP_LINKING = "https://purl.imsglobal.org/spec/lti-dl/claim/"
_MEMBERSHIP = "http://purl.imsglobal.org/vocab/lis/v2/membership"

Id = Annotated[str, Meta(pattern=r"^[^\x00-\x1f]{1,255}\Z")]
Address = Annotated[str, Meta(pattern=r"^[^\x00-\x1f]{0,2000}\Z")]


class Named(Struct, frozen=True):
    id: Id
    title: str | None = None


class Gradebook(Struct, frozen=True):
    lineitem: Address | None = None


class PickerSettings(Struct, frozen=True):
    deep_link_return_url: Address
    accept_types: tuple[str, ...]
    data: object = None


class Launch(Struct, frozen=True, kw_only=True):
    iss: str
    aud: str | tuple[str, ...]
    azp: str | None = None
    sub: Id
    exp: float
    iat: float
    nbf: float = 0
    nonce: str
    name: str | None = None
    given_name: str | None = None
    family_name: str | None = None
    version: Literal["1.3.0"] = field(name=f"{LTI}version")
    message_type: Literal["LtiResourceLinkRequest", "LtiDeepLinkingRequest"] = field(
        name=f"{LTI}message_type"
    )
    deployment: str = field(name=f"{LTI}deployment_id")
    roles: tuple[str, ...] = field(name=f"{LTI}roles")
    context: Named | None = field(name=f"{LTI}context", default=None)
    link: Named | None = field(name=f"{LTI}resource_link", default=None)
    # PHP writes an empty mapping as a list.
    custom: dict[str, object] | tuple[()] | None = field(name=f"{LTI}custom", default=None)
    gradebook: Gradebook | None = field(
        name="https://purl.imsglobal.org/spec/lti-ags/claim/endpoint", default=None
    )
    picker: PickerSettings | None = field(name=f"{DEEP_LINKING}deep_linking_settings", default=None)

    @property
    def full_name(self) -> str:
        return self.name or " ".join(filter(None, (self.given_name, self.family_name)))

    @property
    def is_teacher(self) -> bool:
        return self._has_role("Instructor") or self._has_role("Administrator")

    @property
    def is_student(self) -> bool:
        return self._has_role("Learner")

    def _has_role(self, name: str) -> bool:
        """In this course. An instructor at the institution may be a student here."""
        return any(
            role in (name, f"{_MEMBERSHIP}#{name}") or role.startswith(f"{_MEMBERSHIP}/{name}#")
            for role in self.roles
        )
