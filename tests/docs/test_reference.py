"""The manual names what exists, and all of it."""

import re

import pytest

from question_bank.kinds import kind_names
from tests.docs.command_line import COMMANDS, SUBCOMMANDS, options_of
from tests.docs.pages import PAGES, ROOT, commands, text_of, tokens

OPTION = re.compile(r"(?<![\w-])--[a-z][a-z0-9-]*")


def code_on(page):
    return [t.content for t in tokens(text_of(page)) if t.type in ("code_inline", "fence")]


def links_on(page):
    """Each is a file of the repository and, perhaps, a heading in it."""
    for token in tokens(text_of(page)):
        address = token.attrs.get("href") or token.attrs.get("src")
        if address and not address.startswith("http"):
            file, _, anchor = address.partition("#")
            yield ((ROOT / page).parent / file if file else ROOT / page).resolve(), anchor


def study_options():
    sources = (path.read_text("utf-8") for path in ROOT.glob("tests/**/*.py"))
    return {name for text in sources for name in re.findall(r'add_argument\(\s*"(--.+?)"', text)}


@pytest.mark.parametrize("page", PAGES)
def test_options_in_sentences_exist(page):
    """Those in whole commands are checked by running them."""
    whole = list(commands(text_of(page), SUBCOMMANDS))
    known = {option for name in COMMANDS for option in options_of(name)}
    known.update(option for command in whole for option in OPTION.findall(command.text))
    if any("-m tests." in command.text for command in whole):
        known |= study_options()
    for code in code_on(page):
        name = f"quizgen {code.partition(' --')[0]}"
        assert set(OPTION.findall(code)) <= (options_of(name) if name in COMMANDS else known), code


@pytest.mark.parametrize("name", COMMANDS)
def test_a_command_and_its_options_are_documented(name):
    """An option counts only on a page that names its command."""
    mention = re.compile(rf"{name}\b|^{name.removeprefix('quizgen ')}\b")
    pages = [code for code in map(code_on, PAGES) if any(map(mention.search, code))]
    documented = {option for code in pages for option in OPTION.findall(" ".join(code))}
    assert pages
    assert options_of(name) - documented - {"--help"} == set()


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_somewhere(page):
    for file, anchor in links_on(page):
        assert file.exists(), file
        if anchor:
            headings = re.findall(r"^#+ (.*)", file.read_text("utf-8"), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]


def test_every_page_and_picture_is_linked_to():
    linked = {file for page in PAGES for file, _ in links_on(page) if file != ROOT / page}
    assert {*ROOT.glob("docs/**/*.md"), *ROOT.glob("docs/**/*.png")} - linked == set()


@pytest.mark.parametrize("page", ["docs/quizzes.md", "docs/gallery.md"])
def test_every_kind_is_listed(page):
    assert set(kind_names()) <= set(code_on(page))
