"""A first hint for a part that is not calculated: what to think about, and never the answer."""

_ANY = "Put the answer in your own words first. Then test each option against what you are shown."
_BY_KIND: dict[str, str] = {}
_BY_PART: dict[tuple[str, str], str] = {}


def choice_nudge(kind: str, part_name: str) -> str:
    return _BY_PART.get((kind, part_name)) or _BY_KIND.get(kind, _ANY)
