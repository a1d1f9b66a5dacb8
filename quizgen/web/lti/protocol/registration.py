"""From what an administrator types to a platform, and what they must paste into it."""

from collections.abc import Mapping, Sequence

from question_bank.errors import InputError
from quizgen.web.lti.protocol import addresses, keys
from quizgen.web.lti.protocol.addresses import origin, secure_address
from quizgen.web.lti.protocol.client import SCORE_SCOPE
from quizgen.web.lti.protocol.platforms import Platform
from quizgen.web.storage.database import Database

_MOODLE = {"--auth-url": "auth.php", "--token-url": "token.php", "--keys-url": "certs.php"}


def tool_address(typed: str) -> str:
    address = secure_address(typed, "--url").rstrip("/")
    if (root := origin(address)) is None or address.count("/") > 2 or set(address) & set("?#"):
        raise InputError("--url must have no path: quizgen needs a host name or a port of its own.")
    return root


def read_platform(
    tool_url: str,
    named: Mapping[str, str],
    deployments: Sequence[str],
    other_urls: Sequence[str],
    is_moodle: bool,
) -> Platform:
    """`named` has the options that take one value, by name."""
    given = {option: text.strip() for option, text in named.items()}
    if is_moodle and given["--issuer"]:
        site = given["--issuer"] = secure_address(given["--issuer"], "--issuer").rstrip("/")
        given |= {o: given[o] or f"{site}/mod/lti/{page}" for o, page in _MOODLE.items()}
    ids = tuple(dict.fromkeys(filter(None, map(str.strip, deployments))))
    missing = [option for option in ("--issuer", "--client-id", *_MOODLE) if not given[option]]
    if not ids:
        missing.append("--deployment")
    if missing:
        raise InputError(f"To register an LMS, also give {', '.join(missing)}.")
    auth_url, token_url, keys_url = (secure_address(given[option], option) for option in _MOODLE)
    if origin(given["--issuer"]):
        secure_address(given["--issuer"], "--issuer")
    return Platform(
        issuer=given["--issuer"],
        client_id=given["--client-id"],
        deployments=ids,
        auth_url=auth_url,
        token_url=token_url,
        keys_url=keys_url,
        tool_url=tool_url,
        other_urls=tuple(secure_address(each, "--also") for each in other_urls),
        token_audience=given["--token-audience"] or None,
    )


def to_paste(database: Database, tool_url: str) -> str:
    launch = tool_url + addresses.LAUNCH
    rows = {
        "Tool URL (target link URI)": launch,
        "Initiate login URL": tool_url + addresses.LOGIN,
        "Redirection URI": launch,
        "Deep linking (content selection) URL": launch,
        "Public keyset URL": tool_url + addresses.KEY_SET,
        "Grade service (AGS) scope": SCORE_SCOPE,
        "Share with the tool": "the user's name",
    }
    return "\n".join(
        (
            "Paste these into the LMS, as an LTI 1.3 tool:\n",
            *(f"  {title:<38}{value}" for title, value in rows.items()),
            "\nIf the LMS cannot reach the keyset URL, give it this public key instead:\n",
            keys.public_pem(database),
        )
    )
