import doctest
import re

import pytest

from rollbook.domain.games.shipped import SHIPPED_USAGES, shipped_games
from rollbook.infrastructure.commands.group import Commands
from rollbook.infrastructure.logformat.codec import Codec
from support import manual
from support.systems import WINDOWS

WITH_TRANSCRIPTS = [path for path in manual.PAGES if manual.BLOCK.search(path.read_text("utf-8"))]
DOCS = manual.ROOT / "docs"


@pytest.mark.parametrize("path", WITH_TRANSCRIPTS, ids=lambda path: path.name)
def test_every_transcript_is_what_rollbook_prints(path):
    page = path.read_text("utf-8")
    if WINDOWS and manual.needs_posix_shell(page):
        pytest.skip(f"needs POSIX: the shell commands in {path.name}")
    assert manual.steady(manual.played(page)) == manual.steady(page)


def test_the_python_page_runs():
    text = (DOCS / "python.md").read_text("utf-8").replace("```", "")
    result = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(text, {}, "python.md", None, 0))
    assert (result.failed, result.attempted > 5) == (0, True)


def test_the_reference_is_generated_from_help():
    assert (DOCS / "reference.md").read_text("utf-8") == manual.reference()


def test_the_reference_lists_every_command_and_each_option_in_its_help():
    lines = (DOCS / "reference.md").read_text("utf-8").splitlines()
    commands = Commands(SHIPPED_USAGES)
    for verb in commands.list_commands(commands.root()):
        listed = " ".join(line for line in lines if re.match(f"- `{verb}[ `]", line))
        options = set(re.findall("--[a-z-]+", commands.help_text(verb))) - {"--help", "--why"}
        assert (bool(listed), options - set(re.findall("--[a-z-]+", listed))) == (True, set()), verb


def anchors(path):
    headings = re.findall("^#+ (.*)", path.read_text("utf-8"), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


@pytest.mark.parametrize("path", [*manual.PAGES, manual.ROOT / "CHANGELOG.md"], ids=lambda path: path.name)
def test_every_link_leads_to_a_file_and_to_a_heading_in_it(path):
    for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", path.read_text("utf-8")):
        target = path.parent / name if name else path
        assert target.exists(), name
        assert not anchor or anchor in anchors(target), (name, anchor)


def test_the_readme_lists_every_page():
    readme = manual.PAGES[0].read_text("utf-8")
    assert [path.name for path in manual.PAGES[1:] if f"docs/{path.name}" not in readme] == []


def test_the_format_page_lists_every_stored_event():
    page = (DOCS / "format.md").read_text("utf-8")
    names = [topic.removesuffix("/1") for topic in Codec(shipped_games()).stored_types()]
    assert [name for name in names if f"`{name}`" not in page] == []


@pytest.mark.parametrize("system", [system for system in shipped_games().names if system != "dice"])
def test_a_games_page_covers_its_commands_and_house_rules(system):
    page = (DOCS / f"{system}.md").read_text("utf-8")
    words = [
        *(shipped_games()[system].usages.keys() - shipped_games()["dice"].usages.keys()),
        *shipped_games().get(system).rules.house,
    ]
    assert [word for word in words if f"`{word}" not in page] == []


def test_no_page_shows_the_folder_that_it_was_played_in():
    shown = [found for path in manual.PAGES for found in re.findall("The book: (.*)", path.read_text("utf-8"))]
    assert set(shown) == {f"{manual.SHOWN_FOLDER}/book.db"}
