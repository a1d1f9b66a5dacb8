"""`quizgen lti`"""

from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from question_bank.errors import InputError, quoted
from quizgen.commands.web_options import DATABASE_NAME, DATABASE_VARIABLE, require_web_extra

if TYPE_CHECKING:
    from quizgen.web.storage.database import Database

app = typer.Typer(
    help="Connect `quizgen serve` to an LMS, by LTI 1.3.",
    rich_markup_mode=None,
    no_args_is_help=True,
)

DatabaseOption = Annotated[
    str,
    typer.Option(metavar="URL", envvar=DATABASE_VARIABLE, help="The one that `serve` uses."),
]
Issuer = Annotated[str, typer.Option(help="The LMS's platform ID.")]
ClientId = Annotated[str, typer.Option(help="The id that the LMS gave the tool.")]


@app.command("register")
def register(
    url: Annotated[str, typer.Option(help="Where people reach quizgen: https://quiz.example.edu")],
    issuer: Issuer = "",
    client_id: ClientId = "",
    deployment: Annotated[list[str] | None, typer.Option(help="Its id; repeat for more.")] = None,
    moodle: Annotated[
        bool, typer.Option("--moodle", help="Work out the next three from the issuer.")
    ] = False,
    auth_url: Annotated[str, typer.Option(help="The LMS's authentication request URL.")] = "",
    token_url: Annotated[str, typer.Option(help="The LMS's access token URL.")] = "",
    keys_url: Annotated[str, typer.Option(help="The LMS's public keyset URL.")] = "",
    token_audience: Annotated[str, typer.Option(help="If it is not the token URL.")] = "",
    also: Annotated[
        list[str] | None, typer.Option(metavar="URL", help="Another host of the LMS's; repeatable.")
    ] = None,
    database: DatabaseOption = DATABASE_NAME,
) -> None:
    """Register an LMS, and print what to paste into it. With --url alone, only print."""
    require_web_extra()
    from quizgen.web.lti.protocol import platforms, registration

    tool_url, platform = registration.tool_address(url), None
    named = {
        "--issuer": issuer,
        "--client-id": client_id,
        "--auth-url": auth_url,
        "--token-url": token_url,
        "--keys-url": keys_url,
        "--token-audience": token_audience,
    }
    if any(named.values()) or deployment or also:
        platform = registration.read_platform(tool_url, named, deployment or (), also or (), moodle)
    with _opened(database) as opened:
        print(registration.to_paste(opened, tool_url))
        if platform:
            platforms.register(opened, platform)
            print(f"Registered {platform.issuer} in {opened.name}.")
        else:
            print("Then run this again with the LMS's --issuer, --client-id and --deployment.")


@app.command("list")
def list_platforms(database: DatabaseOption = DATABASE_NAME) -> None:
    """List the registered LMSs."""
    with _opened(database) as opened:
        from quizgen.web.lti.protocol.platforms import registered

        lines = [
            f"{each.issuer}  client id {each.client_id}  deployments {', '.join(each.deployments)}"
            f"  may be called at {', '.join(each.origins)}"
            for each in registered(opened)
        ]
        print("\n".join(lines) or f"No LMS is registered in {opened.name}.")


@app.command("remove")
def remove(
    issuer: Issuer,
    client_id: ClientId,
    yes: Annotated[bool, typer.Option("--yes", help="Go ahead and delete.")] = False,
    database: DatabaseOption = DATABASE_NAME,
) -> None:
    """Remove an LMS, and delete the data of all its courses."""
    with _opened(database) as opened:
        from quizgen.web.lti.protocol import platforms

        if not (found := client_id and platforms.matching(opened, issuer, client_id)):
            raise InputError(f"{quoted(issuer)} is not registered with that client id.")
        if not yes:
            raise InputError("This deletes every answer from that LMS. Add --yes to go ahead.")
        print(f"Removed {issuer}. Activities deleted: {platforms.remove(opened, found[0])}.")


@app.command("add-quiz")
def add_quiz(
    file: Annotated[Path, typer.Argument(help="A quiz in TOML.")],
    database: DatabaseOption = DATABASE_NAME,
) -> None:
    """Offer a quiz file to teachers, beside the built-in quizzes."""
    from question_bank.quiz_file import Settings
    from quizgen.quiz_source import find_quiz

    quiz = find_quiz(str(file), Settings())
    with _opened(database) as opened:
        from quizgen.web.lti.courses import catalogue

        catalogue.add_quiz(opened, file.stem, quiz)
    print(f"Teachers can now pick {quiz.title}.")


def _opened(address: str) -> "closing[Database]":
    require_web_extra()
    from quizgen.web.storage.database import Database

    return closing(Database(address))
