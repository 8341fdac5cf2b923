"""The manual's examples run, its links lead somewhere, and it leaves no command out."""

import doctest
import re
import shlex
from pathlib import Path

import pytest
import typer

from hotwash.adapters.cli import application
from hotwash.adapters.testing.commands import hotwash
from hotwash.domain import limits
from hotwash.domain.engine import umpire

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
BLOCK = re.compile(r"^```(\w+)\n(.*?)^```", re.MULTILINE | re.DOTALL)
COMMANDS = typer.main.get_command(application()).commands


def text(page):
    return (ROOT / page).read_text("utf-8")


def pages_with(sign):
    return pytest.mark.parametrize("page", [p.relative_to(ROOT).as_posix() for p in PAGES if sign in text(p)])


def trimmed(printed):
    return "".join(line.rstrip() + "\n" for line in printed.strip("\n").split("\n"))


@pytest.mark.slow
@pages_with("```console")
def test_the_console_examples_print_what_the_page_shows(page, folder):
    """`...` stands for anything, and an example with no output shown need only succeed. `# NAME.toml` is saved."""
    for language, block in BLOCK.findall(text(page)):
        if named := language == "toml" and re.match(r"# (\S+\.toml)\n", block):
            Path(named[1]).write_text(block, "utf-8")
        for example in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:] if language == "console" else ():
            command, _, shown = example.partition("\n")
            program, *words = shlex.split(command, comments=True)
            assert program == "hotwash"
            ran = hotwash(*words, code=1 if words[0] == "audit" and "--reading" in words else 0)
            pieces = re.split(r"\.\.\.\n?", trimmed(shown.strip("\n") or "..."))
            assert re.fullmatch(".*".join(map(re.escape, pieces)), trimmed(ran.out), re.DOTALL), f"{command}\n{ran.out}"


@pages_with("```pycon")
def test_the_python_examples_run(page, folder):
    assert doctest.testfile(str(ROOT / page), module_relative=False, encoding="utf-8").failed == 0


@pages_with("](")
def test_every_link_leads_to_a_file_and_a_heading(page):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text(page)):
        path = (ROOT / page).parent / target if target else ROOT / page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", text(path), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


def test_every_file_that_the_architecture_names_is_there():
    named = re.findall(r"`((?:adapters|replays|projections|domain)/[^`]*)`", text("docs/architecture.md"))
    assert len(named) > 10
    assert [name for name in named if not (ROOT / name).exists()] == []


def test_the_readme_links_to_every_page():
    assert [page for page in PAGES[1:] if f"({page.relative_to(ROOT).as_posix()}" not in text("README.md")] == []


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_and_flag_is_documented(name):
    assert re.search(rf"`{name} [A-Z\[]", text("docs/commands.md"))
    manual = " ".join(map(text, PAGES))
    flags = [option.opts for option in COMMANDS[name].params if option.opts[0].startswith("-")]
    assert [names for names in flags if not any(re.search(rf"{flag}\b", manual) for flag in names)] == []
    assert "Usage: hotwash" in hotwash(name, "--help").out


def test_the_limits_and_the_umpires_edits_are_as_the_manual_says():
    stated = text("docs/commands.md").partition("## Limits")[2]
    for size in (limits.FILE_BYTES, limits.TEXT_FILE_BYTES):
        assert f" {size // 2**20} MB" in stated
    for name in ("EVENTS", "PLACES", "DICE", "DIE_SIDES", "BRANCH_DEPTH", "NOTE_LENGTH", "GAMES"):
        assert f" {getattr(limits, name):,} " in stated
    assert [usage for usage in umpire.USAGE if f"`{usage.split()[0]}" not in text("docs/playing.md")] == []
