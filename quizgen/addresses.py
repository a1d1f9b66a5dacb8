"""Where a sheet is answered. The paper and the server must agree on this."""

from urllib.parse import urlsplit

from question_bank.errors import InputError, quoted

_LONGEST = 80  # a longer one makes a QR code too fine to scan from a photocopy


def sheet_path(code: str) -> str:
    return f"/s/{code}"


def site_address(typed: str) -> str:
    """The address that students reach `quizgen serve` at, with no slash at its end."""
    address = typed.strip().rstrip("/")
    try:
        parts = urlsplit(address)
        is_address = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        is_address = False
    if not is_address or not address.isprintable() or set(address) & set(" ?#@"):
        raise InputError(
            f"--url is {quoted(typed)}; give the address that students open, "
            "such as http://192.168.1.20:8000."
        )
    if len(address) > _LONGEST:
        raise InputError(f"--url has {len(address):,} characters, and the limit is {_LONGEST}.")
    return address
